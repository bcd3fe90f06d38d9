package tasseo.explorer.findings;

import tasseo.explorer.model.Form;
import tasseo.explorer.model.Operation;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Outcome;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How a sequence has used the program: whether it kept the rules, and how odd its values were. */
public final class Usage {
    /** Something about a sequence that may account for a failure. */
    public enum Trait {
        /** A null that nothing allows, even inside a collection. */
        FORBIDDEN_NULL,
        /** An implementation of ours, which need not keep its interface's contract. */
        STAND_IN,
        /** It went past the API, a crash or a stated precondition, or depends on the machine. */
        UNLAWFUL,
        /** A null that the parameter allows. */
        NULL,
        /** It went on after an exception that was thrown on purpose. */
        REFUSAL,
        LAMBDA,
        NEGATIVE,
        /** More than a person would count to, so that a loop or a recursion may be long. */
        LARGE,
        /** Enough for a product to overflow. */
        HUGE,
        NOT_A_NUMBER,
        TEXT
    }

    private static final int MAX_SMALL = 100;
    private static final int MAX_LARGE = 1 << 15;
    private static final Set<Trait> MISUSE =
            EnumSet.of(Trait.FORBIDDEN_NULL, Trait.STAND_IN, Trait.UNLAWFUL);

    private static final Set<Trait> ORDINARY = EnumSet.of(Trait.TEXT, Trait.LARGE, Trait.LAMBDA);

    private static Execution rejected;

    private final Execution execution;
    private final int last;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    /** Of the statements up to {@code last}, whose own ending does not count. */
    public Usage(Execution execution, int last, Rules rules) {
        this.execution = execution;
        this.last = last;
        if (isRejected(execution)) traits.add(Trait.UNLAWFUL);
        for (int at = 0; at <= last; at++) {
            if (execution.outcome(at).ending() == Outcome.Ending.SKIPPED) continue;
            Operation operation = execution.statement(at).operation();
            if (rules.isInternal(execution.statement(at).call())) traits.add(Trait.UNLAWFUL);
            note(operation);
            Object[] inputs = execution.inputs(at);
            for (int input = 0; input < inputs.length; input++) {
                if (inputs[input] != null) note(inputs[input]);
                else
                    traits.add(
                            rules.allowsNull(operation, input) ? Trait.NULL : Trait.FORBIDDEN_NULL);
            }
            Outcome outcome = execution.outcome(at);
            if (isLocal(outcome)) traits.add(Trait.UNLAWFUL);
            if (at < last && outcome.ending() != Outcome.Ending.RETURNED) {
                boolean isRefusal =
                        outcome.thrown() != null && Stacks.isDeliberate(outcome.thrown());
                traits.add(isRefusal ? Trait.REFUSAL : Trait.UNLAWFUL);
            }
        }
    }

    /** Marks the running execution as one that breaks a stated precondition. */
    public static void reject(Execution execution) {
        rejected = execution;
    }

    public static boolean isRejected(Execution execution) {
        return execution == rejected;
    }

    /** Whether the call used something of this machine, so that elsewhere it could do harm. */
    public static boolean isLocal(Outcome outcome) {
        return outcome.note() != null && !outcome.note().equals(Outcome.STARTS_THREAD);
    }

    public Set<Trait> traits() {
        return Collections.unmodifiableSet(traits);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether the caller is to blame for whatever happens. */
    public boolean isMisuse() {
        return !Collections.disjoint(traits, MISUSE);
    }

    /** Whether it has no value that could excuse a crash. */
    public boolean isOrdinary() {
        return ORDINARY.containsAll(traits);
    }

    /** The names of the program's operations that it calls, in order. */
    public List<String> operations() {
        List<String> names = new ArrayList<>();
        for (int at = 0; at <= last; at++) {
            Operation operation = execution.statement(at).operation();
            if (operation.isOfProgram() || at == last) names.add(operation.name());
        }
        return names;
    }

    /** Whether it has passed an object of the class, which it may have guessed to be of use. */
    boolean passes(String className) {
        for (int at = 0; at <= last; at++) {
            Object[] inputs = execution.inputs(at);
            int first = execution.statement(at).operation().hasReceiver() ? 1 : 0;
            for (int input = first; input < inputs.length; input++) {
                if (inputs[input] != null && inputs[input].getClass().getName().equals(className)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether it may have put an object inside itself, so that a walk over it has no end. */
    boolean mayNest() {
        Map<Object, List<Object>> holds = new IdentityHashMap<>();
        for (int at = 0; at <= last; at++) {
            List<Object> inputs = Arrays.asList(execution.inputs(at));
            Object result = execution.outcome(at).value();
            if (execution.statement(at).operation().hasReceiver()) {
                holds.computeIfAbsent(inputs.get(0), unused -> new ArrayList<>())
                        .addAll(inputs.subList(1, inputs.size()));
            }
            if (result != null && inputs.stream().noneMatch(each -> each == result)) {
                holds.computeIfAbsent(result, unused -> new ArrayList<>()).addAll(inputs);
            }
        }
        holds.keySet().removeIf(each -> each instanceof Comparable<?> && Stacks.isOfJdk(each));
        return holds.keySet().stream().anyMatch(each -> reaches(holds, each));
    }

    private static boolean reaches(Map<Object, List<Object>> holds, Object start) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> pending = new ArrayList<>(holds.get(start));
        while (!pending.isEmpty()) {
            Object next = pending.remove(pending.size() - 1);
            if (seen.add(next)) pending.addAll(holds.getOrDefault(next, List.of()));
        }
        return seen.contains(start);
    }

    private void note(Operation operation) {
        Form form = operation.form();
        if (form != null && (form.isStandIn() || form == Form.THROWING)) {
            traits.add(Trait.STAND_IN);
        } else if (form != null && form.isLambda()) {
            traits.add(Trait.LAMBDA);
        } else if (operation.kind() == Operation.Kind.FIELD
                && operation.member().getName().matches("M(AX|IN).*")) {
            traits.addAll(EnumSet.of(Trait.LARGE, Trait.HUGE));
        }
    }

    private void note(Object input) {
        if (input instanceof CharSequence) {
            traits.add(Trait.TEXT);
        } else if (input instanceof Number number && Stacks.isOfJdk(input)) {
            double value = number.doubleValue();
            double size = value == 0 ? 0 : Math.max(Math.abs(value), 1 / Math.abs(value));
            if (value < 0) traits.add(Trait.NEGATIVE);
            if (!Double.isFinite(value)) traits.add(Trait.NOT_A_NUMBER);
            if (!(size <= MAX_SMALL)) traits.add(Trait.LARGE);
            if (!(size <= MAX_LARGE)) traits.add(Trait.HUGE);
        }
    }
}
