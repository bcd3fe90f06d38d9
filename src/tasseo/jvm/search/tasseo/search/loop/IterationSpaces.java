package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Procedure;
import tasseo.search.program.Update;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The loops that a scope could have: over its sequences, its numbers, and its goals' lengths. */
public final class IterationSpaces {
    private static final int MOST_SOURCES = 14;
    private static final int MOST_BOUNDS = 8;

    /** A loop that is laid out only if it is among the cheapest. */
    private record Option(String key, int cost, Supplier<IterationSpace> layout) {}

    private final Bank bank;
    private final Scope scope;
    private final int mostRows;
    private final boolean nested;
    private final List<Option> options = new ArrayList<>();
    private final Set<Long> lengths = new HashSet<>();

    /**
     * @param nested whether the scope is already inside a loop
     */
    public IterationSpaces(Bank bank, int mostRows, boolean nested) {
        this.bank = bank;
        this.scope = bank.scope;
        this.mostRows = mostRows;
        this.nested = nested;
    }

    /** The cheapest few, in order. */
    public List<IterationSpace> list(List<Goal> goals, int count) {
        List<Term> sources = sources();
        for (Term source : sources) addWalks(source, sources);
        for (Goal goal : goals) addLengthOf(goal);
        addRanges();
        options.sort(Comparator.comparingInt(Option::cost));
        List<IterationSpace> spaces = new ArrayList<>();
        for (int i = 0; i < options.size() && spaces.size() < count; i++) {
            IterationSpace space = options.get(i).layout.get();
            space.key = options.get(i).key;
            space.cost = options.get(i).cost;
            if (space.isInformative()) spaces.add(space);
        }
        return spaces;
    }

    private void add(String shape, int cost, Supplier<IterationSpace> layout, String... words) {
        options.add(
                new Option(
                        "loop:" + shape,
                        bank.library.costModel.of(cost, "loop:" + shape, words),
                        layout));
    }

    private List<Term> sources() {
        List<Term> sources = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        for (Term term : bank.terms()) {
            if (term.type().element() == null || term.constant || !isWorthWalking(term.node)) {
                continue;
            }
            long contents = 0;
            for (int row = 0; row < scope.counted(); row++) {
                contents = Values.mix(contents, Values.hash(Values.elements(term.column.get(row))));
            }
            if (seen.add(contents) || term.node.isLeaf()) sources.add(term);
            if (sources.size() == MOST_SOURCES) break;
        }
        return sources;
    }

    /**
     * Nobody loops over a string just made of one character, a text that a procedure has finished,
     * or a list with one element changed. A hash set would only scramble what it was made from.
     */
    private static boolean isWorthWalking(Node node) {
        if (node.kind != Node.Kind.CALL) return true;
        if (node.has(Procedure::givesText) || node.calls("new HashSet")) return false;
        if (node.calls("valueOf")) return node.operand().type != Type.CHAR;
        return !node.calls("new[]")
                && !node.calls("+")
                && !node.calls("repeat")
                && !(node.component instanceof Update
                        && node.parts.length > 1
                        && !node.calls("addAll"));
    }

    private IterationSpace visit(Scope where, Term source) {
        if (!Nodes.isIndexed(source.type())) return IterationSpace.each(where, source, mostRows);
        return IterationSpace.walk(where, source, where.term(Node.ZERO, 0), false, mostRows);
    }

    private void addWalks(Term source, List<Term> sources) {
        add(
                "each",
                source.cost,
                () -> withCompanions(withPrevious(visit(scope, source), 4), source, sources));
        Type element = source.type().element();
        if (Nodes.isIndexed(source.type())) {
            lengths.add(scope.term(Nodes.sizeOf(source.node), 0, source).column.fingerprint());
            add(
                    "adjacent",
                    source.cost + 3,
                    () -> adjacent(source),
                    "adjacent",
                    "consecutive",
                    "increasing",
                    "sorted");
            add(
                    "backward",
                    source.cost + 4,
                    () ->
                            IterationSpace.walk(
                                    scope, source, scope.term(Node.ZERO, 0), true, mostRows),
                    "reverse");
            if (!nested && source.node.isLeaf())
                add("interior", source.cost + 6, () -> interior(source), "peak", "local", "valley");
            if (!nested) add("pairs", source.cost + 4, () -> pairs(source), "pair");
        }
        if (nested) return;
        for (Term other : sources.subList(sources.indexOf(source) + 1, sources.size())) {
            if (areUnevenParameters(source, other))
                add("zip", source.cost + 4, () -> zip(source, other), "zip", "pair");
        }
        if (element.element() != null) {
            add(
                    "nested",
                    source.cost + (element.isContainer() ? 1 : 5),
                    () -> {
                        IterationSpace rows = visit(scope, source);
                        return withMirror(
                                rows.nest(
                                        visit(rows.inner(), rows.own.get(0))
                                                .skippingNull(rows.own.get(0))),
                                source);
                    },
                    "flatten");
        }
        for (Term leaf : source.node.isLeaf() ? scope.leaves() : List.<Term>of()) {
            if (leaf.constant || !leaf.node.isLeaf() || leaf.type() != Type.INT) continue;
            add(
                    "nested",
                    source.cost + leaf.cost + 4,
                    () -> {
                        IterationSpace items = visit(scope, source);
                        Scope inner = items.inner();
                        return items.nest(
                                IterationSpace.range(
                                        inner,
                                        inner.term(Node.ZERO, 0),
                                        leaf.lift(items.owners),
                                        false,
                                        mostRows));
                    },
                    "repeat");
        }
        if (source.type().is(Map.class) && source.type().argumentAs(Map.class, 1).isContainer()) {
            add(
                    "nested",
                    source.cost + 1,
                    () -> {
                        IterationSpace keys = visit(scope, source);
                        return keys.nest(
                                IterationSpace.each(keys.inner(), keys.own.get(1), mostRows));
                    },
                    "flatten",
                    "invert");
        }
        for (Term other : sources) {
            if (other == source || other.cost > 2 || source.cost > 2) continue;
            add(
                    "nested",
                    source.cost + other.cost + 3,
                    () -> {
                        IterationSpace first = visit(scope, source);
                        return first.nest(visit(first.inner(), other.lift(first.owners)));
                    });
        }
    }

    /** Sequences of the same length are likely to be read side by side. */
    private IterationSpace withCompanions(IterationSpace space, Term source, List<Term> sources) {
        for (Term other : sources) {
            if (other == source
                    || other.cost > 4
                    || !Nodes.isIndexed(other.type())
                    || !Nodes.isIndexed(source.type())) {
                continue;
            }
            boolean alike =
                    other.node.kind == Node.Kind.READ
                            || other.node.component instanceof Member member && member.isField();
            for (int row = 0; alike && row < scope.counted(); row++) {
                alike =
                        Values.sizeOf(other.column.get(row))
                                == Values.sizeOf(source.column.get(row));
            }
            Term lifted = other.lift(space.owners);
            Term index = space.own.get(1);
            if (alike) space.offer(Nodes.elementAt(lifted.node, index.node), 2, lifted, index);
        }
        return space;
    }

    private boolean areUnevenParameters(Term first, Term second) {
        return Stream.of(first, second)
                        .allMatch(term -> term.node.isLeaf() && Nodes.isIndexed(term.type()))
                && first.type().isContainer() == second.type().isContainer()
                && IntStream.range(0, scope.counted())
                        .anyMatch(
                                row ->
                                        Values.sizeOf(first.column.get(row))
                                                != Values.sizeOf(second.column.get(row)));
    }

    /** Reads two sequences side by side, as far as the shorter goes. */
    private IterationSpace zip(Term first, Term second) {
        Node shorter = Operator.Sign.MIN.of(Nodes.sizeOf(first.node), Nodes.sizeOf(second.node));
        Term end = scope.term(shorter, 0, first, second);
        IterationSpace space =
                IterationSpace.range(scope, scope.term(Node.ZERO, 0), end, false, mostRows);
        Term index = space.own.remove(0).costing(2);
        for (Term source : List.of(first, second)) {
            Term sequence = source.lift(space.owners);
            space.offer(Nodes.elementAt(sequence.node, index.node), 1, sequence, index);
        }
        space.own.add(index);
        return space;
    }

    /** In a square matrix, offers the cell that lies across the diagonal. */
    private IterationSpace withMirror(IterationSpace cells, Term matrix) {
        if (!Nodes.isIndexed(matrix.type())
                || !Nodes.isIndexed(matrix.type().element())
                || !matrix.node.isLeaf()) return cells;
        for (int row = 0; row < scope.counted(); row++) {
            List<?> lines =
                    matrix.column.get(row) == null
                            ? List.of()
                            : Values.elements(matrix.column.get(row));
            if (lines.stream().anyMatch(line -> Values.sizeOf(line) != lines.size())) return cells;
        }
        Term whole = cells.own.get(2);
        Term i = cells.own.get(1);
        Term j = cells.own.get(4);
        cells.offer(Nodes.elementAt(Nodes.elementAt(whole.node, j.node), i.node), 2, whole, i, j);
        return cells;
    }

    private IterationSpace adjacent(Term source) {
        return withPrevious(
                IterationSpace.walk(scope, source, scope.term(Node.ONE, 0), false, mostRows), 1);
    }

    /** Visits the elements that have a neighbour on each side, and offers both. */
    private IterationSpace interior(Term source) {
        Term last = scope.term(Nodes.plus(Nodes.sizeOf(source.node), -1), 0, source);
        IterationSpace space =
                IterationSpace.range(scope, scope.term(Node.ONE, 0), last, false, mostRows);
        Term index = space.own.remove(0).costing(2);
        Term sequence = source.lift(space.owners);
        for (int offset : new int[] {0, -1, 1})
            space.offer(
                    Nodes.elementAt(sequence.node, Nodes.plus(index.node, offset)),
                    1,
                    sequence,
                    index);
        space.own.add(index);
        return space;
    }

    /** Offers the element before the current one, if the loop has an index. */
    private static IterationSpace withPrevious(IterationSpace space, int cost) {
        if (!Nodes.isIndexed(space.source.type())) return space;
        Term index = space.own.get(1);
        Term sequence = space.own.get(2);
        space.offer(
                Nodes.elementAt(sequence.node, Nodes.plus(index.node, -1)), cost, sequence, index);
        return space;
    }

    private IterationSpace pairs(Term source) {
        IterationSpace first = visit(scope, source);
        Scope inner = first.inner();
        Term next = inner.term(Nodes.plus(first.own.get(1).node, 1), 0, first.own.get(1));
        return first.nest(IterationSpace.walk(inner, first.own.get(2), next, false, mostRows));
    }

    /** If some expression gives the length of the goal, a loop of that many turns may fill it. */
    private void addLengthOf(Goal goal) {
        if (goal.type().element() == null || goal.wantsNull()) return;
        Goal length = goal.derive(Type.INT, row -> Values.sizeOf(goal.wanted().get(row)));
        for (Term term : new Solver(bank).lookUp(length, 1)) {
            if (lengths.add(term.column.fingerprint())) {
                addRange(Node.ZERO, term, 0, false, term.cost / 2 + 2);
            }
        }
    }

    private void addRanges() {
        List<Term> bounds = new ArrayList<>();
        for (Term term : bank.terms(Type.INT)) {
            boolean shifted =
                    term.node.calls("+") && term.node.parts.length == 1
                            || term.node.calls("negate");
            if (!term.constant && !shifted && bounds.size() < MOST_BOUNDS) bounds.add(term);
        }
        for (Term bound : bounds) {
            // With a sequence at hand, counting is the less likely loop.
            int cost = bound.cost + (lengths.size() > 1 || bound.cost > 2 ? 2 : 1);
            if (lengths.add(bound.column.fingerprint())) addRange(Node.ZERO, bound, 0, false, cost);
            if (bound.node.calls("length") || bound.node.calls("size")) cost += 2;
            addRange(Node.ONE, bound, 1, false, cost);
            addRange(Node.ZERO, bound, 1, false, cost + 2);
            addRange(Node.ONE, bound, 0, false, cost + 2);
            addRange(Node.literal(2), bound, 0, false, cost + 2);
            addRange(Node.ONE, bound, 1, true, cost + 3);
            if (bound.cost > 2) continue;
            addRange(Node.literal(2), bound, 1, false, cost + 3);
            Node root = Operator.convert(Members.call(Math.class, "sqrt", bound.node), Type.INT);
            addRange(Node.literal(2), scope.term(root, 0, bound), 1, false, cost + 3);
            addDigits(bound);
            for (Term low : bounds) {
                if (low == bound || low.cost > 2) continue;
                Term after = scope.term(Nodes.plus(bound.node, 1), 0, bound);
                add("range", 4, () -> IterationSpace.range(scope, low, bound, false, mostRows));
                add("range", 4, () -> IterationSpace.range(scope, low, after, false, mostRows));
            }
        }
        for (Term number : bank.terms(Type.LONG)) {
            if (number.node.kind == Node.Kind.READ) addDigits(number);
        }
    }

    private void addRange(Node low, Term bound, int past, boolean down, int cost) {
        add(
                "range",
                cost,
                () ->
                        IterationSpace.range(
                                scope, scope.term(low, 0), high(bound, past), down, mostRows));
    }

    private Term high(Term bound, int past) {
        Column column =
                scope.term(
                                past == 0
                                        ? bound.node
                                        : Operator.Sign.PLUS.of(bound.node, Node.ONE),
                                0,
                                bound)
                        .column;
        return new Term(Nodes.plus(bound.node, past), 0, column, false, false);
    }

    private void addDigits(Term number) {
        boolean negative = false;
        for (int row = 0; row < scope.counted(); row++) negative |= number.column.bits[row] < 0;
        Term magnitude =
                negative ? scope.term(Operator.Sign.ABS.of(number.node), 0, number) : number;
        add(
                "digits",
                number.cost + 3,
                () -> IterationSpace.digits(scope, magnitude, 10, mostRows),
                "digit");
        add("digits", number.cost + 6, () -> IterationSpace.digits(scope, magnitude, 2, mostRows));
    }
}
