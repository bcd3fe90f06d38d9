package tasseo.search.local;

import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Component;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Syntax;
import tasseo.search.program.Syntax.Form;
import tasseo.search.program.Variable;
import tasseo.search.util.Weighted;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Makes a program of a sketch. Holes, and any part that does not type-check, are drawn at random.
 */
public final class SketchFiller {
    private static final List<String> ORDERINGS = List.of("<", "<=", ">", ">=");

    private final ProgramGenerator generator;
    private final Library library;
    private final Random random;

    /** The chance that an expression is redrawn although the sketch spells it out. */
    private final double looseness;

    private final Map<String, Variable> named = new HashMap<>();
    private final List<Variable> scope = new ArrayList<>();
    private String returned;

    private SketchFiller(ProgramGenerator generator, double looseness) {
        this.generator = generator;
        this.library = generator.library;
        this.random = generator.random;
        this.looseness = looseness;
    }

    /** The program, or null if this draw did not make one. */
    public static Node fill(Syntax sketch, ProgramGenerator generator, double looseness) {
        SketchFiller filler = new SketchFiller(generator, looseness);
        generator.extend(Node.NOTHING);
        for (Variable parameter : filler.library.task.parameters) {
            filler.bind("arg" + (parameter.slot + 1), parameter);
        }
        List<Syntax> statements = sketch.parts();
        Syntax last = statements.isEmpty() ? sketch : statements.get(statements.size() - 1);
        if (last.form() == Form.RETURN && !last.parts().isEmpty()) {
            filler.returned = last.part(0).text();
        }
        Node body = filler.block(sketch);
        if (body == null
                || filler.library.task.result != Type.VOID
                || body.parts.length == 0
                || body.last().kind != Node.Kind.RETURN) {
            return body;
        }
        return Node.block(List.of(body.parts).subList(0, body.parts.length - 1));
    }

    private Variable bind(String name, Variable variable) {
        named.put(name, variable);
        scope.add(variable);
        return variable;
    }

    private Node block(Syntax syntax) {
        int outer = scope.size();
        List<Node> statements = new ArrayList<>();
        for (Syntax part : syntax.form() == Form.BLOCK ? syntax.parts() : List.of(syntax)) {
            Node statement = statement(part);
            if (statement == null) statement = generator.statement(scope, 0);
            if (statement == null) return null;
            statements.add(statement);
        }
        scope.subList(outer, scope.size()).clear();
        return Node.block(statements);
    }

    private static boolean all(Node... parts) {
        for (Node part : parts) {
            if (part == null) return false;
        }
        return true;
    }

    private Node statement(Syntax syntax) {
        switch (syntax.form()) {
            case BLOCK:
                return block(syntax);
            case BREAK:
                return Node.BREAK;
            case DECLARE:
                return declaration(syntax);
            case ASSIGN:
                return assignment(syntax.part(0), syntax.part(1));
            case RETURN:
                if (library.task.result == Type.VOID) return Node.exit();
                Node value =
                        syntax.parts().isEmpty()
                                ? null
                                : value(syntax.part(0), library.task.result);
                return value == null ? null : Node.exit(value);
            case IF, WHILE:
                Node test = value(syntax.part(0), Type.BOOLEAN);
                Node body = block(syntax.part(1));
                Node otherwise = syntax.form() == Form.IF ? block(syntax.part(2)) : Node.NOTHING;
                if (!all(test, body, otherwise)) return null;
                return syntax.form() == Form.IF
                        ? Node.when(test, body, otherwise)
                        : Node.repeat(test, body);
            case EACH, FOR:
                int outer = scope.size();
                Node loop = syntax.form() == Form.EACH ? each(syntax) : count(syntax);
                scope.subList(outer, scope.size()).clear();
                return loop;
            case CALL:
                return call(syntax, null, library.actions);
            default:
                return generator.statement(scope, random.nextInt(4) == 0 ? 1 : 0);
        }
    }

    private Node declaration(Syntax syntax) {
        String name = syntax.part(0).text();
        Type type =
                name.equals(returned) && library.task.result != Type.VOID
                        ? library.task.result
                        : typeOf(syntax.text());
        boolean open = syntax.parts().size() == 1 || syntax.part(1).text().equals("<Expr>");
        Node value = open ? generator.initial(type, scope) : value(syntax.part(1), type);
        return value == null ? null : Node.declare(bind(name, generator.local(type)), value);
    }

    /** A type of the task that is written so. Sketches have no type arguments. */
    private Type typeOf(String text) {
        List<Type> fitting = new ArrayList<>();
        for (Type type : text.equals("<Type>") ? List.<Type>of() : library.types) {
            boolean unnamed =
                    text.startsWith("<Class>")
                            && !type.primitive
                            && type.isArray() == text.endsWith("]");
            if (unnamed
                    || text.endsWith(type.raw.getSimpleName())
                    || text.equals(type.boxed().raw.getSimpleName())) {
                fitting.add(type);
            }
        }
        return fitting.isEmpty()
                ? generator.localType()
                : fitting.get(random.nextInt(fitting.size()));
    }

    private Node assignment(Syntax target, Syntax source) {
        Node place = spelled(target, null);
        Node value = place == null ? null : value(source, place.type);
        if (value == null) return null;
        if (place.kind == Node.Kind.READ) return Node.assign(place.variable, value);
        return place.calls("[]") ? Builtin.store(place.receiver(), place.argument(), value) : null;
    }

    private Node each(Syntax syntax) {
        Node source = spelled(syntax.part(1), null);
        if (source == null || source.type.element() == null) {
            source = generator.variable(scope, candidate -> candidate.type.element() != null);
        }
        if (source == null) return null;
        Variable element = bind(syntax.part(0).text(), generator.local(source.type.element()));
        Node body = block(syntax.part(2));
        return body == null ? null : Node.each(element, source, body);
    }

    private Node count(Syntax syntax) {
        Node start = syntax.part(0).form() == Form.DECLARE ? declaration(syntax.part(0)) : null;
        if (start == null || syntax.part(2).form() != Form.ASSIGN) return null;
        Node test = value(syntax.part(1), Type.BOOLEAN);
        Node next = value(syntax.part(2).part(1), start.variable.type);
        Node body = block(syntax.part(3));
        return all(test, next, body)
                ? Node.count(start.variable, start.expression(), test, next, body)
                : null;
    }

    /** An expression of the wanted type: the sketch's if it fits, or else a random one. */
    private Node value(Syntax syntax, Type wanted) {
        Node node =
                random.nextDouble() < looseness ? null : fitted(spelled(syntax, wanted), wanted);
        return node != null ? node : generator.expression(wanted, scope, 2);
    }

    private static Node fitted(Node node, Type wanted) {
        if (node == null || wanted.accepts(node.type)) return node;
        return Operator.widens(node.type, wanted) ? Operator.convert(node, wanted) : null;
    }

    /** The expression as the sketch spells it, or null. The wanted type, if known, guides holes. */
    private Node spelled(Syntax syntax, Type wanted) {
        switch (syntax.form()) {
            case WORD:
                return word(syntax, wanted);
            case BINARY:
                return binary(syntax, wanted);
            case UNARY:
                return unary(syntax, wanted);
            case CAST:
                Node cast = spelled(syntax.part(0), null);
                Type to = typeOf(syntax.text());
                return cast != null
                                && (cast.type.isNumber() || cast.type == Type.CHAR)
                                && (to.isNumber() || to == Type.CHAR)
                        ? Operator.convert(cast, to)
                        : null;
            case CHOICE:
                Node[] parts = {
                    value(syntax.part(0), Type.BOOLEAN),
                    wanted == null ? null : value(syntax.part(1), wanted),
                    wanted == null ? null : value(syntax.part(2), wanted)
                };
                return all(parts) ? Node.choice(wanted, parts[0], parts[1], parts[2]) : null;
            case INDEX:
                Node array = spelled(syntax.part(0), null);
                return array != null && Nodes.isIndexed(array.type)
                        ? Nodes.elementAt(array, value(syntax.part(1), Type.INT))
                        : null;
            case NEW_ARRAY:
                return wanted != null && wanted.isArray() && !wanted.element().isContainer()
                        ? Builtin.newArray(wanted, value(syntax.part(0), Type.INT))
                        : null;
            case NEW:
                if (syntax.parts().isEmpty()) {
                    return wanted == null || wanted.primitive
                            ? null
                            : generator.initial(wanted, scope);
                }
                return call(syntax, wanted, library.functions);
            case CALL, FIELD:
                return call(
                        syntax,
                        wanted,
                        random.nextInt(8) == 0 ? library.actions : library.functions);
            default:
                return null;
        }
    }

    private Node word(Syntax syntax, Type wanted) {
        switch (syntax.text()) {
            case "<Expr>":
                return wanted == null
                        ? null
                        : generator.expression(wanted, scope, 1 + random.nextInt(2));
            case "<NumberLiteral>":
                return generator.constant(wanted != null && wanted.isNumber() ? wanted : Type.INT);
            case "<StringLiteral>":
                return generator.constant(Type.STRING);
            case "<CharLiteral>":
                return generator.constant(Type.CHAR);
            case "<BooleanLiteral>":
                return Node.literal(random.nextBoolean());
            case "null":
                return wanted != null && !wanted.primitive && wanted == library.task.result
                        ? Node.literal(wanted, null)
                        : null;
            default:
                Variable variable = named.get(syntax.text());
                if (variable != null) return scope.contains(variable) ? variable.read() : null;
                try {
                    return syntax.literal() == null ? null : Node.literal(syntax.literal());
                } catch (IllegalArgumentException unreadable) {
                    return null;
                }
        }
    }

    private Node unary(Syntax syntax, Type wanted) {
        if (syntax.text().equals("!")) {
            Node condition = value(syntax.part(0), Type.BOOLEAN);
            return condition == null ? null : Nodes.not(condition);
        }
        Node operand = spelled(syntax.part(0), wanted);
        if (operand == null || !operand.type.isNumber()) return null;
        Type promoted = Operator.promoted(operand.type, operand.type);
        return Operator.Sign.NEGATE.of(Operator.convert(operand, promoted));
    }

    private Node binary(Syntax syntax, Type wanted) {
        String symbol =
                syntax.text().equals("<IneqOp>")
                        ? ORDERINGS.get(random.nextInt(ORDERINGS.size()))
                        : syntax.text();
        // A comparison gives a boolean, which says nothing of its operands' type.
        boolean keepsType =
                wanted != Type.BOOLEAN || List.of("&&", "||", "<<", ">>").contains(symbol);
        Node left = spelled(syntax.part(0), keepsType ? wanted : null);
        if (left == null) return null;
        if (syntax.part(1).text().equals("null")) {
            return left.type.primitive ? null : Builtin.nullTest(left, symbol.equals("=="));
        }
        Node right = spelled(syntax.part(1), left.type);
        return right == null ? null : Nodes.binary(symbol, left, right);
    }

    /** A member that fits the shape of the call: its name, its receiver and its arguments. */
    private Node call(Syntax syntax, Type wanted, List<Library.Entry> entries) {
        boolean isStatic = syntax.form() != Form.NEW && syntax.part(0).namesClass();
        List<Syntax> given = syntax.parts().subList(isStatic ? 1 : 0, syntax.parts().size());
        Node[] arguments = new Node[given.size()];
        for (int i = 0; i < arguments.length; i++) arguments[i] = spelled(given.get(i), null);
        if (syntax.form() == Form.FIELD
                && arguments.length == 1
                && arguments[0] != null
                && arguments[0].type.isArray()) {
            return Builtin.length(arguments[0]);
        }
        Weighted<Component> fitting = new Weighted<>();
        for (Library.Entry entry : entries) {
            Component component = entry.component();
            boolean fits =
                    component.parameters.length == arguments.length
                            && isWrittenAs(component, syntax, isStatic)
                            && (wanted == null || wanted.accepts(component.result));
            for (int i = 0; fits && i < arguments.length; i++) {
                fits =
                        arguments[i] == null
                                || fitted(arguments[i], component.parameters[i]) != null;
            }
            if (fits) fitting.add(component, Math.pow(2, -0.8 * entry.cost()));
        }
        Component chosen = fitting.draw(random);
        for (int i = 0; chosen != null && i < arguments.length; i++) {
            arguments[i] =
                    arguments[i] == null
                            ? generator.expression(chosen.parameters[i], scope, 1)
                            : fitted(arguments[i], chosen.parameters[i]);
        }
        return chosen != null && all(arguments) ? chosen.of(arguments) : null;
    }

    private static boolean isWrittenAs(Component component, Syntax syntax, boolean isStatic) {
        if (syntax.form() != Form.NEW
                && !syntax.text().startsWith("<")
                && !syntax.text().equals(component.name)) {
            return false;
        }
        if (component instanceof Operator operator) {
            return isStatic && operator.sign.precedence == Operator.Sign.MAX.precedence;
        }
        return component instanceof Member member
                && member.isConstructor() == (syntax.form() == Form.NEW)
                && member.isField() == (syntax.form() == Form.FIELD)
                && (member.isConstructor() || member.takesReceiver != isStatic);
    }
}
