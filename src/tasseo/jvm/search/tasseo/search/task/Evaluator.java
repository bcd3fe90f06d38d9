package tasseo.search.task;

import tasseo.search.program.Interpreter;
import tasseo.search.program.Node;
import tasseo.search.program.Variable;
import tasseo.search.value.Copies;
import tasseo.search.value.Values;

import java.util.BitSet;
import java.util.List;

/** Runs lowered programs on the examples and the probes. */
public final class Evaluator {
    /** What a call gave, or a failure, and the arguments as it left them. */
    public record Outcome(Object returned, Object[] arguments) {}

    /** Probes are many, and only ever break a tie, so they get fewer turns than examples. */
    private static final int PROBE_TURNS = 2000;

    /** Stands for the behaviour on a probe that ran out of turns, which says nothing. */
    public static final long UNKNOWN = 0;

    public static final long THROWS = 1;

    public final Task task;
    public final List<Object[]> probes;

    private final int mostTurns;

    public Evaluator(Task task, List<Object[]> probes, int mostTurns) {
        this.mostTurns = mostTurns;
        this.task = task;
        this.probes = probes;
    }

    public static Outcome run(
            Interpreter interpreter,
            Node program,
            Object[] arguments,
            int mostTurns,
            boolean copy) {
        Object[] own = copy ? Copies.ofEach(arguments) : arguments;
        try {
            Object returned = interpreter.run(program, own, mostTurns);
            // A view of a list that has since changed throws when it is first looked at.
            if (copy) Values.sizeOf(returned);
            return new Outcome(returned, own);
        } catch (RuntimeException thrown) {
            return new Outcome(Values.FAILURE, own);
        }
    }

    public Outcome run(Node program, Object[] arguments) {
        return run(new Interpreter(), program, arguments, mostTurns, true);
    }

    boolean passes(Node program, int index) {
        Task.Example example = task.examples.get(index);
        Outcome outcome = run(program, example.arguments());
        return task.accepts(example, outcome.returned, outcome.arguments);
    }

    public boolean passesAll(Node program, BitSet examples) {
        for (int index = examples.nextSetBit(0);
                index >= 0;
                index = examples.nextSetBit(index + 1)) {
            if (!passes(program, index)) return false;
        }
        return true;
    }

    public BitSet passed(Node program) {
        BitSet passed = new BitSet();
        for (int index = 0; index < task.examples.size(); index++) {
            passed.set(index, passes(program, index));
        }
        return passed;
    }

    /** Whether the program changes an argument that no example says should change. */
    public boolean disturbs(Node program) {
        if (!program.hasEffect()) return false;
        for (Task.Example example : task.examples) {
            Object[] after = run(program, example.arguments()).arguments;
            for (Variable parameter : task.parameters) {
                if (!task.changes(parameter)
                        && !Values.same(
                                example.arguments()[parameter.slot], after[parameter.slot])) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A fingerprint of what the program does on each probe. */
    public long[] behaviour(Node program) {
        long[] behaviour = new long[probes.size()];
        Interpreter interpreter = new Interpreter();
        for (int i = 0; i < behaviour.length; i++) {
            Outcome outcome = run(interpreter, program, probes.get(i), PROBE_TURNS, true);
            if (outcome.returned == Values.FAILURE) {
                behaviour[i] = interpreter.ranOutOfTurns() ? UNKNOWN : THROWS;
                continue;
            }
            behaviour[i] = Values.mix(5, Values.hash(outcome.returned));
            for (Variable parameter : task.parameters) {
                if (task.changes(parameter)) {
                    behaviour[i] =
                            Values.mix(
                                    behaviour[i], Values.hash(outcome.arguments[parameter.slot]));
                }
            }
        }
        return behaviour;
    }

    /**
     * Whether a rival's behaviour on one probe contradicts the best program's. A rival that throws
     * where the best answers is only a worse solution.
     */
    public static boolean contradicts(long rival, long best) {
        return rival != best && best != UNKNOWN && rival != UNKNOWN && rival != THROWS;
    }

    /** Whether two outcomes would both pass one example. */
    public boolean alike(Outcome a, Outcome b) {
        boolean alike = Values.same(a.returned, b.returned);
        for (Variable parameter : task.parameters) {
            alike &=
                    !task.changes(parameter)
                            || Values.same(
                                    a.arguments[parameter.slot], b.arguments[parameter.slot]);
        }
        return alike;
    }
}
