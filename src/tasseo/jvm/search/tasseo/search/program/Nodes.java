package tasseo.search.program;

import tasseo.search.program.Operator.Sign;
import tasseo.search.value.Optionals;
import tasseo.search.value.Temporals;
import tasseo.search.value.Type;

import java.math.BigDecimal;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Builds small well-typed expressions, choosing the form that suits the operands' types. */
public final class Nodes {
    private Nodes() {}

    /** A binary operation with Java's promotions, or null if Java has none for these types. */
    public static Node binary(String symbol, Node left, Node right) {
        if (symbol.startsWith(">") && !symbol.equals(">>")) {
            return binary(symbol.replace('>', '<'), right, left);
        }
        Sign sign = Sign.named(symbol);
        Type a = left.type;
        Type b = right.type;
        if (a == Type.VOID || b == Type.VOID) return null;
        if (sign == Sign.PLUS && (a == Type.STRING || b == Type.STRING)) {
            return isText(a) && isText(b) ? Builtin.concat(left, right) : null;
        }
        boolean equality = sign == Sign.EQUAL || sign == Sign.UNEQUAL;
        if (!a.primitive || !b.primitive) {
            Node equal =
                    equality && a == b && !a.isArray() ? Members.call(left, "equals", right) : null;
            return equal == null || sign == Sign.EQUAL ? equal : not(equal);
        }
        boolean logical = sign == Sign.AND || sign == Sign.OR;
        if (a == Type.BOOLEAN || b == Type.BOOLEAN || logical) {
            return a == Type.BOOLEAN && b == a && (logical || equality)
                    ? sign.of(left, right)
                    : null;
        }
        if (a == Type.CHAR && b == a && sign.compares()) return sign.of(left, right);
        Type common = Operator.promoted(a, b);
        boolean shifts = sign == Sign.LEFT || sign == Sign.RIGHT;
        if (shifts && common != Operator.promoted(a, a)) return null;
        if (common.isFloating() && (shifts || sign.precedence < Sign.EQUAL.precedence)) return null;
        return sign.of(Operator.convert(left, common), Operator.convert(right, common));
    }

    /** Whether a value reads the same in every run when it is joined to a string. */
    public static boolean isText(Type type) {
        return type.primitive || type.is(CharSequence.class);
    }

    public static Node plus(Node value, int amount) {
        if (amount == 0) return value;
        if (value.kind == Node.Kind.LITERAL && value.value instanceof Integer known) {
            return Node.literal(known + amount);
        }
        Sign sign = Operator.signOf(value);
        if ((sign == Sign.PLUS || sign == Sign.MINUS)
                && value.right().value instanceof Integer offset) {
            return plus(value.left(), amount + (sign == Sign.PLUS ? offset : -offset));
        }
        return binary(amount < 0 ? "-" : "+", value, Node.literal(Math.abs(amount)));
    }

    public static Node not(Node condition) {
        if (condition.calls("==null") || condition.calls("!=null")) {
            return Builtin.nullTest(condition.operand(), condition.calls("!=null"));
        }
        Sign sign = Operator.signOf(condition);
        if (sign == Sign.NOT) return condition.operand();
        if (sign == Sign.EQUAL) return Sign.UNEQUAL.of(condition.parts);
        if (sign == Sign.UNEQUAL) return Sign.EQUAL.of(condition.parts);
        if (sign == Sign.AND || sign == Sign.OR) {
            return (sign == Sign.AND ? Sign.OR : Sign.AND)
                    .of(not(condition.left()), not(condition.right()));
        }
        // This is exact but for NaN, and whatever comes of it is run on the examples again.
        if (sign == Sign.LESS || sign == Sign.AT_MOST) {
            return (sign == Sign.LESS ? Sign.AT_MOST : Sign.LESS)
                    .of(condition.right(), condition.left());
        }
        return Sign.NOT.of(condition);
    }

    public static boolean isIndexed(Type type) {
        return type.isArray() || type.is(List.class) || type.is(CharSequence.class);
    }

    /** The length of an array or text or the size of a collection; null for a bare iterable. */
    public static Node sizeOf(Node sequence) {
        if (sequence.type.isArray()) return Builtin.length(sequence);
        return Members.call(sequence, sequence.type.is(CharSequence.class) ? "length" : "size");
    }

    public static Node elementAt(Node sequence, Node index) {
        if (sequence.type.isArray()) return Builtin.index(sequence, index);
        return Members.call(
                sequence, sequence.type.is(CharSequence.class) ? "charAt" : "get", index);
    }

    public static Node storeAt(Node sequence, Node index, Node value) {
        if (sequence.type.isArray()) return Builtin.store(sequence, index, value);
        return Members.call(
                sequence, sequence.type.is(CharSequence.class) ? "setCharAt" : "set", index, value);
    }

    /**
     * A new collection, map or builder that fits the type; null if there is no such constructor.
     */
    public static Node create(Type type, Node... arguments) {
        Class<?> usual = usualClass(type);
        if (usual == null) return null;
        Node created =
                Members.call(
                        Type.of(usual, type.arguments.toArray(new Type[0])),
                        "new",
                        false,
                        arguments);
        return created == null ? null : seenAs(type, created);
    }

    /** A constructor's call with the type of the variable that would hold it. */
    public static Node seenAs(Type type, Node created) {
        Member constructor = (Member) created.component;
        return new Member(constructor.target, constructor.owner, type, constructor.parameters)
                .of(created.parts);
    }

    /** A copy of an array, collection, map or builder; null for other types. */
    public static Node copyOf(Node value) {
        if (value.type.isArray()) return Builtin.cloneOf(value);
        return value.type.element() != null ? create(value.type, value) : null;
    }

    public static Node number(Type type, int value) {
        return Operator.convert(Node.literal(value), type);
    }

    /** The class that people make when they need one of this type, or null. */
    private static Class<?> usualClass(Type type) {
        for (Class<?> usual :
                List.of(
                        ArrayList.class,
                        HashSet.class,
                        HashMap.class,
                        java.util.LinkedList.class,
                        TreeSet.class,
                        TreeMap.class)) {
            if (type.raw.isAssignableFrom(usual)) return usual;
        }
        return type.raw.isInterface() ? null : type.raw;
    }

    /** What a call throws if it cannot read its text, or null if it reads none. */
    public static Class<?> thrownByParsing(Node call) {
        if (call.kind != Node.Kind.CALL
                || call.parts.length == 0
                || call.first().type != Type.STRING) return null;
        boolean parses =
                call.component instanceof Member member
                        ? member.name.matches("parse.*|valueOf|new Big.*")
                        : call.component instanceof Snippet
                                && call.component.name.matches(
                                        "(\\w+\\.(parse\\w*|valueOf)|new Big\\w+)\\(.*\\)");
        if (!parses || call.type == Type.BOOLEAN || call.type == Type.STRING) return null;
        if (Temporals.includes(call.type.raw)) return DateTimeParseException.class;
        return call.type.boxed().is(Number.class)
                ? NumberFormatException.class
                : IllegalArgumentException.class;
    }

    /** A value that may be null, as an optional of the given type. */
    static Node optional(Type type, Node value) {
        String owner = type.raw.getSimpleName();
        if (value.kind == Node.Kind.LITERAL && value.value == null)
            return Snippet.call(owner + ".empty()", type, none -> Optionals.wrap(type, null));
        if (value.kind == Node.Kind.CHOICE)
            return Node.choice(
                    type,
                    value.condition(),
                    optional(type, value.then()),
                    optional(type, value.otherwise()));
        if (value.kind == Node.Kind.RECOVER)
            return value.retyped(
                    type, optional(type, value.attempt()), optional(type, value.fallback()));
        if (value.kind == Node.Kind.ROUTINE)
            return value.retyped(
                    type, returningOptionals(type, value.body()), optional(type, value.result()));
        boolean nullable =
                type.raw == Optional.class
                        && (value.kind == Node.Kind.CALL && value.component.givesBox()
                                || !value.type.primitive);
        return Snippet.call(
                owner + (nullable ? ".ofNullable($0)" : ".of($0)"),
                type,
                given ->
                        Optionals.wrap(
                                type, nullable ? given[0] : Objects.requireNonNull(given[0])),
                value);
    }

    private static Node returningOptionals(Type type, Node statement) {
        if (statement.kind == Node.Kind.RETURN)
            return Node.exit(optional(type, statement.expression()));
        if (statement.type != Type.VOID) return statement;
        return statement.with(
                Arrays.stream(statement.parts)
                        .map(part -> returningOptionals(type, part))
                        .toArray(Node[]::new));
    }

    public static Node decimal(BigDecimal value) {
        boolean named = value.equals(BigDecimal.ZERO) || value.equals(BigDecimal.ONE);
        String code =
                named
                        ? "BigDecimal." + (value.signum() == 0 ? "ZERO" : "ONE")
                        : "new BigDecimal(\"" + value.toPlainString() + "\")";
        return Snippet.call(code, Type.of(BigDecimal.class), none -> value);
    }
}
