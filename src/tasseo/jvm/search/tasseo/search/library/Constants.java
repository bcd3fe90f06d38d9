package tasseo.search.library;

import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The literals that a task may need: the usual ones, the user's, and guesses from the examples. */
final class Constants {
    private static final int GIVEN = 2;

    /** What a number that only the guide suggests costs, before the guide's discount. */
    private static final int GUIDED = 8;

    private static final int MOST_SEPARATORS = 5;

    /** Value, cost; value, cost; and so on. */
    private static final int[] USUAL = {
        0, 2, 1, 2, 2, 3, -1, 5, 10, 5, 3, 6, 4, 7, 5, 7, 100, 7, 60, 9, 1000, 10
    };

    private static final List<String> NUMBER_WORDS =
            List.of(
                    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
                    "ten", "eleven", "twelve");

    /** The numbers that a word in a name brings to mind. */
    private static final Map<String, List<Integer>> SUGGESTED =
            Map.ofEntries(
                    Map.entry("digit", List.of(10)),
                    Map.entry("percent", List.of(100)),
                    Map.entry("percentage", List.of(100)),
                    Map.entry("cent", List.of(100)),
                    Map.entry("milli", List.of(1000)),
                    Map.entry("minute", List.of(60, 1440)),
                    Map.entry("second", List.of(60, 3600)),
                    Map.entry("hour", List.of(24, 60, 3600)),
                    Map.entry("day", List.of(7, 24)),
                    Map.entry("week", List.of(7)),
                    Map.entry("quarter", List.of(3, 4, 15)),
                    Map.entry("overtime", List.of(40)),
                    Map.entry("adult", List.of(18)),
                    Map.entry("port", List.of(65_535)),
                    Map.entry("year", List.of(4, 12, 100, 365, 400)),
                    Map.entry("letter", List.of(26)),
                    Map.entry("degree", List.of(180, 360)),
                    Map.entry("byte", List.of(8, 255, 1024, 1 << 20)),
                    Map.entry("rgb", List.of(8, 16, 255)),
                    Map.entry("hex", List.of(16)),
                    Map.entry("nibble", List.of(4, 15)));

    private final Task task;
    private final CostModel costModel;
    private final Set<Type> types;
    private final Map<Object, Integer> costs = new LinkedHashMap<>();

    /** The numbers that the examples themselves suggest. */
    private final Set<Object> guessed = new HashSet<>();

    /** The small numbers at which a name suggests that one unit gives way to the next. */
    private final Set<Integer> units = new HashSet<>();

    Constants(Task task, CostModel costModel, Set<Type> types) {
        this.task = task;
        this.costModel = costModel;
        this.types = types;
    }

    List<Candidate> list() {
        for (int i = 0; i < USUAL.length; i += 2) addNumber(USUAL[i], USUAL[i + 1]);
        add("", 3);
        for (Object given : task.constants) {
            if (given instanceof String text) addText(text, GIVEN);
            else if (given instanceof Character letter) addText(letter.toString(), GIVEN);
            else if (given instanceof Integer number) addNumber(number, GIVEN);
            else if (given instanceof Number || given instanceof Boolean) add(given, GIVEN);
        }
        guessFromName();
        for (int favoured : costModel.favouredNumbers()) addNumber(favoured, GUIDED);
        for (Variable parameter : task.parameters) {
            for (String word : CostModel.wordsOf(parameter.hint)) suggestBy(word, 6);
        }
        if (types.contains(Type.CHAR)) guessText();
        guessThresholds();
        guessSurcharges();
        guessDayOfMonth();
        List<Candidate> constants = new ArrayList<>();
        costs.forEach(
                (value, cost) ->
                        constants.add(
                                new Candidate(
                                        Node.literal(value),
                                        costModel.of(cost, "literal:" + value))));
        if (types.contains(Type.of(BigDecimal.class))) {
            costs.forEach(
                    (value, cost) -> {
                        if (value instanceof Number number
                                && (cost <= 3
                                        || task.constants.contains(value)
                                        || guessed.contains(value))
                                && !(value instanceof Long)
                                && (value instanceof Integer || number.doubleValue() % 1 != 0))
                            constants.add(
                                    new Candidate(
                                            Nodes.decimal(new BigDecimal(value.toString())),
                                            cost + 1));
                    });
        }
        for (DayOfWeek day : DayOfWeek.values()) {
            String word = day.name().toLowerCase(Locale.ROOT);
            if (CostModel.mentions(List.of(word), costModel.nameWords))
                constants.add(new Candidate(Members.call(DayOfWeek.class, day.name()), GIVEN));
        }
        return constants;
    }

    /** The cost of a literal that no list suggested: about the bits that it takes to write. */
    static int costOfUnknown(Object value) {
        if (value == null || value instanceof Boolean) return 2;
        if (value instanceof String text) return 4 + Math.min(2 * text.length(), 4 + text.length());
        if (!(value instanceof Number number)) return 7;
        double size = Math.abs(number.doubleValue());
        if (!Double.isFinite(size)
                || size == Integer.MAX_VALUE
                || size == -(double) Integer.MIN_VALUE) {
            return 5;
        }
        BigDecimal digits = new BigDecimal(size, MathContext.DECIMAL64).stripTrailingZeros();
        return 4
                + 3 * digits.precision()
                + Math.abs(digits.scale())
                + (number.doubleValue() < 0 ? 1 : 0);
    }

    private void add(Object value, int cost) {
        if (!(value instanceof String) || types.contains(Type.CHAR)) {
            costs.merge(value, cost, Math::min);
        }
    }

    private void addNumber(int value, int cost) {
        add(value, cost);
        if (types.contains(Type.LONG)) add((long) value, cost);
        add((double) value, cost);
    }

    private void addText(String text, int cost) {
        costs.merge(text, cost, Math::min);
        if (text.length() == 1) add(text.charAt(0), cost);
    }

    private void suggestBy(String word, int cost) {
        String singular = word.endsWith("s") ? word.substring(0, word.length() - 1) : word;
        for (int number : SUGGESTED.getOrDefault(singular, List.of())) {
            addNumber(number, cost);
            if (number == 60 || number == 24) units.add(number);
        }
    }

    private void guessFromName() {
        for (String word : costModel.nameWords) {
            if (word.length() < 9 && Character.isDigit(word.charAt(0))) {
                addNumber(Integer.parseInt(word), 4);
            }
            if (NUMBER_WORDS.contains(word)) addNumber(NUMBER_WORDS.indexOf(word), 4);
            suggestBy(word, 4);
            if (word.length() == 1
                    && Character.isLetter(word.charAt(0))
                    && types.contains(Type.CHAR)) {
                addText(word, 4);
            }
        }
    }

    /** Punctuation that many examples have, and whatever the method adds or always takes away. */
    private void guessText() {
        Map<Character, Integer> inInputs = new TreeMap<>();
        Map<Character, Integer> inOutputs = new TreeMap<>();
        Map<String, Integer> added = new TreeMap<>();
        for (Task.Example example : task.examples) {
            String input = textIn(example.arguments());
            String output = textIn(List.of(textIn(example.returns()), example.after().values()));
            for (char c : distinct(input)) inInputs.merge(c, 1, Integer::sum);
            for (char c : distinct(output)) inOutputs.merge(c, 1, Integer::sum);
            for (String run : novelRuns(input, output)) added.merge(run, 1, Integer::sum);
        }
        int half = (task.examples.size() + 1) / 2;
        Map<Character, Integer> overall = new TreeMap<>(inInputs);
        inOutputs.forEach((c, count) -> overall.merge(c, count, Math::max));
        List<Character> marks = new ArrayList<>(overall.keySet());
        marks.removeIf(c -> overall.size() > 4 && Character.isLetterOrDigit(c));
        marks.sort(Comparator.comparing(c -> -overall.get(c)));
        for (char c : marks.subList(0, Math.min(marks.size(), MOST_SEPARATORS))) {
            addText(
                    String.valueOf(c),
                    overall.get(c) >= half ? 3 : c == ' ' || overall.get(c) > 1 ? 5 : 7);
        }
        added.forEach(
                (run, count) -> {
                    if (count >= Math.min(2, half) && (Library.isSeparator(run) || count >= half)) {
                        addText(run, 4);
                    }
                });
        inInputs.forEach(
                (c, count) -> {
                    boolean removed =
                            !inOutputs.isEmpty()
                                    && !inOutputs.containsKey(c)
                                    && inOutputs.size() + 3 > inInputs.size();
                    if (count >= half && (removed || inOutputs.isEmpty() && explainsZeros(c))) {
                        addText(String.valueOf(c), 5);
                    }
                });
    }

    /** Whether the result is zero or false in just the examples that lack the character. */
    private boolean explainsZeros(char c) {
        boolean anyZero = false;
        for (Task.Example example : task.examples) {
            boolean zero = task.result.primitive && Column.unbox(example.returns()) <= 0;
            if (zero == textIn(example.arguments()).indexOf(c) >= 0) return false;
            anyZero |= zero;
        }
        return anyZero;
    }

    private static Set<Character> distinct(String text) {
        Set<Character> chars = new LinkedHashSet<>();
        for (char c : text.toCharArray()) chars.add(c);
        chars.remove('\0');
        return chars;
    }

    /** The output's runs of punctuation, and of characters that the input lacks. */
    private static Set<String> novelRuns(String input, String output) {
        Set<String> runs = new LinkedHashSet<>(List.of(output.split("[\\p{L}\\d\\x00]+")));
        StringBuilder run = new StringBuilder();
        for (char c : (output + '\0').toCharArray()) {
            if (c != '\0' && input.indexOf(c) < 0) {
                run.append(c);
            } else {
                runs.add(run.toString());
                run.setLength(0);
            }
        }
        runs.removeIf(found -> found.isEmpty() || found.length() > 12);
        return runs;
    }

    /** All the text in a value, with a NUL after each piece. */
    private static String textIn(Object value) {
        if (value instanceof Optional<?> optional) return textIn(optional.orElse(null));
        if (value instanceof CharSequence || value instanceof Character) return value + "\0";
        List<?> parts = value instanceof Map<?, ?> map ? Values.pairs(map) : Values.elements(value);
        StringBuilder text = new StringBuilder();
        for (Object part : parts == null ? List.of() : parts) text.append(textIn(part));
        return text.toString();
    }

    /** An amount by which the result differs from an argument in several examples. */
    private void guessSurcharges() {
        for (Variable parameter : task.parameters) {
            Set<Double> seen = new HashSet<>();
            for (Task.Example example : task.examples) {
                if (example.returns() instanceof BigDecimal result
                        && example.arguments()[parameter.slot] instanceof BigDecimal given) {
                    double gap = result.subtract(given).abs().doubleValue();
                    if (gap == 0 || seen.add(gap)) continue;
                    Object amount = gap % 1 == 0 ? (Object) (int) gap : (Object) gap;
                    add(amount, 4);
                    guessed.add(amount);
                }
            }
        }
    }

    /** The day of the month on which every result falls. */
    private void guessDayOfMonth() {
        List<Integer> days =
                task.examples.stream()
                        .map(each -> each.returns() instanceof LocalDate d ? d.getDayOfMonth() : 0)
                        .distinct()
                        .toList();
        if (days.size() == 1 && days.get(0) > 0) addNumber(days.get(0), 3);
    }

    private void guessThresholds() {
        List<Integer> known =
                costs.keySet().stream()
                        .filter(Integer.class::isInstance)
                        .map(Integer.class::cast)
                        .filter(number -> number > 1000 || units.contains(number))
                        .toList();
        for (List<Integer> thresholds : new Thresholds(task, known).list()) {
            for (int threshold : thresholds) addNumber(threshold, thresholds.size() == 1 ? 4 : 5);
            guessed.addAll(thresholds);
        }
    }
}
