package tasseo.search.enumeration;

import tasseo.search.library.Library;
import tasseo.search.program.Component;
import tasseo.search.program.Lowering;
import tasseo.search.program.Macro;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Operator;
import tasseo.search.program.Procedure;
import tasseo.search.program.Snippet;
import tasseo.search.program.Update;
import tasseo.search.util.Budget;
import tasseo.search.util.LongTable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The expressions of a scope, built bottom-up in order of cost. Of expressions that have the same
 * value on every row, only the cheapest is kept.
 */
public final class Bank {
    /** A scope with few distinct values runs out of expressions; this ends its enumeration. */
    private static final int HIGHEST_COST = 48;

    /** The words of memory in one bank: a share of the heap that lets every worker have two. */
    private static final long MOST_WORDS =
            Runtime.getRuntime().maxMemory()
                    / 8
                    / 3
                    / Math.max(2, Runtime.getRuntime().availableProcessors());

    /** The work, and the words, that a term takes besides its column. */
    private static final int CANDIDATE_EFFORT = 30;

    private static final int TERM_EFFORT = 200;
    private static final int TERM_WORDS = 24;

    /** A dearer idiom is left to the bank of chains. */
    private static final int COMMON_IDIOM = 8;

    /** The most that an argument costs in a chain, but for the one that the chain runs through. */
    private static final int SIDE_ARGUMENT = 5;

    /** All that people call on a string literal. */
    private static final Set<String> ON_LITERALS =
            Set.of("+", "repeat", "join", "contains", "<=", "indexOf", "charAt");

    private static final Set<String> ON_FINISHED_TEXT = Set.of("+", "equals", "isEmpty", "length");

    private static final String OR_DEFAULT = "$0 != null ? $0 : $1";

    /** The terms that may stand where one type is wanted. */
    private static final class Pool {
        final List<Term> terms = new ArrayList<>();

        /** Where the terms of each cost begin. */
        final int[] starts = new int[HIGHEST_COST + 2];
    }

    public final Library library;
    public final Scope scope;

    private final Budget budget;
    private final boolean onlyChains;
    private final List<Term> all = new ArrayList<>();
    private final Map<Type, Pool> pools = new IdentityHashMap<>();
    private final Map<Type, List<Pool>> poolsTaking = new IdentityHashMap<>();
    private final LongTable<Term> seen = new LongTable<>();
    private long words;
    private int level;
    private Column scratch;

    public Bank(Library library, Scope scope, Budget budget) {
        this(library, scope, budget, false);
    }

    /**
     * A bank of call chains alone. With no arithmetic and no call that joins two long expressions,
     * it reaches much longer chains, and has room for the rare idioms.
     */
    public static Bank ofChains(Library library, Scope scope, Budget budget) {
        return new Bank(library, scope, budget, true);
    }

    private Bank(Library library, Scope scope, Budget budget, boolean onlyChains) {
        this.onlyChains = onlyChains;
        this.library = library;
        this.scope = scope;
        this.budget = budget;
        List<Library.Entry> entries = new ArrayList<>(library.functions);
        entries.removeIf(
                entry ->
                        onlyChains
                                ? isArithmetic(entry.component())
                                : entry.component() instanceof Snippet
                                        && entry.cost() > COMMON_IDIOM);
        entries.sort(Comparator.comparingInt(entry -> entry.component().effort()));
        Pool[][] operands = new Pool[entries.size()][];
        for (int i = 0; i < operands.length; i++) {
            Type[] parameters = entries.get(i).component().parameters;
            operands[i] = new Pool[parameters.length];
            for (int k = 0; k < parameters.length; k++) operands[i][k] = pool(parameters[k]);
        }
        List<Term> leaves = new ArrayList<>(scope.leaves());
        leaves.sort(Comparator.comparingInt(leaf -> leaf.cost));
        int nextLeaf = 0;
        for (level = 1; level <= HIGHEST_COST && hasRoom(); level++) {
            for (Pool pool : pools.values()) pool.starts[level] = pool.terms.size();
            while (nextLeaf < leaves.size() && leaves.get(nextLeaf).cost <= level) {
                addLeaf(leaves.get(nextLeaf++));
            }
            for (int i = 0; i < operands.length; i++) {
                Library.Entry entry = entries.get(i);
                if (level - entry.cost() < operands[i].length) continue;
                combine(
                        entry.component(),
                        operands[i],
                        new Term[operands[i].length],
                        0,
                        level - entry.cost(),
                        -1);
            }
        }
        while (nextLeaf < leaves.size()) addLeaf(leaves.get(nextLeaf++));
    }

    private static boolean isArithmetic(Component component) {
        boolean operates =
                component instanceof Operator
                        || component instanceof Macro macro
                                && macro.template.component instanceof Operator;
        return operates
                        && component.parameters[0].primitive
                        && !component.name.equals("cast")
                        && !component.name.equals("!")
                || component.name.equals("+");
    }

    /** The terms that may stand for a type, cheapest first. */
    public List<Term> terms(Type type) {
        return pool(type).terms;
    }

    public List<Term> terms() {
        return all;
    }

    /** The cost up to which the bank is complete. */
    public int reach() {
        return level - 2;
    }

    private Pool pool(Type type) {
        Pool pool = pools.get(type);
        if (pool == null) {
            pool = new Pool();
            for (Term term : all) {
                if (type.accepts(term.type())) pool.terms.add(term);
            }
            pools.put(type, pool);
        }
        return pool;
    }

    private boolean hasRoom() {
        return budget.hasLeft() && words < MOST_WORDS;
    }

    /**
     * Tries every choice of the arguments from {@code at} on whose costs add up to {@code left}.
     */
    private void combine(
            Component component, Pool[] operands, Term[] chosen, int at, int left, int previous) {
        Pool pool = operands[at];
        boolean last = at == chosen.length - 1;
        int dearest = left - (chosen.length - 1 - at);
        for (int i = 0; onlyChains && i < at; i++) {
            if (chosen[i].cost > SIDE_ARGUMENT) dearest = Math.min(dearest, SIDE_ARGUMENT);
        }
        int from = last ? pool.starts[left] : 0;
        int to = pool.starts[dearest + 1];
        if (last && component.commutes()) to = Math.min(to, previous + 1);
        for (int i = from; i < to && hasRoom(); i++) {
            chosen[at] = pool.terms.get(i);
            if (last) consider(component, chosen);
            else combine(component, operands, chosen, at + 1, left - chosen[at].cost, i);
        }
    }

    private void consider(Component component, Term[] arguments) {
        boolean constant = true;
        boolean varies = false;
        Column[] columns = new Column[arguments.length];
        for (int i = 0; i < columns.length; i++) {
            constant &= arguments[i].constant;
            varies |= arguments[i].varies;
            columns[i] = arguments[i].column;
        }
        budget.spend(CANDIDATE_EFFORT);
        if (constant || !isSensible(component, arguments)) return;
        if (scratch == null || scratch.type != component.result) {
            scratch = new Column(component.result, scope.rows());
        }
        budget.spend((long) component.effort() * scope.rows() / (varies ? 1 : 3));
        // An expression that fails on most rows is no use, even behind a condition.
        boolean useful = component.fill(columns, scratch, scope.counted(), scope.counted() * 2 / 3);
        budget.spend(component.takeExtraEffort());
        if (!useful) return;
        int weight = scratch.weight();
        budget.spend(2L * weight);
        long fingerprint = fingerprint(scratch);
        if (seen.get(fingerprint) != null) return;
        Node[] parts = new Node[arguments.length];
        // Operands that commute come newest first, and a + b reads better than b + a.
        boolean swap = component.commutes() && arguments[0].cost == arguments[1].cost;
        for (int i = 0; i < parts.length; i++) parts[swap ? 1 - i : i] = arguments[i].node;
        keep(new Term(component.of(parts), level, scratch, false, varies), fingerprint);
        words += weight + TERM_WORDS;
        budget.spend(TERM_EFFORT + weight);
        scratch = null;
    }

    private boolean isSensible(Component component, Term[] arguments) {
        if (arguments[0].constant
                && arguments[0].type() == Type.STRING
                && !ON_LITERALS.contains(component.name)) {
            return false;
        }
        // Whoever needs another text writes another procedure, and does not cut this one's up.
        if (arguments[0].type() == Type.STRING
                && !ON_FINISHED_TEXT.contains(component.name)
                && arguments[0].node.has(Procedure::givesText)) return false;
        // People test for null around a call, and do not make the call on a stand-in.
        if (arguments[0].node.calls(OR_DEFAULT)
                && arguments[0].node.last().kind == Node.Kind.LITERAL
                && !arguments[0].type().primitive
                && !component.name.equals("+")) return false;
        if (component.name.equals("contains") && arguments[0].node.calls("values")) return false;
        // A date in a year that the method makes up is a detour through the calendar.
        if (component.result.is(LocalDate.class)
                && component.name.startsWith("of")
                && arguments[0].constant) return false;
        if (component.name.equals("replace") && "".equals(arguments[1].node.value)) return false;
        // Whoever wants a long does the arithmetic in longs, where it does not overflow.
        if (component.result == Type.LONG
                && component.name.equals("cast")
                && arguments[0].type() == Type.INT) {
            return !List.of("+", "*", "<<", "cast")
                    .contains(
                            arguments[0].node.kind == Node.Kind.CALL
                                    ? arguments[0].node.component.name
                                    : "");
        }
        if (component instanceof Member member && member.takesPattern) {
            return arguments[1].node.isLeaf();
        }
        if (!(component instanceof Update update) || update.result.element() != null) return true;
        // Any other object has no way to be copied, so it must be new or be meant to change.
        Node subject = arguments[update.change.changes].node;
        if (subject.kind == Node.Kind.READ) {
            return subject.variable.slot >= 0 && library.task.changes(subject.variable);
        }
        return Lowering.isFresh(subject);
    }

    private void addLeaf(Term leaf) {
        long fingerprint = fingerprint(leaf.column);
        if (seen.get(fingerprint) == null || leaf.node.kind == Node.Kind.READ) {
            keep(leaf, fingerprint);
        }
    }

    private static long fingerprint(Column column) {
        return Values.mix(column.fingerprint(), System.identityHashCode(column.type));
    }

    private void keep(Term term, long fingerprint) {
        seen.putIfAbsent(fingerprint, term);
        all.add(term);
        List<Pool> takers = poolsTaking.get(term.type());
        if (takers == null) {
            takers = new ArrayList<>();
            for (Map.Entry<Type, Pool> pool : pools.entrySet()) {
                if (pool.getKey().accepts(term.type())) takers.add(pool.getValue());
            }
            poolsTaking.put(term.type(), takers);
        }
        for (Pool pool : takers) pool.terms.add(term);
    }
}
