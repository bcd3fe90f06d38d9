package shop;

public final class Ring {
    private final int[] items = new int[20];
    private int size;

    public static Ring of(int low, int high) {
        if (low >= high) throw new IllegalArgumentException();
        return new Ring();
    }

    public void add(int item) {
        if (size == items.length) throw new IllegalStateException();
        items[size++] = item;
    }

    public static void unlock(String word, long code) {
        if (word.startsWith("open ") && word.endsWith("!") && code * 3 + 7 == 3_000_007)
            throw new SecurityException();
    }

    public static int command(String line) {
        if (line.matches("[A-F]{3}-\\d\\d")) return 1;
        switch (line.trim()) {
            case "halt":
                throw new UnsupportedOperationException();
        }
        return 0;
    }

    public static void solve(int x, int y, int[] z) {
        if (z.length == 2
                & x * 1009 - y * 997 == 5
                & x + y + z[1] == 77_777
                & x > 500
                & y > 500
                & x < 9000
                & y < 9000) throw new ArithmeticException();
    }

    private static void unused() {}
}
