package tasseo.explorer.findings;

import tasseo.explorer.findings.Usage.Trait;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Program;

import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Map;

/** Reports the calls that crash or do not end, unless the sequence is to blame for it. */
public final class Crashes implements Oracle {
    private final Program program;
    private final Rules rules;

    public Crashes(Program program, Map<String, Object> settings) {
        this.program = program;
        this.rules = new Rules(settings);
    }

    @Override
    public void after(Execution execution, int at) {
        Outcome outcome = execution.outcome(at);
        Throwable thrown = outcome.thrown();
        boolean isEndless = outcome.ending() == Outcome.Ending.ENDLESS;
        if (!isEndless && outcome.ending() != Outcome.Ending.THREW) return;
        Usage usage = new Usage(execution, at, rules);
        if (usage.isMisuse() || (!isEndless && Stacks.isDeliberate(thrown))) return;
        boolean isRunaway = isEndless || thrown instanceof StackOverflowError;
        if (isRunaway ? explainsRunaway(usage) : explains(usage, thrown)) return;
        if (isEndless && outcome.varies()) return; // it may be waiting for the clock, or for luck

        // Whether it is intended depends on the method that was called, so each has its own key.
        String kind = isEndless ? "hang" : "crash";
        String where =
                isRunaway ? "" : thrown.getClass().getName() + " " + Stacks.site(thrown, program);
        String key = kind + " " + where + " " + execution.statement(at).operation().name();
        Map<String, Object> detail =
                execution.isSearching()
                        ? Map.of()
                        : Stacks.describe(thrown, usage).and("kind", kind);
        execution.fail(Failure.of(key, detail));
        // The shortest way to it may need an odd value, and so hide an ordinary one.
        if (usage.isOrdinary()) execution.fail(Failure.of(key + " ordinary", detail));
    }

    private static boolean explainsRunaway(Usage usage) {
        return usage.has(Trait.LARGE) || usage.has(Trait.LAMBDA) || usage.mayNest();
    }

    private static boolean explains(Usage usage, Throwable thrown) {
        if (thrown instanceof ClassCastException || thrown instanceof ArrayStoreException) {
            String[] words = String.valueOf(thrown.getMessage()).split(" ");
            return Arrays.stream(words).limit(2).anyMatch(usage::passes);
        }
        // A view of a list is void once the list has changed, which is for the caller to know.
        return thrown instanceof ConcurrentModificationException
                && thrown.getStackTrace()[0].getClassName().endsWith("SubList");
    }
}
