package tasseo.search.strategy;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Lowering;
import tasseo.search.program.Macro;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.util.Budget;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Looks for a method of numbers that calls itself once or twice on smaller ones. A base case is
 * kept only if the calls end with it, whatever is then made of their results.
 */
record RecursionStrategy(Blackboard board) implements Strategy {
    private static final int RECURSION = 6;
    private static final int TESTS = 20;
    private static final int PAIRED_TESTS = 10;
    private static final int COMBINATIONS = 60;

    /** With less work than this, there is no room to try. */
    private static final long LEAST_WORK = 5_000_000;

    @Override
    public List<Runnable> jobs(Round round, double share) {
        Task task = board.task;
        Budget budget = round.budget().portion(share);
        boolean suits =
                task.result.isCommonNumber()
                        && task.parameters.size() <= 2
                        && task.signature().stream().allMatch(Type::isNumber);
        return suits && budget.limit() >= LEAST_WORK
                ? List.of(board.job(job -> search(budget, job)))
                : List.of();
    }

    /** The calls on smaller arguments. */
    private List<Node> calls() {
        List<Node> given = board.task.parameters.stream().map(Variable::read).toList();
        List<List<Node>> lists = new ArrayList<>();
        if (given.size() == 2 && given.get(0).type == Type.INT && given.get(1).type == Type.INT)
            lists.add(given.stream().map(n -> Nodes.plus(n, -1)).toList());
        for (int i = 0; i < given.size(); i++) {
            Node n = given.get(i);
            if (n.type != Type.INT) continue;
            for (Node smaller :
                    given.size() == 2
                            ? List.of(Nodes.plus(n, -1))
                            : List.of(
                                    Nodes.plus(n, -1),
                                    Nodes.plus(n, -2),
                                    Sign.OVER.of(n, Node.literal(2)),
                                    Sign.OVER.of(n, Node.literal(10)))) {
                lists.add(new ArrayList<>(given));
                lists.get(lists.size() - 1).set(i, smaller);
            }
        }
        return lists.stream()
                .map(list -> Node.recurse(board.task.result, list.toArray(new Node[0])))
                .toList();
    }

    private List<Candidate> baseTests(Budget budget) {
        Bank bank =
                new Bank(board.library, Scope.madeUp(board.library, List.of()), budget.of(400_000));
        List<Candidate> single =
                bank.terms(Type.BOOLEAN).stream()
                        .filter(RecursionStrategy::mayBeBaseCase)
                        .limit(3 * TESTS)
                        .map(Term::candidate)
                        .toList();
        List<Candidate> tests = new ArrayList<>(single.subList(0, Math.min(single.size(), TESTS)));
        List<Candidate> equations =
                single.stream()
                        .filter(test -> test.node().calls("=="))
                        .limit(PAIRED_TESTS)
                        .toList();
        for (int i = 0; board.task.parameters.size() == 2 && i < equations.size(); i++) {
            for (Candidate other : equations.subList(0, i))
                tests.add(
                        new Candidate(
                                Sign.OR.of(other.node(), equations.get(i).node()),
                                other.cost() + equations.get(i).cost()));
        }
        return tests;
    }

    private static boolean mayBeBaseCase(Term test) {
        return !Macro.expanded(test.node)
                .has(node -> node.calls("%") || node.calls("!=") || node.calls("!"));
    }

    private void search(Budget budget, int job) {
        Type type = board.task.result;
        List<Node> calls = calls();
        List<List<Node>> choices = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            choices.add(List.of(calls.get(i)));
            for (Node other : calls.subList(0, i)) choices.add(List.of(other, calls.get(i)));
        }
        List<Node> bases = new ArrayList<>(List.of(Nodes.number(type, 1), Nodes.number(type, 0)));
        for (Variable parameter : board.task.parameters)
            bases.add(Operator.convert(parameter.read(), type));
        List<Candidate> tests = baseTests(budget);
        for (List<Node> choice : choices) {
            Budget share = budget.portion(1.0 / choices.size());
            Node plain =
                    choice.size() == 1 ? choice.get(0) : Sign.PLUS.of(choice.get(0), choice.get(1));
            List<Candidate> ending =
                    tests.stream()
                            .filter(
                                    test ->
                                            holdsOfResults(
                                                    Node.choice(
                                                            type, test.node(), bases.get(0), plain),
                                                    (example, result) -> result != Values.FAILURE,
                                                    share))
                            .toList();
            if (ending.isEmpty()) continue;
            for (Candidate step : combinations(choice, budget)) {
                for (Candidate test : ending) {
                    for (Node base : bases) {
                        Node whole = Node.choice(type, test.node(), base, step.node());
                        if (holdsOfResults(
                                whole,
                                (example, result) -> Values.same(example.returns(), result),
                                share))
                            board.accept(
                                    0,
                                    new Candidate(
                                            whole,
                                            RECURSION + test.cost() + step.cost() + choice.size()),
                                    job,
                                    "recursion");
                    }
                }
            }
        }
    }

    /** The cheapest expressions that use the result of each call. */
    private List<Candidate> combinations(List<Node> calls, Budget budget) {
        List<Variable> results = calls.stream().map(call -> new Variable(call.type, null)).toList();
        Bank bank =
                new Bank(board.library, Scope.madeUp(board.library, results), budget.of(400_000));
        return bank.terms(board.task.result).stream()
                .filter(term -> !Lowering.needsStatements(term.node))
                .filter(term -> results.stream().allMatch(result -> readsOnce(term.node, result)))
                .limit(COMBINATIONS)
                .map(term -> new Candidate(substituted(term.node, results, calls), term.cost))
                .toList();
    }

    private static boolean readsOnce(Node expression, Variable variable) {
        return Macro.expanded(expression).countOf(node -> node.reads(variable)) == 1;
    }

    private static Node substituted(Node expression, List<Variable> variables, List<Node> values) {
        return expression.rewrite(
                node -> {
                    int index = node.variable == null ? -1 : variables.indexOf(node.variable);
                    return index < 0 ? node : values.get(index);
                });
    }

    private boolean holdsOfResults(
            Node value, BiPredicate<Task.Example, Object> test, Budget budget) {
        Interpreter interpreter = new Interpreter();
        Node body = Node.exit(value);
        for (Task.Example example : board.task.examples) {
            if (!budget.hasLeft()) return false;
            interpreter.effort = 0;
            Object result = interpreter.run(body, example.arguments(), Limits.MOST_TURNS);
            budget.spend(interpreter.effort);
            if (!test.test(example, result)) return false;
        }
        return true;
    }
}
