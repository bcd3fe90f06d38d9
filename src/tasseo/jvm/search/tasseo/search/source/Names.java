package tasseo.search.source;

import tasseo.search.program.AllowList;
import tasseo.search.program.Node;
import tasseo.search.program.Node.Kind;
import tasseo.search.program.Nodes;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import javax.lang.model.SourceVersion;

/** Names each local for what it holds. */
final class Names {
    private static final List<String> COUNTERS = List.of("i", "j", "k");

    private static final Map<String, String> BY_MAKER =
            Map.ofEntries(
                    Map.entry("toCharArray", "chars"),
                    Map.entry("charAt", "c"),
                    Map.entry("indexOf", "index"),
                    Map.entry("lastIndexOf", "last"),
                    Map.entry("trim", "trimmed"),
                    Map.entry("toLowerCase", "lower"),
                    Map.entry("toUpperCase", "upper"),
                    Map.entry("substring", "part"),
                    Map.entry("valueOf", "digits"),
                    Map.entry("toBinaryString", "bits"),
                    Map.entry("new HashSet", "distinct"),
                    Map.entry("max", "larger"),
                    Map.entry("min", "smaller"),
                    Map.entry("abs", "magnitude"),
                    Map.entry("sqrt", "root"),
                    Map.entry("-", "difference"),
                    Map.entry("*", "product"),
                    Map.entry("/", "ratio"),
                    Map.entry("%", "remainder"),
                    Map.entry("parseInt", "number"),
                    Map.entry("values", "values"));

    private final Node program;
    private final Map<Variable, String> names = new HashMap<>();

    Names(Task task, Node program) {
        this.program = program;
        List<String> taken = new ArrayList<>();
        for (Variable parameter : task.parameters) {
            names.put(parameter, parameter.hint);
            taken.add(parameter.hint);
        }
        assign(program, taken);
    }

    String of(Variable variable) {
        return names.get(variable);
    }

    private void assign(Node node, List<String> taken) {
        int outer = taken.size();
        if (node.variable != null && node.kind != Kind.READ && node.kind != Kind.ASSIGN) {
            List<String> candidates = candidatesFor(node);
            String name =
                    candidates.stream()
                            .filter(
                                    candidate ->
                                            !taken.contains(candidate)
                                                    && SourceVersion.isName(candidate))
                            .findFirst()
                            .orElse(null);
            for (int suffix = 2; name == null || taken.contains(name); suffix++) {
                name = candidates.get(0) + suffix;
            }
            names.put(node.variable, name);
            taken.add(name);
        }
        for (Node part : node.parts) assign(part, taken);
        if (node.kind != Kind.DECLARE) taken.subList(outer, taken.size()).clear();
    }

    private List<String> candidatesFor(Node declaration) {
        Variable variable = declaration.variable;
        Node value = declaration.first();
        List<String> candidates = new ArrayList<>();
        if (variable.hint != null) candidates.add(variable.hint);
        if (declaration.kind == Kind.FOR) candidates.addAll(COUNTERS);
        else if (declaration.kind == Kind.EACH) candidates.add(elementOf(value));
        else if (declaration.kind == Kind.LAMBDA) candidates.add(streamedBy(declaration));
        else if (declaration.kind == Kind.DECLARE) candidates.add(roleOf(variable, value));
        candidates.add(byType(variable.type));
        if (declaration.kind != Kind.FOR && declaration.kind != Kind.DECLARE)
            candidates.add("other");
        return candidates;
    }

    /** A lambda's parameter is named for the elements of what its call works on. */
    private String streamedBy(Node lambda) {
        for (Node call : program.all()) {
            if (List.of(call.parts).contains(lambda) && call.first().type.element() != null)
                return elementOf(call.first());
        }
        return byType(lambda.variable.type);
    }

    private String roleOf(Variable variable, Node value) {
        for (Node node : program.all()) {
            if (node.kind != Kind.ASSIGN || node.variable != variable) continue;
            Node next = node.expression();
            if (variable.type == Type.INT && next.equals(Nodes.plus(variable.read(), 1))) {
                return "count";
            }
            if (next.calls("+") && variable.type.isNumber()) return "sum";
            if (next.calls("max") || next.calls("min")) return next.component.name;
        }
        if (program.has(
                        node ->
                                node.kind == Kind.RETURN
                                        && node.parts.length > 0
                                        && node.expression().reads(variable))
                && !BY_MAKER.containsKey(makerOf(value))) {
            return "result";
        }
        boolean picks =
                (value.calls("[]") || value.calls("get")) && Nodes.isIndexed(value.receiver().type);
        if (picks) {
            return program.has(node -> node.calls("[]=") && node.last().reads(variable))
                    ? "temp"
                    : elementOf(value.receiver());
        }
        if (value.calls("split")) return isWhitespace(value.last()) ? "words" : "parts";
        if (makerOf(value).matches("get[A-Z]\\w*")) {
            return decapitalised(makerOf(value).substring(3));
        }
        String known =
                value.calls("valueOf") && value.type != Type.STRING
                        ? null
                        : BY_MAKER.get(makerOf(value));
        return known != null ? known : byType(variable.type);
    }

    private static String makerOf(Node value) {
        return value.kind == Kind.CALL ? value.component.name : "";
    }

    private static boolean isWhitespace(Node pattern) {
        return " ".equals(pattern.value) || "\\s+".equals(pattern.value);
    }

    private String elementOf(Node source) {
        if (source.type.is(Map.class) || source.calls("keySet")) return "key";
        if (source.calls("split")) return isWhitespace(source.last()) ? "word" : "part";
        Type element = source.type.element().unboxed();
        String plural =
                source.kind == Kind.READ && element != Type.CHAR ? names.get(source.variable) : "";
        if (plural.endsWith("ies") && plural.length() > 4) {
            return plural.substring(0, plural.length() - 3) + "y";
        }
        if (plural.matches(".*(ss|x|ch|sh)es")) return plural.substring(0, plural.length() - 2);
        if (plural.matches(".+[^sui]s")) return plural.substring(0, plural.length() - 1);
        return element.isContainer() ? "row" : byType(element);
    }

    private static String byType(Type type) {
        if (type == Type.CHAR) return "c";
        if (type == Type.BOOLEAN) return "flag";
        if (type == Type.STRING) return "text";
        if (type.primitive) return "value";
        if (type.isContainer()) return "items";
        if (type == Type.OBJECT) return "element";
        Class<?> named =
                type.raw.isMemberClass() && AllowList.isFromJdk(type.raw)
                        ? type.raw.getEnclosingClass()
                        : type.raw;
        String name =
                decapitalised(named.getSimpleName().replaceAll("^(Local|Big)(?=[A-Z])|\\dD$", ""));
        return SourceVersion.isName(name) ? name : "item";
    }

    private static String decapitalised(String word) {
        return Character.toLowerCase(word.charAt(0)) + word.substring(1);
    }

    /** The name itself, or one like it that no variable has. */
    String unused(String name) {
        String free = name;
        for (int suffix = 2; names.containsValue(free); suffix++) free = name + suffix;
        return free;
    }
}
