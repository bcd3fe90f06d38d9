package tasseo.explorer.running;

import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.probes.Probes;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.probes.Stop;
import tasseo.explorer.probes.Surroundings;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.sandbox.Attempts;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A sequence as it runs, one statement at a time, with its live objects.
 *
 * <p>It goes on after a call that throws. After one that {@link Outcome#isFinal}, all are skipped.
 */
public final class Execution implements AutoCloseable {
    private record Step(Statement statement, Object[] inputs, Outcome outcome, int[] marks) {}

    private static final int[] NONE = {};
    private static final Outcome SKIPPED = Outcome.notRun(Ending.SKIPPED);

    private final Executor executor;
    private final Audience audience;
    private final List<Oracle> oracles;
    private final List<Step> steps = new ArrayList<>();
    private Oracle speaker;
    private boolean isOver;
    private boolean isClosed;

    Execution(Executor executor, Audience audience) {
        this.executor = executor;
        this.audience = audience;
        oracles = audience.oracles();
        executor.statics.open();
        for (Oracle each : oracles) each.begin(this);
    }

    public Outcome run(Statement next) {
        Object[] inputs = isOver ? null : inputsOf(next);
        Step step;
        if (inputs == null) {
            step = new Step(next, new Object[next.inputs().size()], SKIPPED, NONE);
        } else {
            for (Oracle each : oracles) (speaker = each).before(this, next, inputs);
            Outcome outcome = guarded(next, inputs, null);
            step = new Step(next, inputs, outcome, Probes.drain());
            isOver = outcome.isFinal();
        }
        steps.add(step);
        if (inputs != null) {
            for (Oracle each : oracles) (speaker = each).after(this, steps.size() - 1);
        }
        return step.outcome;
    }

    /** Runs an oracle's own calls into the program, with every limit but without feedback. */
    public Outcome attempt(Callable<Object> code) {
        return muted(null, null, code);
    }

    /** Likewise runs a statement over this execution's variables, without adding it. */
    public Outcome attempt(Statement aside) {
        Object[] inputs = inputsOf(aside);
        return inputs == null ? SKIPPED : muted(aside, inputs, null);
    }

    private Outcome muted(Statement statement, Object[] inputs, Callable<Object> code) {
        boolean wasMuted = Probes.isMuted;
        Probes.isMuted = true;
        try {
            return guarded(statement, inputs, code);
        } finally {
            Probes.isMuted = wasMuted;
        }
    }

    private Object[] inputsOf(Statement statement) {
        Object[] values = new Object[statement.inputs().size()];
        for (int at = 0; at < values.length; at++) {
            Input input = statement.inputs().get(at);
            if (input instanceof Input.Variable variable) {
                Outcome made = outcome(variable.index());
                if (made.ending() != Ending.RETURNED) return null;
                values[at] = made.value();
            } else {
                values[at] = boxedAnew(((Input.Literal) input).value());
            }
        }
        return statement.operation().hasReceiver() && values[0] == null ? null : values;
    }

    /** Each use of a literal in source code makes a box, so that {@code ==} can tell them apart. */
    private static Object boxedAnew(Object value) {
        if (value instanceof Integer number) return Integer.valueOf(number.intValue());
        if (value instanceof Long number) return Long.valueOf(number.longValue());
        if (value instanceof Double number) return Double.valueOf(number.doubleValue());
        return value;
    }

    private Outcome guarded(Statement statement, Object[] inputs, Callable<Object> code) {
        int attempts = Attempts.count();
        int forbidden = Attempts.forbiddenCount();
        int threads = Watchdog.threadsMade();
        boolean wasMuted = Probes.isMuted;
        Ending ending = Ending.RETURNED;
        Object value = null;
        Throwable thrown = null;
        executor.statics.enter();
        Surroundings.begin(executor.steps);
        Watchdog.enter();
        try {
            value = code != null ? code.call() : executor.invoker.invoke(statement.call(), inputs);
        } catch (Invoker.Misfit misfit) {
            ending = misfit.ending;
        } catch (InvocationTargetException wrapper) {
            thrown = wrapper.getCause();
        } catch (Throwable direct) {
            thrown = direct;
        }
        Watchdog.leave();
        long taken = Surroundings.end();
        Probes.isMuted = wasMuted;
        Stop stop = Surroundings.stop();
        if (stop != null) {
            ending = Ending.valueOf(stop.reason.name());
            thrown = stop;
        } else if (thrown != null) {
            ending = thrown instanceof OutOfMemoryError ? Ending.EXHAUSTED : Ending.THREW;
        }
        if (Attempts.forbiddenCount() != forbidden) ending = Ending.FORBIDDEN;
        String note = Watchdog.threadsMade() != threads ? Outcome.STARTS_THREAD : null;
        if (Attempts.count() != attempts) note = Attempts.last();
        if (note != null || thrown instanceof LinkageError) executor.statics.spoil();
        boolean varies = note != null || Surroundings.varies();
        return new Outcome(
                ending, ending == Ending.RETURNED ? value : null, thrown, varies, taken, note);
    }

    @Override
    public void close() {
        if (isClosed) return;
        isClosed = true;
        if (Watchdog.isAbandoned()) return;
        try {
            for (Oracle each : oracles) (speaker = each).finish(this);
        } finally {
            executor.statics.close();
        }
    }

    public int size() {
        return steps.size();
    }

    /** Whether a call was broken off, so that no more will run. */
    public boolean isOver() {
        return isOver;
    }

    public Statement statement(int at) {
        return steps.get(at).statement;
    }

    public Sequence sequence() {
        List<Statement> statements = new ArrayList<>(steps.size());
        for (Step each : steps) statements.add(each.statement);
        return new Sequence(statements);
    }

    public Outcome outcome(int at) {
        return steps.get(at).outcome;
    }

    /** The live receiver and arguments. */
    public Object[] inputs(int at) {
        return steps.get(at).inputs;
    }

    /** The branches that the statement took. */
    public int[] branches(int at) {
        int[] branches = steps.get(at).marks.clone();
        for (int each = 0; each < branches.length; each++) branches[each] >>= 3;
        return branches;
    }

    /** Where it compared equal or adjacent values: three times the branch, plus the gap, plus 1. */
    public int[] boundaries(int at) {
        int[] found = new int[3 * steps.get(at).marks.length];
        int count = 0;
        for (int mark : steps.get(at).marks) {
            for (int bit = 0; bit < 3; bit++) {
                if ((mark >> bit & 1) != 0) found[count++] = 3 * (mark >> 3) + bit;
            }
        }
        return Arrays.copyOf(found, count);
    }

    public boolean hasEntered(int at, String method) {
        Routine routine = executor.program().routines().get(method);
        for (int each : routine == null ? NONE : steps.get(at).marks) {
            if (each >> 3 == routine.entry()) return true;
        }
        return false;
    }

    /** False while a sequence is shrunk or replayed. */
    public boolean isSearching() {
        return audience.isSearching();
    }

    /** Makes the sequence so far a witness. */
    public void fail(Failure failure) {
        audience.fail(this, speaker, failure);
    }

    /** A feature that is new keeps the sequence in the corpus, and renews the patience. */
    public void reward(long feature) {
        audience.reward(feature);
    }

    /** Has the search run this sequence soon, for all the oracles. */
    public void suggest(Sequence sequence) {
        audience.suggest(sequence);
    }
}
