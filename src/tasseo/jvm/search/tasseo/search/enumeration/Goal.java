package tasseo.search.enumeration;

import tasseo.search.value.Column;
import tasseo.search.value.Optionals;
import tasseo.search.value.Type;

import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;

/**
 * The values that an expression must have on some rows of a scope.
 *
 * @param base the object that must be changed into those values, or null if they are a result
 */
public record Goal(Column wanted, BitSet rows, Term base) {
    public static Goal of(Type type, int size, BitSet rows, IntFunction<Object> valueAt) {
        Column wanted = new Column(type.unboxed(), size);
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            wanted.set(row, valueAt.apply(row));
        }
        return new Goal(wanted, rows, null);
    }

    /** Another goal on the same rows, such as a part of this one. */
    public Goal derive(Type type, IntFunction<Object> valueAt) {
        return of(type, wanted.size, rows, valueAt);
    }

    public Goal on(BitSet others) {
        return new Goal(wanted, others, base);
    }

    public Type type() {
        return wanted.type;
    }

    public int[] rowList() {
        int[] list = new int[rows.cardinality()];
        for (int i = 0, row = -1; i < list.length; i++) list[i] = row = rows.nextSetBit(row + 1);
        return list;
    }

    /** The rows, those of the lowest rank first. Rows of one rank keep their order. */
    public int[] rowsRankedBy(ToLongFunction<Integer> rank) {
        return rows.stream()
                .boxed()
                .sorted(Comparator.comparingLong(rank))
                .mapToInt(row -> row)
                .toArray();
    }

    public boolean isMetBy(Column column) {
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            if (!wanted.matches(row, column, row)) return false;
        }
        return true;
    }

    public BitSet rowsMetBy(Column column) {
        BitSet met = new BitSet();
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            if (wanted.matches(row, column, row)) met.set(row);
        }
        return met;
    }

    public boolean wantsNull() {
        for (int row : rowList()) {
            if (wanted.get(row) == null) return true;
        }
        return false;
    }

    public static BitSet without(BitSet rows, BitSet removed) {
        BitSet rest = (BitSet) rows.clone();
        rest.andNot(removed);
        return rest;
    }

    /**
     * If this is a goal for an optional, that for what it holds, with null for nothing; or else
     * null.
     */
    public Goal ofContent() {
        Type content = Optionals.contentOf(type());
        return content == null ? null : derive(content, row -> Optionals.unwrap(wanted.get(row)));
    }
}
