package tasseo.search.task;

import tasseo.search.program.Variable;
import tasseo.search.value.Temporals;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What all the examples' arguments have in common, which a made-up input should have too. */
final class Shapes {
    private static final Pattern RUN = Pattern.compile("(?s)\\d+|\\p{L}+|.");

    private Shapes() {}

    static List<Predicate<Object[]>> sharedBy(Task task) {
        List<Predicate<Object[]>> shapes = new ArrayList<>();
        for (Variable parameter : task.parameters) {
            int at = parameter.slot;
            if (parameter.type.isContainer() && parameter.type.element().isContainer()) {
                shapes.add(arguments -> widthOf(arguments[at]) >= 0);
                shapes.add(arguments -> widthOf(arguments[at]) == Values.sizeOf(arguments[at]));
            }
            for (Variable later : task.parameters.subList(at + 1, task.parameters.size())) {
                if (later.type == parameter.type && Temporals.includes(later.type.raw))
                    shapes.add(
                            arguments ->
                                    String.valueOf(arguments[at])
                                                    .compareTo(
                                                            String.valueOf(arguments[later.slot]))
                                            <= 0);
            }
        }
        shapes.removeIf(
                shape -> !task.examples.stream().map(Task.Example::arguments).allMatch(shape));
        return shapes;
    }

    /** The length of every row of a matrix, or -1 if they differ. */
    private static int widthOf(Object matrix) {
        List<?> rows = matrix == null ? List.of() : Values.elements(matrix);
        int width = rows.isEmpty() ? 0 : Values.sizeOf(rows.get(0));
        return rows.stream().allMatch(row -> Values.sizeOf(row) == width) ? width : -1;
    }

    /** A text as numbers, words and single marks. */
    static List<String> runsOf(String text) {
        return RUN.matcher(text).results().map(MatchResult::group).toList();
    }

    static String kindOf(String run) {
        if (run.isEmpty()) return "";
        if (Character.isDigit(run.charAt(0))) return "0";
        return Character.isLetter(run.charAt(0)) ? "a" : run;
    }

    /** Whether these texts all have the same fields between the same marks, as dates do. */
    static boolean isStructured(List<Object> texts) {
        Set<List<String>> layouts = new HashSet<>();
        for (Object text : texts)
            layouts.add(runsOf((String) text).stream().map(Shapes::kindOf).toList());
        return texts.size() > 1
                && layouts.size() == 1
                && layouts.iterator().next().size() > 2
                && layouts.iterator().next().contains("0");
    }
}
