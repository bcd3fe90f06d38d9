package tasseo.search.strategy;

import tasseo.search.program.Builtin;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Variable;
import tasseo.search.ranking.Findings.Finding;
import tasseo.search.task.Task;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The tests that make a method throw where its examples do. Each class of exception is a small
 * search of its own, for a condition that holds of just the examples that throw it.
 */
public final class Guards {
    private static final int MOST_ROUNDS = 4;
    private static final int PLAIN = 10;

    /** The part of the time left that one guard may take. */
    private static final int TIME_SHARES = 4;

    private final List<Node> guards = new ArrayList<>();
    private int dearest;

    public Guards(Task task, Map<String, Object> request, long deadline, int rounds)
            throws InterruptedException {
        for (Class<?> thrown :
                task.cases.stream()
                        .map(Task.Example::thrown)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList()) {
            long now = System.nanoTime();
            Search search =
                    new Search(
                            new Task(task, thrown), request, now + (deadline - now) / TIME_SHARES);
            search.run(Math.min(rounds, MOST_ROUNDS), () -> {});
            for (Finding finding : search.findings.solutions()) {
                Node body = finding.body();
                if (body.parts.length != 1 || body.first().kind != Node.Kind.RETURN) continue;
                guards.add(guard(body.first().expression(), thrown, task));
                dearest = Math.max(dearest, (int) finding.score());
                break;
            }
        }
    }

    private static Node guard(Node test, Class<?> thrown, Task task) {
        List<Variable> read = task.parameters.stream().filter(test::mentions).toList();
        Node raise =
                read.isEmpty() || !takesMessage(thrown)
                        ? Node.raise(thrown)
                        : Node.raise(thrown, messageAbout(read));

        boolean searches =
                test.kind == Node.Kind.ROUTINE && test.result().equals(Node.literal(false));
        return searches
                ? test.body().replace(Node.exit(Node.literal(true)), raise)
                : Node.when(test, raise);
    }

    private static boolean takesMessage(Class<?> thrown) {
        return Arrays.stream(thrown.getConstructors())
                .anyMatch(
                        constructor ->
                                Arrays.equals(
                                        constructor.getParameterTypes(),
                                        new Class<?>[] {String.class}));
    }

    /** It names the arguments that can be shown, since a key is at fault and not its map. */
    private static Node messageAbout(List<Variable> read) {
        List<Variable> plain = read.stream().filter(each -> Nodes.isText(each.type)).toList();
        String text =
                (plain.isEmpty() ? read : plain)
                        .stream()
                                .map(parameter -> parameter.hint)
                                .collect(Collectors.joining(" or ", "Invalid ", ""));
        return plain.size() == 1
                ? Builtin.concat(Node.literal(text + ": "), plain.get(0).read())
                : Node.literal(text);
    }

    /** How much dearer than a plain comparison the dearest condition is. */
    public int extraCost() {
        return Math.max(0, dearest - PLAIN);
    }

    /**
     * What may go before a body, the least first: it may throw some of the exceptions by itself.
     */
    public List<Node> choices() {
        Set<Node> choices = new LinkedHashSet<>(List.of(Node.NOTHING));
        for (Node guard : guards) choices.add(Node.block(guard));
        choices.add(Node.block(guards));
        List<Node> reversed = new ArrayList<>(guards);
        Collections.reverse(reversed);
        choices.add(Node.block(reversed));
        return List.copyOf(choices);
    }
}
