package tasseo.explorer.probes;

import tasseo.explorer.probes.Stop.Reason;

import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** What woven code calls in place of, or before, the things that reach beyond one call. */
public final class Surroundings {
    /** Told of a static field before its first use, unless {@link #knownFields} has it. */
    public static IntConsumer onField;

    public static boolean[] knownFields = new boolean[0];

    /** No array that a made-up number asks for needs to be longer. */
    private static final int MAX_ELEMENTS = 1 << 24;

    /** A static initialiser runs once, and its class is lost if it is stopped. */
    private static final long INITIALISER_STEPS = 200_000_000;

    private static long limit;
    private static long elements;
    private static boolean varies;
    private static boolean hasUnseededSource;
    private static int initialisers;
    private static long stepsBeforeInitialiser;
    private static SplittableRandom random = new SplittableRandom(0);

    private Surroundings() {}

    public static void reseed(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Gets ready for one call, which may pass that many probes. */
    public static void begin(long steps) {
        if (Probes.stop != null) Probes.stop = null;
        Probes.steps = limit = steps;
        elements = 0;
        varies = false;
        initialisers = 0;
    }

    /** The steps that the call has taken, with those that its allocations are worth. */
    public static long end() {
        long taken = limit - Math.max(0, Math.min(Probes.steps, limit)) + elements / 8;
        Probes.steps = Long.MAX_VALUE;
        return taken;
    }

    /** Why the call was stopped, or null. */
    public static Stop stop() {
        return Probes.stop;
    }

    /** For another thread: the call's next probe throws this. */
    public static void interrupt(Stop stop) {
        Probes.stop = stop;
        Probes.steps = -1;
    }

    public static boolean varies() {
        return varies;
    }

    public static boolean isInitialising() {
        return initialisers > 0;
    }

    public static void beginInitialiser() {
        if (initialisers++ > 0) return;
        stepsBeforeInitialiser = Probes.steps;
        Probes.steps = INITIALISER_STEPS;
    }

    public static void endInitialiser() {
        if (initialisers > 0 && --initialisers == 0) Probes.steps = stepsBeforeInitialiser;
    }

    public static void field(int number) {
        if (number < knownFields.length && (!knownFields[number] || initialisers > 0)) {
            onField.accept(number);
        }
    }

    public static void allocate(int size) {
        if (initialisers > 0 || size < 0) return;
        elements += size;
        if (elements > MAX_ELEMENTS) throw Probes.stop(Reason.EXHAUSTED);
    }

    /**
     * Comes before a power, a shift or a change of scale, whose cost grows faster than its size.
     */
    public static void magnify(int digits) {
        allocate((int) Math.min(Integer.MAX_VALUE, (long) digits * digits));
    }

    public static void exit(int status) {
        throw Probes.stop(Reason.EXITED);
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void sleep(long millis) throws InterruptedException {
        Thread.sleep(Math.min(millis, 0));
    }

    public static void vary() {
        varies = true;
    }

    /** For {@code new Random()}: it differs from call to call, but a search repeats. */
    public static long seed() {
        varies = hasUnseededSource = true;
        return random.nextLong();
    }

    public static double random() {
        varies = true;
        return random.nextDouble();
    }

    /** Comes before a generator is used, which may be one that was made without a seed. */
    public static void draw() {
        varies |= hasUnseededSource;
    }

    public static void unseeded() {
        varies = hasUnseededSource = true;
    }
}
