package tasseo.explorer.running;

import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;

/** Runs sequences in a class loader of its own, with assertions on. */
public final class Executor {
    /**
     * About half a millisecond: enough for everyday calls, and little to lose on an endless one.
     */
    private static final long STEPS = 100_000;

    private final Program program;
    private final URLClassLoader loader;
    final Invoker invoker;
    final Statics statics;
    final long steps;

    public Executor(Program program) {
        this.program = program;
        loader = program.newLoader();
        invoker = new Invoker(loader);
        statics = new Statics(loader);
        steps = STEPS;
    }

    private Executor(Executor shared, long steps) {
        program = shared.program;
        loader = shared.loader;
        invoker = shared.invoker;
        statics = shared.statics;
        this.steps = steps;
    }

    /** The same classes, with another limit on the probes that one call may pass. */
    public Executor withSteps(long limit) {
        return new Executor(this, limit);
    }

    public Program program() {
        return program;
    }

    public ClassLoader loader() {
        return loader;
    }

    /** Whether the static state may differ from what a new executor would have. */
    public boolean isUsed() {
        return statics.mayHaveChanged();
    }

    public Execution start() {
        return start(Audience.NOBODY);
    }

    public Execution start(Audience audience) {
        return new Execution(this, audience);
    }

    public Execution run(Sequence sequence) {
        return run(sequence, Audience.NOBODY);
    }

    public Execution run(Sequence sequence, Audience audience) {
        try (Execution execution = start(audience)) {
            for (Statement each : sequence.statements()) execution.run(each);
            return execution;
        }
    }

    /** Closes its libraries' files. It must not be used afterwards. */
    public void discard() {
        try {
            loader.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
