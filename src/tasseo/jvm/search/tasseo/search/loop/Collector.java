package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Variable;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Finds loops that build a string, array, collection or map. The goal says what must come out, so
 * the body's parts get goals of their own and are solved one at a time.
 */
final class Collector {
    /** The most items that one turn gives out. */
    private static final int MOST_PER_TURN = 3;

    /** How many terms that hold all the items are given a search for their condition. */
    private static final int MOST_SELECTIONS = 6;

    private static final int MOST_SET_TERMS = 200;

    private static final int FILTER = 2;

    /** A body this cheap is not going to be beaten by another reading of the goal. */
    private static final int CHEAP_BODY = 8;

    private final IterationSpace space;
    private final Bank bank;
    private final Goal goal;
    private final BiFunction<Goal, Budget, List<Candidate>> solveInside;
    private final Budget budget;
    private final int baseCost;
    private final List<Candidate> found = new ArrayList<>();
    private int[] groups;
    private BitSet turns;

    /**
     * @param solveInside meets a goal on the loop's turns, with inner loops if need be
     */
    Collector(
            IterationSpace space,
            Bank bank,
            Goal goal,
            BiFunction<Goal, Budget, List<Candidate>> solveInside,
            Budget budget) {
        this.space = space;
        this.bank = bank;
        this.goal = goal;
        this.solveInside = solveInside;
        this.budget = budget;
        baseCost = space.cost + bank.library.costModel.of(2, "fold:collect");
    }

    static Node append(Node sink, Node item) {
        return Members.call(sink, sink.type.is(CharSequence.class) ? "append" : "add", item);
    }

    /**
     * @param lenient whether to excuse rows on which the loop has no turns, for a guard to handle
     */
    List<Candidate> solve(boolean lenient) {
        BitSet rows = Goal.without(goal.rows(), space.unknown);
        for (int row : goal.rowList()) {
            Object wanted = goal.wanted().get(row);
            if (wanted == null
                    || space.turnsAt(row) == 0
                            && Values.sizeOf(wanted) != 0
                            && goal.base() == null) {
                rows.clear(row);
            }
        }
        if (rows.cardinality()
                < (lenient
                        ? Math.max(1, goal.rows().cardinality() / 3)
                        : goal.rows().cardinality())) {
            return found;
        }
        groups = goal.on(rows).rowList();
        turns = new BitSet();
        for (int group : groups) turns.set(space.starts[group], space.starts[group + 1]);
        if (turns.isEmpty()) return found;
        overwrite();
        for (Output output :
                Output.readings(goal, rows, bank.library, space.key.equals("loop:digits"))) {
            if (output.cost > 0 && hasCheapLoop()) continue;
            if (output.order == Output.Order.EXACT) emitOnEveryTurn(output);
            if (output.cost == 0 || !hasCheapLoop()) select(output);
            if (found.isEmpty() && goal.type().is(java.util.Set.class)) addSeveral(output);
            if (found.isEmpty() && goal.type() == Type.STRING && output.cost == 0) {
                rewrite(output, rows);
            }
        }
        return Candidate.cheapest(found, Solver.ALTERNATIVES);
    }

    private boolean hasCheapLoop() {
        return found.stream().anyMatch(loop -> loop.cost() <= baseCost + CHEAP_BODY);
    }

    private void offer(Node routine, int cost, String key) {
        found.add(
                new Candidate(
                        routine.rewrite(
                                node ->
                                        node.kind == Node.Kind.ROUTINE && "".equals(node.value)
                                                ? node.labelled(space.key + " " + key)
                                                : node),
                        baseCost + cost));
    }

    private void offer(Output output, Node body, int cost) {
        offer(output.routine(space.around(body)), output.cost + cost, "fold:collect");
    }

    private int turnOf(int row) {
        return row - space.starts[space.owners[row]];
    }

    /** Stores into an array or list by position: the one to be changed, a copy, or a new one. */
    private void overwrite() {
        Type type = goal.type();
        if (space.position == null
                || !type.isArray() && (goal.base() == null || !type.is(List.class))) {
            return;
        }
        int skipped = space.key.equals("loop:adjacent") && goal.base() != null ? 1 : 0;
        Term given = goal.base();
        for (Term leaf :
                given == null && !fills(null, 0) ? space.outer.leaves() : List.<Term>of()) {
            if (leaf.type() == type && leaf.node.isLeaf() && fills(leaf, 0)) given = leaf;
        }
        if (!fills(given, skipped) || given == null && space.turns == null) return;
        Variable result = new Variable(type, "result");
        Node subject = goal.base() != null ? given.node : result.read();
        Node declaration =
                goal.base() != null
                        ? Node.NOTHING
                        : Node.declare(
                                result,
                                given != null
                                        ? Nodes.copyOf(given.node)
                                        : Builtin.newArray(type, space.turns));
        Goal items =
                Goal.of(
                        type.element(),
                        space.rows(),
                        turns,
                        row ->
                                Values.elements(goal.wanted().get(space.owners[row]))
                                        .get(turnOf(row) + skipped));
        for (Candidate item : solveInside.apply(items, budget.portion(0.8))) {
            Node store = Nodes.storeAt(subject, Nodes.plus(space.position, skipped), item.node());
            offer(
                    Node.routine(subject, declaration, space.around(store)),
                    item.cost() - 1,
                    "fold:collect");
        }
    }

    /** Whether the goal is the given sequence, or a new one, with one element stored each turn. */
    private boolean fills(Term given, int skipped) {
        for (int group : groups) {
            List<?> after = Values.elements(goal.wanted().get(group));
            List<?> before = given == null ? null : Values.elements(given.column.get(group));
            int count = space.turnsAt(group);
            if (before == null
                    ? given != null || count != after.size()
                    : before.size() != after.size()
                            || count > 0 && count + skipped > after.size()) {
                return false;
            }
            for (int i = 0; before != null && i < after.size(); i++) {
                if ((i < skipped || i >= count + skipped)
                        && !Values.same(after.get(i), before.get(i))) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * If the lengths say that each turn gives out so many items, then each item's values are known.
     */
    private void emitOnEveryTurn(Output output) {
        if (hasCheapLoop() || !found.isEmpty() && goal.type().isArray()) return;
        for (int each = 1; each <= MOST_PER_TURN; each++) {
            if (hasLengths(output, each, 0)) emit(output, each, 0);
        }
        if (hasLengths(output, 2, 1) && space.position != null && !hasLengths(output, 1, 0)) {
            emit(output, 2, 1);
        }
    }

    private boolean hasLengths(Output output, int each, int fewer) {
        for (int group : groups) {
            if (output.items[group].size != Math.max(0, each * space.turnsAt(group) - fewer)) {
                return false;
            }
        }
        return true;
    }

    /** With {@code fewer} at 1, the first turn leaves out its first item: a separator. */
    private void emit(Output output, int each, int fewer) {
        List<Node> body = new ArrayList<>();
        int cost = 0;
        for (int k = 0; k < each; k++) {
            int offset = k - fewer;
            BitSet rows = (BitSet) turns.clone();
            if (offset < 0) {
                for (int group : groups) rows.clear(space.starts[group]);
            }
            Goal items =
                    Goal.of(
                            output.itemType,
                            space.rows(),
                            rows,
                            row ->
                                    output.items[space.owners[row]].get(
                                            each * turnOf(row) + offset));
            List<Candidate> ways = solveInside.apply(items, budget.portion(0.6 / each));
            if (each == 1 && (ways.isEmpty() || ways.get(0).cost() > 12)) feedBack(output, items);
            if (ways.isEmpty()) return;
            if (each == 1) {
                for (Candidate way : ways) {
                    offer(output, append(output.sink, way.node()), way.cost());
                }
            }
            Node test = offset < 0 ? Operator.Sign.LESS.of(Node.ZERO, space.position) : null;
            body.add(Node.when(test, append(output.sink, ways.get(0).node())));
            cost += ways.get(0).cost() + 2;
        }
        if (each > 1) offer(output, Node.block(body), cost);
    }

    /**
     * An item may depend on the two before it, and the goal tells what those were on every turn.
     */
    private void feedBack(Output output, Goal items) {
        Node sink = output.sink;
        if (!sink.type.is(List.class) || output.cost > 0) return;
        List<Term> earlier = new ArrayList<>();
        for (int back = 1; back <= 2; back++) {
            Column column = Column.filled(output.itemType, space.rows(), Values.FAILURE);
            for (int row : items.rowList()) {
                List<?> whole = Values.elements(goal.wanted().get(space.owners[row]));
                int index = whole.size() - (space.starts[space.owners[row] + 1] - row) - back;
                if (index >= 0) column.set(row, whole.get(index));
            }
            earlier.add(
                    new Term(
                            Nodes.elementAt(sink, Nodes.plus(Nodes.sizeOf(sink), -back)),
                            3,
                            column,
                            false,
                            true));
        }
        Bank wider = new Bank(bank.library, space.inner().with(earlier), budget.portion(0.15));
        for (Candidate way : new Solver(wider).solve(items, budget.portion(0.15))) {
            offer(output, append(sink, way.node()), way.cost());
        }
    }

    private void rewrite(Output output, BitSet rows) {
        for (Candidate choice :
                new Escaping(space, bank, goal.on(rows)).solve(budget.portion(0.3))) {
            Node body =
                    Node.when(
                            choice.node().condition(),
                            append(output.sink, choice.node().then()),
                            append(output.sink, choice.node().otherwise()));
            offer(output, body, choice.cost() + FILTER);
        }
    }

    /** A set may be the values of a few terms together, each of which stays inside it. */
    private void addSeveral(Output output) {
        List<Node> body = new ArrayList<>();
        BitSet[] covered = new BitSet[output.items.length];
        int missing = 0;
        for (int group : groups) {
            covered[group] = new BitSet();
            missing += output.items[group].size;
        }
        int cost = 0;
        List<Term> terms = bank.terms(output.itemType);
        for (Term term : terms.subList(0, Math.min(terms.size(), MOST_SET_TERMS))) {
            int[] places = placesOf(term, output);
            int before = missing;
            for (int row = turns.nextSetBit(0);
                    places != null && row >= 0;
                    row = turns.nextSetBit(row + 1)) {
                if (!covered[space.owners[row]].get(places[row])) missing--;
                covered[space.owners[row]].set(places[row]);
            }
            if (missing == before) continue;
            body.add(append(output.sink, term.node));
            cost += term.cost + 3;
            if (missing == 0) offer(output, Node.block(body), cost);
            if (missing == 0 || body.size() == MOST_PER_TURN) return;
        }
    }

    /** Which item a term's value is on each turn; null if it is ever none of them. */
    private int[] placesOf(Term term, Output output) {
        int[] places = new int[space.rows()];
        for (int row = turns.nextSetBit(0); row >= 0; row = turns.nextSetBit(row + 1)) {
            Column items = output.items[space.owners[row]];
            while (places[row] < items.size && !items.matches(places[row], term.column, row)) {
                places[row]++;
            }
            if (places[row] == items.size) return null;
        }
        return places;
    }

    /** Looks for a term whose values hold the items, and then for the test that picks them out. */
    private void select(Output output) {
        Budget scanning = budget.portion(0.1);
        int selections = 0;
        // Nearly every test holds both true and false, so few are ruled out as the keys of a map.
        int most = MOST_SELECTIONS * (output.itemType == Type.BOOLEAN ? 5 : 1);
        for (Term term : bank.terms(output.itemType)) {
            if (!scanning.spend(100) && term.cost > 6 || selections == most) return;
            if (!found.isEmpty()
                    && baseCost + term.cost > Candidate.cheapest(found, 1).get(0).cost()) {
                return;
            }
            Selection selection =
                    term.varies || term.cost <= 3
                            ? Selection.of(space, output, groups, term)
                            : null;
            if (selection == null) continue;
            Budget share = budget.portion(0.15 / ++selections);
            Function<Term, Candidate> body =
                    test ->
                            goal.type().is(Map.class)
                                    ? new MapValues(
                                                    space,
                                                    bank,
                                                    goal,
                                                    output.sink,
                                                    term,
                                                    selection.turnsTaken(test))
                                            .solve(share)
                                    : new Candidate(append(output.sink, term.node), 0);
            boolean always = selection.takesEveryTurn();
            Candidate plain = always ? body.apply(null) : null;
            if (plain != null) offer(output, plain.node(), term.cost + plain.cost());
            if (always) continue;
            for (Term test : selection.tests(bank, share)) {
                Candidate filtered = body.apply(test);
                if (filtered != null) {
                    offer(
                            output,
                            Node.when(test.node, filtered.node()),
                            term.cost + FILTER + test.cost + filtered.cost());
                }
            }
            if (goal.type().is(Map.class)) continue;
            for (Candidate condition : selection.conditions(bank, share.portion(1))) {
                offer(
                        output,
                        Node.when(condition.node(), append(output.sink, term.node)),
                        term.cost + FILTER + condition.cost());
            }
        }
    }
}
