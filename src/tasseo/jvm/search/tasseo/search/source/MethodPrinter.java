package tasseo.search.source;

import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Node.Kind;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Procedure;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Imports;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes a lowered program as a formatted Java class. */
public final class MethodPrinter {

    /** A choice between two returns is put on one line if it is no longer than this. */
    private static final int SHORT_CHOICE = 56;

    /** A stream that is collected only to be streamed again, or a literal, which must stay. */
    private static final Pattern RESTREAMED =
            Pattern.compile("(\"(?:[^\"\\\\]|\\\\.)*+\"|'\\\\?.')|\\.toList\\(\\)\\.stream\\(\\)");

    private final Imports imports = new Imports();
    private final Names names;
    private final ExpressionPrinter expressions;
    private final Task task;
    private final StringBuilder method = new StringBuilder();

    public MethodPrinter(Library library, Node program) {
        task = library.task;
        names = new Names(task, program);
        expressions = new ExpressionPrinter(names, imports, library.samples.hasNull, task);
        List<String> parameters = new ArrayList<>();
        for (Variable parameter : task.parameters) {
            String type = imports.nameOf(parameter.declared);
            String written = task.writtenTypes.get(parameter.slot);
            parameters.add(
                    (written.contains("?") || written.endsWith("...") ? written : type)
                            + " "
                            + parameter.hint);
        }
        line(
                0,
                "public static "
                        + imports.nameOf(task.declaredResult)
                        + " "
                        + task.name
                        + "("
                        + String.join(", ", parameters)
                        + ") {");
        block(program, 1);
        line(0, "}");
        method.append(expressions.procedures.helpers());
    }

    public String method() {
        return method.toString();
    }

    public String file() {
        return imports.declarations()
                + "public class "
                + Task.CLASS_NAME
                + " {\n"
                + method.toString().replaceAll("(?m)^(?=.)", LineBreaker.INDENT)
                + "}\n";
    }

    private void block(Node block, int depth) {
        Node[] statements = block.parts;
        for (int i = 0; i < statements.length; i++) {
            if (writesInPlace(statements[i], depth, depth == 1 && statements.length == 1)) continue;
            Node early =
                    i == statements.length - 2 && statements[i + 1].kind == Kind.RETURN
                            ? Simplifier.valueReturnedIf(statements[i])
                            : null;
            if (early != null
                    && !block.has(node -> node.component instanceof Procedure)
                    && (i == 0 || statements[i - 1].kind != Kind.IF)) {
                String choice =
                        expressions.of(
                                Node.choice(
                                        task.result,
                                        statements[i].condition(),
                                        early,
                                        statements[i + 1].expression()));
                if (choice.length() <= SHORT_CHOICE
                        && !(task.result.primitive && task.declaredResult != task.result)) {
                    line(depth, "return " + choice + ";");
                    return;
                }
            }
            statement(statements[i], depth);
        }
    }

    /** Writes a return of a procedure's value as that procedure's own statements, if it can. */
    private boolean writesInPlace(Node node, int depth, boolean isWholeMethod) {
        if (node.kind != Kind.RETURN || node.parts.length == 0) return false;
        Node value =
                task.declaredResult.primitive
                        ? ExpressionPrinter.unwidened(node.expression())
                        : node.expression();
        boolean fits = expressions.procedures.fitsInPlace(value, isWholeMethod);
        if (fits) method.append(expressions.procedures.inPlace(value, depth));
        return fits;
    }

    private void statement(Node node, int depth) {
        if (node.kind == Kind.IF) {
            branches("if (", node, depth);
        } else if (node.kind == Kind.TRY) {
            line(depth, "try {");
            block(node.attempt(), depth + 1);
            line(depth, "} catch (" + exceptionOf(node) + " " + names.unused("e") + ") {");
            block(node.fallback(), depth + 1);
            line(depth, "}");
        } else if (node.isLoop()) {
            line(depth, header(node) + " {");
            block(node.last(), depth + 1);
            line(depth, "}");
        } else {
            line(depth, simpleStatement(node) + ";");
        }
    }

    private String simpleStatement(Node node) {
        return switch (node.kind) {
            case DECLARE -> declaration(node.variable, node.expression());
            case ASSIGN -> assignment(node.variable.read(), node.expression());
            case RETURN -> {
                if (node.parts.length == 0) yield "return";
                yield "return " + expressions.assignedTo(task.declaredResult, node.expression());
            }
            case THROW ->
                    "throw new " + exceptionOf(node) + "(" + expressions.list(node.parts) + ")";
            case BREAK -> "break";
            default -> action(node);
        };
    }

    private String exceptionOf(Node node) {
        return imports.nameOf(task.typeNames.find((String) node.value));
    }

    private String action(Node call) {
        if (call.calls("[]="))
            return assignment(Builtin.index(call.receiver(), call.argument()), call.last());
        if (call.component instanceof Member member && member.isField()) {
            return assignment(Members.call(call.receiver(), member.name), call.argument());
        }
        return expressions.of(call);
    }

    private void branches(String opening, Node node, int depth) {
        line(depth, opening + expressions.of(node.condition()) + ") {");
        block(node.then(), depth + 1);
        Node[] otherwise = node.otherwise().parts;
        if (otherwise.length == 1 && otherwise[0].kind == Kind.IF) {
            branches("} else if (", otherwise[0], depth);
            return;
        }
        if (otherwise.length > 0) {
            line(depth, "} else {");
            block(node.otherwise(), depth + 1);
        }
        line(depth, "}");
    }

    private String header(Node loop) {
        if (loop.kind == Kind.WHILE) return "while (" + expressions.of(loop.condition()) + ")";
        if (loop.kind == Kind.FOR) {
            return "for ("
                    + declaration(loop.variable, loop.initial())
                    + "; "
                    + expressions.about(loop.variable, loop.condition())
                    + "; "
                    + assignment(loop.variable.read(), loop.step())
                    + ")";
        }
        Type type = loop.source().type;
        String source =
                type.is(Map.class)
                        ? expressions.receiver(loop.source()) + ".keySet()"
                        : type.is(CharSequence.class)
                                ? expressions.receiver(loop.source())
                                        + (type == Type.STRING ? "" : ".toString()")
                                        + ".toCharArray()"
                                : expressions.of(loop.source());
        return "for ("
                + imports.nameOf(expressions.typeOf(loop.variable))
                + " "
                + names.of(loop.variable)
                + " : "
                + source
                + ")";
    }

    private String declaration(Variable variable, Node value) {
        Type type = expressions.typeOf(variable);
        return imports.nameOf(type)
                + " "
                + names.of(variable)
                + " = "
                + expressions.assignedTo(type, value);
    }

    private String assignment(Node place, Node value) {
        String target = expressions.of(place);
        Sign sign = Operator.signOf(value);
        boolean compound =
                value.calls("+")
                        || sign != null
                                && sign.precedence > Sign.AND.precedence
                                && sign.precedence < Sign.NOT.precedence
                                && !sign.compares();
        boolean swapped =
                compound
                        && sign != null
                        && value.component.commutes()
                        && value.right().equals(place);
        if (!compound || !swapped && !value.left().equals(place) || place.hasEffect()) {
            return target
                    + " = "
                    + expressions.assignedTo(
                            expressions.isBoxed(place) ? place.type.boxed() : place.type, value);
        }
        Node change = swapped ? value.left() : value.right();
        if (Node.ONE.equals(change) && (sign == Sign.PLUS || sign == Sign.MINUS)) {
            return target + sign.symbol + sign.symbol;
        }
        return target
                + " "
                + value.component.name
                + "= "
                + (sign == null
                        ? expressions.of(change)
                        : expressions.assignedTo(place.type, change));
    }

    private void line(int depth, String text) {
        method.append(LineBreaker.lines(RESTREAMED.matcher(text).replaceAll("$1"), depth));
    }
}
