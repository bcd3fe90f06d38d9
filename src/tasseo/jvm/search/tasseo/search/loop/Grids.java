package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;

/**
 * Meets a goal for a rectangular array of arrays. Its height, its width and its cells are three
 * goals of their own. A cell may be copied from an argument, and then each index is found by
 * itself.
 */
public final class Grids {
    private static final int LOOPS = 3;

    /** How many of the cheapest numbers are tried as an index, and how many of those are paired. */
    private static final int INDICES = 4000;

    private static final int PAIRED = 30;

    private final Solver outside;
    private final Goal goal;
    private final Budget budget;
    private final Scope scope;
    private final Variable result;

    public Grids(Solver outside, Goal goal, Budget budget) {
        this.outside = outside;
        this.goal = goal;
        this.budget = budget;
        scope = outside.bank.scope;
        result = new Variable(goal.type(), "result");
    }

    public static boolean suits(Goal goal) {
        return goal.base() == null
                && isGrid(goal.type())
                && !goal.wantsNull()
                && goal.rows().stream().allMatch(row -> isRectangle(goal.wanted().get(row)));
    }

    private static boolean isGrid(Type type) {
        return type.isArray() && type.element().isArray() && !type.element().element().isArray();
    }

    private static boolean isRectangle(Object grid) {
        return Values.elements(grid).stream()
                .allMatch(line -> line != null && Values.sizeOf(line) == widthOf(grid));
    }

    private static int widthOf(Object grid) {
        return Values.sizeOf(grid) == 0 ? 0 : Values.sizeOf(Values.elementAt(grid, 0));
    }

    public List<Candidate> solve() {
        Goal heights = sizes(Values::sizeOf);
        Goal widths = sizes(Grids::widthOf);
        BitSet filled = new BitSet();
        for (int row : goal.rowList()) filled.set(row, heights.wanted().bits[row] > 0);
        Candidate height = outside.cheapest(heights, budget.portion(0.1));
        Candidate width = outside.cheapest(widths.on(filled), budget.portion(0.1));
        if (height == null || width == null) return List.of();
        IterationSpace lines = upTo(scope, Builtin.length(result.read()), heights.wanted());
        Node line = Builtin.index(result.read(), lines.own.get(0).node);
        IterationSpace cells =
                lines.nest(
                        upTo(
                                lines.inner(),
                                Builtin.length(line),
                                widths.wanted().select(lines.owners)));
        if (cells.rows() == 0) return List.of();
        Node column = cells.own.get(1).node;
        List<Candidate> found = new ArrayList<>();
        for (Candidate cell : valuesOf(cells)) {
            Node routine =
                    Node.routine(
                            result.read(),
                            Node.declare(result, creation(height.node(), width.node())),
                            cells.around(Builtin.store(line, column, cell.node())));
            found.add(
                    new Candidate(
                            routine.labelled("loop:nested fold:collect"),
                            LOOPS + (height.cost() + width.cost()) / 2 + cell.cost()));
        }
        return found;
    }

    /** On the rows of the probes, which have no goal, a size is zero. */
    private Goal sizes(ToIntFunction<Object> measure) {
        return goal.derive(Type.INT, row -> measure.applyAsInt(goal.wanted().get(row)));
    }

    private static IterationSpace upTo(Scope where, Node bound, Column values) {
        return IterationSpace.range(
                where,
                where.term(Node.ZERO, 0),
                new Term(bound, 0, values, false, false),
                false,
                LoopSearch.MOST_ROWS);
    }

    private Node creation(Node height, Node width) {
        Type cell = goal.type().element().element();
        return Snippet.call(
                "new " + cell.raw.getSimpleName() + "[$0][$1]",
                goal.type(),
                size ->
                        (long) (int) size[0] * Math.max(1, (int) size[1]) > Limits.LARGEST_VALUE
                                ? Values.FAILURE
                                : Array.newInstance(cell.raw, (int) size[0], (int) size[1]),
                height,
                width);
    }

    private List<Candidate> valuesOf(IterationSpace cells) {
        Term i = cells.own.get(0);
        Term j = cells.own.get(1);
        BitSet all = new BitSet();
        all.set(0, cells.rows());
        Goal values =
                Goal.of(
                        goal.type().element().element(),
                        cells.rows(),
                        all,
                        row ->
                                at(
                                        at(goal.wanted().get(cells.owners[row]), i.column.get(row)),
                                        j.column.get(row)));
        List<Term> sources = new ArrayList<>();
        for (Term leaf : scope.leaves()) {
            if (!leaf.constant && Nodes.isIndexed(leaf.type()))
                sources.add(leaf.lift(cells.owners));
        }
        for (Term source : sources) offerPartsOf(source, cells, i, j);
        Bank bank = new Bank(outside.library, cells.inner(), budget.portion(0.4));
        List<Candidate> found =
                new ArrayList<>(new Solver(bank).solve(values, budget.portion(0.3)));
        List<Term> indices = bank.terms(Type.INT).stream().limit(INDICES).toList();
        for (Term source : sources) {
            if (isGrid(source.type())) found.addAll(copiesFromGrid(source, indices, values));
            else found.addAll(copiesFromSequence(source, indices, values));
        }
        return Candidate.cheapest(found, Solver.ALTERNATIVES);
    }

    /** An argument's elements at the cell's own indices, and those indices counted from its end. */
    private static void offerPartsOf(Term source, IterationSpace cells, Term i, Term j) {
        List<Node> lengths = new ArrayList<>(List.of(Nodes.sizeOf(source.node)));
        if (isGrid(source.type())) {
            cells.offer(cellOf(source, i, j), 1, source, i, j);
            cells.offer(cellOf(source, j, i), 3, source, i, j);
            lengths.add(Builtin.length(Builtin.index(source.node, Node.ZERO)));
        }
        for (Term index : List.of(i, j)) {
            cells.offer(Nodes.elementAt(source.node, index.node), 2, source, index);
            for (Node length : lengths)
                cells.offer(Sign.MINUS.of(Nodes.plus(length, -1), index.node), 4, source, index);
        }
    }

    private static Node cellOf(Term grid, Term line, Term column) {
        return Builtin.index(Builtin.index(grid.node, line.node), column.node);
    }

    private static Object at(Object sequence, Object index) {
        if (!(index instanceof Integer place) || place < 0 || place >= Values.sizeOf(sequence))
            return Values.FAILURE;
        return sequence.getClass().isArray()
                ? Values.elementAt(sequence, place)
                : Values.elements(sequence).get(place);
    }

    private boolean holdsOfEvery(Goal values, IntPredicate test) {
        for (int row = 0; row < values.wanted().size; row++) {
            budget.spend(40);
            if (!test.test(row)) return false;
        }
        return true;
    }

    private List<Candidate> copiesFromSequence(Term source, List<Term> indices, Goal values) {
        if (!values.type().accepts(source.type().element())) return List.of();
        return indices.stream()
                .filter(
                        index ->
                                holdsOfEvery(
                                        values,
                                        row -> isWanted(values, row, at(source, index, row))))
                .limit(1)
                .map(
                        index ->
                                new Candidate(
                                        Nodes.elementAt(source.node, index.node), 2 + index.cost))
                .toList();
    }

    private List<Candidate> copiesFromGrid(Term source, List<Term> indices, Goal values) {
        List<Candidate> found = new ArrayList<>();
        if (!values.type().accepts(source.type().element().element())) return found;
        List<Term> lines =
                indices.stream()
                        .filter(
                                line ->
                                        holdsOfEvery(
                                                values,
                                                row ->
                                                        hasWanted(
                                                                values,
                                                                row,
                                                                at(source, line, row))))
                        .limit(PAIRED)
                        .toList();
        for (Term line : lines) {
            for (Term column : indices) {
                if (!holdsOfEvery(
                        values,
                        row ->
                                isWanted(
                                        values,
                                        row,
                                        at(at(source, line, row), column.column.get(row)))))
                    continue;
                // A copy throws on probes that are out of range, and must still beat lucky
                // arithmetic.
                int cost = 1 + (line.cost + column.cost) * 2 / 3;
                found.add(new Candidate(cellOf(source, line, column), cost));
                break;
            }
            if (!budget.hasLeft()) break;
        }
        return found;
    }

    private static Object at(Term sequence, Term index, int row) {
        return at(sequence.column.get(row), index.column.get(row));
    }

    private static boolean isWanted(Goal values, int row, Object value) {
        return Values.same(values.wanted().get(row), value);
    }

    private static boolean hasWanted(Goal values, int row, Object line) {
        return Values.sizeOf(line) > 0
                && Values.indexOf(Values.elements(line), values.wanted().get(row)) >= 0;
    }
}
