package tasseo.explorer.model;

import java.util.List;

/** A statement's receiver or argument. */
public sealed interface Input {
    Literal NULL = new Literal(null);

    /** A boxed primitive, a string or null. A string is interned, as it is in source code. */
    record Literal(Object value) implements Input {
        public Literal {
            if (value instanceof String text) value = text.intern();
        }

        public static boolean canHold(Object value) {
            return value instanceof String
                    || value instanceof Integer
                    || value instanceof Long
                    || value instanceof Boolean
                    || value instanceof Double
                    || value instanceof Character
                    || value instanceof Float
                    || value instanceof Short
                    || value instanceof Byte;
        }
    }

    /** The result of an earlier statement. */
    record Variable(int index) implements Input {}

    /** A variable's number, null, or a literal's class and text. */
    default Object toJson() {
        if (this instanceof Variable variable) return variable.index;
        Object value = ((Literal) this).value;
        return value == null ? null : List.of(value.getClass().getSimpleName(), value.toString());
    }

    static Input fromJson(Object json) {
        if (json instanceof Number index) return new Variable(index.intValue());
        if (!(json instanceof List<?> pair)) return NULL;
        String text = (String) pair.get(1);
        return new Literal(
                switch ((String) pair.get(0)) {
                    case "Boolean" -> Boolean.valueOf(text);
                    case "Byte" -> Byte.valueOf(text);
                    case "Short" -> Short.valueOf(text);
                    case "Character" -> Character.valueOf(text.charAt(0));
                    case "Integer" -> Integer.valueOf(text);
                    case "Long" -> Long.valueOf(text);
                    case "Float" -> Float.valueOf(text);
                    case "Double" -> Double.valueOf(text);
                    default -> text;
                });
    }
}
