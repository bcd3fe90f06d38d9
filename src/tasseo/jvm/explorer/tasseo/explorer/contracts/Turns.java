package tasseo.explorer.contracts;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** How the claims have fared that {@code lab/contracts/loops.py} has compiled into loops. */
public final class Turns {
    private static final long BROKEN = -1;

    /** For each claim, the turns at which it held. */
    private static long[] counts = new long[0];

    private Turns() {}

    public static void note(int claim, boolean holds) {
        if (claim >= counts.length) counts = Arrays.copyOf(counts, 2 * claim + 1);
        counts[claim] = holds && counts[claim] != BROKEN ? counts[claim] + 1 : BROKEN;
    }

    static Map<String, Object> toJson() {
        Map<String, Object> json = new HashMap<>();
        for (int claim = 0; claim < counts.length; claim++) {
            if (counts[claim] != 0) json.put(String.valueOf(claim), counts[claim]);
        }
        return json;
    }
}
