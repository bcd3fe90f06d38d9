package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Lowering;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.util.Budget;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds loops that fill a table with an entry for each total up to an argument. Each element
 * updates an entry from the one that is so much further back, as in making change.
 */
final class SumTables {
    private static final int TABLE = 10;
    private static final int STEPS = 30;
    private static final int LARGEST_TOTAL = 2000;

    /** What the entry for zero starts as, and the others. */
    private enum Start {
        ZEROS,
        ONE_WAY,
        UNREACHED
    }

    private final IterationSpace space;
    private final Library library;
    private final Goal goal;
    private final Type type;
    private final Variable here;
    private final Variable back;

    SumTables(IterationSpace space, Library library, Goal goal) {
        this.space = space;
        this.library = library;
        this.goal = goal;
        type = goal.type();
        here = new Variable(type, null);
        back = new Variable(type, null);
    }

    List<Candidate> solve(Budget budget) {
        List<Candidate> found = new ArrayList<>();
        if (!space.key.equals("loop:each")
                || space.own.get(0).type() != Type.INT
                || !List.of(Type.INT, Type.LONG, Type.BOOLEAN).contains(type)) return found;
        for (Variable total : library.task.parameters) {
            if (total.type != Type.INT || !isAlwaysSmall(total)) continue;
            for (Candidate step : steps(budget)) {
                for (Start start : Start.values()) {
                    for (boolean once : new boolean[] {false, true}) {
                        if (!budget.hasLeft() || start == Start.UNREACHED && type != Type.INT)
                            continue;
                        Node routine = write(total.read(), step.node(), start, once);
                        if (meetsGoal(routine, budget))
                            found.add(new Candidate(routine, space.cost + TABLE + step.cost()));
                    }
                }
            }
        }
        return Candidate.cheapest(found, Solver.ALTERNATIVES);
    }

    private boolean isAlwaysSmall(Variable total) {
        return library.task.examples.stream()
                .map(example -> example.arguments()[total.slot])
                .allMatch(value -> value instanceof Integer n && n >= 0 && n <= LARGEST_TOTAL);
    }

    private List<Candidate> steps(Budget budget) {
        if (type == Type.BOOLEAN)
            return List.of(new Candidate(Sign.OR.of(here.read(), back.read()), 4));
        Bank bank =
                new Bank(library, Scope.madeUp(library, List.of(here, back)), budget.of(1_000_000));
        return bank.terms(type).stream()
                .filter(term -> isStep(term.node))
                .limit(STEPS)
                .map(Term::candidate)
                .toList();
    }

    /** A step combines both entries, reads no parameter, and neither divides nor subtracts. */
    private boolean isStep(Node step) {
        return step.mentions(here)
                && step.mentions(back)
                && !step.has(node -> node.variable != null && node.variable.slot >= 0)
                && !step.has(node -> node.calls("/") || node.calls("%") || node.calls("-"));
    }

    /** With {@code once}, the totals are visited downward, so that no element is used twice. */
    private Node write(Node total, Node step, Start start, boolean once) {
        Variable table = new Variable(type.array(), "table");
        Node size = Nodes.plus(total, 1);
        Node zeroth =
                type == Type.BOOLEAN
                        ? Node.literal(true)
                        : Nodes.number(type, start == Start.ONE_WAY ? 1 : 0);
        Node fill =
                start == Start.UNREACHED
                        ? Members.call(Arrays.class, "fill", table.read(), size)
                        : Node.NOTHING;
        Variable counter = new Variable(Type.INT, null);
        Node i = counter.read();
        Node item = space.own.get(0).node;
        Node update =
                Builtin.store(
                        table.read(),
                        i,
                        step.replace(here.read(), Builtin.index(table.read(), i))
                                .replace(
                                        back.read(),
                                        Builtin.index(table.read(), Sign.MINUS.of(i, item))));
        Node totals =
                once
                        ? Node.count(
                                counter, total, Sign.AT_MOST.of(item, i), Nodes.plus(i, -1), update)
                        : Node.count(
                                counter, item, Sign.AT_MOST.of(i, total), Nodes.plus(i, 1), update);
        Node result = Builtin.index(table.read(), total);
        if (start == Start.UNREACHED)
            result = Node.choice(type, Sign.LESS.of(total, result), Node.literal(-1), result);
        return Node.routine(
                        result,
                        Node.declare(table, Builtin.newArray(table.type, size)),
                        fill,
                        start == Start.ZEROS
                                ? Node.NOTHING
                                : Builtin.store(table.read(), Node.ZERO, zeroth),
                        space.around(totals))
                .labelled(space.key);
    }

    private boolean meetsGoal(Node routine, Budget budget) {
        Node program = Lowering.lower(Node.exit(routine), library.task.parameters);
        Interpreter interpreter = new Interpreter();
        boolean meets =
                goal.rows().stream()
                        .allMatch(
                                row ->
                                        Values.same(
                                                goal.wanted().get(row),
                                                interpreter.run(
                                                        program,
                                                        library.task.examples.get(row).arguments(),
                                                        Limits.MOST_TURNS)));
        budget.spend(5000 + interpreter.effort);
        return meets;
    }
}
