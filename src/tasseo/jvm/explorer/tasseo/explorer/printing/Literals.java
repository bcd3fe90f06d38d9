package tasseo.explorer.printing;

import java.util.HexFormat;

/** Primitives and strings as Java, in ASCII. */
public final class Literals {
    private Literals() {}

    public static String of(Object value) {
        if (value instanceof String text) return quoted(text, '"');
        if (value instanceof Character letter) return quoted(letter.toString(), '\'');
        if (value instanceof Byte) return "(byte) " + value;
        if (value instanceof Short) return "(short) " + value;
        if (value instanceof Integer number) {
            if (number == Integer.MIN_VALUE) return "Integer.MIN_VALUE";
            return number == Integer.MAX_VALUE ? "Integer.MAX_VALUE" : number.toString();
        }
        if (value instanceof Long number) {
            if (number == Long.MIN_VALUE) return "Long.MIN_VALUE";
            return number == Long.MAX_VALUE ? "Long.MAX_VALUE" : number + "L";
        }
        if (value instanceof Float number) return real(number, Float.MAX_VALUE, "Float", "f");
        if (value instanceof Double number) return real(number, Double.MAX_VALUE, "Double", "");
        return String.valueOf(value);
    }

    private static String real(Number number, double largest, String box, String suffix) {
        double value = number.doubleValue();
        if (Double.isNaN(value)) return box + ".NaN";
        if (Double.isInfinite(value)) {
            return box + (value > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
        }
        if (Math.abs(value) == largest) return (value < 0 ? "-" : "") + box + ".MAX_VALUE";
        return number + suffix;
    }

    private static String quoted(String text, char quote) {
        StringBuilder out = new StringBuilder().append(quote);
        for (char each : text.toCharArray()) {
            int escape = "\b\t\n\f\r\\".indexOf(each);
            if (escape >= 0) out.append('\\').append("btnfr\\".charAt(escape));
            else if (each == quote) out.append('\\').append(each);
            else if (each >= ' ' && each <= '~') out.append(each);
            else out.append("\\u").append(HexFormat.of().toHexDigits(each));
        }
        return out.append(quote).toString();
    }
}
