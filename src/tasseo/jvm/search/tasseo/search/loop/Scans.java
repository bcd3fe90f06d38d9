package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Candidate;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Variable;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds loops that fill a table in which each entry follows from the element and the last one, two
 * or three entries. Only those are kept, in variables.
 */
final class Scans {
    private static final int SCAN = 6;
    private static final int COMMON_CONSTANT = 5;
    private static final List<List<String>> NAMES =
            List.of(
                    List.of("result"),
                    List.of("previous", "current"),
                    List.of("first", "second", "third"));

    private final IterationSpace space;
    private final Library library;
    private final Goal goal;
    private final Type type;
    private final Term element;
    private final List<Candidate> found = new ArrayList<>();

    Scans(IterationSpace space, Library library, Goal goal) {
        this.space = space;
        this.library = library;
        this.goal = goal;
        type = goal.type();
        element = space.own.get(0);
    }

    List<Candidate> solve(Budget budget) {
        boolean numeric =
                type.isCommonNumber()
                        && (element.type() == type || Operator.widens(element.type(), type));
        boolean single = !space.key.equals("loop:nested") && !space.key.equals("loop:pairs");
        if (!numeric || !single || goal.wantsNull() || goal.rows().intersects(space.unknown))
            return found;
        // A short run that is not trivial rejects a step soonest.
        int[] rows =
                goal.rowsRankedBy(row -> space.turnsAt(row) + (space.turnsAt(row) < 4 ? 1000 : 0));
        for (List<String> names : NAMES) search(names, rows, budget.portion(1.0 / NAMES.size()));
        return found;
    }

    private void search(List<String> names, int[] rows, Budget budget) {
        int base = library.task.parameters.size();
        List<Variable> entries = new ArrayList<>();
        for (String name : names) entries.add(new Variable(type, name, base + entries.size()));
        Variable x = new Variable(type, null, base + entries.size());
        List<Variable> all = new ArrayList<>(entries);
        all.add(x);
        Scope whole = Scope.madeUp(library, all);
        Scope scope =
                new Scope(
                        whole.rows(),
                        whole.counted(),
                        whole.leaves().stream()
                                .filter(
                                        leaf ->
                                                leaf.type() == type
                                                        && (!leaf.constant
                                                                || leaf.cost <= COMMON_CONSTANT))
                                .toList());
        Bank bank = new Bank(library, scope, budget.portion(0.5));
        for (Term step : bank.terms(type)) {
            // Any other step is a recurrence's, or needs fewer entries.
            if (!step.node.mentions(entries.get(0))
                    || entries.size() == 1 && !step.node.mentions(x)) continue;
            for (int starts = 0; starts < 1 << entries.size(); starts++) {
                if (!budget.hasLeft() || found.size() >= Solver.ALTERNATIVES) return;
                int answer = answerOf(step.node, entries.size(), starts, rows, budget);
                if (answer >= 0)
                    found.add(
                            new Candidate(
                                    write(
                                            entries,
                                            starts,
                                            step.node.replace(
                                                    x.read(), Operator.convert(element.node, type)),
                                            answer),
                                    space.cost + SCAN + step.cost + entries.size()));
            }
        }
    }

    /** Which entry ends as the goal if they start as the bits say, or -1. */
    private int answerOf(Node step, int width, int starts, int[] rows, Budget budget) {
        int base = library.task.parameters.size();
        Operator widen = Operator.cast(element.type(), type);
        int possible = (1 << width) - 1;
        for (int k = 0; k < rows.length && possible != 0; k++) {
            int row = rows[k];
            Object[] frame =
                    Arrays.copyOf(library.task.examples.get(row).arguments(), base + width + 1);
            for (int i = 0; i < width; i++)
                frame[base + i] =
                        Column.box(
                                type,
                                type == Type.DOUBLE
                                        ? Double.doubleToLongBits(starts >> i & 1)
                                        : starts >> i & 1);
            for (int turn = space.starts[row]; turn < space.starts[row + 1]; turn++) {
                frame[base + width] = widen.apply(element.column.get(turn), 0);
                Object next = Interpreter.evaluate(step, frame);
                System.arraycopy(frame, base + 1, frame, base, width - 1);
                frame[base + width - 1] = next;
            }
            budget.spend(60 + 80L * space.turnsAt(row));
            for (int i = 0; i < width; i++) {
                if (!Values.same(goal.wanted().get(row), frame[base + i])) possible &= ~(1 << i);
            }
        }
        return 31 - Integer.numberOfLeadingZeros(possible);
    }

    private Node write(List<Variable> entries, int starts, Node step, int answer) {
        List<Node> before = new ArrayList<>();
        List<Node> body = new ArrayList<>();
        Variable next = new Variable(type, "next");
        body.add(Node.declare(next, step));
        for (int i = 0; i < entries.size(); i++) {
            before.add(Node.declare(entries.get(i), Nodes.number(type, starts >> i & 1)));
            body.add(
                    Node.assign(
                            entries.get(i),
                            (i + 1 < entries.size() ? entries.get(i + 1) : next).read()));
        }
        return Node.routine(
                        entries.get(answer).read(),
                        Node.block(before),
                        space.around(Node.block(body)))
                .labelled(space.key);
    }
}
