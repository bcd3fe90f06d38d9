package tasseo.search.task;

import tasseo.search.program.Nodes;
import tasseo.search.program.Variable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that occur in a task's examples, at any depth, by their declared types. */
public final class Samples {
    /** Enough to be varied, and few enough for a task with very large examples. */
    private static final int MOST = 200;

    private final Map<Type, List<Object>> byType = new LinkedHashMap<>();

    /** Whether any value is null. If none is, programs need not think about null. */
    public boolean hasNull;

    public Samples(Task task) {
        for (Task.Example example : task.examples) {
            for (Variable parameter : task.parameters) {
                add(parameter.declared, example.arguments()[parameter.slot]);
            }
        }
        boolean inArguments = hasNull;
        for (Task.Example example : task.examples) {
            if (task.result != Type.VOID) add(task.result, example.returns());
        }
        hasNull = inArguments;
    }

    private void add(Type type, Object value) {
        hasNull |= value == null;
        List<Object> values = byType.computeIfAbsent(type.unboxed(), unused -> new ArrayList<>());
        if (value == null || values.size() >= MOST) return;
        values.add(value);
        if (!type.isContainer()) return;
        for (Object element : Values.elements(value)) add(type.element(), element);
        if (value instanceof Map<?, ?> map) {
            for (Object item : map.values()) add(type.argumentAs(Map.class, 1), item);
        }
    }

    /** Values that may be passed as the type. Primitives and strings always have some. */
    public List<Object> of(Type type) {
        List<Object> values = new ArrayList<>();
        if (type.isNumber()) {
            for (int small : new int[] {1, 2, 0, 3}) values.add(Nodes.number(type, small).value);
        }
        byType.forEach((sampled, some) -> values.addAll(type.accepts(sampled) ? some : List.of()));
        if (values.isEmpty() && type.primitive) values.add(Column.box(type, 1));
        if (values.isEmpty() && type.accepts(Type.STRING)) values.add("a");
        return values;
    }
}
