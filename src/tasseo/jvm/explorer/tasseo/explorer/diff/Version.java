package tasseo.explorer.diff;

import tasseo.explorer.diff.Question.Subject;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.explorer.running.Program;

import java.util.concurrent.Executors;

/** One version, with a class loader of its own in which to get a second opinion. */
final class Version {
    /** A call that takes this many steps, where the other version takes few, is worth replaying. */
    private static final long PATIENT_STEPS = 2_000_000;

    final Program program;
    private final Printed printed;
    private final Executor executor;

    Version(Program program, Printed printed) {
        this.program = program;
        this.printed = printed;
        executor = new Executor(program).withSteps(PATIENT_STEPS);
    }

    Execution start() {
        return executor.start();
    }

    /** Runs the sequence anew, and looks at nothing else. */
    Answer ask(Question question, Sequence sequence) {
        try (Execution execution = start()) {
            for (int at = 0; at < sequence.size(); at++) {
                printed.take();
                Ending ending = execution.run(sequence.get(at)).ending();
                if (!goesOn(ending) && at < sequence.size() - 1) return Answer.UNKNOWN;
            }
            if (question.subject() == Subject.OUTPUT) return Answer.of(printed.take());
            Outcome outcome = execution.outcome(question.statement());
            if (question.subject() == Subject.OUTCOME) return answer(outcome, execution, false);
            Runnable undo = question.emptied() < 0 ? null : empty(execution, question.emptied());
            for (Step step : question.steps()) {
                if (outcome.ending() != Ending.RETURNED) return Answer.UNKNOWN;
                outcome = take(step, outcome, execution);
            }
            Answer answer = answer(outcome, execution, true);
            if (undo != null) undo.run();
            return answer;
        }
    }

    static boolean goesOn(Ending ending) {
        return ending == Ending.RETURNED || ending == Ending.THREW || ending == Ending.SKIPPED;
    }

    static Outcome take(Step step, Outcome from, Execution execution) {
        return execution.attempt(() -> step.reader().read(from.value()));
    }

    /** Empties a statement's result, and returns what undoes that as far as it can be undone. */
    static Runnable empty(Execution execution, int statement) {
        Outcome emptied =
                execution.attempt(() -> Question.empty(execution.outcome(statement).value()));
        return () ->
                execution.attempt(
                        Executors.callable(
                                emptied.value() instanceof Runnable undo ? undo : () -> {}));
    }

    Answer answer(Outcome outcome, Execution execution, boolean mayUseUp) {
        if (outcome.thrown() instanceof Step.Missing) return Answer.UNKNOWN;
        return Answer.of(outcome, execution, program, mayUseUp);
    }
}
