package tasseo.search.library;

import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Literals;
import tasseo.search.value.Optionals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Regular expressions that are read off the examples: the shape that the accepted texts share, or
 * that of the parts which the results pick out of an argument.
 */
final class RegexGuesses {
    /** Ways to cut text into runs, from the finest. Any other character stands for itself. */
    private static final List<List<String>> ALPHABETS =
            List.of(
                    List.of("\\d", "[A-Z]", "[a-z]"),
                    List.of("\\d", "[A-Za-z]"),
                    List.of("[0-9a-fA-F]"),
                    List.of("\\w"),
                    List.of("[\\w.+-]"));

    private final Task task;
    private final List<Candidate> guesses = new ArrayList<>();

    RegexGuesses(Task task) {
        this.task = task;
    }

    /** Each is a snippet's call on one text. */
    List<Candidate> list() {
        for (Variable parameter : task.parameters) {
            if (parameter.type != Type.STRING) continue;
            if (task.result == Type.BOOLEAN) guessValidation(parameter);
            else if (task.result != Type.VOID && !task.result.is(Map.class))
                guessExtraction(parameter);
        }
        return guesses;
    }

    private void guessValidation(Variable text) {
        // A guard's true means that the text is refused.
        List<String> accepted = new ArrayList<>();
        for (Task.Example example : task.examples) {
            if (Boolean.valueOf(!task.isGuard).equals(example.returns())
                    && example.arguments()[text.slot] instanceof String given) accepted.add(given);
        }
        shapesOf(accepted)
                .forEach(
                        (regex, cost) -> {
                            Pattern pattern = Pattern.compile(regex);
                            guesses.add(
                                    new Candidate(
                                            Snippet.call(
                                                    "$0.matches(" + Literals.java(regex) + ")",
                                                    Type.BOOLEAN,
                                                    given ->
                                                            pattern.matcher((String) given[0])
                                                                    .matches(),
                                                    text.read()),
                                            cost));
                        });
    }

    private void guessExtraction(Variable text) {
        List<String> parts = new ArrayList<>();
        Set<String> before = new HashSet<>();
        Set<String> after = new HashSet<>();
        for (Task.Example example : task.examples) {
            Object result = Optionals.unwrap(example.returns());
            if (result == null || !(example.arguments()[text.slot] instanceof String whole))
                continue;
            for (Object item :
                    task.result.isContainer() ? Values.elements(result) : List.of(result)) {
                String part = String.valueOf(item);
                int at = whole.indexOf(part);
                if (at < 0 || part.isEmpty()) {
                    if (task.result.isContainer()) return;
                    continue;
                }
                parts.add(part);
                before.add(whole.substring(Math.max(0, at - 1), at));
                after.add(
                        whole.substring(
                                at + part.length(),
                                Math.min(whole.length(), at + part.length() + 1)));
            }
        }
        String left = markOf(before);
        String right = markOf(after);
        Map<String, Integer> shapes = shapesOf(parts);
        if (!left.isEmpty() && !right.isEmpty()) shapes.put(".*?", 6);
        shapes.forEach(
                (regex, cost) -> {
                    if (!regex.equals(".*?")) addSearches(text, regex, 0, cost);
                    if (!(left + right).isEmpty())
                        addSearches(text, left + "(" + regex + ")" + right, 1, cost + 1);
                });
    }

    /** The one punctuation mark that all the parts have on one side, as a pattern; or nothing. */
    private static String markOf(Set<String> neighbours) {
        String only = neighbours.size() == 1 ? neighbours.iterator().next() : "";
        return only.matches("\\p{Punct}") ? escaped(only) : "";
    }

    static String escaped(String text) {
        return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0");
    }

    private void addSearches(Variable text, String regex, int group, int cost) {
        Pattern pattern = Pattern.compile(regex);
        String code =
                "Pattern.compile("
                        + Literals.java(regex)
                        + ").matcher($0).results().map("
                        + (group == 0 ? "MatchResult::group" : "match -> match.group(1)")
                        + ")";
        Function<Object[], Stream<String>> matches =
                given ->
                        pattern.matcher((String) given[0])
                                .results()
                                .map(match -> match.group(group));
        Node read = text.read();
        guesses.add(
                new Candidate(
                        Snippet.call(
                                code + ".toList()",
                                Type.of(List.class, Type.STRING),
                                given -> matches.apply(given).toList(),
                                read),
                        cost));
        guesses.add(
                new Candidate(
                        Snippet.call(
                                code + ".findFirst()",
                                Type.of(Optional.class, Type.STRING),
                                given -> matches.apply(given).findFirst(),
                                read),
                        cost));
        for (String otherwise : Arrays.asList("", null)) {
            guesses.add(
                    new Candidate(
                            Snippet.call(
                                    code + ".findFirst().orElse(" + Literals.java(otherwise) + ")",
                                    Type.STRING,
                                    given -> matches.apply(given).findFirst().orElse(otherwise),
                                    read),
                            cost + 2));
        }
    }

    /** The patterns that all these texts match run for run, and what each costs. */
    private static Map<String, Integer> shapesOf(List<String> texts) {
        Map<String, Integer> shapes = new LinkedHashMap<>();
        if (texts.size() < 2) return shapes;
        for (List<String> alphabet : ALPHABETS) {
            Pattern run = Pattern.compile("(?s)(" + String.join("+)|(", alphabet) + "+)|.");
            List<List<MatchResult>> cut =
                    texts.stream().map(text -> run.matcher(text).results().toList()).toList();
            List<String> kinds = kindsOf(cut.get(0), alphabet);
            if (kinds.isEmpty()
                    || cut.stream().anyMatch(runs -> !kindsOf(runs, alphabet).equals(kinds)))
                continue;
            StringBuilder exact = new StringBuilder();
            StringBuilder loose = new StringBuilder();
            int cost = 5;
            for (int i = 0; i < kinds.size(); i++) {
                int place = i;
                int[] lengths =
                        cut.stream()
                                .mapToInt(runs -> runs.get(place).group().length())
                                .distinct()
                                .toArray();
                boolean isRun = alphabet.contains(kinds.get(i));
                if (isRun && i < 6) cost++;
                loose.append(kinds.get(i)).append(isRun ? "+" : "");
                exact.append(kinds.get(i));
                if (isRun && lengths.length > 1) exact.append('+');
                else if (isRun && lengths[0] > 1) exact.append("{" + lengths[0] + "}");
            }
            // Runs of one length in every text are seldom so by chance.
            shapes.putIfAbsent(exact.toString(), cost);
            shapes.putIfAbsent(loose.toString(), cost + 1);
        }
        return shapes;
    }

    private static List<String> kindsOf(List<MatchResult> runs, List<String> alphabet) {
        List<String> kinds = new ArrayList<>();
        for (MatchResult run : runs) {
            int kind = 0;
            while (kind < alphabet.size() && run.group(kind + 1) == null) kind++;
            kinds.add(kind < alphabet.size() ? alphabet.get(kind) : escaped(run.group()));
        }
        return kinds;
    }
}
