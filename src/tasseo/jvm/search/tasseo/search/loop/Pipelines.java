package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.library.CostModel;
import tasseo.search.library.Library;
import tasseo.search.loop.Pipeline.Feed;
import tasseo.search.loop.Pipeline.Key;
import tasseo.search.loop.Pipeline.Sieve;
import tasseo.search.loop.Pipeline.Stages;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Lowering;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Meets a goal with a stream that sorts by one or two keys, and may filter, map, drop repeats and
 * stop early. The turns of a loop over the source are the rows on which its lambdas are found.
 */
final class Pipelines {
    /** How many of the cheapest terms are tried in each role. */
    private static final int ITEMS = 25;

    private static final int TESTS = 60;
    private static final int KEYS = 200;
    private static final int FIRST_KEYS = 8;
    private static final int SECOND_KEYS = 60;
    private static final int SORTING = 4;
    private static final int CUTTING = 4;
    private static final String[] CUTTING_WORDS = {"while", "until", "leading", "before", "from"};

    private final IterationSpace space;
    private final Bank bank;
    private final Goal goal;
    private final Budget budget;

    /** What the stream has at first: the elements of the source, or their indices. */
    private final Term element;

    private final Feed feed;
    private final int[] groups;
    private final List<Candidate> found = new ArrayList<>();

    /** The items wanted on each outer row, and what joins them if the goal is a text. */
    private final Map<Integer, List<?>> wanted = new HashMap<>();

    private String separator;

    /** Streams of the source's elements or, failing that, of their indices. */
    static List<Candidate> solve(IterationSpace space, Bank bank, Goal goal, Budget budget) {
        List<Candidate> found = new Pipelines(space, 0, bank, goal, budget).solve();
        boolean indexed = Nodes.isIndexed(space.source.type()) && space.source.node.isLeaf();
        return found.isEmpty() && indexed
                ? new Pipelines(space, 1, bank, goal, budget.portion(0.5)).solve()
                : found;
    }

    private Pipelines(IterationSpace space, int streamed, Bank bank, Goal goal, Budget budget) {
        this.space = space;
        this.bank = bank;
        this.goal = goal;
        this.budget = budget;
        element = space.own.get(streamed);
        feed = new Feed(space.source, element, streamed > 0);
        groups = goal.rowList();
    }

    private List<Candidate> solve() {
        Type source = space.source.type();
        boolean streams =
                source.isArray()
                        ? Builtin.canCollectInto(source)
                        : source.is(Collection.class) || source.is(Map.class);
        if (!streams || goal.wantsNull() || goal.rows().intersects(space.unknown)) return found;
        Type type = goal.type();
        if (type.raw == List.class || type.isArray() && Builtin.canCollectInto(type)) {
            for (int group : groups) wanted.put(group, Values.elements(goal.wanted().get(group)));
            search(type.element().unboxed());
        }
        for (Candidate constant :
                type == Type.STRING ? bank.library.constants : List.<Candidate>of()) {
            if (!(constant.node().value instanceof String text && Library.isSeparator(text)))
                continue;
            separator = text;
            for (int group : groups) {
                String whole = (String) goal.wanted().get(group);
                wanted.put(
                        group,
                        whole.isEmpty()
                                ? List.of()
                                : List.of(whole.split(Pattern.quote(text), -1)));
            }
            search(type);
        }
        return Candidate.cheapest(found, Solver.ALTERNATIVES);
    }

    /** The cheapest terms that a lambda can compute from the element. */
    private List<Term> lambdas(List<Term> terms, int most) {
        return terms.stream()
                .limit(20L * most)
                .filter(term -> term.varies && !Lowering.needsStatements(term.node))
                .filter(term -> !feed.bodyOf(term).has(this::usesLocal))
                .limit(most)
                .toList();
    }

    /** Whether the node's variable is neither the lambda's parameter nor one of the method's. */
    private boolean usesLocal(Node node) {
        return node.variable != null
                && node.variable != feed.parameter()
                && !bank.library.task.parameters.contains(node.variable);
    }

    private void search(Type itemType) {
        List<Stages> options = new ArrayList<>();
        for (Term item : lambdas(bank.terms(itemType), ITEMS)) {
            if (!holdsItems(item, null)) continue;
            addStages(item, null, options);
            for (Term test : lambdas(bank.terms(Type.BOOLEAN), TESTS)) {
                if (budget.spend(500) && holdsItems(item, test)) addStages(item, test, options);
            }
        }
        if (options.isEmpty() || options.get(0).test() != null || options.get(0).limit() != null)
            cutAtOneEnd(itemType);
        if (options.isEmpty()) return;
        // Some key or other puts any few pairs in the wanted order.
        boolean showsOrder = Arrays.stream(groups).anyMatch(group -> space.turnsAt(group) > 2);
        List<Key> keys = new ArrayList<>();
        for (Term term : lambdas(bank.terms(), showsOrder ? KEYS : 0)) {
            if (term.type().boxed().is(Comparable.class))
                keys.addAll(List.of(new Key(term, false), new Key(term, true)));
        }
        options.sort(Comparator.comparingInt(Stages::cost));
        List<Key> seconds = keys.subList(0, Math.min(keys.size(), SECOND_KEYS));
        for (Stages stages : options.subList(0, Math.min(options.size(), 4))) {
            if (tries(stages, List.of())) continue;
            int fitting = 0;
            for (Key key : keys) {
                if (fitting < 2 && budget.hasLeft() && tries(stages, List.of(key))) fitting++;
            }
            int leading = 0;
            for (Key first : keys) {
                if (fitting >= 2 || !budget.hasLeft() || !mayLead(stages, first)) continue;
                if (++leading > FIRST_KEYS) break;
                for (Key second : seconds) {
                    if (fitting < 2
                            && first.term() != second.term()
                            && first.term() != element
                            && budget.hasLeft()
                            && tries(stages, List.of(first, second))) fitting++;
                }
            }
        }
    }

    private void cutAtOneEnd(Type itemType) {
        if (feed.ofIndices() || element.type() != itemType || !holdsItems(element, null)) return;
        for (Term test : lambdas(bank.terms(Type.BOOLEAN), TESTS)) {
            for (Sieve sieve : List.of(Sieve.TAKE, Sieve.DROP)) {
                if (tries(new Stages(element, sieve, test, false, null), List.of())) return;
            }
        }
    }

    /** Whether the key orders the items as they are wanted, but for its ties. */
    private boolean mayLead(Stages stages, Key key) {
        if (stages.distinct()) return true;
        for (int group : groups) {
            List<Object> sorted =
                    run(
                            new Stages(key.term(), stages.test(), false, stages.limit()),
                            List.of(key),
                            group);
            for (int place = 0; place < wanted.get(group).size(); place++) {
                if (sorted == null
                        || !hasTurn(
                                group,
                                key.term(),
                                sorted.get(place),
                                stages.item(),
                                wanted.get(group).get(place))) return false;
            }
        }
        return true;
    }

    private boolean hasTurn(int group, Term key, Object keyValue, Term item, Object itemValue) {
        return IntStream.range(space.starts[group], space.starts[group + 1])
                .anyMatch(
                        row ->
                                Values.same(keyValue, key.column.get(row))
                                        && Values.same(itemValue, item.column.get(row)));
    }

    private boolean holdsItems(Term item, Term test) {
        for (int group : groups) {
            List<Object> values = run(new Stages(item, test, false, null), List.of(), group);
            if (values == null
                    || wanted.get(group).stream().anyMatch(one -> Values.indexOf(values, one) < 0))
                return false;
        }
        return true;
    }

    /** Adds the cheapest way to end up with the right number of items. */
    private void addStages(Term item, Term test, List<Stages> options) {
        List<Term> limits = new ArrayList<>(space.outer.leaves());
        limits.removeIf(leaf -> leaf.type() != Type.INT || !leaf.node.isLeaf());
        limits.add(0, null);
        for (Term limit : limits) {
            for (boolean distinct : new boolean[] {false, true}) {
                Stages stages = new Stages(item, test, distinct, limit);
                if (Arrays.stream(groups)
                        .allMatch(
                                group ->
                                        Values.sizeOf(run(stages, List.of(), group))
                                                == wanted.get(group).size())) {
                    options.add(stages);
                    return;
                }
            }
        }
    }

    /** The items that come out on one outer row, or null if something fails. */
    private List<Object> run(Stages stages, List<Key> keys, int group) {
        budget.spend(100 + 60L * space.turnsAt(group));
        List<Integer> turns = new ArrayList<>();
        for (int row = space.starts[group]; row < space.starts[group + 1]; row++) {
            Object holds = stages.test() == null ? Boolean.TRUE : stages.test().column.get(row);
            if (!(holds instanceof Boolean taken)) return null;
            if (!taken && stages.sieve() == Sieve.TAKE) break;
            if (stages.sieve() == Sieve.DROP ? taken && turns.isEmpty() : !taken) continue;
            for (Key key : keys) {
                if (!(key.term().column.get(row) instanceof Comparable<?>)) return null;
            }
            turns.add(row);
        }
        if (!keys.isEmpty())
            turns.sort(Pipeline.order(keys, (i, row) -> keys.get(i).term().column.get(row)));
        List<Object> items = new ArrayList<>();
        long most = stages.limit() == null ? Long.MAX_VALUE : stages.limit().column.bits[group];
        for (int row : turns) {
            Object item = stages.item().column.get(row);
            boolean repeated = stages.distinct() && items.contains(item);
            if (items.size() < most && !repeated) items.add(item);
        }
        return items;
    }

    private boolean tries(Stages stages, List<Key> keys) {
        for (int group : groups) {
            if (!Values.same(wanted.get(group), run(stages, keys, group))) return false;
        }
        // What only filters and maps is left to the loops.
        boolean cuts = stages.sieve() != Sieve.FILTER;
        boolean isPlain = !cuts && !stages.distinct() && stages.limit() == null;
        if (keys.isEmpty() && (feed.ofIndices() || isPlain)) return true;
        CostModel costs = bank.library.costModel;
        int cost =
                space.cost
                        + stages.cost()
                        + (separator == null ? 0 : Pipeline.STAGE)
                        + (cuts ? costs.of(CUTTING, stages.sieve().method, CUTTING_WORDS) : 0)
                        + (keys.isEmpty()
                                ? cuts ? 0 : Pipeline.STAGE
                                : costs.of(SORTING, "sort", "sort", "order", "top", "rank"));
        for (Key key : keys) cost += key.cost() + (key == keys.get(0) ? 0 : 1);
        Pipeline pipeline = new Pipeline(feed, stages, keys, goal, separator);
        found.add(new Candidate(pipeline.write(), cost));
        return true;
    }
}
