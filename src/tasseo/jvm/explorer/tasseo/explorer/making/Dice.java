package tasseo.explorer.making;

import java.util.List;
import java.util.SplittableRandom;

/** Every random choice of a search. */
public final class Dice {
    private final SplittableRandom random;

    public Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    public int below(int bound) {
        return (int) ((random.nextLong() >>> 32) * bound >>> 32);
    }

    public int between(int low, int high) {
        return low + below(high - low + 1);
    }

    public boolean chance(double share) {
        return random.nextDouble() < share;
    }

    public long bits() {
        return random.nextLong();
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** From 0 up, with this chance of each further step. */
    public int geometric(double further, int most) {
        int count = 0;
        while (count < most && chance(further)) count++;
        return count;
    }
}
