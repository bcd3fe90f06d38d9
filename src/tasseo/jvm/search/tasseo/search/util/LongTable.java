package tasseo.search.util;

/** A map from fingerprints. It probes an array of longs, where HashMap would box and chase. */
public final class LongTable<V> {
    /** Set in every stored key, so that zero can mean an empty slot. */
    private static final long USED = Long.MIN_VALUE;

    private long[] keys = new long[64];
    private Object[] values = new Object[64];
    private int size;

    @SuppressWarnings("unchecked")
    public V get(long key) {
        return (V) values[slotOf(key | USED)];
    }

    /** Whether the key was new. */
    public boolean putIfAbsent(long key, V value) {
        int slot = slotOf(key | USED);
        if (values[slot] != null) return false;
        keys[slot] = key | USED;
        values[slot] = value;
        if (++size * 2 > keys.length) grow();
        return true;
    }

    private int slotOf(long key) {
        int slot = (int) key & keys.length - 1;
        while (keys[slot] != key && keys[slot] != 0) slot = slot + 1 & keys.length - 1;
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        Object[] oldValues = values;
        keys = new long[4 * oldKeys.length];
        values = new Object[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldValues[i] == null) continue;
            int slot = slotOf(oldKeys[i]);
            keys[slot] = oldKeys[i];
            values[slot] = oldValues[i];
        }
    }
}
