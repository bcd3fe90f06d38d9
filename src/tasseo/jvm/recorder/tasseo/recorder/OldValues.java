package tasseo.recorder;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values that an expression had on entry, for each value of a quantified variable in it. */
public final class OldValues<K, T> {
  /** A claim that needs more gets no verdict at that visit. */
  private static final int MAX_KEYS = 100_000;

  private final Map<Object, Check.Old<T>> values = new HashMap<>();

  private OldValues() {}

  public static <K, T> OldValues<K, T> of(Stream<K> keys, Function<K, T> formula) {
    OldValues<K, T> table = new OldValues<>();
    for (K key : keys.limit(MAX_KEYS).toList()) {
      table.values.put(Snapshot.keyOf(key), Check.Old.of(() -> formula.apply(key)));
    }
    return table;
  }

  public static Stream<Long> longs(long first, long stop, int margin) {
    return LongStream.range(first - margin, stop + margin).boxed();
  }

  public static Stream<Integer> ints(long first, long stop, int margin) {
    return longs(first, stop, margin).map(Long::intValue);
  }

  public T at(K key) {
    Check.Old<T> old = values.get(Snapshot.keyOf(key));
    if (old == null) {
      throw Tally.UNKNOWN;
    }
    return old.get();
  }
}
