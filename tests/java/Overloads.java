import static java.lang.Math.*;
import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Calls, types and constants on which a front end may part with javac. Only `vague` has unknowns. */
class Overloads {
    static byte f(long a) { return 0; }
    static short f(String a) { return 0; }
    static int f(Object a) { return 0; }
    static long f(Integer a) { return 0; }
    static float f(int... a) { return 0; }
    static byte g(char a) { return 0; }
    static short g(int a) { return 0; }
    static int g(double a) { return 0; }
    static byte h(Collection<?> a) { return 0; }
    static <T> short h(List<T> a) { return 0; }
    static int h(Object[] a) { return 0; }
    static long h(Serializable a, int b) { return 0; }
    static float h(Number a, long... b) { return 0; }
    static byte k(Object... a) { return 0; }
    static short k(String... a) { return 0; }
    static byte m(List<String> a) { return 0; }
    static short m(Collection<Integer> a) { return 0; }
    static <T> byte n(Box<T>... a) { return 0; }
    static short n(Object... a) { return 0; }
    static <T> T same(T a) { return a; }
    static <T> T first(List<? extends T> a) { return a.get(0); }

    void phases(byte b, char c, Integer box, Short small, int[] ints, String[] words, float real) {
        f(1); f(c); f(box); f(small); f("a"); f(1.5); f(ints); f(words); f(); f(1, 2); f(true);
        g(b); g(c); g(box); g(small); g(real); g(1L); g(c + 1); g(b > 0 ? c : 0); g(b > 0 ? c : b);
        h(new ArrayList<String>()); h(new HashSet<String>()); h(words); h("a", 1); h(box, 1L);
        k(); k("a"); k("a", 1); k(words); k(ints); k((Object[]) null);
        max(b, c); abs(real); round(real); round(1L); floorMod(1L, 2); f(PI); f(requireNonNull(box));
    }

    static class Box<T> {
        T value;
        List<T> all;
        Cell head;
        class Cell { T item; Cell next; T get() { return item; } }
        T get() { return head.next.item; }
        byte put(T a) { return 0; }
        short put(int a) { return 0; }
    }
    static class Numbers<N extends Number & Comparable<N>> extends Box<N> {
        int compare(N a) { f(a); f(value); return a.compareTo(get()) + all.get(0).intValue(); }
    }
    static class Words extends Box<String> {
        @Override byte put(String a) { f(super.get()); f(head.get()); return super.put(a); }
    }

    void generics(Box<Integer> box, Words words, Numbers<Long> numbers, Map<String, List<int[]>> map,
            List<? extends Number> some, List<? super Integer> sink) {
        f(box.value); f(box.get()); f(box.head.item); box.put(1); box.put(box.value);
        f(words.value); words.put("a"); f(numbers.get()); f(some.get(0)); f(sink.get(0));
        f(same("a")); f(same(1)); f(first(words.all)); f(Overloads.<Object>same("a"));
        for (var entry : map.entrySet()) f(entry.getValue().get(0)[0]);
        for (var number : some) number.intValue();
        box.all.remove(1); box.all.remove(box.value); f(List.of("a").get(0)); m(words.all);
        var line = new StringBuilder().append('a').repeat("-", 2).reverse();
        f(line.length()); f(Optional.of(1).get()); f(Arrays.copyOf(new String[0], 1)[0]);
    }

    interface Step<T> extends Consumer<T> { boolean equals(Object other); }
    static <T> void each(T[] all, Step<? super T> step) { }
    static <T> List<T> keep(T[] all, Predicate<T> test) { return null; }

    void lambdas(List<Box<Long>> boxes, Map<String, int[]> map, int[][] rows, List<? extends Number> some) {
        boxes.forEach(box -> f(box.value));
        map.forEach((key, row) -> f(key + row[0]));
        boxes.stream().filter(box -> box.all.isEmpty()).forEach(box -> box.put(1));
        Arrays.sort(rows, (a, b) -> a[0] - b[0]);
        each(rows, row -> f(row));
        some.removeIf(number -> number.intValue() > 0);
        IntBinaryOperator sum = (a, b) -> a + b;
    }

    interface Sized { int LIMIT = 3; Object size(); default int twice() { return 2; } }
    interface Counted { Integer size(); }
    interface Both extends Sized, Counted { }
    static class Base { private int hidden; int shown; private byte own(int a) { return 0; } }
    int hidden;
    short own(int a) { return 0; }
    String title() { return ""; }
    long length() { return 0; }
    class Heir extends Base implements Sized {
        public String size() { f(hidden); f(shown); f(LIMIT); own(1); Sized.super.twice(); return title(); }
        public String toString() { return super.toString() + Overloads.this.length(); }
    }
    class Counter extends ArrayList<String> {
        int modCount() { f(size()); f(get(0)); return super.size(); }
    }
    enum Suit { HEART { int rank() { return ordinal(); } }, SPADE; int rank() { return name().length(); } }
    record Pair<A>(A left, int right) { Pair(A both) { this(both, 0); } }

    void members(Both both, Pair<String> pair, Suit suit) {
        f(both.size()); both.hashCode(); f(pair.left()); f(pair.right()); new Pair<String>("a", 1);
        Suit.values()[0].rank(); Suit.valueOf("A").compareTo(suit); new Base(); new Pair<String>("a");
        var odd = new Base() { long shown; String extra() { return ""; } };
        f(odd.shown); f(odd.extra());
        class Stack { byte pop() { return 0; } }
        f(new Stack().pop()); f(new java.util.Stack<String>().pop()); java.util.Objects.hash(1);
    }
    <String extends Number> void disguised(String notText) { f(notText); }

    static final int EARLY = Overloads.LATE + 1, LATE = Short.MAX_VALUE * Integer.SIZE;
    static final float THIRD = 1 / 3f, BIG = 16777217, HUGE = 0x7fff_ffbf_ffff_ffffL;
    static final int LOOP = Overloads.BACK, BACK = Overloads.LOOP;
    final int fixed = 4, copied = this.fixed;

    void constants() {
        f(EARLY); f(THIRD * 3 + BIG); f(HUGE); f(LOOP); f(copied); f(this.fixed + fixed);
        f(1.0 / 0); f(-1 / 0.0f); f(0.0 / 0); f(5.5 % 2); f(-0.0); f(Float.MAX_VALUE * 2); f(1e-45f / 4 + 0d == 0 ? 1 : 2);
        f((int) Double.NaN); f((long) Float.NEGATIVE_INFINITY); f((char) 1e10); f((byte) 300.7f);
        f(0.1f == 0.1); f(16777217 == 16777216f); f(Double.NaN != Double.NaN); f(Character.MAX_VALUE + "");
        f(0_7); f("""
            one \
              two\s
            "three"
          """);
        final var inferred = 'a' + 1;
        final Object boxed = 1;
        f(inferred); f(boxed); f((Object) "a"); f((String) "a" + 'b');
    }

    void vague(Box raw, Box<?> some, Box<?>[] boxes, Numbers<?> any, List<Integer> ints, boolean p, Function<String, Long> function) {
        f(raw.get()); f(raw.all.get(0)); f(any.get()); m(ints); f(p ? 1 : null); k(p ? same(1) : 2L);
        f(new ArrayList<>(ints).get(0)); f("" + 1.5); f(function.andThen(n -> n + 1).apply("a"));
        f(Arrays.asList(1, 2.0).get(0)); f(ints.getClass().cast(ints)); f((Comparable<String> & Serializable) "a");
        f(switch (ints.size()) { case 0 -> 1; default -> 2.0; });
        n(some, some); n(boxes); f(-1L >>> 2L);
        List<Object> kept = keep(new String[0], word -> f(word) > 0);
        final char unit = java.text.CharacterIterator.DONE;
        final int zero = java.lang.reflect.Modifier.PUBLIC;
        g(p ? unit : zero);
    }
}
