package tasseo.explorer.diff;

import tasseo.common.Json;
import tasseo.explorer.diff.Question.Subject;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides whether a difference is a change, and reports it if so. */
final class Judge {
    private static final int REPEATS = 2;

    /** Two coins agree with their first throws this often in a row once in 2^24 times. */
    private static final int REPEATS_IF_VARYING = 12;

    /** A few witnesses for one edit, in case the shortest does not stand up to its replay. */
    private static final int MAX_KEYS_PER_CAUSE = 3;

    /** With larger numbers, a loop that took the place of a formula may just be slow. */
    private static final int MAX_NUMBER_IN_HANG = 16;

    private static final int MAX_STEPS_BESIDE_HANG = 5000;

    /** The edits that still lack a witness. */
    final Set<String> unexplained = new HashSet<>();

    private final Version old;
    private final Version now;
    private final Blame blame;
    private final Map<String, Integer> shortest = new HashMap<>();
    private final Map<String, Integer> sightings = new HashMap<>();
    private final Map<String, List<String>> keys = new HashMap<>();

    Judge(Version old, Version now, List<Map<String, Object>> edits) {
        this.old = old;
        this.now = now;
        blame = new Blame(old, now, edits);
    }

    /** Whether it is a change, which is then reported. {@code twin} is the old version's run. */
    boolean weigh(Question question, Answer before, Answer after, Execution twin, Execution e) {
        Kind kind = before.differenceFrom(after);
        if (kind == null || kind == Kind.HANG && !isModest(question, twin, e)) return false;
        String sight = e.statement(question.statement()).operation() + question.java(" ");
        String symptom = kind + " " + question.subject() + " " + sight;
        Integer best = shortest.get(symptom);
        // A symptom that keeps coming is looked into ever more seldom, be it noise or known.
        int times = e.isSearching() ? sightings.merge(symptom, 1, Integer::sum) : 0;
        boolean isDue = times <= 8 || Integer.bitCount(times) <= (best == null ? 3 : 1);
        if (!isDue && (best == null || best <= e.size())) return best != null;
        if (!isRepeatable(question, before, kind, e.sequence(), varies(twin) || varies(e))) {
            return false;
        }
        if (e.isSearching()) shortest.merge(symptom, e.size(), Math::min);
        report(question, kind, symptom, e);
        return true;
    }

    private boolean isRepeatable(
            Question question, Answer before, Kind kind, Sequence sequence, boolean varies) {
        int repeats = kind == Kind.HANG ? 1 : varies ? REPEATS_IF_VARYING : REPEATS;
        for (int round = 0; round < repeats; round++) {
            if (before.differenceFrom(now.ask(question, sequence)) == null) return false;
            if (!old.ask(question, sequence).repeats(before, kind)) return false;
        }
        return true;
    }

    private static boolean varies(Execution execution) {
        for (int at = 0; at < execution.size(); at++) {
            if (execution.outcome(at).varies()) return true;
        }
        return false;
    }

    /** Whether the inputs are too small for any honest loop or recursion to take long. */
    private static boolean isModest(Question question, Execution twin, Execution e) {
        int last = e.size() - 1;
        long steps = Math.min(stepsOf(twin.outcome(last)), stepsOf(e.outcome(last)));
        if (question.subject() != Subject.OUTCOME || steps > MAX_STEPS_BESIDE_HANG) return false;
        for (int at = 0; at <= last; at++) {
            Operation operation = e.statement(at).operation();
            if (operation.kind() == Operation.Kind.FIELD && !operation.isOfProgram()) return false;
            for (Object input : e.inputs(at)) {
                boolean isNumber = input instanceof Number && Input.Literal.canHold(input);
                double size = isNumber ? Math.abs(((Number) input).doubleValue()) : 0;
                if (!(size <= MAX_NUMBER_IN_HANG) || size > 0 && size < 0.01) return false;
            }
        }
        return true;
    }

    private static long stepsOf(Outcome outcome) {
        boolean hasEnded = outcome.ending() == Ending.RETURNED || outcome.ending() == Ending.THREW;
        return hasEnded && !(outcome.thrown() instanceof VirtualMachineError)
                ? outcome.steps()
                : Long.MAX_VALUE;
    }

    private void report(Question question, Kind kind, String symptom, Execution e) {
        int size = e.size();
        Blame.Verdict verdict = blame.of(question, kind, e);
        verdict.causes().forEach(unexplained::remove);
        String cause = verdict + " " + kind;
        List<String> known = keys.computeIfAbsent(cause, unused -> new ArrayList<>());
        if (!known.contains(symptom)) {
            if (known.size() >= MAX_KEYS_PER_CAUSE) return;
            known.add(symptom);
        }
        Statement asked = e.statement(question.statement());
        boolean isLast = question.statement() == size - 1 && question.emptied() < 0;
        var detail =
                Json.of("kind", kind.name())
                        .and("subject", question.subject().name())
                        .and("causes", verdict.causes())
                        .and("later", verdict.later())
                        .and("statement", isLast ? null : question.statement())
                        .and("expression", question.java("\0"))
                        .and("hasThrown", e.outcome(size - 1).ending() == Ending.THREW)
                        .and("isVoid", asked.call().result().equals(Type.VOID));
        List<Integer> named = new ArrayList<>(isLast ? List.of() : List.of(question.statement()));
        if (question.emptied() >= 0) {
            Type type = e.statement(question.emptied()).call().result();
            detail.and("emptied", question.emptied())
                    .and("emptying", Question.emptying("\0", type));
            named.add(question.emptied());
        }
        e.fail(Failure.of(cause + " " + symptom, detail).naming(named.toArray(Integer[]::new)));
    }
}
