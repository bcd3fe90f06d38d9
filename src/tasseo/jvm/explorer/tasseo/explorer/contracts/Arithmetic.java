package tasseo.explorer.contracts;

/** Java's operators on boxed values, with its rules for promotion and wrapping. */
final class Arithmetic {
    private Arithmetic() {}

    static boolean isReal(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    static long whole(Object value) {
        return value instanceof Character letter ? letter : ((Number) value).longValue();
    }

    static double real(Object value) {
        return value instanceof Character letter ? letter : ((Number) value).doubleValue();
    }

    /** The value as that primitive type, or as it is if the type is none. */
    static Object cast(Object value, String type) {
        return switch (type) {
            case "long" -> whole(value);
            case "double" -> real(value);
            case "float" -> value instanceof Long big ? (float) big : (float) real(value);
            case "int" -> narrow(value);
            case "short" -> (short) narrow(value);
            case "byte" -> (byte) narrow(value);
            case "char" -> (char) narrow(value);
            default -> value;
        };
    }

    private static int narrow(Object value) {
        return isReal(value) ? (int) real(value) : (int) whole(value);
    }

    static Object negate(Object value) {
        if (value instanceof Float single) return -single;
        return value instanceof Double real ? (Object) (-real) : apply("-", 0, value);
    }

    static Object apply(String op, Object left, Object right) {
        if (left instanceof Boolean a) {
            boolean b = (Boolean) right;
            return op.equals("&") ? a & b : op.equals("|") ? a | b : a ^ b;
        }
        if (isReal(left) || isReal(right)) {
            if (left instanceof Double || right instanceof Double) {
                return apply(op, real(left), real(right));
            }
            // A double has enough digits for its rounding to a float to be the float's own.
            return (float) apply(op, real(cast(left, "float")), real(cast(right, "float")));
        }
        long a = whole(left), b = whole(right);
        boolean isShift = op.charAt(0) == '<' || op.charAt(0) == '>';
        if (left instanceof Long || (right instanceof Long && !isShift)) return apply(op, a, b);
        return (int) apply(op, op.equals(">>>") ? a & 0xFFFFFFFFL : a, isShift ? b & 31 : b);
    }

    private static double apply(String op, double a, double b) {
        return switch (op) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            default -> a % b;
        };
    }

    private static long apply(String op, long a, long b) {
        return switch (op) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "%" -> a % b;
            case "&" -> a & b;
            case "|" -> a | b;
            case "^" -> a ^ b;
            case "<<" -> a << b;
            case ">>" -> a >> b;
            default -> a >>> b;
        };
    }

    static boolean compare(String op, Object left, Object right) {
        int order;
        if (left instanceof Boolean || right instanceof Boolean) {
            order = Boolean.compare((Boolean) left, (Boolean) right);
        } else if (isReal(left) || isReal(right)) {
            String type = left instanceof Double || right instanceof Double ? "double" : "float";
            double a = real(cast(left, type)), b = real(cast(right, type));
            if (Double.isNaN(a) || Double.isNaN(b)) return op.equals("!=");
            order = a < b ? -1 : a > b ? 1 : 0;
        } else {
            order = Long.compare(whole(left), whole(right));
        }
        return switch (op) {
            case "==" -> order == 0;
            case "!=" -> order != 0;
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            default -> order >= 0;
        };
    }

    /** A few classes of number, such that a claim true of one is often false of the next. */
    static int magnitude(long value) {
        long size = value == Long.MIN_VALUE ? Long.MAX_VALUE : Math.abs(value);
        int scale = size <= 2 ? (int) size : size <= 8 ? 3 : size <= 1000 ? 4 : 5;
        scale += (size >= 1 << 30 ? 1 : 0) + (size >= 1L << 62 ? 1 : 0);
        return value < 0 ? -scale : scale;
    }
}
