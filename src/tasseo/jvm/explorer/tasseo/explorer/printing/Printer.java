package tasseo.explorer.printing;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Operation.Kind;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.printing.Listing.Step;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Decides which results get variables, and which are written where they are used. */
final class Printer {
    private static final int MAX_INLINED = 80;

    private final Execution done;
    private final Collection<Integer> named;
    private final Names names;
    private final List<Statement> statements;
    private final int[] uses;
    private final boolean[] isInlined;
    private final String[] variables;

    Printer(Execution done, Collection<Integer> named, Names names) {
        this.done = done;
        this.named = named;
        this.names = names;
        statements = new ArrayList<>(done.sequence().statements());
        uses = new int[done.size()];
        isInlined = new boolean[done.size()];
        variables = new String[done.size()];
    }

    /**
     * If all uses of an object but the last give it back, each takes the result of the one before.
     */
    private void chain(int made) {
        List<Integer> users = new ArrayList<>();
        for (int at = made + 1; at < statements.size(); at++) {
            for (Input each : statements.get(at).inputs()) {
                if (each instanceof Input.Variable used && used.index() == made) users.add(at);
            }
        }
        if (users.size() < 2 || named.contains(made)) return;
        for (int at : users.subList(0, users.size() - 1)) {
            Statement user = statements.get(at);
            boolean isFluent =
                    user.operation().hasReceiver()
                            && user.inputs().lastIndexOf(new Input.Variable(made)) == 0
                            && done.outcome(at).value() == done.outcome(made).value()
                            && user.call().result().equals(statements.get(made).call().result());
            if (!isFluent || done.outcome(at).value() == null) return;
        }
        for (int link = 1; link < users.size(); link++) {
            Statement user = statements.get(users.get(link));
            int position = user.inputs().indexOf(new Input.Variable(made));
            statements.set(
                    users.get(link), user.with(position, new Input.Variable(users.get(link - 1))));
        }
    }

    List<Step> steps() {
        for (int at = 0; at < done.size(); at++) chain(at);
        List<Integer> run = new ArrayList<>();
        for (int at = 0; at < done.size(); at++) {
            if (done.outcome(at).ending() == Ending.SKIPPED) continue;
            run.add(at);
            for (Input each : statements.get(at).inputs()) {
                if (each instanceof Input.Variable variable) uses[variable.index()]++;
            }
        }
        List<Integer> lines = new ArrayList<>();
        for (int at : run) {
            inlineInputs(at, lines);
            isInlined[at] = uses[at] > 0 && !named.contains(at) && isConstant(statements.get(at));
            if (!isInlined[at]) lines.add(at);
        }
        List<Step> steps = new ArrayList<>();
        for (int at : lines) steps.add(step(at, at == lines.get(lines.size() - 1)));
        return steps;
    }

    /**
     * Only the lines just before may be drawn in, and in order, or the calls would be reordered.
     */
    private void inlineInputs(int at, List<Integer> lines) {
        Statement user = statements.get(at);
        // A lambda's body runs later, or many times.
        boolean isDeferred = Callbacks.isCallback(user);
        for (int position = user.inputs().size() - 1; position >= 0 && !isDeferred; position--) {
            if (!(user.inputs().get(position) instanceof Input.Variable input)) continue;
            int made = input.index();
            boolean isNext = !lines.isEmpty() && lines.get(lines.size() - 1) == made;
            if (!isNext || uses[made] > 1 || named.contains(made)) continue;
            if (!Expressions.canInline(statements.get(made), typesOf(made), user, position))
                continue;
            isInlined[made] = true;
            if (width(at) > MAX_INLINED) isInlined[made] = false;
            else lines.remove(lines.size() - 1);
        }
    }

    private int width(int at) {
        return expression(at, true, new Names(false)).length();
    }

    private static boolean isConstant(Statement statement) {
        Operation operation = statement.operation();
        return operation.form() == Form.CLASS
                || operation.kind() == Kind.FIELD
                        && !operation.hasReceiver()
                        && Modifier.isFinal(operation.member().getModifiers());
    }

    private Step step(int at, boolean isLast) {
        Statement statement = statements.get(at);
        Type type = statement.call().result();
        Kind kind = statement.operation().kind();
        Outcome outcome = done.outcome(at);
        boolean isStatement = kind != Kind.FIELD && kind != Kind.VALUE;
        boolean isDeclared =
                (uses[at] > 0 || named.contains(at) || !isStatement) && !type.equals(Type.VOID);
        String expression = expression(at, isDeclared, names);
        if (isDeclared) variables[at] = names.variable(type.raw());
        String caught = null;
        if (outcome.ending() == Ending.THREW && !isLast) {
            Class<?> thrown = outcome.thrown().getClass();
            while (!Access.isNameable(thrown) || Access.home(thrown) != null) {
                thrown = thrown.getSuperclass();
            }
            caught = names.of(thrown);
        }
        // An unused result's type is there for whoever wants to assert on it, and needs no import.
        String typeName = (isDeclared ? names : new Names(true)).of(type);
        return new Step(at, typeName, variables[at], expression, caught);
    }

    /** The static type of each input, or null for a literal. */
    private List<Type> typesOf(int at) {
        List<Type> types = new ArrayList<>();
        for (Input each : statements.get(at).inputs()) {
            types.add(
                    each instanceof Input.Variable variable
                            ? statements.get(variable.index()).call().result()
                            : null);
        }
        return types;
    }

    private String expression(int at, boolean hasTarget, Names in) {
        List<String> texts = new ArrayList<>();
        for (Input each : statements.get(at).inputs()) {
            if (!(each instanceof Input.Variable variable)) {
                texts.add(Literals.of(((Input.Literal) each).value()));
            } else if (isInlined[variable.index()]) {
                texts.add(expression(variable.index(), false, in));
            } else {
                String name = variables[variable.index()];
                texts.add(name == null ? "variable" : name);
            }
        }
        return new Expressions(statements.get(at), typesOf(at), texts, in).text(hasTarget);
    }
}
