package tasseo.search.deduction;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Operator;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;

import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;

/**
 * Meets a goal for a date or time by moving a given one, or setting a field, by a number to be
 * found.
 */
final class TimeSteps {
    private static final int STEP = 4;
    private static final List<String> UNITS =
            List.of("Days", "Months", "Years", "Minutes", "Hours", "Seconds");
    private static final Map<String, ChronoField> FIELDS =
            new TreeMap<>(
                    Map.of(
                            "withDayOfMonth", ChronoField.DAY_OF_MONTH,
                            "withHour", ChronoField.HOUR_OF_DAY,
                            "withMinute", ChronoField.MINUTE_OF_HOUR));

    private final Solver solver;
    private final Goal goal;
    private final Budget budget;
    private final List<Candidate> found = new ArrayList<>();

    TimeSteps(Solver solver, Goal goal, Budget budget) {
        this.solver = solver;
        this.goal = goal;
        this.budget = budget;
    }

    List<Candidate> solve() {
        for (Term start :
                solver.bank.terms(goal.type()).stream()
                        .filter(term -> !term.constant)
                        .limit(2)
                        .toList()) {
            if (goal.rows().stream().anyMatch(row -> !(start.column.get(row) instanceof Temporal)))
                continue;
            for (String name : UNITS) {
                ChronoUnit unit = ChronoUnit.valueOf(name.toUpperCase(Locale.ROOT));
                step(start, "plus" + name, (from, to) -> from.until(to, unit));
                step(start, "minus" + name, (from, to) -> to.until(from, unit));
            }
            FIELDS.forEach((name, field) -> step(start, name, (from, to) -> to.getLong(field)));
        }
        return found;
    }

    private void step(Term start, String method, ToLongBiFunction<Temporal, Temporal> amountOf) {
        Node shape = Members.call(start.node, method, Node.ZERO);
        if (shape == null) return;
        Goal amounts =
                goal.derive(
                        Type.INT,
                        row ->
                                (int)
                                        amountOf.applyAsLong(
                                                (Temporal) start.column.get(row),
                                                (Temporal) goal.wanted().get(row)));
        // Going back by a negative amount is going forward.
        if (goal.rows().stream().anyMatch(row -> amounts.wanted().bits[row] < 0)) return;
        Column given = amounts.wanted();
        Column argument =
                Operator.cast(Type.INT, shape.argument().type).columnOf(given.size, given);
        if (!goal.isMetBy(shape.component.columnOf(given.size, start.column, argument))) return;
        for (Candidate amount : solver.solve(amounts, budget.portion(0.3))) {
            found.add(
                    new Candidate(
                            Members.call(start.node, method, amount.node()),
                            STEP + start.cost + amount.cost()));
        }
    }
}
