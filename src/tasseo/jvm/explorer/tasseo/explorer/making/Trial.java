package tasseo.explorer.making;

import tasseo.explorer.model.Call;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;

import java.util.ArrayList;
import java.util.List;

/** A sequence that is being made up while it runs, and the style that its values share. */
public final class Trial {
    /** Enough to fill a buffer of 256 and go on. */
    static final int MAX_STATEMENTS = 400;

    private static final int MAX_RECENT = 24;
    private static final int MAX_REUSED_LENGTH = 200;

    /** Hears of each statement as soon as it has run. */
    public interface Listener {
        void ran(Trial trial, int at);
    }

    public final Execution execution;
    private final Ledger ledger;
    private final Listener listener;

    /** The statements whose results are objects that no literal can stand for. */
    final List<Integer> objects = new ArrayList<>();

    /** Numbers and strings that were passed or returned, and the sizes of things. */
    final List<Object> recent = new ArrayList<>();

    Type theme = Type.INTEGER;

    /** The package whose non-public members may be used, or null. */
    String home;

    /** The chance that a value is an extreme one. */
    double wildness;

    /** The chance that a value is one of a few small ones, so that equal values meet. */
    double tameness;

    /** Unless it is 0, numbers and strings count up by this much, so that they fill containers. */
    int stride;

    int counter;

    /** Of the operation that the trial is about. */
    Words words;

    String obstacle;
    private int remembered;

    public Trial(Execution execution, Ledger ledger, Listener listener) {
        this.execution = execution;
        this.ledger = ledger;
        this.listener = listener;
    }

    boolean isOver() {
        return execution.isOver() || execution.size() >= MAX_STATEMENTS;
    }

    boolean allows(Call call) {
        return call.home() == null || call.home().equals(home);
    }

    Type typeOf(int variable) {
        return execution.statement(variable).call().result();
    }

    Object valueOf(int variable) {
        return execution.outcome(variable).value();
    }

    /** Runs the statement, and gives its number; or -1 if it did not return. */
    int add(Statement statement) {
        Ledger.Account account = ledger.of(statement.operation());
        if (isOver() || ledger.isBarred(account)) {
            obstacle = statement.operation() + " takes too long";
            return -1;
        }
        int at = execution.size();
        ledger.begin(account);
        Outcome outcome = execution.run(statement);
        ledger.record(account, statement, outcome);
        for (Input each : statement.inputs()) {
            if (each instanceof Input.Literal literal) remember(literal.value());
        }
        Object value = outcome.value();
        if (Input.Literal.canHold(value)) {
            if (!outcome.varies()) remember(value);
        } else if (value != null && !isKnown(value, statement)) {
            objects.add(at);
        }
        // A list that grows whenever the code calls back is no argument for the code.
        if (statement.operation().form() == Form.RECORDING
                && statement.inputs().get(0) instanceof Input.Variable heard) {
            objects.remove(Integer.valueOf(heard.index()));
        }
        if (statement.hasItems()) remember(statement.inputs().size());
        listener.ran(this, at);
        if (outcome.ending() == Ending.RETURNED) return at;
        if (account.returns == 0 && account.calls % 8 == 1)
            account.obstacle = describe(statement, outcome);
        obstacle = account.obstacle;
        return -1;
    }

    /** A fluent method gives its receiver back, which needs no second variable. */
    private boolean isKnown(Object value, Statement statement) {
        int receiver = statement.receiver();
        return receiver >= 0
                && valueOf(receiver) == value
                && typeOf(receiver).isAssignableTo(statement.call().result());
    }

    private static String describe(Statement statement, Outcome outcome) {
        Throwable thrown = outcome.thrown();
        if (thrown instanceof LinkageError)
            return "a class cannot be initialised (" + summary(thrown) + ")";
        String what =
                switch (outcome.ending()) {
                    case THREW -> "throws " + thrown.getClass().getName();
                    case FORBIDDEN -> outcome.note();
                    case EXITED -> "exits";
                    case EXHAUSTED -> "runs out of memory";
                    case ENDLESS, STUCK -> "does not return";
                    default -> "cannot be called";
                };
        return statement.operation() + " " + what;
    }

    private static String summary(Throwable error) {
        Throwable cause = error instanceof ExceptionInInitializerError ? error.getCause() : null;
        return cause != null ? cause.getClass().getName() : error.getMessage();
    }

    void remember(Object value) {
        if (value == null || value instanceof Boolean) return;
        if (value instanceof String text && text.length() > MAX_REUSED_LENGTH) return;
        if (recent.size() < MAX_RECENT) recent.add(value);
        else recent.set(remembered++ % MAX_RECENT, value);
    }

    /** Runs a whole sequence after what is here, and gives each statement's new number, or -1. */
    public int[] splice(Sequence sequence) {
        int[] numbers = new int[sequence.size()];
        for (int at = 0; at < numbers.length; at++) {
            Statement moved = sequence.get(at).renumbered(numbers);
            numbers[at] = moved == null ? -1 : add(moved);
        }
        return numbers;
    }

    /**
     * Marks the statements before {@code end} that share objects with that one, however remotely.
     */
    private boolean[] related(int subject, int end) {
        int[] group = new int[end];
        for (int at = 0; at < end; at++) {
            group[at] = at;
            for (Input each : execution.statement(at).inputs()) {
                if (each instanceof Input.Variable used) group[root(group, used.index())] = at;
            }
        }
        boolean[] isRelated = new boolean[end];
        for (int at = 0; at < end; at++) isRelated[at] = root(group, at) == root(group, subject);
        return isRelated;
    }

    private static int root(int[] group, int member) {
        int at = member;
        while (group[at] != at) at = group[at] = group[group[at]];
        return at;
    }

    /** The statement, after those that may bear on it. Calls that only look are left out. */
    public Sequence slice(int last) {
        boolean[] isKept = kept(last, last + 1);
        return execution.sequence().keeping(at -> at <= last && isKept[at]);
    }

    private boolean[] kept(int subject, int end) {
        boolean[] isKept = related(subject, end);
        boolean[] isUsed = new boolean[end];
        isUsed[subject] = true;
        for (int at = end - 1; at >= 0; at--) {
            Statement statement = execution.statement(at);
            boolean hasEffect =
                    execution.outcome(at).ending() == Ending.RETURNED
                            && ledger.of(statement.operation()).writes
                            && statement.operation().member() != null;
            isKept[at] &= isUsed[at] || hasEffect;
            for (Input each : isKept[at] ? statement.inputs() : List.<Input>of()) {
                if (each instanceof Input.Variable used) isUsed[used.index()] = true;
            }
        }
        return isKept;
    }

    /** How to make that variable's object as it is now. */
    Pool.Recipe recipe(int variable) {
        boolean[] isKept = kept(variable, execution.size());
        int number = 0;
        for (int at = 0; at < variable; at++) number += isKept[at] ? 1 : 0;
        return new Pool.Recipe(execution.sequence().keeping(at -> isKept[at]), number);
    }
}
