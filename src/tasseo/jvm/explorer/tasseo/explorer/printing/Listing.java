package tasseo.explorer.printing;

import tasseo.common.Json;
import tasseo.explorer.running.Execution;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A sequence as Java statements. They may throw checked exceptions.
 *
 * @param lines with simple class names
 * @param qualified the same, for a file without imports
 * @param last the last statement as an expression
 * @param names the variable of each statement that has one
 * @param home the package that the lines must be in, or null for any
 */
public record Listing(
        List<String> lines,
        List<String> qualified,
        String last,
        Map<Integer, String> names,
        List<String> imports,
        String home,
        List<Step> steps) {
    /**
     * One line.
     *
     * @param variable null if the result is not used
     * @param caught the exception that the line catches, so that the next can run; or null
     */
    public record Step(int at, String type, String variable, String expression, String caught) {
        public String line() {
            String plain =
                    (variable == null ? "" : type + " " + variable + " = ") + expression + ";";
            return caught == null
                    ? plain
                    : "try { " + plain + " } catch (" + caught + " expected) { }";
        }
    }

    /** The named statements get variables even if nothing uses them. */
    public static Listing of(Execution done, Collection<Integer> named) {
        return of(done, named, new Names(false));
    }

    /** With names that the caller may go on using. */
    public static Listing of(Execution done, Collection<Integer> named, Names names) {
        List<Step> steps = new Printer(done, named, names).steps();
        List<Step> qualified = new Printer(done, named, new Names(true)).steps();
        Map<Integer, String> variables = new TreeMap<>();
        for (Step each : steps) {
            if (each.variable != null) variables.put(each.at, each.variable);
        }
        return new Listing(
                steps.stream().map(Step::line).toList(),
                qualified.stream().map(Step::line).toList(),
                steps.isEmpty() ? "" : steps.get(steps.size() - 1).expression,
                variables,
                names.imports(),
                names.home(),
                steps);
    }

    public Object toJson() {
        List<Object> parts = new ArrayList<>();
        for (Step each : steps) {
            parts.add(
                    Json.of("at", each.at)
                            .and("type", each.type)
                            .and("variable", each.variable)
                            .and("expression", each.expression)
                            .and("caught", each.caught));
        }
        return Json.of("lines", lines)
                .and("qualified", qualified)
                .and("last", last)
                .and("imports", imports)
                .and("home", home)
                .and("steps", parts);
    }
}
