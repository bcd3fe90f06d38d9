package tasseo.search.source;

import tasseo.search.program.Builtin;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Node.Kind;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Ordering;
import tasseo.search.program.Procedure;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Imports;
import tasseo.search.value.Literals;
import tasseo.search.value.Type;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes expressions, with no more parentheses and casts than Java needs to read them as meant. */
final class ExpressionPrinter {
    static final int CHOICE = 2;
    static final int UNARY = Sign.NOT.precedence;
    static final int PRIMARY = 15;

    final ProcedurePrinter procedures;

    private final Names names;
    private final Imports imports;

    /** Whether a local that may hold a null element must stay a box. */
    private final boolean keepsBoxes;

    private final Task task;

    ExpressionPrinter(Names names, Imports imports, boolean keepsBoxes, Task task) {
        this.names = names;
        this.imports = imports;
        this.keepsBoxes = keepsBoxes;
        this.task = task;
        procedures = new ProcedurePrinter(this, names, imports, task);
    }

    Type typeOf(Variable variable) {
        return keepsBoxes || variable.slot < task.parameters.size()
                ? variable.declared
                : variable.type;
    }

    boolean isBoxed(Node node) {
        return switch (node.kind) {
            case READ -> typeOf(node.variable) != node.type;
            case CALL -> node.component.givesBox();
            case CHOICE -> isBoxed(node.then()) && isBoxed(node.otherwise());
            default -> node.kind == Kind.LITERAL && node.value == null;
        };
    }

    /** A value where Java converts it to the given type by itself. */
    String assignedTo(Type type, Node value) {
        return of(type.primitive ? unwidened(value) : value);
    }

    String receiver(Node node) {
        if (node.component instanceof Member member
                && member.isConstructor()
                && Arrays.stream(node.parts).allMatch(part -> part.type.primitive)) {
            // Here the diamond has nothing to infer its types from.
            Type created = Type.of(member.owner, node.type.arguments.toArray(new Type[0]));
            return "new " + imports.nameOf(created) + of(node).substring(of(node).indexOf('('));
        }
        return node.kind == Kind.LITERAL && node.value == null
                ? "((" + imports.nameOf(node.type) + ") null)"
                : node.calls("new[]") ? "(" + of(node) + ")" : within(node, PRIMARY);
    }

    /** A loop's condition, with its variable first. */
    String about(Variable counter, Node test) {
        Sign sign = Operator.signOf(test);
        return sign == Sign.LESS || sign == Sign.AT_MOST
                ? binary(test, test.right().reads(counter))
                : of(test);
    }

    String within(Node node, int precedence) {
        return precedenceOf(node) < precedence ? "(" + of(node) + ")" : of(node);
    }

    private int precedenceOf(Node node) {
        if (node.kind == Kind.CHOICE) return CHOICE;
        if (node.component instanceof Snippet snippet) return SnippetPrinter.precedenceOf(snippet);
        if (node.kind == Kind.LITERAL) {
            return node.value instanceof Number && "-(".indexOf(of(node).charAt(0)) >= 0
                    ? UNARY
                    : PRIMARY;
        }
        if (node.component instanceof Operator operator) {
            return comparesBoxes(node) ? UNARY : operator.sign.precedence;
        }
        if (node.calls("==null") || node.calls("!=null")) return Sign.EQUAL.precedence;
        return node.calls("+") ? Sign.PLUS.precedence : PRIMARY;
    }

    String of(Node node) {
        if (node.component instanceof Ordering ordering) {
            return receiver(node.receiver()) + ".sort(" + ordering.comparator(imports) + ")";
        }
        if (node.component instanceof Procedure) return procedures.call(node);
        if (node.component instanceof Snippet)
            return new SnippetPrinter(this, names, imports).write(node);
        return switch (node.kind) {
            case READ -> names.of(node.variable);
            case RECURSE -> task.name + "(" + list(node.parts) + ")";
            case LITERAL -> Literals.java(node.value);
            case CHOICE ->
                    within(node.condition(), CHOICE + 1)
                            + " ? "
                            + within(node.then(), CHOICE + 1)
                            + " : "
                            + of(node.otherwise());
            default ->
                    node.component instanceof Operator operator
                            ? operation(node, operator.sign)
                            : node.component instanceof Builtin builtin
                                    ? builtin(node, builtin)
                                    : member(node, (Member) node.component);
        };
    }

    /** The value before a widening that Java would make anyway, or the value itself. */
    static Node unwidened(Node node) {
        if (node.kind == Kind.LITERAL
                && node.value instanceof Number number
                && node.type != Type.INT
                && Operator.widens(Type.INT, node.type)) {
            boolean whole =
                    number.doubleValue() == number.intValue()
                            && !number.equals(-0.0)
                            && !number.equals(-0.0f)
                            && Math.abs(number.doubleValue()) < 1e6;
            return whole ? Node.literal(number.intValue()) : node;
        }
        return Operator.signOf(node) == Sign.CAST && Operator.widens(node.operand().type, node.type)
                ? node.operand()
                : node;
    }

    /** The operands without the casts that promotion makes needless. */
    private static Node[] promoted(Node node) {
        Node[] parts = node.parts.clone();
        Type type = node.left().type;
        if (type == Type.CHAR || type == Type.BOOLEAN) return parts;
        Node left = unwidened(node.left());
        Node right = unwidened(parts[parts.length - 1]);
        boolean shifts = node.calls("<<") || node.calls(">>");
        if (Operator.promoted(left.type, shifts ? left.type : right.type) == type) {
            return parts.length == 1 ? new Node[] {left} : new Node[] {left, right};
        }
        if (parts.length == 1) return parts;
        // One side must keep the type, and a literal does it most neatly.
        return node.right().kind == Kind.LITERAL && !shifts
                ? new Node[] {left, node.right()}
                : new Node[] {node.left(), right};
    }

    private boolean comparesBoxes(Node node) {
        return (node.calls("==") || node.calls("!="))
                && isBoxed(node.left())
                && isBoxed(node.right())
                && !node.left().type.isFloating()
                // equals would take a null on its right in its stride, where unboxing throws.
                && !keepsBoxes
                && !node.right()
                        .has(
                                part ->
                                        part.kind == Kind.CALL
                                                && part.parts.length > 0
                                                && !Nodes.isIndexed(part.receiver().type)
                                                && part.component.givesBox());
    }

    private String operation(Node node, Sign sign) {
        Node operand = node.operand();
        if (sign == Sign.CAST) {
            // Java unboxes in a cast only if it then widens.
            boolean twice = isBoxed(operand) && !Operator.widens(operand.type, node.type);
            return "("
                    + node.type
                    + ") "
                    + (twice ? "(" + operand.type + ") " : "")
                    + within(operand, UNARY);
        }
        if (sign == Sign.NOT) return "!" + within(operand, UNARY);
        if (sign == Sign.NEGATE) return "-" + within(promoted(node)[0], PRIMARY);
        if (sign.precedence == PRIMARY) {
            return "Math." + sign.symbol + "(" + list(promoted(node)) + ")";
        }
        if (comparesBoxes(node)) {
            return (sign == Sign.EQUAL ? "" : "!")
                    + receiver(operand)
                    + ".equals("
                    + of(node.right())
                    + ")";
        }
        boolean orders = sign == Sign.LESS || sign == Sign.AT_MOST;
        return binary(node, orders && prominence(node.right()) > prominence(operand));
    }

    /** People put first what varies most: {@code x > 0}, {@code word.length() > min}. */
    private int prominence(Node node) {
        if (!node.has(part -> part.kind == Kind.READ)) return 0;
        if (!node.has(
                part -> part.kind == Kind.READ && part.variable.slot >= task.parameters.size())) {
            return 1;
        }
        return node.kind == Kind.READ && node.variable.hint != null ? 2 : 3;
    }

    private String binary(Node node, boolean mirrored) {
        Sign sign = Operator.signOf(node);
        Node[] operands = promoted(node);
        Node left = operands[mirrored ? 1 : 0];
        Node right = operands[mirrored ? 0 : 1];
        boolean unbox = sign.precedence == Sign.EQUAL.precedence && isBoxed(left) && isBoxed(right);
        String first =
                unbox
                        ? "(" + left.type + ") " + within(left, UNARY)
                        : within(left, clarity(sign, left, sign.precedence));
        boolean chained = (sign == Sign.AND || sign == Sign.OR) && Operator.signOf(right) == sign;
        String symbol = mirrored ? sign.symbol.replace('<', '>') : sign.symbol;
        return first
                + " "
                + symbol
                + " "
                + within(right, clarity(sign, right, sign.precedence + (chained ? 0 : 1)));
    }

    /** Few readers know how bit operators bind, or like && inside || left bare. */
    private static int clarity(Sign outer, Node operand, int needed) {
        Sign inner = Operator.signOf(operand);
        if (inner == null || inner == outer && !outer.compares()) return needed;
        boolean obscure =
                outer.precedence >= Sign.BIT_OR.precedence
                                && outer.precedence <= Sign.BIT_AND.precedence
                        || outer.precedence == Sign.LEFT.precedence;
        return obscure
                        || outer == Sign.OR && inner == Sign.AND
                        || outer.compares() && inner.compares()
                ? UNARY
                : needed;
    }

    private String builtin(Node node, Builtin builtin) {
        return switch (builtin.form) {
            case CONCAT ->
                    within(
                                    node.left(),
                                    Sign.PLUS.precedence
                                            + (node.left().type == Type.STRING ? 0 : 1))
                            + " + "
                            + within(
                                    node.right(),
                                    Sign.PLUS.precedence
                                            + (node.left().type == Type.STRING
                                                            && node.right().type == Type.STRING
                                                    ? 0
                                                    : 1));
            case INDEX, STORE ->
                    receiver(node.receiver()) + "[" + assignedTo(Type.INT, node.argument()) + "]";
            case LENGTH -> receiver(node.receiver()) + ".length";
            case CLONE -> receiver(node.receiver()) + ".clone()";
            case NEW_ARRAY -> newArray(node.type, assignedTo(Type.INT, node.operand()));
            case ARRAY_OF -> "new " + imports.nameOf(node.type.raw) + " {" + list(node.parts) + "}";
            case LIST_OF -> imports.nameOf(Arrays.class) + ".asList(" + list(node.parts) + ")";
            case TO_ARRAY -> receiver(node.receiver()) + toArray(node.type);
            case IS_NULL, NOT_NULL ->
                    isBoxed(node.operand()) || !node.operand().type.primitive
                            ? within(node.operand(), UNARY)
                                    + (builtin.form == Builtin.Form.IS_NULL
                                            ? " == null"
                                            : " != null")
                            : String.valueOf(builtin.form == Builtin.Form.NOT_NULL);
        };
    }

    private String newArray(Type type, String length) {
        String name = imports.nameOf(type.raw);
        return "new "
                + name.substring(0, name.indexOf('[') + 1)
                + length
                + name.substring(name.indexOf(']'));
    }

    private String toArray(Type array) {
        Type element = array.element();
        if (!element.primitive) return ".toArray(" + newArray(array, "0") + ")";
        return ".stream()" + Builtin.unboxingToArray(element);
    }

    private String member(Node node, Member member) {
        String owner =
                member.takesReceiver ? receiver(node.receiver()) : imports.nameOf(member.owner);
        if (member.isField()) return owner + "." + member.name;
        Class<?>[] declared = ((Executable) member.target).getParameterTypes();
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < declared.length; i++) {
            arguments.add(
                    argument(member, declared[i], node.parts[member.takesReceiver ? i + 1 : i]));
        }
        String list = "(" + String.join(", ", arguments) + ")";
        if (!member.isConstructor()) return owner + "." + member.name + list;
        return "new " + owner + (member.owner.getTypeParameters().length > 0 ? "<>" : "") + list;
    }

    /** An argument, written so that javac picks the same overload. */
    private String argument(Member member, Class<?> declared, Node value) {
        if (member.name.equals("remove")
                && value.type.primitive
                && declared.isPrimitive() == isBoxed(value)
                && member.parameters[0].is(List.class)) {
            return declared.isPrimitive()
                    ? "(int) " + within(value, UNARY)
                    : value.type.boxed() + ".valueOf(" + of(value) + ")";
        }
        boolean overloaded = isOverloaded(member);
        if (value.kind == Kind.LITERAL && value.value == null && overloaded) {
            return "(" + imports.nameOf(value.type) + ") null";
        }
        // String.indexOf(int) is there for chars, and no other overload would take one.
        boolean converts =
                !overloaded || member.owner == String.class && member.name.endsWith("ndexOf");
        return declared.isPrimitive() && converts ? of(unwidened(value)) : of(value);
    }

    private static boolean isOverloaded(Member member) {
        Executable own = (Executable) member.target;
        for (Executable other :
                own instanceof Method
                        ? member.owner.getMethods()
                        : member.owner.getConstructors()) {
            if (other.getName().equals(own.getName())
                    && other.getParameterCount() == own.getParameterCount()
                    && !Arrays.equals(other.getParameterTypes(), own.getParameterTypes())) {
                return true;
            }
        }
        return false;
    }

    String list(Node[] nodes) {
        return String.join(", ", Arrays.stream(nodes).map(this::of).toList());
    }
}
