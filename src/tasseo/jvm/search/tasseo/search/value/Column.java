package tasseo.search.value;

import java.util.Arrays;

/** The values of one expression on every row of a scope. Primitives stay unboxed, as bits. */
public final class Column {
    /**
     * Bits that stand for an exception, and for a null where a box was expected. As a double they
     * are a NaN that no arithmetic gives, and as a long they are far from every round number.
     */
    public static final long FAILED = 0xFFF5_A3C1_9E37_79B8L;

    static final long NULL = FAILED + 1;

    public final Type type;
    public final int size;

    /** Null unless the type is primitive. A float is kept as the double of the same value. */
    public final long[] bits;

    public final Object[] objects;

    public Column(Type type, int size) {
        this.type = type;
        this.size = size;
        bits = type.primitive ? new long[size] : null;
        objects = type.primitive ? null : new Object[size];
    }

    public static Column filled(Type type, int size, Object value) {
        Column column = new Column(type, size);
        if (type.primitive) Arrays.fill(column.bits, unbox(value));
        else Arrays.fill(column.objects, value);
        return column;
    }

    public static boolean missing(long bits) {
        return (bits | 1) == NULL;
    }

    public static long unbox(Object value) {
        if (value instanceof Integer number) return number;
        if (value instanceof Boolean truth) return truth ? 1 : 0;
        if (value instanceof Character letter) return letter;
        if (value instanceof Double number) return Double.doubleToLongBits(number);
        if (value instanceof Float number) return Double.doubleToLongBits(number);
        if (value instanceof Number number) return number.longValue();
        return value == null ? NULL : FAILED;
    }

    public static Object box(Type type, long bits) {
        if (missing(bits)) return bits == NULL ? null : Values.FAILURE;
        if (type == Type.INT) return (int) bits;
        if (type == Type.BOOLEAN) return bits != 0;
        if (type == Type.CHAR) return (char) bits;
        if (type == Type.DOUBLE) return Double.longBitsToDouble(bits);
        if (type == Type.LONG) return bits;
        if (type == Type.FLOAT) return (float) Double.longBitsToDouble(bits);
        if (type.raw == short.class) return (short) bits;
        return (byte) bits;
    }

    public Object get(int row) {
        return bits == null ? objects[row] : box(type, bits[row]);
    }

    public void set(int row, Object value) {
        if (bits == null) objects[row] = value;
        else bits[row] = unbox(value);
    }

    public boolean fails(int row) {
        return bits == null ? objects[row] == Values.FAILURE : bits[row] == FAILED;
    }

    /** Whether a row holds the very value of the row before it. */
    public boolean repeats(int row) {
        return bits == null ? objects[row] == objects[row - 1] : bits[row] == bits[row - 1];
    }

    /** Whether the other column has on its row what this one expects on its own. */
    public boolean matches(int row, Column other, int otherRow) {
        if (bits == null || other.bits == null) return Values.same(get(row), other.get(otherRow));
        return sameBits(type, bits[row], other.bits[otherRow]);
    }

    public static boolean sameBits(Type type, long expected, long actual) {
        if (expected == actual) return true;
        return type.isFloating()
                && !missing(expected)
                && !missing(actual)
                && Values.close(Double.longBitsToDouble(expected), Double.longBitsToDouble(actual));
    }

    /** The column with the given rows of this one. */
    public Column select(int[] rows) {
        Column selected = new Column(type, rows.length);
        for (int i = 0; i < rows.length; i++) {
            if (bits == null) selected.objects[i] = objects[rows[i]];
            else selected.bits[i] = bits[rows[i]];
        }
        return selected;
    }

    public long hash(int row) {
        if (bits == null) return Values.hash(objects[row]);
        long value = bits[row];
        return type.isFloating() && !missing(value)
                ? Values.rounded(Double.longBitsToDouble(value))
                : value;
    }

    /** Two columns of one type with the same fingerprint are taken to be equal. */
    public long fingerprint() {
        long hash = 0;
        if (bits != null && !type.isFloating()) {
            for (long value : bits) hash = Values.mix(hash, value);
            return hash;
        }
        long cell = 0;
        for (int row = 0; row < size; row++) {
            if (row == 0 || !repeats(row)) cell = hash(row);
            hash = Values.mix(hash, cell);
        }
        return hash;
    }

    /** Roughly how many words of memory the column holds. */
    public int weight() {
        int weight = size;
        for (int row = 0; objects != null && row < size; row++) {
            if (row == 0 || !repeats(row)) weight += 4 + Values.weight(objects[row]);
        }
        return weight;
    }
}
