package tasseo.explorer.probes;

import tasseo.explorer.probes.Coverage.Miss;
import tasseo.explorer.probes.Stop.Reason;

import java.util.Arrays;

/**
 * What woven code calls at each branch. One search runs at a time, so the state is static.
 *
 * <p>A condition has two branches in a row: the jump not taken, and taken. A {@code test} is the
 * jump's kind, in the order of the JVM's opcodes: equal, unequal, less, at least, greater, at most.
 */
public final class Probes {
    /** While it is set, steps still count but nothing is fed back. */
    public static boolean isMuted;

    /** Counts down. Once it is negative, every probe throws. */
    static long steps = Long.MAX_VALUE;

    static volatile Stop stop;

    private static final int[] NONE = {};
    private static final int MAX_WATCHED_CASES = 64;
    private static final int MAX_COMPARED_LETTERS = 100;

    private static Coverage coverage;
    private static double[] nearest = new double[0];
    private static int[] times = NONE;
    private static byte[] boundaries = new byte[0];
    private static int[] taken = NONE;
    private static int takenCount;

    // The operands of the comparison whose result the next jump tests.
    private static long leftLong;
    private static long rightLong;
    private static double leftReal;
    private static double rightReal;
    private static Object leftObject;
    private static Object rightObject;

    private Probes() {}

    static void reserve(int branches) {
        if (branches <= times.length) return;
        times = Arrays.copyOf(times, 2 * branches);
        boundaries = Arrays.copyOf(boundaries, 2 * branches);
        taken = Arrays.copyOf(taken, 2 * branches);
        feed(coverage);
    }

    /** From now on feedback goes there, or nowhere if it is null. */
    public static void feed(Coverage to) {
        coverage = to;
        if (to != null) to.reserve(times.length);
        nearest = to != null ? to.nearest : new double[times.length];
    }

    /**
     * The branches that were taken since the last time, which also go to the coverage. Each is
     * shifted left by three bits, which say whether the compared values differed by -1, 0 and 1.
     */
    public static int[] drain() {
        int[] marks = takenCount == 0 ? NONE : Arrays.copyOf(taken, takenCount);
        takenCount = 0;
        for (int at = 0; at < marks.length; at++) {
            int each = marks[at];
            if (coverage != null && times[each] > 0) {
                coverage.add(each, times[each], boundaries[each]);
            }
            marks[at] = each << 3 | boundaries[each];
            times[each] = 0;
            boundaries[each] = 0;
        }
        return marks;
    }

    public static void step() {
        if (--steps < 0) throw stop(Reason.ENDLESS);
    }

    static Stop stop(Reason reason) {
        steps = -1;
        if (stop == null) stop = new Stop(reason);
        return stop;
    }

    public static void take(int branch) {
        step();
        if (isMuted || times[branch]++ != 0) return;
        int at = takenCount; // the code's own threads may race for it
        if (at < taken.length) {
            taken[at] = branch;
            takenCount = at + 1;
        }
    }

    private static boolean holds(int test, int sign) {
        return switch (test) {
            case 0 -> sign == 0;
            case 1 -> sign != 0;
            case 2 -> sign < 0;
            case 3 -> sign >= 0;
            case 4 -> sign > 0;
            default -> sign <= 0;
        };
    }

    /** Takes one of the two branches, and gives the other. */
    private static int decide(boolean jumps, int first) {
        take(jumps ? first + 1 : first);
        return jumps ? first : first + 1;
    }

    private static void miss(int branch, double distance, Object left, Object right) {
        if (isMuted || !(distance < nearest[branch])) return;
        nearest[branch] = distance;
        coverage.misses.add(new Miss(branch, distance, left, right));
    }

    private static void integers(long left, long right, int test, int first) {
        int other = decide(holds(test, Long.compare(left, right)), first);
        long gap = left - right;
        if (gap >= -1 && gap <= 1 && !isMuted) {
            boundaries[2 * first + 1 - other] |= (byte) (1 << (int) gap + 1);
        }
        if (nearest[other] > 0) {
            boolean overflows = ((left ^ right) & (left ^ gap)) < 0;
            double distance = 1 + Math.abs(overflows ? (double) left - right : gap);
            if (distance < nearest[other]) miss(other, distance, left, right);
        }
    }

    public static void ints(int left, int right, int test, int first) {
        integers(left, right, test, first);
    }

    public static void zero(int value, int test, int first) {
        integers(value, 0, test, first);
    }

    public static void same(Object left, Object right, int test, int first) {
        int other = decide(left == right == (test == 0), first);
        if (nearest[other] > 1) miss(other, 1, null, Coverage.Wish.SAME);
    }

    public static void absent(Object value, int test, int first) {
        int other = decide(value == null == (test == 0), first);
        if (nearest[other] > 1) miss(other, 1, null, value == null ? null : Coverage.Wish.NULL);
    }

    public static int compare(long left, long right) {
        leftLong = left;
        rightLong = right;
        return Long.compare(left, right);
    }

    public static void afterLongs(int sign, int test, int first) {
        // Another thread may have overwritten the operands.
        if (sign == Long.compare(leftLong, rightLong)) integers(leftLong, rightLong, test, first);
    }

    /** {@code unordered} is the result if either is NaN. */
    public static int compare(double left, double right, int unordered) {
        leftReal = left;
        rightReal = right;
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
    }

    public static int compare(float left, float right, int unordered) {
        return compare((double) left, (double) right, unordered);
    }

    public static void afterReals(int sign, int test, int first) {
        int other = decide(holds(test, sign), first);
        if (sign == 0 && !isMuted) boundaries[2 * first + 1 - other] |= 2;
        if (nearest[other] > 0) {
            double gap = Math.abs(leftReal - rightReal);
            double distance = gap < Double.MAX_VALUE ? 1 + gap : Double.MAX_VALUE;
            if (distance < nearest[other]) miss(other, distance, leftReal, rightReal);
        }
    }

    /** Comes before {@code equals}, {@code compareTo}, {@code startsWith} and their like. */
    public static void objects(Object left, Object right) {
        leftObject = left;
        rightObject = right;
    }

    public static void afterObjects(int result, int test, int first) {
        int other = decide(holds(test, Integer.signum(result)), first);
        if (nearest[other] == 0) return;
        if (leftObject instanceof String left && rightObject instanceof String right) {
            miss(other, 1 + distance(left, right), left, right);
        } else if (isPlainNumber(leftObject) && isPlainNumber(rightObject)) {
            double left = ((Number) leftObject).doubleValue();
            double right = ((Number) rightObject).doubleValue();
            miss(other, 1 + Math.abs(left - right), left, right);
        } else {
            miss(other, Float.MAX_VALUE, null, null);
        }
    }

    private static boolean isPlainNumber(Object value) {
        return value instanceof Number && value.getClass().getClassLoader() == null;
    }

    /** The letters that are left once a common start and a common end are taken away. */
    private static int distance(String left, String right) {
        int shorter = Math.min(MAX_COMPARED_LETTERS, Math.min(left.length(), right.length()));
        int start = 0;
        int end = 0;
        while (start < shorter && left.charAt(start) == right.charAt(start)) start++;
        while (start + end < shorter
                && left.charAt(left.length() - 1 - end) == right.charAt(right.length() - 1 - end)) {
            end++;
        }
        return left.length() + right.length() - 2 * (start + end);
    }

    public static void select(int key, int site) {
        Sites.Switch cases = Sites.SWITCHES.get(site);
        int[] keys = cases.keys();
        int found = Arrays.binarySearch(keys, key);
        take(cases.branches()[found < 0 ? keys.length : found]);
        for (int at = 0; at <= keys.length && at < MAX_WATCHED_CASES; at++) {
            int branch = cases.branches()[at];
            if (nearest[branch] == 0) continue;
            long wanted = at < keys.length ? keys[at] : keys[keys.length - 1] + 1L;
            double distance = 1 + Math.abs(key - wanted);
            if (distance < nearest[branch]) miss(branch, distance, (long) key, wanted);
        }
    }

    /** A division by zero is a branch to aim at, though the source shows none. */
    public static void divisor(long value, int first) {
        integers(value, 0, 0, first);
    }

    public static void divisor(int value, int first) {
        integers(value, 0, 0, first);
    }
}
