package tasseo.search.program;

import tasseo.search.value.Column;
import tasseo.search.value.Type;

import java.util.Arrays;

/** Java's operations on primitives, computed on bits so that a column needs no boxing. */
public final class Operator extends Component {
    /** Precedence is Java's; {@code max}, {@code min} and {@code abs} are written as calls. */
    public enum Sign {
        OR("||", 3),
        AND("&&", 4),
        BIT_OR("|", 5),
        XOR("^", 6),
        BIT_AND("&", 7),
        EQUAL("==", 8),
        UNEQUAL("!=", 8),
        LESS("<", 9),
        AT_MOST("<=", 9),
        LEFT("<<", 10),
        RIGHT(">>", 10),
        PLUS("+", 11),
        MINUS("-", 11),
        TIMES("*", 12),
        OVER("/", 12),
        REMAINDER("%", 12),
        NOT("!", 13),
        NEGATE("negate", 13),
        CAST("cast", 13),
        MAX("max", 15),
        MIN("min", 15),
        ABS("abs", 15);

        public final String symbol;
        public final int precedence;

        Sign(String symbol, int precedence) {
            this.symbol = symbol;
            this.precedence = precedence;
        }

        public boolean compares() {
            return precedence == EQUAL.precedence || precedence == LESS.precedence;
        }

        boolean isUnary() {
            return precedence == NOT.precedence || this == ABS;
        }

        public static Sign named(String symbol) {
            for (Sign sign : values()) {
                if (sign.symbol.equals(symbol)) return sign;
            }
            return null;
        }

        /** The operation on operands that already have one type. */
        public Node of(Node... operands) {
            return new Operator(this, operands[0].type).of(operands);
        }
    }

    public final Sign sign;
    private final boolean floating;
    private final boolean narrow;

    public Operator(Sign sign, Type operand) {
        this(sign, operand, sign.compares() ? Type.BOOLEAN : operand);
    }

    private Operator(Sign sign, Type operand, Type result) {
        super(
                sign.symbol,
                result,
                sign.isUnary() ? new Type[] {operand} : new Type[] {operand, operand});
        this.sign = sign;
        floating = operand.isFloating();
        narrow = operand != Type.LONG;
    }

    public static Operator cast(Type from, Type to) {
        return new Operator(Sign.CAST, from, to);
    }

    /** The value as another primitive type. A literal becomes a literal of that type. */
    public static Node convert(Node value, Type to) {
        if (value.type == to) return value;
        Operator cast = cast(value.type, to);
        boolean folds = value.kind == Node.Kind.LITERAL && value.type != Type.CHAR;
        return folds ? Node.literal(to, cast.apply(new Object[] {value.value})) : cast.of(value);
    }

    /** Whether Java makes this conversion without a cast. */
    public static boolean widens(Type from, Type to) {
        return from.primitive
                && from != Type.BOOLEAN
                && rank(to) >= rank(Type.INT)
                && rank(from) < rank(to);
    }

    /** The type in which Java combines two numbers or characters. */
    public static Type promoted(Type a, Type b) {
        Type wider = rank(a) > rank(b) ? a : b;
        return rank(wider) > rank(Type.INT) ? wider : Type.INT;
    }

    private static int rank(Type type) {
        return Arrays.asList(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE).indexOf(type);
    }

    public static Sign signOf(Node node) {
        return node.component instanceof Operator operator ? operator.sign : null;
    }

    @Override
    public Object apply(Object[] arguments) {
        return apply(arguments[0], arguments[arguments.length - 1]);
    }

    public Object apply(Object left, Object right) {
        return Column.box(result, compute(Column.unbox(left), Column.unbox(right)));
    }

    @Override
    public boolean fill(Column[] arguments, Column into, int counted, int spare) {
        long[] left = arguments[0].bits;
        long[] right = arguments[arguments.length - 1].bits;
        long[] out = into.bits;
        int failures = 0;
        for (int row = 0; row < out.length; row++) {
            out[row] = compute(left[row], right[row]);
            if (out[row] == Column.FAILED && row < counted && ++failures > spare) return false;
        }
        return true;
    }

    /** The operation on two cells. One that takes a single operand ignores the second. */
    public long compute(long a, long b) {
        if (Column.missing(a) || Column.missing(b)) {
            boolean decided = sign == Sign.AND && a == 0 || sign == Sign.OR && a == 1;
            return decided ? a : Column.FAILED;
        }
        if (floating) return onDoubles(Double.longBitsToDouble(a), Double.longBitsToDouble(b));
        long value;
        switch (sign) {
            case PLUS -> value = a + b;
            case MINUS -> value = a - b;
            case TIMES -> value = a * b;
            case OVER, REMAINDER -> {
                if (b == 0) return Column.FAILED;
                value = sign == Sign.OVER ? a / b : a % b;
            }
            case AND, BIT_AND -> value = a & b;
            case OR, BIT_OR -> value = a | b;
            case XOR -> value = a ^ b;
            case LEFT -> value = a << (narrow ? b & 31 : b);
            case RIGHT -> value = a >> (narrow ? b & 31 : b);
            case EQUAL -> value = a == b ? 1 : 0;
            case UNEQUAL -> value = a != b ? 1 : 0;
            case LESS -> value = a < b ? 1 : 0;
            case AT_MOST -> value = a <= b ? 1 : 0;
            case NOT -> value = 1 - a;
            case NEGATE -> value = -a;
            case MAX -> value = Math.max(a, b);
            case MIN -> value = Math.min(a, b);
            case ABS -> value = Math.abs(a);
            default -> {
                return fromLong(a);
            }
        }
        return narrow ? (int) value : value;
    }

    private long onDoubles(double a, double b) {
        return switch (sign) {
            case PLUS -> fromDouble(a + b);
            case MINUS -> fromDouble(a - b);
            case TIMES -> fromDouble(a * b);
            case OVER -> fromDouble(a / b);
            case REMAINDER -> fromDouble(a % b);
            case EQUAL -> a == b ? 1 : 0;
            case UNEQUAL -> a != b ? 1 : 0;
            case LESS -> a < b ? 1 : 0;
            case AT_MOST -> a <= b ? 1 : 0;
            case NEGATE -> fromDouble(-a);
            case MAX -> fromDouble(Math.max(a, b));
            case MIN -> fromDouble(Math.min(a, b));
            case ABS -> fromDouble(Math.abs(a));
            default -> fromDouble(a);
        };
    }

    private long fromDouble(double value) {
        if (result == Type.DOUBLE) return Double.doubleToLongBits(value);
        if (result == Type.FLOAT) return Double.doubleToLongBits((float) value);
        return result == Type.LONG ? (long) value : fromLong((int) value);
    }

    private long fromLong(long value) {
        if (result == Type.INT) return (int) value;
        if (result == Type.LONG) return value;
        if (result == Type.CHAR) return (char) value;
        if (result == Type.DOUBLE) return Double.doubleToLongBits((double) value);
        if (result == Type.FLOAT) return Double.doubleToLongBits((float) value);
        return result.raw == short.class ? (short) value : (byte) value;
    }

    @Override
    public int effort() {
        return floating ? 3 : 2;
    }

    @Override
    public boolean commutes() {
        return switch (sign) {
            case PLUS, TIMES, BIT_AND, BIT_OR, XOR, EQUAL, UNEQUAL, MAX, MIN -> true;
            default -> false;
        };
    }
}
