package tasseo.search.source;

import tasseo.search.program.Node;
import tasseo.search.program.Procedure;
import tasseo.search.program.Snippet;
import tasseo.search.task.Task;
import tasseo.search.value.Imports;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import javax.lang.model.SourceVersion;

/** Writes the procedures that a method calls, in place or as helper methods. */
final class ProcedurePrinter {
    private final ExpressionPrinter expressions;
    private final Names names;
    private final Imports imports;
    private final Task task;
    private final Map<Procedure, String> helpers = new LinkedHashMap<>();

    ProcedurePrinter(ExpressionPrinter expressions, Names names, Imports imports, Task task) {
        this.expressions = expressions;
        this.names = names;
        this.imports = imports;
        this.task = task;
    }

    /** A call of the helper method that {@link #helpers} will write. */
    String call(Node call) {
        Procedure procedure = (Procedure) call.component;
        if (!helpers.containsKey(procedure)) {
            String wanted = procedure.code.name();
            String name = wanted.equals(task.name) ? wanted + "Of" : wanted;
            for (int suffix = 2; helpers.containsValue(name); suffix++) name = wanted + suffix;
            helpers.put(procedure, name);
        }
        return helpers.get(procedure) + "(" + expressions.list(call.parts) + ")";
    }

    /** The methods for all the calls so far, each after a blank line. */
    String helpers() {
        StringBuilder text = new StringBuilder();
        helpers.forEach((procedure, name) -> text.append('\n').append(helper(procedure, name)));
        return text.toString();
    }

    private String helper(Procedure procedure, String name) {
        List<String> parameters = new ArrayList<>();
        for (String parameter : procedure.code.parameters())
            parameters.add(declaration(procedure, parameters.size(), parameter));
        Type result = procedure.givesBox() ? procedure.result.boxed() : procedure.result;
        String header =
                "private static %s %s(%s) {"
                        .formatted(imports.nameOf(result), name, String.join(", ", parameters));
        return LineBreaker.lines(header, 0) + body(procedure, name, local -> local, 1) + "}\n";
    }

    private String declaration(Procedure procedure, int index, String name) {
        return imports.nameOf(procedure.declaredParameters[index]) + " " + name;
    }

    /** One that calls itself can be written in place only if it is the whole method. */
    boolean fitsInPlace(Node call, boolean isWholeMethod) {
        if (!(call.component instanceof Procedure procedure)) return false;
        if (!occurs(procedure, "(?<![.\\w])" + procedure.code.name() + "\\(")) return true;
        return isWholeMethod
                && procedure.result == task.result
                && Arrays.stream(call.parts)
                        .map(argument -> argument.variable)
                        .toList()
                        .equals(task.parameters)
                && Arrays.stream(call.parts)
                        .map(argument -> argument.type)
                        .toList()
                        .equals(List.of(procedure.parameters));
    }

    /** The statements that return a call's value. */
    String inPlace(Node call, int depth) {
        Procedure procedure = (Procedure) call.component;
        Map<String, String> replaced = new HashMap<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < call.parts.length; i++) {
            String parameter = procedure.code.parameters().get(i);
            if (standsFor(call, i)) {
                replaced.put(parameter, expressions.within(call.parts[i], ExpressionPrinter.UNARY));
                continue;
            }
            String value = expressions.assignedTo(procedure.declaredParameters[i], call.parts[i]);
            String local = declaration(procedure, i, names.unused(parameter));
            text.append(LineBreaker.lines(local + " = " + value + ";", depth));
        }
        UnaryOperator<String> rename = local -> replaced.getOrDefault(local, names.unused(local));
        return text + body(procedure, task.name, rename, depth);
    }

    /** Whether an argument can simply take the place of its parameter. */
    private boolean standsFor(Node call, int index) {
        Procedure procedure = (Procedure) call.component;
        Node argument = call.parts[index];
        Type declared = procedure.declaredParameters[index];
        if (!argument.isLeaf() || declared.primitive == isReference(argument)) return false;
        String parameter = procedure.code.parameters().get(index);
        return !occurs(procedure, "\\b" + parameter + "( ([-+*/%&|^]|>>>?|<<)?= |\\+\\+|--)")
                || argument.kind == Node.Kind.READ
                        && argument.type == declared
                        && Collections.frequency(List.of(call.parts), argument) == 1;
    }

    private boolean isReference(Node value) {
        return !value.type.primitive || expressions.isBoxed(value);
    }

    private static boolean occurs(Procedure procedure, String regex) {
        return Pattern.compile(regex).matcher(procedure.name).find();
    }

    private String body(Procedure procedure, String self, UnaryOperator<String> rename, int depth) {
        StringBuilder text = new StringBuilder();
        for (String line : procedure.code.lines()) {
            String statement = line.strip();
            int level = (line.length() - statement.length()) / LineBreaker.INDENT.length();
            text.append(
                    LineBreaker.lines(
                            statement(statement, procedure.code, self, rename), depth + level - 1));
        }
        return text.toString();
    }

    private String statement(
            String line, Procedure.Code code, String self, UnaryOperator<String> rename) {
        StringBuilder text = new StringBuilder();
        String before = "";
        for (Matcher token = Snippet.TOKEN.matcher(line); token.find(); before = token.group()) {
            String word = token.group();
            if (before.equals(".") || before.equals("::") || !SourceVersion.isName(word)) {
                text.append(word);
            } else if (code.bindings().containsKey(word)) {
                text.append(imports.nameOf(code.bindings().get(word)));
            } else if (Character.isUpperCase(word.charAt(0))) {
                text.append(SnippetPrinter.className(word, imports));
            } else {
                text.append(line.startsWith("(", token.end()) ? self : rename.apply(word));
            }
        }
        return text.toString();
    }
}
