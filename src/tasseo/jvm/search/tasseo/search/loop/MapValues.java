package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.MapCalls;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Once a loop's keys are known, finds what it files under them: a value, a total or a group. */
final class MapValues {
    /** How many of the cheapest terms are tried as what is added up or grouped. */
    private static final int MOST_TERMS = 2000;

    /** A term this cheap is tried whatever the budget. */
    private static final int CHEAP_TERM = 7;

    /** A statement that files an item, and what it makes of all the items under one key. */
    private record Filing(
            Type item,
            int cost,
            UnaryOperator<Node> statement,
            Function<List<Object>, Object> outcome) {}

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
        return Candidate.cheaper(accumulation(budget.portion(1)), put);
    }

    private Object wantedAt(int row) {
        return ((Map<?, ?>) goal.wanted().get(space.owners[row])).get(key.column.get(row));
    }

    /** The ways to file a value under a key that may have one already, the likeliest first. */
    private List<Filing> filings() {
        if (valueType.is(Collection.class)) {
            if (Nodes.create(valueType) == null) return List.of();
            return List.of(
                    new Filing(
                            valueType.element().unboxed(),
                            1,
                            item -> MapCalls.addToGroup(map, key.node, item),
                            items -> valueType.is(Set.class) ? new LinkedHashSet<>(items) : items));
        }
        List<Filing> filings = new ArrayList<>();
        if (valueType.isCommonNumber()) {
            filings.add(
                    merging(
                            valueType.boxed() + "::sum",
                            bank.library.costModel.of(1, "fold:tally"),
                            new Operator(Sign.PLUS, valueType)::apply));
            filings.add(
                    merging(
                            "Math::max",
                            bank.library.costModel.of(3, "fold:max", "max"),
                            new Operator(Sign.MAX, valueType)::apply));
            filings.add(
                    merging(
                            "Math::min",
                            bank.library.costModel.of(3, "fold:min", "min"),
                            new Operator(Sign.MIN, valueType)::apply));
        }
        if (valueType.is(BigDecimal.class))
            filings.add(
                    merging("BigDecimal::add", 1, (a, b) -> ((BigDecimal) a).add((BigDecimal) b)));
        filings.add(
                new Filing(
                        valueType,
                        bank.library.costModel.of(3, "fold:first", "first"),
                        item -> MapCalls.putIfAbsent(map, key.node, item),
                        items -> items.get(0)));
        return filings;
    }

    private Filing merging(String function, int cost, BinaryOperator<Object> merge) {
        return new Filing(
                valueType,
                cost,
                item -> MapCalls.merge(map, key.node, item, function, merge),
                items -> items.contains(null) ? null : items.stream().reduce(merge).orElseThrow());
    }

    private Candidate accumulation(Budget budget) {
        Candidate best = null;
        for (Filing filing : filings()) {
            for (Term term :
                    bank.terms(filing.item)
                            .subList(0, Math.min(bank.terms(filing.item).size(), MOST_TERMS))) {
                if (!budget.spend(150) && term.cost > CHEAP_TERM) break;
                if (!turnsByKey.values().stream().allMatch(turns -> fits(filing, term, turns)))
                    continue;
                best =
                        Candidate.cheaper(
                                best,
                                new Candidate(
                                        filing.statement.apply(term.node),
                                        term.cost + filing.cost));
                break;
            }
        }
        return best;
    }

    private boolean fits(Filing filing, Term term, List<Integer> turns) {
        List<Object> items = new ArrayList<>();
        for (int row : turns) items.add(term.column.get(row));
        return !items.contains(Values.FAILURE)
                && Values.same(wantedAt(turns.get(0)), filing.outcome.apply(items));
    }
}
