package tasseo.search.task;

import tasseo.common.Javac;
import tasseo.common.Json;
import tasseo.search.program.Variable;
import tasseo.search.util.BadInput;
import tasseo.search.value.Copies;
import tasseo.search.value.Literals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A method compiled by javac and run on a task's cases: the last word on whether it is right. */
public final class CompiledMethod {
    private final Task task;
    private final Method method;

    public CompiledMethod(Task task, String source) throws Javac.Rejection {
        this.task = task;
        Class<?>[] types = new Class<?>[task.parameters.size()];
        for (Variable parameter : task.parameters) types[parameter.slot] = parameter.declared.raw;
        try {
            method = task.compile(Task.CLASS_NAME, source).getDeclaredMethod(task.name, types);
        } catch (NoSuchMethodException missing) {
            throw new BadInput(
                    "The source has no method " + task.name + " with the task's parameters.");
        }
        method.setAccessible(true);
    }

    /** For each case: whether it passed, and what the method did, as JSON and as text. */
    public List<Map<String, Object>> outcomes() {
        List<Map<String, Object>> outcomes = new ArrayList<>();
        for (Task.Example example : task.cases) {
            Object[] arguments = Copies.ofEach(example.arguments());
            try {
                Object returned = method.invoke(null, arguments);
                outcomes.add(describe(task, example, new Evaluator.Outcome(returned, arguments)));
            } catch (InvocationTargetException thrown) {
                boolean expected =
                        example.thrown() != null && example.thrown().isInstance(thrown.getCause());
                outcomes.add(
                        Json.of("passed", expected)
                                .and(
                                        "text",
                                        "throws " + thrown.getCause().getClass().getSimpleName()));
            } catch (IllegalAccessException impossible) {
                throw new AssertionError(impossible);
            }
        }
        return outcomes;
    }

    public static Map<String, Object> describe(
            Task task, Task.Example example, Evaluator.Outcome outcome) {
        Map<String, Object> described =
                Json.of("passed", task.accepts(example, outcome.returned(), outcome.arguments()))
                        .and("text", textOf(task, outcome));
        if (outcome.returned() == Values.FAILURE) return described;
        Map<String, Object> after = new LinkedHashMap<>();
        for (int i = 0; i < outcome.arguments().length; i++) {
            if (!Values.same(example.arguments()[i], outcome.arguments()[i])) {
                after.put(String.valueOf(i), Literals.json(outcome.arguments()[i]));
            }
        }
        described.putAll(Json.of("returns", Literals.json(outcome.returned())).and("after", after));
        return described;
    }

    /** An outcome as the right-hand side of an example on the command line. */
    public static String textOf(Task task, Evaluator.Outcome outcome) {
        if (outcome.returned() == Values.FAILURE) return "throws RuntimeException";
        List<String> parts = new ArrayList<>();
        if (task.result != Type.VOID) parts.add(Literals.text(outcome.returned()));
        for (Variable parameter : task.parameters) {
            if (task.changes(parameter)) {
                parts.add(
                        parameter.hint
                                + " = "
                                + Literals.text(outcome.arguments()[parameter.slot]));
            }
        }
        return String.join("; ", parts);
    }
}
