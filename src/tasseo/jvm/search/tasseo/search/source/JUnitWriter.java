package tasseo.search.source;

import tasseo.common.Json;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.task.TaskExpressions;
import tasseo.search.task.ValueReader;
import tasseo.search.util.Resources;
import tasseo.search.value.Fields;
import tasseo.search.value.Imports;
import tasseo.search.value.Literals;
import tasseo.search.value.Optionals;
import tasseo.search.value.Temporals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Writes a task's examples as a JUnit 5 class, or as a program that makes their calls. */
public final class JUnitWriter {
    private final Task task;
    private final Imports imports = new Imports();
    private final Set<String> assertions = new TreeSet<>();
    private final StringBuilder body = new StringBuilder();
    private boolean comparesDeeply;

    public JUnitWriter(Task task) {
        this.task = task;
    }

    public String write() {
        imports.add("org.junit.jupiter.api.Test");
        for (int i = 0; i < task.written.size(); i++) test(i + 1, Json.object(task.written.get(i)));
        if (comparesDeeply) {
            assertions.add("assertEquals");
            body.append('\n')
                    .append(
                            Resources.textOf("/assertAlike.txt")
                                    .replace("$TOLERANCE", String.valueOf(Values.TOLERANCE)));
        }
        StringBuilder file = new StringBuilder();
        for (String name : assertions) {
            file.append("import static org.junit.jupiter.api.Assertions.")
                    .append(name)
                    .append(";\n");
        }
        return file
                + "\n"
                + imports.declarations()
                + "class "
                + Task.CLASS_NAME
                + "Test {"
                + body
                + "}\n";
    }

    /** A program that makes the call of the example whose number it reads. */
    public String driver() {
        for (int i = 0; i < task.written.size(); i++) {
            if (task.cases.get(i).thrown() != null) continue;
            List<String> lines = new ArrayList<>();
            String call = arrange(Json.object(task.written.get(i)), lines);
            body.append("case %s -> { %s %s; }\n".formatted(i + 1, String.join(" ", lines), call));
        }
        return """
               %sclass %sDriver {
                   public static void main(String[] $) {
                       switch (new java.util.Scanner(System.in).nextInt()) { %s }
                   }
               }
               """
                .formatted(imports.declarations(), Task.CLASS_NAME, body);
    }

    /** An example's call. The declarations that it needs are added to the lines. */
    private String arrange(Map<String, Object> example, List<String> lines) {
        List<Object> given = Json.list(example.get("args"));
        Map<String, Object> after = Json.object(example.get("after"));
        List<String> arguments = new ArrayList<>();
        for (Variable parameter : task.parameters) {
            String value = source(parameter.declared, given.get(parameter.slot));
            boolean named =
                    after.containsKey(String.valueOf(parameter.slot))
                            || parameter.type.isContainer() && !parameter.type.isArray();
            if (named) {
                lines.add(
                        imports.nameOf(parameter.declared)
                                + " "
                                + parameter.hint
                                + " = "
                                + value
                                + ";");
            }
            arguments.add(named ? parameter.hint : value);
        }
        return Task.CLASS_NAME + "." + task.name + "(" + String.join(", ", arguments) + ")";
    }

    private void test(int number, Map<String, Object> example) {
        Map<String, Object> after = Json.object(example.get("after"));
        List<String> lines = new ArrayList<>();
        String call = arrange(example, lines);
        Class<?> thrown = task.cases.get(number - 1).thrown();
        lines.add(
                thrown != null
                        ? call("assertThrows", imports.nameOf(thrown) + ".class", "() -> " + call)
                        : task.result == Type.VOID
                                ? call + ";"
                                : assertion(
                                        task.declaredResult, example.get("returns"), call, false));
        for (Variable parameter : task.parameters) {
            String key = String.valueOf(parameter.slot);
            if (after.containsKey(key)) {
                lines.add(
                        assertion(
                                parameter.declared,
                                after.get(key),
                                parameter.hint,
                                task.unordered.contains(parameter.slot)));
            }
        }
        body.append("\n    @Test\n    void example").append(number).append("() {\n");
        for (String line : lines)
            body.append(LineBreaker.INDENT.repeat(2)).append(line).append('\n');
        body.append("    }\n");
    }

    private String assertion(Type type, Object json, String actual, boolean anyOrder) {
        if (json == null && Optionals.contentOf(type) == null) return call("assertNull", actual);
        if (json instanceof Boolean truth && type.primitive) {
            return call(truth ? "assertTrue" : "assertFalse", actual);
        }
        String expected = source(type, json);
        String tolerance =
                Values.TOLERANCE + (type == Type.FLOAT || type.element() == Type.FLOAT ? "f" : "");
        if (type.isFloating()) return call("assertEquals", expected, actual, tolerance);
        if (type.isArray() && type.element().isFloating() && !anyOrder) {
            return call("assertArrayEquals", expected, actual, tolerance);
        }
        if (!anyOrder && hasValueEquality(type)) return call("assertEquals", expected, actual);
        if (!anyOrder && type.isArray() && hasValueEquality(type.element())) {
            return call("assertArrayEquals", expected, actual);
        }
        comparesDeeply = true;
        return "assertAlike(" + expected + ", " + actual + ", " + anyOrder + ");";
    }

    private String call(String assertion, String... arguments) {
        assertions.add(assertion);
        return assertion + "(" + String.join(", ", arguments) + ");";
    }

    private static boolean hasValueEquality(Type type) {
        if (type.is(List.class)
                || type.is(Set.class)
                || type.is(Map.class)
                || type.is(Optional.class)) {
            return type.arguments.stream().allMatch(JUnitWriter::hasValueEquality);
        }
        return type.unboxed().primitive && !type.unboxed().isFloating()
                || type == Type.STRING
                || Temporals.includes(type.raw)
                || type.raw.isEnum();
    }

    /** Java that makes the value, which mirrors how {@link ValueReader} reads it. */
    private String source(Type type, Object json) {
        String code = ValueReader.expressionIn(type, json);
        boolean named =
                code != null
                        && (Temporals.includes(type.raw) || type.raw.isEnum())
                        && ValueReader.text(type, code) != null;
        if (named) return source(type, code);
        if (code != null) {
            if (!code.matches("'.'|\\w+\\.[A-Z_a]+")) TaskExpressions.importsFor(task, imports);
            return code;
        }
        Type content = Optionals.contentOf(type);
        if (content != null)
            return imports.nameOf(type.raw)
                    + (json == null ? ".empty()" : ".of(" + source(content, json) + ")");
        if (json == null) return "null";
        if (type.raw.isRecord()) {
            StringJoiner call = new StringJoiner(", ", "new " + imports.nameOf(type) + "(", ")");
            Fields.componentsOf(type)
                    .forEach((name, part) -> call.add(source(part, Json.object(json).get(name))));
            return call.toString();
        }
        if (Temporals.includes(type.raw))
            return imports.nameOf(type)
                    + "."
                    + Temporals.factoryOf(type.raw)
                    + "("
                    + Literals.java(json)
                    + ")";
        if (json instanceof List<?> || json instanceof Map<?, ?>) return container(type, json);
        Object value = new ValueReader("", null).read(type, json);
        if (value instanceof Enum<?> constant) return imports.nameOf(type) + "." + constant.name();
        if (value instanceof char[] chars) {
            return Literals.quote(new String(chars)) + ".toCharArray()";
        }
        boolean built =
                value instanceof StringBuilder
                        || value instanceof BigInteger
                        || value instanceof BigDecimal;
        return built
                ? "new "
                        + imports.nameOf(value.getClass())
                        + "("
                        + Literals.quote(value.toString())
                        + ")"
                : Literals.java(value);
    }

    private String container(Type type, Object json) {
        List<String> items = new ArrayList<>();
        Type element = type == Type.OBJECT ? type : type.element();
        if (type.is(Map.class) || json instanceof Map<?, ?>) {
            Type valueType = type == Type.OBJECT ? type : type.argumentAs(Map.class, 1);
            for (List<Object> entry : ValueReader.entriesOf(element, json)) {
                items.add(
                        "put("
                                + source(element, entry.get(0))
                                + ", "
                                + source(valueType, entry.get(1))
                                + ");");
            }
            String map =
                    "new "
                            + imports.nameOf(
                                    Type.of(
                                            ValueReader.emptyMap(type).getClass(),
                                            element,
                                            valueType))
                            + "()";
            return items.isEmpty() ? map : map + " {{ " + String.join(" ", items) + " }}";
        }
        for (Object item : Json.list(json)) items.add(source(element, item));
        if (type.isArray()) {
            return "new " + imports.nameOf(type.raw) + " {" + String.join(", ", items) + "}";
        }
        Class<?> made = ValueReader.emptyCollection(type).getClass();
        String name = imports.nameOf(made);
        if (items.isEmpty()) return "new " + imports.nameOf(Type.of(made, element)) + "()";
        if (items.equals(List.of("null"))) items.set(0, "(" + imports.nameOf(element) + ") null");
        boolean explicit =
                element.isContainer() || !hasValueEquality(element) && !element.unboxed().primitive;
        String list =
                imports.nameOf(Arrays.class)
                        + "."
                        + (explicit ? "<" + imports.nameOf(element) + ">" : "")
                        + "asList("
                        + String.join(", ", items)
                        + ")";
        return made == java.util.Stack.class
                ? "new " + name + "<>() {{ addAll(" + list + "); }}"
                : "new " + name + "<>(" + list + ")";
    }
}
