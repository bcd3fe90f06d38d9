package tasseo.search.program;

import static tasseo.search.value.Values.FAILURE;

import tasseo.search.value.Type;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Direct calls of the members that a search uses most. They skip reflection, and they test for the
 * common exceptions first, since a throw costs as much as a hundred calls.
 */
enum Intrinsic {
    LENGTH,
    CHAR_AT,
    SUFFIX,
    SUBSTRING,
    INDEX_OF,
    INDEX_OF_CHAR,
    CONTAINS_TEXT,
    EQUALS,
    PARSE_INT,
    SIZE,
    IS_EMPTY,
    CONTAINS,
    ADD,
    GET,
    SET,
    SUBLIST,
    LOOKUP,
    IS_DIGIT,
    IS_UPPER,
    IS_LOWER,
    SQRT;

    /** The intrinsic for a member, or null. */
    static Intrinsic of(Member member) {
        if (member.isField() || member.target.getDeclaringClass().getClassLoader() != null) {
            return null;
        }
        Type[] types = member.parameters;
        if (types.length == 0) return null;
        String call = member.name + types.length;
        Type last = types[types.length - 1];
        if (!member.takesReceiver) {
            return switch (member.owner.getSimpleName() + "." + call) {
                case "Integer.parseInt1" -> PARSE_INT;
                case "Character.isDigit1" -> last == Type.CHAR ? IS_DIGIT : null;
                case "Character.isUpperCase1" -> last == Type.CHAR ? IS_UPPER : null;
                case "Character.isLowerCase1" -> last == Type.CHAR ? IS_LOWER : null;
                case "Math.sqrt1" -> SQRT;
                default -> null;
            };
        }
        if (types[0] == Type.STRING) {
            return switch (call) {
                case "length1" -> LENGTH;
                case "charAt2" -> CHAR_AT;
                case "substring2" -> SUFFIX;
                case "substring3" -> SUBSTRING;
                case "indexOf2" -> last == Type.STRING ? INDEX_OF : INDEX_OF_CHAR;
                case "contains2" -> CONTAINS_TEXT;
                case "equals2" -> EQUALS;
                default -> null;
            };
        }
        if (types[0].is(Map.class)) return call.equals("get2") ? LOOKUP : null;
        if (!types[0].is(Collection.class)) return null;
        return switch (call) {
            case "size1" -> SIZE;
            case "isEmpty1" -> IS_EMPTY;
            case "contains2" -> CONTAINS;
            case "add2" -> ADD;
            case "get2" -> GET;
            case "set3" -> SET;
            case "subList3" -> SUBLIST;
            default -> null;
        };
    }

    @SuppressWarnings("unchecked")
    Object apply(Object[] a) {
        return switch (this) {
            case LENGTH -> ((String) a[0]).length();
            case CHAR_AT ->
                    inside(a[1], ((String) a[0]).length() - 1)
                            ? (Object) ((String) a[0]).charAt((Integer) a[1])
                            : FAILURE;
            case SUFFIX ->
                    inside(a[1], ((String) a[0]).length())
                            ? ((String) a[0]).substring((Integer) a[1])
                            : FAILURE;
            case SUBSTRING ->
                    inside(a[2], ((String) a[0]).length()) && inside(a[1], (Integer) a[2])
                            ? ((String) a[0]).substring((Integer) a[1], (Integer) a[2])
                            : FAILURE;
            case INDEX_OF -> ((String) a[0]).indexOf((String) a[1]);
            case INDEX_OF_CHAR ->
                    ((String) a[0]).indexOf(a[1] instanceof Character c ? c : (Integer) a[1]);
            case CONTAINS_TEXT -> ((String) a[0]).contains((CharSequence) a[1]);
            case EQUALS -> a[0].equals(a[1]);
            case PARSE_INT ->
                    a[0] instanceof String text && mayBeNumber(text)
                            ? (Object) Integer.parseInt(text)
                            : FAILURE;
            case SIZE -> ((Collection<?>) a[0]).size();
            case IS_EMPTY -> ((Collection<?>) a[0]).isEmpty();
            case CONTAINS -> ((Collection<?>) a[0]).contains(a[1]);
            case ADD -> ((Collection<Object>) a[0]).add(a[1]);
            case GET ->
                    inside(a[1], ((List<?>) a[0]).size() - 1)
                            ? ((List<?>) a[0]).get((Integer) a[1])
                            : FAILURE;
            case SET ->
                    inside(a[1], ((List<?>) a[0]).size() - 1)
                            ? ((List<Object>) a[0]).set((Integer) a[1], a[2])
                            : FAILURE;
            case SUBLIST ->
                    inside(a[2], ((List<?>) a[0]).size()) && inside(a[1], (Integer) a[2])
                            ? ((List<?>) a[0]).subList((Integer) a[1], (Integer) a[2])
                            : FAILURE;
            case LOOKUP -> ((Map<?, ?>) a[0]).get(a[1]);
            case IS_DIGIT -> Character.isDigit((Character) a[0]);
            case IS_UPPER -> Character.isUpperCase((Character) a[0]);
            case IS_LOWER -> Character.isLowerCase((Character) a[0]);
            case SQRT -> Math.sqrt((Double) a[0]);
        };
    }

    private static boolean inside(Object index, int last) {
        return index instanceof Integer at && at >= 0 && at <= last;
    }

    private static boolean mayBeNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isDigit(c) && (i > 0 || c != '-' && c != '+')) return false;
        }
        return !text.isEmpty();
    }
}
