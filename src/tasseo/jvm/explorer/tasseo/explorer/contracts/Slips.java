package tasseo.explorer.contracts;

import java.util.Arrays;

/**
 * Small mistakes (mutants), all compiled into the program at once by {@code inference/slips.py}.
 *
 * <p>Each method returns what it is given, unless one of its slips is the active one. It takes the
 * number of its first slip. Meanwhile it notes which of them would have changed the value.
 */
public final class Slips {
    static final int NONE = -10;

    static int active = NONE;

    /** False while a claim is being evaluated, and outside the search. */
    static boolean isNoting;

    private static boolean[] isNoted = new boolean[0];
    private static int[] noted = new int[0];
    private static int count;
    private static double lastLeft;

    private Slips() {}

    static void expect(int slips) {
        isNoted = new boolean[slips];
        noted = new int[slips];
        count = 0;
    }

    /** The slips that would have made a difference since the last call. */
    static int[] take() {
        int[] taken = Arrays.copyOf(noted, count);
        for (int slip : taken) isNoted[slip] = false;
        count = 0;
        return taken;
    }

    private static boolean strikes(int slip) {
        int at = count; // read once, since the program's own threads come here too
        if (isNoting && !isNoted[slip] && at < noted.length) {
            isNoted[slip] = true;
            noted[at] = slip;
            count = at + 1;
        }
        return slip == active;
    }

    private static int step(int slip) {
        return (strikes(slip) ? 1 : 0) - (strikes(slip + 1) ? 1 : 0);
    }

    /** One slip: the statement is forgotten. */
    public static boolean runs(int slip) {
        return !strikes(slip);
    }

    /** Two slips: the test is always false, or always true. */
    public static boolean test(int slip, boolean value) {
        return value ? !strikes(slip) : strikes(slip + 1);
    }

    /** Two slips: the number is one too large, or one too small. */
    public static int ofInt(int slip, int value) {
        return value + step(slip);
    }

    public static long ofLong(int slip, long value) {
        return value + step(slip);
    }

    public static double ofDouble(int slip, double value) {
        int step = step(slip);
        return step == 0 ? value : value + step;
    }

    /** Two slips: the text loses its last character, or has a wrong first one. */
    public static String ofString(int slip, String text) {
        if (text == null || text.isEmpty()) return text;
        if (strikes(slip) | strikes(slip + 1)) {
            if (slip == active) return text.substring(0, text.length() - 1);
            return (char) (text.charAt(0) ^ 1) + text.substring(1);
        }
        return text;
    }

    /** Two slips, for an operand whose type only javac knows: one too large, or dropped. */
    public static int operand(int slip, int value) {
        return strikes(slip) ? value + 1 : value != 0 && strikes(slip + 1) ? 0 : value;
    }

    public static long operand(int slip, long value) {
        return strikes(slip) ? value + 1 : value != 0 && strikes(slip + 1) ? 0 : value;
    }

    public static double operand(int slip, double value) {
        return strikes(slip) ? value + 1 : value != 0 && strikes(slip + 1) ? 0 : value;
    }

    public static float operand(int slip, float value) {
        return strikes(slip) ? value + 1 : value != 0 && strikes(slip + 1) ? 0 : value;
    }

    public static char operand(int slip, char value) {
        return strikes(slip) ? (char) (value + 1) : value;
    }

    public static boolean operand(int slip, boolean value) {
        return value;
    }

    public static String operand(int slip, String text) {
        return text != null && !text.isEmpty() && strikes(slip + 1) ? "" : text;
    }

    public static <T> T operand(int slip, T value) {
        return value;
    }

    /** The left side of a comparison, which has no slip itself. */
    public static int left(int value) {
        lastLeft = value;
        return value;
    }

    public static long left(long value) {
        lastLeft = value;
        return value;
    }

    public static float left(float value) {
        return value;
    }

    public static double left(double value) {
        return value;
    }

    /** Two slips: the limit is off by one, either way. It matters only if the sides are close. */
    public static int right(int slip, int value) {
        return Math.abs(lastLeft - value) <= 1 ? value + step(slip) : value;
    }

    public static long right(int slip, long value) {
        return Math.abs(lastLeft - value) <= 1 ? value + step(slip) : value;
    }

    public static float right(int slip, float value) {
        return value;
    }

    public static double right(int slip, double value) {
        return value;
    }
}
