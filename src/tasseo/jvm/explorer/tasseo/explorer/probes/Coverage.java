package tasseo.explorer.probes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one search has seen of the branches, and what is new since it last looked. */
public final class Coverage {
    /**
     * A miss has one of these on its right if references were compared, and nothing on its left.
     */
    public enum Wish {
        NULL,
        SAME
    }

    /** A branch was not taken, but the compared values were nearer to it than before. */
    public record Miss(int branch, double distance, Object left, Object right) {}

    /**
     * A branch was taken for the first time; or else a new number of times in one call, or with the
     * compared values equal or next to each other.
     */
    public record Hit(int branch, boolean isFirst) {}

    public final List<Hit> hits = new ArrayList<>();
    public final List<Miss> misses = new ArrayList<>();

    /** For each branch, the distance that a miss must beat. It is 0 if none is wanted. */
    double[] nearest = new double[0];

    private int[] seen = new int[0];
    private long[] calls = new long[0];

    public boolean isCovered(int branch) {
        return branch < seen.length && seen[branch] != 0;
    }

    /** In how many calls of the search the branch was taken. */
    public long calls(int branch) {
        return branch < calls.length ? calls[branch] : 0;
    }

    /** Asks for the next miss of a branch that is not covered, however far off it is. */
    public void watch(int branch) {
        reserve(Sites.branchCount());
        if (seen[branch] == 0) nearest[branch] = Double.POSITIVE_INFINITY;
    }

    void reserve(int size) {
        if (seen.length >= size) return;
        seen = Arrays.copyOf(seen, size);
        calls = Arrays.copyOf(calls, size);
        nearest = Arrays.copyOf(nearest, size);
    }

    void add(int branch, int times, int boundaries) {
        int magnitude =
                times < 4 ? times - 1 : Math.min(7, 32 - Integer.numberOfLeadingZeros(times));
        int marks = 1 << magnitude | boundaries << 8;
        calls[branch]++;
        if ((marks & ~seen[branch]) == 0) return;
        hits.add(new Hit(branch, seen[branch] == 0));
        seen[branch] |= marks;
        nearest[branch] = 0;
    }
}
