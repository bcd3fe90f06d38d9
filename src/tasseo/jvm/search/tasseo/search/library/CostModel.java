package tasseo.search.library;

import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What the parts of a program cost in one task. Cost orders the search and ranks the solutions:
 * with costs as bits of surprise, the cheapest program that fits is the likeliest to be meant.
 */
public final class CostModel {
    /** A guide moves no cost further than this, so that a wrong guess only delays a solution. */
    private static final int LARGEST_SHIFT = 6;

    /** The discount on something that the method's name mentions. */
    private static final int NAMED = 2;

    private static final int CHEAPEST_IDIOM = 3;
    private static final double FAVOURED = -1.5;

    private static final Map<String, String> SYNONYMS =
            Map.of(
                    "largest", "max",
                    "biggest", "max",
                    "greatest", "max",
                    "highest", "max",
                    "longest", "max",
                    "smallest", "min",
                    "lowest", "min",
                    "shortest", "min",
                    "total", "sum",
                    "num", "count");

    private static final Set<String> FILLERS =
            Set.of(
                    "to", "is", "of", "get", "new", "string", "list", "array", "char", "int",
                    "value", "all", "case", "at", "with", "set", "or", "and");

    private final String methodName;
    private final Set<String> cues;
    private final Map<String, Object> shifts;
    final Set<String> nameWords = new LinkedHashSet<>();

    CostModel(String methodName, Set<String> cues, Map<String, Object> shifts) {
        this.methodName = methodName;
        this.cues = cues;
        this.shifts = shifts;
        for (String word : wordsOf(methodName)) {
            nameWords.add(word);
            nameWords.add(SYNONYMS.getOrDefault(word, word));
        }
    }

    /** The words of a name in camel or snake case. */
    static List<String> wordsOf(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= name.length(); i++) {
            char before = name.charAt(i - 1);
            char c = i < name.length() ? name.charAt(i) : ' ';
            if (Character.isLowerCase(c) && Character.isLetter(before)
                    || Character.isDigit(c) && Character.isDigit(before)) {
                continue;
            }
            if (Character.isLetterOrDigit(name.charAt(start))) {
                words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
            }
            start = i;
        }
        return words;
    }

    /** The cost of a shape, such as {@code fold:sum}, that the given words suggest. */
    public int of(int usual, String key, String... words) {
        return adjust(usual, shift(key), mentions(List.of(words), nameWords));
    }

    /** The cost of a component, by the calls and literals in its expression. */
    public int of(int usual, Node template, List<String> words) {
        double total = 0;
        Collection<String> keys = keysOf(template);
        for (String key : keys) total += shift(key);
        for (Node node : template.all()) {
            if (node.component instanceof Member member)
                total += shift(member.owner.getSimpleName() + "." + member.name);
        }
        boolean expected = suggests(template, words) || mentions(words, cues);
        return adjust(usual, total / Math.max(1, keys.size()), expected);
    }

    /**
     * Whether the method's name has one of the words, or one from the name of the outermost call.
     */
    boolean suggests(Node template, List<String> words) {
        List<String> suggestive = new ArrayList<>(words);
        for (Node node : template.all()) {
            if (node.kind != Node.Kind.CALL || node != template && !node.calls("reverse")) continue;
            for (String word : wordsOf(node.component.name)) {
                if (!FILLERS.contains(word) && isOwnWord(template)) suggestive.add(word);
            }
        }
        return mentions(suggestive, nameWords);
    }

    /** An idiom is rare but for its own purpose, so its words count for more than a component's. */
    int discountOnIdiom(List<String> words, List<Variable> parameters) {
        if (words.isEmpty()) return 0;
        int discount = 0;
        int next = 4;
        for (String own : wordsOf(methodName)) {
            if (mentions(words, List.of(own, SYNONYMS.getOrDefault(own, own)))) {
                discount += next;
                next /= 2;
            }
        }
        for (Variable parameter : parameters) {
            if (mentions(words, wordsOf(parameter.hint))) return discount + Math.min(next, 2);
        }
        return discount;
    }

    int ofIdiom(int usual, int discount, List<String> words, List<String> members) {
        double shift = members.stream().mapToDouble(this::shift).average().orElse(0);
        return Math.max(CHEAPEST_IDIOM, adjust(usual, shift, mentions(words, cues)) - discount);
    }

    /** A macro is not suggested by the name of its outermost call, if that only builds or cuts. */
    private static boolean isOwnWord(Node template) {
        return !template.calls("substring") || template.size() <= 4;
    }

    /** The whole numbers that the guide expects in the method. */
    List<Integer> favouredNumbers() {
        return shifts.keySet().stream()
                .filter(key -> key.matches("literal:-?\\d{1,9}") && shift(key) <= FAVOURED)
                .map(key -> Integer.valueOf(key.substring("literal:".length())))
                .toList();
    }

    private double shift(String key) {
        return shifts.get(key) instanceof Number shift ? shift.doubleValue() : 0;
    }

    private static int adjust(int usual, double shift, boolean named) {
        long moved = Math.round(Math.max(-LARGEST_SHIFT, Math.min(LARGEST_SHIFT, shift)));
        int discount = named ? NAMED + (usual > 6 ? 1 : 0) : 0;
        return (int)
                Math.max(
                        Math.min(usual, 2) - (moved < 0 && usual > 1 ? 1 : 0),
                        usual + moved - discount);
    }

    static boolean mentions(List<String> words, Collection<String> name) {
        for (String word : words) {
            for (String own : name) {
                boolean stem =
                        word.length() >= 4
                                || own.length() == word.length() + 1
                                || own.endsWith("imum");
                if (own.equals(word) || stem && own.startsWith(word)) return true;
            }
        }
        return false;
    }

    /** The keys by which a guide would price a program. */
    public static Set<String> keysOf(Node program) {
        Set<String> keys = new LinkedHashSet<>();
        for (Node node : program.all()) {
            switch (node.kind) {
                case CALL ->
                        keys.addAll(
                                node.component instanceof Snippet
                                        ? Snippet.membersIn(node.component.name)
                                        : List.of(node.component.name));
                case LITERAL -> keys.add("literal:" + node.value);
                case CHOICE -> keys.add("if");
                case ROUTINE -> keys.addAll(List.of(((String) node.value).split(" ")));
                default -> {}
            }
        }
        keys.remove("");
        return keys;
    }
}
