package shop;

import java.math.BigDecimal;
import java.time.*;
import java.util.*;
import java.util.function.*;

public class Kinds<K extends Comparable<K>, V> {
    public enum Size {
        SMALL,
        LARGE {
            public String toString() {
                return "L";
            }
        }
    }

    public record Price(BigDecimal amount, Currency currency) {}

    public interface Store<T> {
        T read(String key);

        void write(T value);

        default int size() {
            return 0;
        }
    }

    public abstract static class Shape {
        protected Shape(int sides) {
            if (area() < 0) throw new IllegalArgumentException();
        }

        public abstract double area();

        public boolean isBig() {
            return area() > 9;
        }
    }

    public static final class Order {
        private Order() {}

        public static Builder builder() {
            return new Builder();
        }

        public int total() {
            return 1;
        }

        public static final class Builder {
            private String name;

            public Builder name(String name) {
                this.name = name;
                return this;
            }

            public Order build() {
                if (name == null) throw new IllegalStateException();
                return new Order();
            }
        }
    }

    public class Cursor {
        public K key(K other) {
            return other;
        }
    }

    public static final class Sealed {
        private Sealed() {}

        public int open() {
            return 1;
        }
    }

    private final TreeMap<K, V> map = new TreeMap<>();

    public void put(K key, V value) {
        map.put(key, value);
    }

    public void putAll(Map<? extends K, ? extends V> all) {
        map.putAll(all);
    }

    public <R> List<R> map(Function<? super V, ? extends R> f) {
        List<R> all = new ArrayList<>();
        for (V each : map.values()) all.add(f.apply(each));
        return all;
    }

    public Iterator<K> keys() {
        Iterator<K> keys = map.keySet().iterator();
        return new Iterator<K>() {
            public boolean hasNext() {
                return keys.hasNext();
            }

            public K next() {
                return keys.next();
            }
        };
    }

    public static <T> T max(Collection<? extends T> items, Comparator<? super T> order) {
        return items.size() > 1 ? Collections.max(items, order) : null;
    }

    public static <E extends Enum<E>> int count(Class<E> type, Set<E> some) {
        return some.size();
    }

    public static boolean isLate(
            LocalDate day, Duration wait, Optional<Size> size, LongSupplier now) {
        return day.isLeapYear()
                && wait.isNegative()
                && size.isPresent()
                && now.getAsLong() < now.getAsLong();
    }

    public static int use(Store<Price> store, Shape shape) {
        return store.read("a") == null ? 0 : 1;
    }

    public void each(BiConsumer<K, V> listener) {
        map.forEach(listener);
    }

    public static int pick(int a) {
        return 0;
    }

    public static int pick(Object a) {
        return a instanceof Integer ? 1 : a == null ? 2 : 3;
    }

    public static int pick(char[] a) {
        return a == null ? 4 : 5;
    }

    public static int all(Object... items) {
        return items == null ? 0 : items.length > 1 ? 1 : 2;
    }
}

class Hidden {
    int twice(int x) {
        return x > 3 ? 2 * x : 0;
    }
}
