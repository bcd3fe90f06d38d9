package tasseo.explorer.diff;

import tasseo.common.Json;
import tasseo.explorer.diff.Question.Subject;
import tasseo.explorer.model.Access;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.explorer.running.Program;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Runs the old version in step with the new one, and compares each statement's outcome. At the end
 * it asks the objects whose private state differs for all that they show.
 */
public final class DiffOracle implements Oracle {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_LOOKS = 150;
    private static final int MAX_EMPTIED = 3;

    private final Printed printed = Printed.fromNowOn();
    private final Version old;
    private final Version now;
    private final Executor twins;
    private final Judge judge;

    /** The calls that ran each lambda of an edited field. The search counts only methods. */
    private final Map<String, Object> runs = new HashMap<>();

    private Execution twin;
    private boolean isInStep;
    private int looksLeft;

    public DiffOracle(Program program, Map<String, Object> settings) {
        old = new Version(Program.read(settings.get("old")), printed);
        now = new Version(program, printed);
        twins = new Executor(old.program);
        judge = new Judge(old, now, Json.list(settings.get("edits")));
        for (String each : Json.<String>list(settings.get("counted"))) runs.put(each, 0);
    }

    @Override
    public void tell(Map<String, Object> settings) {
        judge.unexplained.clear();
        judge.unexplained.addAll(Json.list(settings.get("open")));
    }

    @Override
    public Map<String, Object> results() {
        return runs;
    }

    @Override
    public void begin(Execution e) {
        if (twin != null) twin.close();
        twin = twins.start();
        isInStep = true;
    }

    @Override
    public void before(Execution e, Statement next, Object[] inputs) {
        printed.take();
    }

    @Override
    public void after(Execution e, int at) {
        if (!hasCaughtUp(e, at)) return;
        runs.replaceAll((lambda, count) -> e.hasEntered(at, lambda) ? (Integer) count + 1 : count);
        String newOutput = printed.take();
        Outcome earlier = twin.run(e.statement(at));
        Outcome later = e.outcome(at);
        String oldOutput = printed.take();
        if (earlier.ending() != later.ending() && isEmptying(e, at)) {
            isInStep = false; // whether a copy is read-only matters only if it is no copy
        } else if (!isPlainlyAlike(earlier, later)) {
            Answer before = old.answer(earlier, twin, false);
            Answer after = now.answer(later, e, false);
            boolean haveEnded = Version.goesOn(earlier.ending()) && Version.goesOn(later.ending());
            isInStep =
                    !judge.weigh(Question.of(Subject.OUTCOME, at), before, after, twin, e)
                            && haveEnded
                            && before.form() == after.form()
                            && before.form() != Answer.Form.ENDLESS
                            && !before.isCrash();
        }
        if (isInStep && !oldOutput.equals(newOutput)) {
            Question question = Question.of(Subject.OUTPUT, at);
            judge.weigh(question, Answer.of(oldOutput), Answer.of(newOutput), twin, e);
        }
    }

    /** An oracle is not told of a statement that was skipped for want of an input. */
    private boolean hasCaughtUp(Execution e, int size) {
        while (isInStep && twin.size() < size) {
            isInStep = twin.run(e.statement(twin.size())).ending() == Ending.SKIPPED;
        }
        return isInStep;
    }

    private static boolean isEmptying(Execution e, int at) {
        return e.statement(at).operation().name().endsWith("#clear()")
                && e.statement(at).operation().hasReceiver()
                && Access.isOfJdk(e.inputs(at)[0].getClass());
    }

    private static boolean isPlainlyAlike(Outcome earlier, Outcome later) {
        Object value = later.value();
        return earlier.ending() == Ending.RETURNED
                && later.ending() == Ending.RETURNED
                && (value == null || Input.Literal.canHold(value))
                && Objects.equals(value, earlier.value());
    }

    @Override
    public void finish(Execution e) {
        if (hasCaughtUp(e, e.size()) && e.size() > 0) inspect(e);
        twin.close();
        twin = null;
    }

    private void inspect(Execution e) {
        looksLeft = MAX_LOOKS;
        String field = State.difference(twin, e, now.program);
        if (field != null && !judge.unexplained.isEmpty()) {
            // The difference is on its way, so what goes on from here is worth trying.
            String last = e.statement(e.size() - 1).operation().name();
            String previous = e.statement(Math.max(0, e.size() - 2)).operation().name();
            e.reward(Objects.hash(field, previous, last));
        }
        if (showsChange(e, -1, field != null) || field != null) return;
        // One version may share a container with its caller, where the other keeps a copy.
        for (int at = e.size() - 1, left = MAX_EMPTIED; at >= 0 && left > 0; at--) {
            if (!isCallersContainer(e, at)) continue;
            left--;
            List<Runnable> undoing = List.of(Version.empty(twin, at), Version.empty(e, at));
            boolean differs = State.difference(twin, e, now.program) != null;
            boolean isFound = differs && showsChange(e, at, true);
            undoing.forEach(Runnable::run);
            if (isFound) return;
        }
    }

    private boolean isCallersContainer(Execution e, int at) {
        Object value = e.outcome(at).value();
        Class<?> declared = e.statement(at).call().result().raw();
        boolean isDeclaredSo =
                declared.isArray()
                        || Collection.class.isAssignableFrom(declared)
                        || Map.class.isAssignableFrom(declared);
        return isDeclaredSo
                && value != null
                && (declared.isArray() || Access.isOfJdk(value.getClass()));
    }

    private boolean showsChange(Execution e, int emptied, boolean mayDiffer) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int at = e.size() - 1; at >= 0; at--) {
            Object value = e.outcome(at).value();
            if (value == null || Input.Literal.canHold(value) || !seen.add(value)) continue;
            boolean isOwn = emptied < 0 || now.program.declares(value.getClass().getName());
            if (!(mayDiffer && isOwn || emptied < 0 && Glance.isLazy(value))) continue;
            Question question = new Question(Subject.VARIABLE, at, List.of(), emptied);
            Type type = e.statement(at).call().result();
            if (showsChange(question, twin.outcome(at), e.outcome(at), type, e)) return true;
        }
        return false;
    }

    private boolean showsChange(
            Question question, Outcome earlier, Outcome later, Type type, Execution e) {
        if (--looksLeft < 0 || isPlainlyAlike(earlier, later)) return false;
        Object value = later.value();
        boolean isObject =
                value != null && earlier.value() != null && !Input.Literal.canHold(value);
        if (isObject && !Glance.isLazy(value)) {
            if (State.difference(earlier.value(), value, e, now.program) == null) return false;
        }
        Answer before = old.answer(earlier, twin, true);
        if (judge.weigh(question, before, now.answer(later, e, true), twin, e)) return true;
        if (!isObject || Glance.isLazy(value) || question.steps().size() == MAX_DEPTH) return false;
        String home = e.sequence().home();
        Outcome steps = e.attempt(() -> Step.from(value, type, now.program.catalogue(), home));
        for (Step step : Json.<Step>list(steps.value())) {
            Outcome first = Version.take(step, earlier, twin);
            Outcome second = Version.take(step, later, e);
            if (showsChange(question.then(step), first, second, step.result(), e)) return true;
        }
        return false;
    }
}
