package tasseo.search.program;

import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An expression or a statement. Nodes are immutable, and equal if they are built alike. */
public final class Node {
    /** Each kind, with its parts. */
    public enum Kind {
        READ,
        LITERAL,
        /** The arguments, a receiver first. A call may also stand as a statement. */
        CALL,
        /** Condition, value if true, value if false. */
        CHOICE,
        /**
         * Statements and a value: a loop used as an expression. A return inside it ends only the
         * routine. {@link Lowering} turns routines into plain statements.
         */
        ROUTINE,
        /** The value of a function of the node's variable. */
        LAMBDA,
        /** A value, and another for when it throws the named class. It is lowered to a try. */
        RECOVER,
        /** The arguments of a call of the method itself. */
        RECURSE,
        BLOCK,
        DECLARE,
        ASSIGN,
        /** Condition, block, block. */
        IF,
        /** First value, condition, next value, block. */
        FOR,
        /** Source, block. The source is an array, an iterable, a map (its keys) or a text. */
        EACH,
        /** Condition, block. */
        WHILE,
        /** The value, unless the method is void. */
        RETURN,
        /** Block, and the block that catches the named class. */
        TRY,
        /** The message, if there is one, for a new exception of the named class. */
        THROW,
        BREAK
    }

    public static final Node NOTHING = block();
    public static final Node BREAK = statement(Kind.BREAK, null);
    public static final Node ZERO = literal(0);
    public static final Node ONE = literal(1);

    public final Kind kind;

    /** Never a box: an Integer counts as an int that may be missing. */
    public final Type type;

    public final Variable variable;
    public final Object value;
    public final Component component;
    public final Node[] parts;

    private Node(
            Kind kind,
            Type type,
            Variable variable,
            Object value,
            Component component,
            Node... parts) {
        this.kind = kind;
        this.type = type;
        this.variable = variable;
        this.value = value;
        this.component = component;
        this.parts = parts;
    }

    static Node read(Variable variable) {
        return new Node(Kind.READ, variable.type, variable, null, null);
    }

    public static Node literal(Object value) {
        return literal(Type.of(value.getClass()).unboxed(), value);
    }

    public static Node literal(Type type, Object value) {
        return new Node(Kind.LITERAL, type, null, value, null);
    }

    static Node call(Component component, Node... arguments) {
        return new Node(Kind.CALL, component.result, null, null, component, arguments);
    }

    public static Node choice(Type type, Node condition, Node then, Node otherwise) {
        return new Node(Kind.CHOICE, type, null, null, null, condition, then, otherwise);
    }

    public static Node routine(Node result, Node... statements) {
        return new Node(Kind.ROUTINE, result.type, null, "", null, block(statements), result);
    }

    public static Node lambda(Variable parameter, Node value) {
        return new Node(
                Kind.LAMBDA,
                Type.of(Function.class, parameter.type, value.type),
                parameter,
                null,
                null,
                value);
    }

    public static Node recover(Type type, Node attempt, Class<?> caught, Node fallback) {
        return new Node(Kind.RECOVER, type, null, caught.getName(), null, attempt, fallback);
    }

    public static Node recurse(Type type, Node... arguments) {
        return new Node(Kind.RECURSE, type, null, null, null, arguments);
    }

    /** A try statement that catches what this recovery does. */
    Node asTry(Node attempt, Node handler) {
        return new Node(Kind.TRY, Type.VOID, null, value, null, block(attempt), block(handler));
    }

    public static Node raise(Class<?> thrown, Node... message) {
        return new Node(Kind.THROW, Type.VOID, null, thrown.getName(), null, message);
    }

    /** The routine with a note of the guide's keys that priced it, for the log. */
    public Node labelled(String keys) {
        return new Node(kind, type, null, keys, null, parts);
    }

    static Node statement(Kind kind, Variable variable, Node... parts) {
        return new Node(kind, Type.VOID, variable, null, null, parts);
    }

    /** A block, with the statements of any block among its own spliced in. */
    public static Node block(Node... statements) {
        return block(Arrays.asList(statements));
    }

    public static Node block(List<Node> statements) {
        List<Node> flat = new ArrayList<>();
        for (Node statement : statements) {
            if (statement.kind == Kind.BLOCK) flat.addAll(Arrays.asList(statement.parts));
            else flat.add(statement);
        }
        return statement(Kind.BLOCK, null, flat.toArray(new Node[0]));
    }

    public static Node declare(Variable variable, Node value) {
        return statement(Kind.DECLARE, variable, value);
    }

    public static Node assign(Variable variable, Node value) {
        return statement(Kind.ASSIGN, variable, value);
    }

    /** An if without an else, or just the statement if there is no condition. */
    public static Node when(Node condition, Node then) {
        return condition == null ? then : when(condition, then, NOTHING);
    }

    public static Node when(Node condition, Node then, Node otherwise) {
        return statement(Kind.IF, null, condition, block(then), block(otherwise));
    }

    public static Node count(Variable counter, Node first, Node condition, Node next, Node body) {
        return statement(Kind.FOR, counter, first, condition, next, block(body));
    }

    public static Node each(Variable element, Node source, Node body) {
        return statement(Kind.EACH, element, source, block(body));
    }

    public static Node repeat(Node condition, Node body) {
        return statement(Kind.WHILE, null, condition, block(body));
    }

    public static Node exit(Node... value) {
        return statement(Kind.RETURN, null, value);
    }

    public Node with(Node... others) {
        return kind == Kind.BLOCK
                ? block(others)
                : new Node(kind, type, variable, value, component, others);
    }

    Node retyped(Type other, Node... others) {
        return new Node(kind, other, variable, value, component, others);
    }

    public Node withPart(int index, Node part) {
        Node[] changed = parts.clone();
        changed[index] = part;
        return with(changed);
    }

    /** Of a choice, an if or a loop. */
    public Node condition() {
        return parts[kind == Kind.FOR ? 1 : 0];
    }

    public Node then() {
        return parts[1];
    }

    public Node otherwise() {
        return parts[2];
    }

    /** The statements of a loop or a routine. */
    public Node body() {
        return kind == Kind.ROUTINE ? parts[0] : last();
    }

    /** The value of a routine that has run to its end. */
    public Node result() {
        return parts[1];
    }

    /** The first value of a for loop's counter. */
    public Node initial() {
        return parts[0];
    }

    /** The next value of a for loop's counter. */
    public Node step() {
        return parts[2];
    }

    /** What a for-each walks. */
    public Node source() {
        return parts[0];
    }

    /** What is declared, assigned or returned, or what a lambda gives. */
    public Node expression() {
        return parts[0];
    }

    public Node left() {
        return parts[0];
    }

    public Node right() {
        return parts[1];
    }

    /** Of a unary operation, or a static call with one argument. */
    public Node operand() {
        return parts[0];
    }

    /** The object or array that a call works on. */
    public Node receiver() {
        return parts[0];
    }

    /** The first argument after the receiver. */
    public Node argument() {
        return parts[1];
    }

    /** What a recovery or a try attempts first. */
    public Node attempt() {
        return parts[0];
    }

    public Node fallback() {
        return parts[1];
    }

    public Node first() {
        return parts[0];
    }

    public Node last() {
        return parts[parts.length - 1];
    }

    public boolean isLoop() {
        return kind == Kind.FOR || kind == Kind.EACH || kind == Kind.WHILE;
    }

    public boolean isLeaf() {
        return kind == Kind.READ || kind == Kind.LITERAL;
    }

    public boolean reads(Variable wanted) {
        return kind == Kind.READ && variable == wanted;
    }

    /** Whether this is a call of the named operator or member. */
    public boolean calls(String name) {
        return kind == Kind.CALL && component.name.equals(name);
    }

    public int countOf(Predicate<Node> test) {
        int count = test.test(this) ? 1 : 0;
        for (Node part : parts) count += part.countOf(test);
        return count;
    }

    public boolean has(Predicate<Node> test) {
        if (test.test(this)) return true;
        for (Node part : parts) {
            if (part.has(test)) return true;
        }
        return false;
    }

    public boolean mentions(Variable wanted) {
        return has(node -> node.variable == wanted);
    }

    public boolean hasEffect() {
        return has(node -> node.kind == Kind.CALL && node.component.changes >= 0);
    }

    public int size() {
        int size = 1;
        for (Node part : parts) size += part.size();
        return size;
    }

    /** This node and all under it, parents first. */
    public List<Node> all() {
        List<Node> all = new ArrayList<>();
        countOf(all::add);
        return all;
    }

    /** Applies a rule to every node, children first. */
    public Node rewrite(UnaryOperator<Node> rule) {
        Node[] rewritten = parts;
        for (int i = 0; i < parts.length; i++) {
            Node part = parts[i].rewrite(rule);
            if (part == parts[i]) continue;
            if (rewritten == parts) rewritten = parts.clone();
            rewritten[i] = part;
        }
        return rule.apply(rewritten == parts ? this : with(rewritten));
    }

    public Node replace(Node old, Node replacement) {
        return rewrite(node -> node.equals(old) ? replacement : node);
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || other instanceof Node node
                        && kind == node.kind
                        && variable == node.variable
                        && Objects.equals(value, node.value)
                        && Objects.equals(component, node.component)
                        && Arrays.equals(parts, node.parts);
    }

    @Override
    public int hashCode() {
        int own =
                variable != null
                        ? variable.slot
                        : component != null ? component.hashCode() : Objects.hashCode(value);
        return (kind.ordinal() * 31 + own) * 1_000_003 + Arrays.hashCode(parts);
    }
}
