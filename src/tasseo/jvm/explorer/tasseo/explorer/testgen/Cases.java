package tasseo.explorer.testgen;

import tasseo.common.Json;
import tasseo.explorer.findings.Rules;
import tasseo.explorer.findings.Stacks;
import tasseo.explorer.findings.Usage;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.probes.Sites;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Program;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Has the explorer keep and shrink a sequence for each thing that a suite should show: a method, an
 * exception, a branch or a boundary.
 *
 * <p>Shrinking makes values dull, so a key also names the sequence's <em>rank</em>, which shrinking
 * must then keep. That is its {@link Oddness}, with those that throw after all that return.
 */
public final class Cases implements Oracle {
    private static final int ODDNESSES = Oddness.values().length;

    /** One thing to show, with the size of the shortest sequence of each rank that does. */
    private static final class Goal {
        final String name;
        final int[] sizes = new int[2 * ODDNESSES];

        Goal(String name) {
            this.name = name;
        }

        /** Whether a sequence is shorter than those of its rank, and no better rank is known. */
        boolean isImprovedBy(int rank, int size) {
            for (int better = 0; better < rank; better++) if (sizes[better] > 0) return false;
            return sizes[rank] == 0 || size < sizes[rank];
        }
    }

    /** Which of the statements that {@code --reach} asks for the running call has got to. */
    private static final BitSet ARRIVALS = new BitSet();

    private final Program program;
    private final Rules rules;
    private final Map<String, Object> limits;
    private final boolean isAfterLine;
    private final Map<Object, Goal> goals = new HashMap<>();
    private final Map<String, Object> dropped = new HashMap<>();

    /** Of the running execution so far, or null once it is of no use for a test. */
    private Oddness oddness;

    public Cases(Program program, Map<String, Object> settings) {
        this.program = program;
        this.rules = new Rules(settings);
        this.limits = Json.object(settings.get("limits"));
        this.isAfterLine = Boolean.TRUE.equals(settings.get("isAfterLine"));
    }

    @Override
    public void begin(Execution execution) {
        oddness = Oddness.TYPICAL;
    }

    /** The marks that {@code suites/lines.py} puts into the source call this. */
    public static void arrive(int statement) {
        ARRIVALS.set(statement);
    }

    @Override
    public void before(Execution execution, Statement next, Object[] inputs) {
        ARRIVALS.clear();
    }

    @Override
    public void after(Execution execution, int at) {
        if (oddness == null) return;
        Outcome outcome = execution.outcome(at);
        boolean returned = outcome.ending() == Outcome.Ending.RETURNED;
        if (Usage.isLocal(outcome)) {
            dropped.putIfAbsent(execution.statement(at).operation().name(), outcome.note());
        } else if ((returned || outcome.ending() == Outcome.Ending.THREW)
                && !Usage.isRejected(execution)) {
            Oddness own = Oddness.of(execution.statement(at), execution.inputs(at), rules);
            if (own.compareTo(oddness) > 0) oddness = own;
            report(execution, at, oddness.ordinal() + (returned ? 0 : ODDNESSES));
            if (returned) return;
        }
        oddness = null;
    }

    private void report(Execution execution, int at, int rank) {
        Map<String, Object> detail = null;
        for (Goal goal : goalsOf(execution, at)) {
            if (!execution.isSearching()) {
                if (detail == null) detail = detail(execution, at, rank);
                for (int worse = rank; worse < goal.sizes.length; worse++) {
                    if (goal.sizes[worse] > 0)
                        execution.fail(Failure.of(worse + " " + goal.name, detail));
                }
            } else if (goal.isImprovedBy(rank, at + 1)) {
                goal.sizes[rank] = at + 1;
                execution.fail(Failure.of(rank + " " + goal.name, Map.of()));
            }
        }
    }

    private List<Goal> goalsOf(Execution execution, int at) {
        Operation operation = execution.statement(at).operation();
        Throwable thrown = execution.outcome(at).thrown();
        List<Goal> met = new ArrayList<>();
        int[] branches = execution.branches(at);
        if (branches.length == 0 || operation.kind() == Operation.Kind.FIELD) return met;
        if (isAfterLine) {
            return ARRIVALS.stream().mapToObj(each -> goal(each, "statement")).toList();
        }
        if (thrown != null) {
            String site =
                    thrown.getClass().getName()
                            + " "
                            + Stacks.site(thrown, program)
                            + " "
                            + operation;
            if (!isOurs(thrown)) met.add(goal(site, "throws"));
            if (!Stacks.isDeliberate(thrown)) return met;
        } else {
            Object value = execution.outcome(at).value();
            String answer = value instanceof Boolean ? value.toString() : "";
            met.add(goal(List.of(operation, answer), "returns"));
            for (Number limit : Json.<Number>list(limits.get(operation.name()))) {
                for (Object input : execution.inputs(at)) {
                    boolean isWhole = input instanceof Integer || input instanceof Long;
                    if (isWhole && ((Number) input).longValue() == limit.longValue()) {
                        met.add(goal(List.of(operation, limit), "limit"));
                    }
                }
            }
        }
        int entry = entryOf(operation, branches);
        for (int each : own(branches, 1, entry)) met.add(goal(each, "branch"));
        for (int each : own(execution.boundaries(at), 3, entry)) {
            met.add(goal((long) each, "boundary"));
        }
        return met;
    }

    /** That a lambda's exception comes out again is worth a test only for a branch on its way. */
    private static boolean isOurs(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        return frames.length > 0 && frames[0].getClassName().startsWith("tasseo.");
    }

    /** The operation's own, which the branches of a static initialiser may come before. */
    private int entryOf(Operation operation, int[] branches) {
        Routine routine = program.routines().get(operation.name());
        return routine == null ? branches[0] : routine.entry();
    }

    /** The marks in the class that a call began in. Another class gets tests of its own. */
    private static List<Integer> own(int[] marks, int perBranch, int entry) {
        Routine first = Sites.branch(entry).routine();
        List<Integer> found = new ArrayList<>(marks.length);
        for (int mark : marks) {
            Routine routine = Sites.branch(mark / perBranch).routine();
            if (routine.owner.equals(first.owner) || routine.topLevel().equals(first.topLevel())) {
                found.add(mark);
            }
        }
        return found;
    }

    private Goal goal(Object subject, String kind) {
        Goal goal = goals.get(subject);
        if (goal == null) goals.put(subject, goal = new Goal(kind + " " + subject));
        return goal;
    }

    private Map<String, Object> detail(Execution execution, int at, int rank) {
        Throwable thrown = execution.outcome(at).thrown();
        int[] branches = execution.branches(at);
        int entry = entryOf(execution.statement(at).operation(), branches);
        Json.Entries detail =
                Json.of("operations", operations(execution, at))
                        .and("rank", rank)
                        .and("branches", own(branches, 1, entry))
                        .and("boundaries", own(execution.boundaries(at), 3, entry));
        if (thrown == null) return detail;
        return detail.and("isDeliberate", Stacks.isDeliberate(thrown))
                .and("thrown", Stacks.describe(thrown, new Usage(execution, at, rules)));
    }

    /** The one that was called, and then those that it entered, as it may be an interface's. */
    private List<String> operations(Execution execution, int at) {
        List<String> names = new ArrayList<>(List.of(execution.statement(at).operation().name()));
        for (int each : execution.branches(at)) names.add(Sites.branch(each).routine().name);
        return names.stream().distinct().toList();
    }

    /** What each operation has tried that no test may do. */
    @Override
    public Map<String, Object> results() {
        return dropped;
    }

    /** Describes the sequences that were chosen, each with the package that its test will be in. */
    @Override
    public Map<String, Object> answer(
            Map<String, Object> request, List<Sequence> corpus, Executor executor) {
        Expectations expectations = new Expectations(Json.list(request.get("places")));
        List<Object> examples = new ArrayList<>();
        for (Map<String, Object> each : Json.<Map<String, Object>>list(request.get("cases"))) {
            Sequence sequence = program.catalogue().sequence(each.get("sequence"));
            String home = (String) each.get("package");
            examples.add(new Example(program, executor, expectations, sequence, home).describe());
        }
        return Json.of("examples", examples);
    }
}
