package tasseo.explorer.making;

import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Statement;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.explorer.running.Program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How each operation has fared.
 *
 * <p>Effort is counted as <em>work</em>, of which a quick call is one unit. Unlike time, that is
 * the same in every run, so that a seed repeats a search.
 */
public final class Ledger {
    private static final int STEPS_PER_UNIT = 200;
    private static final int THROW_WORK = 2;
    private static final int OVERFLOW_WORK = 2_000;
    private static final int THREAD_WORK = 2_000;
    private static final int STUCK_WORK = 100_000;
    private static final int LOST_WORK = 1_000_000;
    private static final int KEPT_SUCCESSES = 8;
    private static final int NEAR_ROUTINES = 40;

    /** An operation may waste this much, and a share of all the work, on calls that break off. */
    private static final int FREE_WASTE = 3_000;

    private static final int WASTE_SHARE = 100;

    public static final class Account {
        public long calls;
        public long returns;
        public long work;
        long waste;

        /** What it runs, the nearest first. */
        public final List<Routine> routines;

        /** Why the latest try did not get as far as the call. */
        public String obstacle;

        /** What the sandbox stopped or noted in one of its calls. */
        public String attempt;

        public long forbidden;
        final List<Statement> successes = new ArrayList<>();
        final boolean writes;
        private Words words;

        private Account(List<Routine> routines) {
            this.routines = routines;
            boolean anyWrites = routines.isEmpty();
            for (Routine each : routines) anyWrites |= each.writes && !each.name.contains("#<");
            writes = anyWrites;
        }
    }

    private final Program program;
    private final CallGraph graph;
    private final Map<Operation, Account> accounts = new HashMap<>();
    private Account running;
    private long work;
    private long calls;

    public Ledger(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
    }

    public long work() {
        return work;
    }

    public long calls() {
        return calls;
    }

    /** For effort that no call accounts for. */
    public void charge(int units) {
        work += units;
    }

    public Account of(Operation operation) {
        Account account = accounts.get(operation);
        if (account == null) {
            Operation code = operation.parent() == null ? operation : operation.parent();
            boolean hasCode = code.name().endsWith(")");
            account = new Account(hasCode ? graph.closure(code.name(), NEAR_ROUTINES) : List.of());
            accounts.put(operation, account);
        }
        return account;
    }

    /** The constants of what it runs, and of those classes' initialisers. */
    Words words(Account account) {
        if (account.words == null) {
            List<Routine> sources = new ArrayList<>(account.routines);
            for (Routine each : account.routines) {
                Routine initialiser = program.routines().get(each.owner + "#<clinit>()");
                if (initialiser != null && !sources.contains(initialiser)) sources.add(initialiser);
            }
            account.words = new Words(sources);
        }
        return account.words;
    }

    /** Whether its calls are broken off so often that it gets no extreme arguments for now. */
    boolean isWasteful(Account account) {
        return account.waste > FREE_WASTE + work / WASTE_SHARE;
    }

    /** Whether it should not be called for now. */
    public boolean isBarred(Account account) {
        return account.waste > 3 * (FREE_WASTE + work / WASTE_SHARE);
    }

    void begin(Account account) {
        running = account;
    }

    /** Charges the operation whose call never came back, and gives the work that this counts as. */
    public int blameLatest() {
        if (running != null) {
            running.waste += LOST_WORK;
            running.obstacle = "it does not return";
        }
        running = null;
        return STUCK_WORK;
    }

    void record(Account account, Statement statement, Outcome outcome) {
        running = null;
        if (outcome.ending() == Ending.SKIPPED) return;
        long units = 1 + outcome.steps() / STEPS_PER_UNIT;
        if (outcome.ending() == Ending.THREW) units += THROW_WORK;
        // How deep a stack gets depends on the JIT compiler.
        if (outcome.thrown() instanceof StackOverflowError) units = OVERFLOW_WORK;
        if (outcome.thrown() instanceof OutOfMemoryError) units = STUCK_WORK / 10;
        else if (outcome.ending() == Ending.EXHAUSTED) units = THROW_WORK;
        if (outcome.ending() == Ending.STUCK) units = STUCK_WORK;
        if (Outcome.STARTS_THREAD.equals(outcome.note())) units += THREAD_WORK;
        if (outcome.note() != null) account.attempt = outcome.note();
        if (outcome.ending() == Ending.FORBIDDEN) account.forbidden++;
        if (outcome.isFinal() || units >= THREAD_WORK && account.calls > 0) account.waste += units;
        work += units;
        account.work += units;
        account.calls++;
        if (statement.operation().member() != null) calls++;
        if (outcome.ending() != Ending.RETURNED) return;
        if (account.successes.size() < KEPT_SUCCESSES) account.successes.add(statement);
        else account.successes.set((int) (account.returns % KEPT_SUCCESSES), statement);
        account.returns++;
    }
}
