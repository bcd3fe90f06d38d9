package tasseo.search.util;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Things to draw at random, each as often as its weight says. */
public final class Weighted<T> {
    private final List<T> items = new ArrayList<>();
    private double[] sums = new double[16];
    private double total;

    public void add(T item, double weight) {
        if (items.size() == sums.length) sums = Arrays.copyOf(sums, 2 * sums.length);
        total += weight;
        sums[items.size()] = total;
        items.add(item);
    }

    /** Null if there is nothing to draw. */
    public T draw(Random random) {
        if (items.isEmpty()) return null;
        int at = Arrays.binarySearch(sums, 0, items.size(), random.nextDouble() * total);
        return items.get(Math.min(items.size() - 1, at < 0 ? -at - 1 : at));
    }
}
