import java.nio.file.*;
import java.util.*;

public class Hazards {
    private static int uses;
    private static final List<String> SEEN = new ArrayList<>();

    static void spin(int n) {
        while (n == 3)
            try {
                n += 0;
            } catch (Throwable e) {
            }
    }

    static void quit() {
        System.exit(1);
    }

    static void quitUnseen() throws Exception {
        System.class.getMethod("exit", int.class).invoke(null, 1);
    }

    static int recurse(int n) {
        return recurse(n + 1) + 1;
    }

    static long[] allocate() {
        return new long[Integer.MAX_VALUE - 9];
    }

    static void block() throws Exception {
        new java.util.concurrent.CountDownLatch(1).await();
    }

    static void write() throws Exception {
        Files.writeString(Path.of("OUTSIDE"), "a");
    }

    static void count() {
        if (++uses == 3) throw new IllegalStateException();
    }

    static void note(String name) {
        SEEN.add(name);
        if (SEEN.size() == 2) throw new IllegalStateException();
    }

    static int choose(long a, double b, char c) {
        switch (c) {
            case 'x':
                return 1;
            case 'y':
                return a > 99 && b < 0.5 ? 2 : 3;
            default:
                return 4;
        }
    }

    abstract static class Base {
        Base(long a) {}

        abstract double area();

        boolean isBig() {
            return area() > 9;
        }
    }

    sealed interface Sign permits Plus {}

    record Plus(int size) implements Sign {}

    static class Broken {
        static final int ZERO = Integer.parseInt("x");

        static void run() {}
    }
}
