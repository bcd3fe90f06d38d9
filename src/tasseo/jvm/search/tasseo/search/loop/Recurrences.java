package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.library.CostModel;
import tasseo.search.library.Library;
import tasseo.search.program.Candidate;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Macro;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds loops that step one number, or a pair of them, until a test fails or a count runs out. A
 * step is judged by its orbit alone: only if the result turns up in it is an ending looked for.
 */
public final class Recurrences {
    private static final int LONGEST_ORBIT = 150;
    private static final int LONGEST_PLAIN_ORBIT = 64;

    private static final int MOST_TESTS = 150;

    /** How many cheap steps may be the two sides of a step that branches. */
    private static final int BRANCH_STEPS = 70;

    /** The first state, and the step: x becomes f(x), or the pair x, y becomes y, f(x, y). */
    private record Rule(Term first, Term second, Node step, int cost) {}

    private final Library library;
    private final Solver outside;
    private final Goal goal;
    private final Budget budget;
    private final Type type;
    private final int[] rows;
    private final Variable x;
    private final Variable y;
    private final int baseCost;
    private final List<Candidate> found = new ArrayList<>();
    private final List<List<Object[]>> orbits = new ArrayList<>();
    private List<Term> tests;

    public Recurrences(Solver outside, Goal goal, Budget budget) {
        this.library = outside.library;
        this.outside = outside;
        this.goal = goal;
        this.budget = budget;
        type = goal.type();
        rows = goal.rowsRankedBy(row -> sizeOf(row) < 4 ? Integer.MAX_VALUE : sizeOf(row));
        x = new Variable(type, "current", library.task.parameters.size());
        y = new Variable(type, "next", x.slot + 1);
        baseCost = library.costModel.of(5, "loop:while");
    }

    /** The largest number among an example's arguments. Small examples reject a rule soonest. */
    private long sizeOf(int row) {
        long size = 0;
        for (Object argument : library.task.examples.get(row).arguments()) {
            if (argument instanceof Number number) {
                size = Math.max(size, Math.abs(number.longValue() / 2) * 2);
            }
        }
        return size;
    }

    public static boolean suits(Task task, Goal goal) {
        boolean counts =
                task.signature().lastIndexOf(Type.INT) > 0
                        || task.signature().lastIndexOf(Type.LONG) > 0;
        return counts && (goal.type() == Type.INT || goal.type() == Type.LONG) && !goal.wantsNull();
    }

    public List<Candidate> solve() {
        List<Term> starts = new ArrayList<>();
        for (Term term : outside.bank.terms(type)) {
            if (term.cost <= 3 && starts.size() < 6) starts.add(term);
        }
        for (boolean paired : new boolean[] {false, true}) {
            Bank bank =
                    new Bank(
                            library,
                            Scope.madeUp(library, paired ? List.of(x, y) : List.of(x)),
                            budget.of(Math.max(400_000, budget.limit() / 30)));
            tests = varying(bank, Type.BOOLEAN, MOST_TESTS);
            Budget share = budget.portion(0.3);
            List<Term> steps = varying(bank, type, Integer.MAX_VALUE);
            for (int i = 0;
                    i < steps.size() && share.hasLeft() && found.size() < Solver.ALTERNATIVES;
                    i++) {
                for (Term first : starts) {
                    if (!paired) {
                        follow(
                                new Rule(
                                        first,
                                        null,
                                        steps.get(i).node,
                                        steps.get(i).cost + first.cost),
                                share,
                                i < 20);
                    }
                    for (Term second : paired ? starts : List.<Term>of()) {
                        if (first.constant != second.constant
                                || first == second && !first.node.equals(Nodes.number(type, 1))) {
                            continue;
                        }
                        follow(
                                new Rule(
                                        first,
                                        second,
                                        steps.get(i).node,
                                        steps.get(i).cost + first.cost + second.cost),
                                share,
                                false);
                    }
                }
            }
            if (!paired && found.isEmpty()) branch(steps, starts, budget.portion(0.3));
        }
        return found;
    }

    /** Steps that divide the number if some test holds, and do something else if not. */
    private void branch(List<Term> steps, List<Term> starts, Budget share) {
        tests = tests.subList(0, Math.min(tests.size(), 25));
        List<Term> choices = new ArrayList<>(tests);
        // What is divided has most likely been tested for a remainder.
        choices.sort(
                Comparator.comparing(
                        test -> !CostModel.keysOf(Macro.expanded(test.node)).contains("%")));
        for (Term choice : choices) {
            if (share.hasLeft()) branchOn(choice, steps, starts, share);
        }
    }

    private void branchOn(Term choice, List<Term> steps, List<Term> starts, Budget share) {
        List<Term> own = new ArrayList<>(steps);
        own.removeIf(
                step -> step.node.has(node -> node.kind == Node.Kind.READ && node.variable != x));
        for (Term other : own.subList(0, Math.min(own.size(), 2 * BRANCH_STEPS))) {
            for (Term dividing : own.subList(0, Math.min(own.size(), BRANCH_STEPS))) {
                for (Term first : starts) {
                    if (first.constant || !share.hasLeft() || !dividing.node.calls("/")) continue;
                    follow(
                            new Rule(
                                    first,
                                    null,
                                    Node.choice(type, choice.node, dividing.node, other.node),
                                    first.cost + choice.cost + dividing.cost + other.cost + 1),
                            share,
                            true);
                }
            }
        }
    }

    private static List<Term> varying(Bank bank, Type wanted, int most) {
        List<Term> terms = new ArrayList<>(bank.terms(wanted));
        terms.removeIf(term -> !term.varies || term.node.isLeaf());
        return terms.subList(0, Math.min(terms.size(), most));
    }

    private void follow(Rule rule, Budget share, boolean mayCount) {
        orbits.clear();
        boolean arrives = true;
        for (int i = 0; i < rows.length && arrives; i++) {
            List<Object[]> orbit = orbit(i, rule, share);
            int turn = 0;
            while (turn < orbit.size()
                    && !goal.wanted().get(rows[i]).equals(orbit.get(turn)[x.slot])) {
                turn++;
            }
            arrives = turn < orbit.size();
        }
        if (arrives) {
            for (Term test : tests) {
                if (ends(rule, test, -1, share)) offer(rule, test.node, null, -1, test.cost);
            }
            for (Term count : outside.bank.terms(Type.INT)) {
                if (count.cost > 6) break;
                if (!count.constant && reaches(count)) {
                    offer(rule, null, count.node, -1, count.cost);
                }
            }
        }
        for (int from = 0; mayCount && type == Type.INT && from <= 1; from++) {
            for (Term test : tests) {
                if (ends(rule, test, from, share)) {
                    offer(rule, test.node, null, from, test.cost + 3 + from);
                }
            }
        }
    }

    /** The states of one example, each a frame for the interpreter, until they repeat or fail. */
    private List<Object[]> orbit(int index, Rule rule, Budget share) {
        if (index < orbits.size()) return orbits.get(index);
        Object[] state =
                Arrays.copyOf(library.task.examples.get(rows[index]).arguments(), y.slot + 1);
        state[x.slot] = rule.first.column.get(rows[index]);
        state[y.slot] = rule.second == null ? null : rule.second.column.get(rows[index]);
        List<Object[]> orbit = new ArrayList<>();
        // Unless it branches, a step that has not arrived after about n turns is going nowhere.
        long longest =
                rule.step.kind == Node.Kind.CHOICE
                        ? LONGEST_ORBIT
                        : Math.min(LONGEST_PLAIN_ORBIT, 5 + sizeOf(rows[index]));
        while (orbit.size() < longest && state[x.slot] != Values.FAILURE) {
            orbit.add(state);
            Object[] next = state.clone();
            next[x.slot] = state[y.slot];
            next[rule.second == null ? x.slot : y.slot] = Interpreter.evaluate(rule.step, state);
            if (Arrays.equals(next, state)) break;
            state = next;
        }
        share.spend(70L * orbit.size());
        orbits.add(orbit);
        return orbit;
    }

    /**
     * Whether the loop stops at the goal, or, if it counts from a number, after that many turns.
     */
    private boolean ends(Rule rule, Term test, int countsFrom, Budget share) {
        int total = 0;
        for (int i = 0; i < rows.length; i++) {
            List<Object[]> orbit = orbit(i, rule, share);
            long wanted = goal.wanted().bits[rows[i]];
            int last =
                    countsFrom < 0
                            ? orbit.size() - 1
                            : (int) Math.min(orbit.size() - 1, wanted - countsFrom);
            int turn = 0;
            Object holds = true;
            while (turn <= last
                    && Boolean.TRUE.equals(
                            holds = Interpreter.evaluate(test.node, orbit.get(turn)))) {
                turn++;
            }
            share.spend(30L * (turn + 1));
            if (!Boolean.FALSE.equals(holds)
                    || wanted
                            != (countsFrom < 0
                                    ? Column.unbox(orbit.get(turn)[x.slot])
                                    : turn + countsFrom)) {
                return false;
            }
            total += turn;
        }
        return total > rows.length / 2;
    }

    private boolean reaches(Term count) {
        for (int i = 0; i < rows.length; i++) {
            long turn = Math.max(0, count.column.bits[rows[i]]);
            if (turn >= orbits.get(i).size()
                    || !goal.wanted().get(rows[i]).equals(orbits.get(i).get((int) turn)[x.slot])) {
                return false;
            }
        }
        return true;
    }

    private void offer(Rule rule, Node test, Node turns, int countsFrom, int cost) {
        Variable following = new Variable(type, "following");
        Variable steps = new Variable(Type.INT, "steps");
        Variable counter = new Variable(Type.INT, null);
        List<Node> statements = new ArrayList<>(List.of(Node.declare(x, rule.first.node)));
        Node body = Node.assign(x, rule.step);
        if (rule.second != null) {
            statements.add(Node.declare(y, rule.second.node));
            body =
                    Node.block(
                            Node.declare(following, rule.step),
                            Node.assign(x, y.read()),
                            Node.assign(y, following.read()));
        }
        if (countsFrom >= 0) {
            statements.add(Node.declare(steps, Node.literal(countsFrom)));
            body = Node.block(body, Node.assign(steps, Nodes.plus(steps.read(), 1)));
        }
        statements.add(
                test != null
                        ? Node.repeat(test, body)
                        : Node.count(
                                counter,
                                Node.ZERO,
                                Sign.LESS.of(counter.read(), turns),
                                Nodes.plus(counter.read(), 1),
                                body));
        Node routine =
                Node.routine((countsFrom >= 0 ? steps : x).read(), Node.block(statements))
                        .labelled("loop:while");
        if (found.size() < 4 * Solver.ALTERNATIVES) {
            found.add(new Candidate(routine, baseCost + rule.cost + cost));
        }
    }
}
