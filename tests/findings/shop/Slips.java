package shop;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.stream.Collectors;

/** Each marked line fails on a legal call. */
public class Slips {
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> stock = new HashMap<>();
    private final int[] slots = new int[3];
    private List<String> tags = List.of();
    private int used;

    public void add(String name) {
        names.add(Objects.requireNonNull(name));
    }

    public int share() {
        return 100 / names.size(); //: crash ArithmeticException
    }

    public int doubleShare() {
        return 2 * share();
    }

    public void push(int value) {
        slots[used++] = value; //: crash ArrayIndexOutOfBoundsException
    }

    public void dropShort() {
        for (String name : names) { //: crash ConcurrentModificationException
            if (name.length() < 4) names.remove(name);
        }
    }

    public String longest() {
        return names.stream().max(Comparator.comparing(String::length)).get(); //: crash NoSuchElementException
    }

    /** @throws NullPointerException if the name is null */
    public int inStock(String name) {
        return stock.get(name); //: crash NullPointerException
    }

    public List<String> top(int count) {
        if (count < 0) throw new IllegalArgumentException();
        return List.copyOf(names.subList(0, count)); //: crash IndexOutOfBoundsException
    }

    public Map<Integer, String> byLength() {
        return names.stream().collect(Collectors.toMap(String::length, each -> each)); //: crash IllegalStateException
    }

    public void tag(String tag) {
        tags.add(tag); //: crash UnsupportedOperationException
    }

    public int slotOf(int hash) {
        return slots[hash % slots.length]; //: crash ArrayIndexOutOfBoundsException
    }

    public static String key(String pair) {
        return pair.substring(0, pair.indexOf('=')); //: crash StringIndexOutOfBoundsException
    }

    public static String pad(String text, int width) {
        return text + " ".repeat(width - text.length()); //: crash IllegalArgumentException
    }

    public static BigDecimal third(BigDecimal amount) {
        return amount.divide(BigDecimal.valueOf(3)); //: crash ArithmeticException
    }

    public static LocalDate lastDay(LocalDate day) {
        return day.withDayOfMonth(31); //: crash DateTimeException
    }

    /** @param note a remark, or null for none */
    public static int noteLength(String note) {
        return note.length(); //: crash NullPointerException
    }

    /** The number in the text, or the fallback if it is not a number. */
    public static int number(String text, int fallback) {
        return Integer.parseInt(text); //: crash NumberFormatException
    }

    /** How long the caller must wait until a name is free. */
    public int delay() {
        return 60 / used; //: crash ArithmeticException
    }

    /** @throws IllegalArgumentException if there are too many sides */
    public static int roll(int sides) {
        if (sides < 1 || sides > 20) throw new IllegalArgumentException();
        return new Random(0).nextInt(sides - 1); //: crash IllegalArgumentException
    }

    public record Lot(int spaces) {
        public int percent(int taken) {
            return 100 * taken / spaces; //: crash ArithmeticException
        }
    }

    public static int half(int n) {
        int half = n / 2;
        assert 2 * half == n; //: assert AssertionError
        return half;
    }

    public static int bits(int n) {
        int count = 0;
        while (n != 0) { //: hang
            count += lowest(n);
            n >>= 1;
        }
        return count;
    }

    private static int lowest(int n) {
        int bit = 0;
        for (int i = 0; i < 20; i++) bit += i == 0 ? n & 1 : 0;
        return bit;
    }

    public static boolean isEven(int n) {
        if (n < 0) throw new IllegalArgumentException();
        return n == 0 || isEven2(n);
    }

    private static boolean isEven2(int n) {
        return n == 0 || isEven2(n - 2); //: crash StackOverflowError
    }
}
