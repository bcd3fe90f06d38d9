package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Once a loop's keys are known, finds what it files under them: a value, a total or a group. */
final class MapValues {
    /** How many of the cheapest terms are tried as what is added up or grouped. */
    private static final int MOST_TERMS = 60;

    private final IterationSpace space;
    private final Bank bank;
    private final Goal goal;
    private final Node map;
    private final Term key;
    private final Type valueType;

    /** The turns under each key of each outer row. */
    private final Map<List<Object>, List<Integer>> turnsByKey = new HashMap<>();

    MapValues(IterationSpace space, Bank bank, Goal goal, Node map, Term key, BitSet turns) {
        this.space = space;
        this.bank = bank;
        this.goal = goal;
        this.map = map;
        this.key = key;
        valueType = goal.type().argumentAs(Map.class, 1).unboxed();
        for (int row = turns.nextSetBit(0); row >= 0; row = turns.nextSetBit(row + 1)) {
            turnsByKey
                    .computeIfAbsent(
                            List.of(space.owners[row], key.column.hash(row)),
                            unused -> new ArrayList<>())
                    .add(row);
        }
    }

    /** The statement that files one turn's value, or null. */
    Candidate solve(Budget budget) {
        BitSet lastTurns = new BitSet();
        for (List<Integer> turns : turnsByKey.values()) lastTurns.set(turns.get(turns.size() - 1));
        Candidate value =
                Solver.first(
                        new Solver(bank)
                                .solve(
                                        Goal.of(valueType, space.rows(), lastTurns, this::wantedAt),
                                        budget));
        Candidate put =
                value == null
                        ? null
                        : new Candidate(
                                Members.call(map, "put", key.node, value.node()), value.cost());
        return Candidate.cheaper(accumulation(), put);
    }

    private Object wantedAt(int row) {
        return ((Map<?, ?>) goal.wanted().get(space.owners[row])).get(key.column.get(row));
    }

    private Candidate accumulation() {
        boolean groups = valueType.is(Collection.class);
        if (!groups
                && valueType != Type.INT
                && valueType != Type.LONG
                && valueType != Type.DOUBLE) {
            return null;
        }
        List<Term> terms = bank.terms(groups ? valueType.element().unboxed() : valueType);
        for (Term term : terms.subList(0, Math.min(terms.size(), MOST_TERMS))) {
            boolean fits = true;
            for (List<Integer> turns : turnsByKey.values()) {
                fits =
                        fits
                                && Values.same(
                                        wantedAt(turns.get(0)),
                                        groups ? group(term, turns) : sum(term, turns));
            }
            if (!fits) continue;
            if (groups) {
                Node start =
                        Node.when(
                                Nodes.not(Members.call(map, "containsKey", key.node)),
                                Members.call(map, "put", key.node, Nodes.create(valueType)));
                return new Candidate(
                        Node.block(
                                start,
                                Collector.append(Members.call(map, "get", key.node), term.node)),
                        term.cost + 1);
            }
            Node total =
                    Sign.PLUS.of(
                            Members.call(map, "getOrDefault", key.node, Nodes.number(valueType, 0)),
                            term.node);
            return new Candidate(
                    Members.call(map, "put", key.node, total),
                    term.cost + bank.library.costModel.of(1, "fold:tally"));
        }
        return null;
    }

    private Object group(Term term, List<Integer> turns) {
        Collection<Object> group =
                valueType.is(java.util.Set.class)
                        ? new java.util.LinkedHashSet<>()
                        : new ArrayList<>();
        for (int row : turns) group.add(term.column.get(row));
        return group;
    }

    private Object sum(Term term, List<Integer> turns) {
        Operator plus = new Operator(Sign.PLUS, valueType);
        long total = 0;
        for (int row : turns) total = plus.compute(total, term.column.bits[row]);
        return Column.box(valueType, total);
    }
}
