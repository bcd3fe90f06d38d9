package tasseo.search.loop;

import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Builtin;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A loop without a body. Its turns are known before any body is, so they can be laid out once as
 * the rows of an inner scope, and bodies are then tried on columns without running anything.
 */
public final class IterationSpace {
    /** A variable that carries over from turn to turn, and is brought up to date as each begins. */
    record Carried(Variable variable, Node declaration, Node update) {}

    final Scope outer;

    /**
     * The turns of outer row r are the inner rows from {@code starts[r]} to {@code starts[r + 1]}.
     */
    final int[] starts;

    /** The outer row of each inner row. */
    final int[] owners;

    /** The outer rows on which the loop fails, or takes too many turns to lay out. */
    final BitSet unknown;

    /** What the loop offers its body: its element first. */
    final List<Term> own = new ArrayList<>();

    final List<Carried> carried = new ArrayList<>();
    String key;
    int cost;

    /** The sequence that it walks from first to last by {@link #position}, or null. */
    Term source;

    /** The number of earlier turns, and of all turns, if they have simple expressions. */
    Node position;

    Node turns;
    private UnaryOperator<Node> around;

    /** Lays out the turns, leaving out the longest runs until there are at most so many rows. */
    private IterationSpace(Scope outer, IntToLongFunction turnsOf, int mostRows) {
        this.outer = outer;
        long[] counts = new long[outer.rows()];
        Arrays.setAll(counts, turnsOf);
        long kept = dropLongest(counts, 0, outer.counted(), mostRows);
        dropLongest(counts, outer.counted(), outer.rows(), Math.max(20, kept / 3));
        starts = new int[counts.length + 1];
        unknown = new BitSet();
        for (int row = 0; row < counts.length; row++) {
            if (counts[row] < 0) unknown.set(row);
            starts[row + 1] = starts[row] + (int) Math.max(0, counts[row]);
        }
        owners = new int[rows()];
        for (int row = 0; row < counts.length; row++) {
            Arrays.fill(owners, starts[row], starts[row + 1], row);
        }
    }

    private static long dropLongest(long[] counts, int from, int to, long most) {
        long[] sorted = Arrays.copyOfRange(counts, from, to);
        Arrays.sort(sorted);
        long total = 0;
        long longest = 0;
        for (long count : sorted) {
            if (count < 0 || total + count > most) continue;
            total += count;
            longest = count;
        }
        for (int row = from; row < to; row++) {
            if (counts[row] > longest) counts[row] = -1;
        }
        return total;
    }

    public int rows() {
        return starts[starts.length - 1];
    }

    int turnsAt(int outerRow) {
        return starts[outerRow + 1] - starts[outerRow];
    }

    /** Whether enough of the examples' turns are laid out to learn from. */
    boolean isInformative() {
        int counted = outer.counted();
        return IntStream.range(0, counted).anyMatch(row -> turnsAt(row) >= 2)
                && unknown.get(0, counted).cardinality() <= counted * 2 / 3;
    }

    Scope inner() {
        List<Term> leaves = new ArrayList<>(own);
        for (Term leaf : outer.leaves()) leaves.add(leaf.lift(owners));
        return new Scope(rows(), starts[outer.counted()], leaves);
    }

    /** The loop around a body, with the carried variables that the body reads. */
    Node around(Node body) {
        List<Node> before = new ArrayList<>();
        List<Node> inside = new ArrayList<>();
        for (Carried state : carried) {
            if (!body.mentions(state.variable)) continue;
            before.add(state.declaration);
            inside.add(state.update);
        }
        return Node.block(Node.block(before), around.apply(Node.block(Node.block(inside), body)));
    }

    Term offer(Node node, int leafCost, Term... from) {
        own.add(Term.of(node, leafCost, rows(), from));
        return own.get(own.size() - 1);
    }

    Term offer(Variable variable, int leafCost, Column column) {
        own.add(new Term(variable.read(), leafCost, column, false, true));
        return own.get(own.size() - 1);
    }

    /** Counts from low up to but not including high, or down over the same numbers. */
    static IterationSpace range(Scope outer, Term low, Term high, boolean down, int mostRows) {
        long[] lows = low.column.bits;
        long[] highs = high.column.bits;
        IterationSpace space =
                new IterationSpace(
                        outer,
                        row ->
                                Column.missing(lows[row]) || Column.missing(highs[row])
                                        ? -1
                                        : Math.max(0, highs[row] - lows[row]),
                        mostRows);
        Column values = new Column(Type.INT, space.rows());
        for (int row = 0; row < values.size; row++) {
            int owner = space.owners[row];
            int turn = row - space.starts[owner];
            values.bits[row] = down ? highs[owner] - 1 - turn : lows[owner] + turn;
        }
        Variable counter = new Variable(Type.INT, null);
        Node i = space.offer(counter, 1, values).node;
        Node last = Nodes.plus(high.node, -1);
        Node test =
                last.size() < high.node.size()
                        ? Sign.AT_MOST.of(i, last)
                        : Sign.LESS.of(i, high.node);
        space.around =
                body ->
                        down
                                ? Node.count(
                                        counter,
                                        last,
                                        Sign.AT_MOST.of(low.node, i),
                                        Nodes.plus(i, -1),
                                        body)
                                : Node.count(counter, low.node, test, Nodes.plus(i, 1), body);
        if (!down && low.node.value instanceof Integer first) {
            space.position = Nodes.plus(i, -first);
            space.turns = Nodes.plus(high.node, -first);
        }
        return space;
    }

    /** Walks an array, list or string by index, from the given one or back down to it. */
    static IterationSpace walk(Scope outer, Term sequence, Term first, boolean down, int mostRows) {
        Variable held = new Variable(sequence.type(), null);
        boolean simple =
                sequence.node.kind == Node.Kind.READ
                        || sequence.node.component instanceof Member member && member.isField();
        Term source = simple ? sequence : new Term(held.read(), 2, sequence.column, false, false);
        IterationSpace space =
                range(
                        outer,
                        first,
                        outer.term(Nodes.sizeOf(source.node), 0, source),
                        down,
                        mostRows);
        Term index = space.own.remove(0).costing(2);
        Term lifted = source.lift(space.owners);
        space.offer(Nodes.elementAt(lifted.node, index.node), 1, lifted, index);
        space.own.addAll(List.of(index, lifted));
        UnaryOperator<Node> loop = space.around;
        if (!simple) {
            space.around = body -> Node.block(Node.declare(held, sequence.node), loop.apply(body));
            space.turns = null;
        }
        if (!down) space.source = sequence;
        return space;
    }

    /** Visits the elements of a set, queue or other iterable, or the keys of a map. */
    static IterationSpace each(Scope outer, Term source, int mostRows) {
        List<List<?>> elements = new ArrayList<>();
        for (Object value : source.column.objects) elements.add(Values.elements(value));
        IterationSpace space =
                new IterationSpace(
                        outer,
                        row -> elements.get(row) == null ? -1 : elements.get(row).size(),
                        mostRows);
        Variable element = new Variable(source.type().element(), null);
        Column values = new Column(element.type, space.rows());
        Column counts = new Column(Type.INT, space.rows());
        for (int row = 0; row < values.size; row++) {
            counts.bits[row] = row - space.starts[space.owners[row]];
            values.set(row, elements.get(space.owners[row]).get((int) counts.bits[row]));
        }
        Term key = space.offer(element, 1, values);
        Term lifted = source.lift(space.owners);
        if (source.type().is(java.util.Map.class)) {
            space.offer(Members.call(lifted.node, "get", key.node), 1, lifted, key);
        }
        Variable index = new Variable(Type.INT, "index");
        space.position = space.offer(index, 4, counts).node;
        space.around =
                body ->
                        !body.mentions(index)
                                ? Node.each(element, source.node, body)
                                : Node.block(
                                        Node.declare(index, Node.ZERO),
                                        Node.each(
                                                element,
                                                source.node,
                                                Node.block(
                                                        body,
                                                        Node.assign(
                                                                index,
                                                                Nodes.plus(index.read(), 1)))));
        space.source = source;
        return space;
    }

    /** Takes the digits off a number, the last one first. */
    static IterationSpace digits(Scope outer, Term number, int base, int mostRows) {
        long[] numbers = number.column.bits;
        IterationSpace space =
                new IterationSpace(
                        outer,
                        row ->
                                Column.missing(numbers[row])
                                        ? -1
                                        : numbers[row] <= 0
                                                ? 0
                                                : Long.toString(numbers[row], base).length(),
                        mostRows);
        Variable rest = new Variable(number.type(), "rest");
        Column values = new Column(rest.type, space.rows());
        for (int row = 0; row < values.size; row++) {
            int owner = space.owners[row];
            values.bits[row] =
                    row == space.starts[owner] ? numbers[owner] : values.bits[row - 1] / base;
        }
        Term left = space.offer(rest, 4, values);
        Node radix = Nodes.number(rest.type, base);
        space.offer(Operator.convert(Sign.REMAINDER.of(left.node, radix), Type.INT), 1, left);
        java.util.Collections.reverse(space.own);
        Node test = Sign.LESS.of(Nodes.number(rest.type, 0), left.node);
        space.around =
                body -> Node.count(rest, number.node, test, Sign.OVER.of(left.node, radix), body);
        return space;
    }

    /** This loop, passed over where its source is null, if that is ever so. */
    IterationSpace skippingNull(Term walked) {
        BitSet nulls = new BitSet();
        for (int row = 0; row < outer.rows(); row++) nulls.set(row, walked.column.get(row) == null);
        if (nulls.isEmpty()) return this;
        unknown.andNot(nulls);
        UnaryOperator<Node> loop = around;
        around = body -> Node.when(Builtin.nullTest(walked.node, false), loop.apply(body));
        return this;
    }

    /** This loop with another, laid out on its rows, directly inside it. */
    IterationSpace nest(IterationSpace inside) {
        IterationSpace both =
                new IterationSpace(
                        outer,
                        row -> {
                            boolean known =
                                    !unknown.get(row)
                                            && inside.unknown
                                                    .get(starts[row], starts[row + 1])
                                                    .isEmpty();
                            return known
                                    ? inside.starts[starts[row + 1]] - inside.starts[starts[row]]
                                    : -1;
                        },
                        Integer.MAX_VALUE);
        int[] rows = new int[both.rows()];
        int[] middles = new int[rows.length];
        for (int row = 0; row < rows.length; row++) {
            int owner = both.owners[row];
            rows[row] = inside.starts[starts[owner]] + row - both.starts[owner];
            middles[row] = inside.owners[rows[row]];
        }
        for (Term term : own) {
            both.own.add(
                    new Term(
                            term.node,
                            term.cost == 1 ? 1 : term.cost + 1,
                            term.column.select(middles),
                            false,
                            term.varies));
        }
        for (Term term : inside.own) {
            both.own.add(
                    new Term(
                            term.node,
                            term.cost == 1 ? 1 : term.cost + 1,
                            term.column.select(rows),
                            false,
                            true));
        }
        both.around = body -> around.apply(inside.around.apply(body));
        return both;
    }
}
