package tasseo.search.loop;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Lowering;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives a loop the usual kinds of running state: totals, records, streaks and what it has seen. */
final class Accumulators {
    private static final int MOST_NUMBERS = 2;
    private static final int MOST_TESTS = 5;
    private static final String STREAK = "streak";

    private final IterationSpace space;
    private final List<Library.Entry> steps;

    private Accumulators(IterationSpace space, List<Library.Entry> steps) {
        this.space = space;
        this.steps = steps;
    }

    /** Adds the running values of the bank's cheapest terms to the loop, and returns them. */
    static List<Term> addTo(IterationSpace space, Bank bank) {
        int before = space.own.size();
        Accumulators accumulators = new Accumulators(space, bank.library.accumulations);
        int numbers = 0;
        int tests = 0;
        for (Term term : bank.terms()) {
            if (!term.varies) continue;
            if (term.type().isNumber()
                    && term.cost == 1
                    && Operator.promoted(term.type(), term.type()) == term.type()
                    && numbers++ < MOST_NUMBERS) {
                accumulators.addTotals(term);
            }
            if (term.type() == Type.BOOLEAN && tests++ < MOST_TESTS) accumulators.addCounts(term);
        }
        accumulators.addNovelty(space.own.get(0), 5);
        // Elements may also count as the same if some key of theirs is.
        bank.terms(Type.STRING).stream()
                .filter(
                        key ->
                                key.varies
                                        && key.cost > 2
                                        && key.cost < 6
                                        && !Lowering.needsStatements(key.node))
                .limit(MOST_NUMBERS)
                .forEach(key -> accumulators.addNovelty(key, 4 + key.cost));
        return new ArrayList<>(space.own.subList(before, space.own.size()));
    }

    static boolean isStreak(Variable variable) {
        return STREAK.equals(variable.hint);
    }

    private void addTotals(Term term) {
        Type type = term.type();
        Node x = term.node;
        Node zero = Nodes.number(type, 0);
        add("sum", 5, zero, term, sum -> Sign.PLUS.of(sum, x));
        add("highest", 6, Fold.extreme(type, false), term, max -> Sign.MAX.of(max, x));
        add("lowest", 6, Fold.extreme(type, true), term, min -> Sign.MIN.of(min, x));
        add("product", 8, Nodes.number(type, 1), term, product -> Sign.TIMES.of(product, x));
        for (Library.Entry step : steps) {
            if (step.component().result == type)
                add("current", step.cost(), zero, term, state -> step.component().of(state, x));
        }
    }

    private void addCounts(Term test) {
        // Between neighbours, a streak counts elements rather than pairs.
        Node start = space.key.equals("loop:adjacent") ? Node.ONE : Node.ZERO;
        add(
                STREAK,
                test.cost + 4,
                start,
                test,
                run -> Node.choice(Type.INT, test.node, Nodes.plus(run, 1), start));
        add(
                "depth",
                test.cost + 4,
                Node.ZERO,
                test,
                depth ->
                        Node.choice(
                                Type.INT, test.node, Nodes.plus(depth, 1), Nodes.plus(depth, -1)));
        add(
                "seen",
                test.cost + 5,
                Node.ZERO,
                test,
                count -> Node.choice(Type.INT, test.node, Nodes.plus(count, 1), count));
    }

    private void add(String name, int cost, Node start, Term input, UnaryOperator<Node> step) {
        Variable state = new Variable(start.type, name);
        Node next = step.apply(state.read());
        Variable[] slots = {new Variable(start.type, null, 0), new Variable(input.type(), null, 1)};
        Node runnable =
                next.replace(input.node, slots[1].read()).replace(state.read(), slots[0].read());
        Column column = new Column(start.type, space.rows());
        Object[] frame = new Object[2];
        for (int row = 0; row < column.size; row++) {
            if (row == space.starts[space.owners[row]]) frame[0] = start.value;
            frame[1] = input.column.get(row);
            frame[0] = Interpreter.evaluate(runnable, frame);
            column.set(row, frame[0]);
        }
        space.offer(state, cost + 1, column);
        space.carried.add(
                new IterationSpace.Carried(
                        state, Node.declare(state, start), Node.assign(state, next)));
    }

    private void addNovelty(Term element, int cost) {
        if (!element.type().primitive && element.type() != Type.STRING) return;
        Variable seen = new Variable(Type.of(Set.class, element.type()), "seen");
        Variable isNew = new Variable(Type.BOOLEAN, "isNew");
        Column column = new Column(Type.BOOLEAN, space.rows());
        Set<Object> earlier = new HashSet<>();
        for (int row = 0; row < column.size; row++) {
            if (row == space.starts[space.owners[row]]) earlier.clear();
            column.set(row, earlier.add(element.column.get(row)));
        }
        space.offer(isNew, cost, column);
        space.carried.add(
                new IterationSpace.Carried(
                        isNew,
                        Node.declare(seen, Nodes.create(seen.type)),
                        Node.declare(isNew, Members.call(seen.read(), "add", element.node))));
    }
}
