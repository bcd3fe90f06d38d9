package shop;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.*;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Every method here can throw, or run for long, and none has a bug. */
public class Sound implements Iterable<String> {
    public interface Source {
        /** @throws NoSuchElementException if there is none */
        String first();
    }

    public record Place(int index) {}

    private final List<String> names;
    private final Deque<Integer> stack = new ArrayDeque<>();
    private final int[] cells = new int[6];
    private final int chosen;
    private String title = "";

    public Sound(int capacity, int chosen) {
        this.names = new ArrayList<>(capacity);
        this.chosen = chosen;
    }

    public void add(String name) { names.add(name); }

    public void setTitle(String title) { this.title = title; }

    public int titleLength() { return title.length(); }

    public int letters() { return names.stream().mapToInt(String::length).sum(); }

    public String name(int index) { return names.get(index); }

    public String fromEnd(int back) { return names.get(names.size() - 1 - back); }

    public int cell(int row, int column) { return cells[place(row, column)]; }

    private int place(int row, int column) { return 3 * row + column; }

    public String choice() { return names.get(chosen); }

    public int pop() { return stack.pop(); }

    public String any() { return names.stream().findAny().orElseThrow(); }

    /** Fails with a NoSuchElementException while there are no names. */
    public String least() { return Collections.min(names); }

    /** There must be a name. */
    public String latest() { return names.get(names.size() - 1); }

    public Source source() {
        return new Source() {
            public String first() { return names.iterator().next(); }
        };
    }

    public Iterator<String> iterator() {
        return new Iterator<>() {
            private final Iterator<String> inner = names.iterator();

            public boolean hasNext() { return inner.hasNext(); }

            public String next() { return inner.next().trim(); }
        };
    }

    public static int ratio(int a, int b) { return a / b; }

    public int at(Place place) { return cells[place.index()]; }

    public static int product(int a, int b) { return Math.multiplyExact(a, b + 1); }

    public static int port(String text) { return Integer.parseInt(text.trim().replace("_", "")); }

    public static LocalDate first(int year, int month) { return LocalDate.of(year, month, 1); }

    public static LocalDate later(LocalDate day, long days) { return day.plusDays(days); }

    public static BigDecimal cents(BigDecimal amount) { return amount.setScale(2, RoundingMode.UNNECESSARY); }

    public static BigDecimal whole(BigDecimal amount, RoundingMode mode) { return amount.setScale(0, mode); }

    public static BigDecimal price(double amount) { return BigDecimal.valueOf(amount).movePointRight(2); }

    private static final int[] SQUARES = {0, 1, 4, 9};

    public static int square(int n) { return n < 4 ? SQUARES[n] : n * n; }

    public static String stamp(String pattern) {
        return pattern.isEmpty() ? "" : new java.text.DecimalFormat(pattern).format(1);
    }

    public static long total(java.util.stream.Stream<String> words) { return tally(words.filter(w -> true)); }

    private static long tally(java.util.stream.Stream<String> words) { return words.count(); }

    public enum Step {
        UP { public int of(int... args) { return args[0] + 1; } },
        DOWN { public int of(int... args) { return args[0] - 1; } },
        TWICE { public int of(int... args) { return args[0] * 2; } },
        HALF { public int of(int... args) { return args[0] / 2; } };

        public abstract int of(int... args);
    }

    /** Each method takes a code such as AB12CD34. */
    public static class Codes {
        public static String land(String code) { return code.substring(0, 2); }

        public static String town(String code) { return code.substring(2, 4); }

        public static String street(String code) { return code.substring(4, 6); }

        public static String house(String code) { return code.substring(6, 8); }
    }

    public static class Pair {
        public String left;

        public int width() { return left.length(); }
    }

    public static int bucket(double share) { return SQUARES[share < 0 ? 0 : share <= 1 ? 1 : share > 1 ? 2 : 9]; }

    public static class Letters {
        private int at;

        public boolean hasNext() { return at < 2; }

        public char nextLetter() { return "ab".charAt(at++); }
    }

    public static int[] pairs(int count) { return new int[2 * count]; }

    public static int sum(int[] values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += values[i];
        return sum;
    }

    /** @param values at least one number */
    public static int head(int[] values) { return values[0]; }

    /** @param text the text, not null */
    public static int width(String text) { return text.length(); }

    public static int checked(int n) {
        if (n == 0) throw new ArithmeticException("/ by zero");
        if (n == 1) throw new AssertionError("refused");
        return Rules.positive(n);
    }

    public static int second(int[][] pairs) { return pairs.length == 0 ? 0 : pairs[0][1]; }

    public static int widest(int[] values) { return values.length == 0 ? 0 : Rules.first(values); }

    public static int textLength(Object text) { return ((String) text).length(); }

    public static int supplied(Supplier<String> text) { return text.get().length(); }

    public static int firstWhere(IntPredicate test) {
        int n = 0;
        while (!test.test(n)) n = (n + 1) % 1000;
        return n;
    }

    public static long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    public static long triangle(int n) { return n <= 0 ? 0 : n + triangle(n - 1); }
}

class Rules {
    static int first(int[] values) { return values[0]; }

    static int positive(int n) {
        if (n < 0) throw new IndexOutOfBoundsException(n);
        return n;
    }
}
