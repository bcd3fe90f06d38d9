package tasseo.search.program;

import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Catches a call that never returns, fills the heap or ends the JVM. Java cannot stop such a call,
 * so the watchdog names it and halts, and the driver starts again without that member.
 */
public final class Watchdog {
    private static final int TICK_MILLIS = 50;

    /** Ticks are counted, not time, so that a pause for garbage collection accuses nobody. */
    private static final int TICKS_ALLOWED = 12;

    /** A busy call is stuck only once it has had this much of a processor. */
    private static final long BUSY_NANOS = 200_000_000;

    /**
     * A member of the user's is dropped once single calls of it have filled this many ticks in all.
     */
    private static final int SLOW_TICKS = 30;

    private static final Map<Member, Integer> SLOW = new HashMap<>();

    /** Let go when the heap is full, so that there is room to say so. */
    private static byte[] reserve = new byte[1 << 20];

    private static BiConsumer<Member, String> onStuck = (member, why) -> {};

    private static final class Sighting {
        int steps;
        int ticks;
        long cpuNanos;
        long busyNanos;
    }

    private Watchdog() {}

    /** Starts watching. The listener is told the member and its fault, just before the halt. */
    public static void start(BiConsumer<Member, String> listener) {
        onStuck = listener;
        Runtime.getRuntime().addShutdownHook(new Thread(Watchdog::accuseExiting));
        Thread watcher = new Thread(Watchdog::watch);
        watcher.setDaemon(true);
        watcher.start();
    }

    private static void accuseExiting() {
        for (Worker worker : Worker.RUNNING) {
            for (StackTraceElement frame : worker.getStackTrace()) {
                if (frame.getClassName().equals("java.lang.Shutdown"))
                    accuse(worker, "ends the JVM");
            }
        }
    }

    /** Called by a thread whose call has just run out of memory. */
    static void reportExhaustion() {
        reserve = null;
        if (Thread.currentThread() instanceof Worker worker) accuse(worker, "runs out of memory");
    }

    private static void watch() {
        Map<Worker, Sighting> sightings = new HashMap<>();
        while (true) {
            try {
                Thread.sleep(TICK_MILLIS);
                sightings.keySet().retainAll(Worker.RUNNING);
                for (Worker worker : Worker.RUNNING) {
                    look(worker, sightings.computeIfAbsent(worker, unused -> new Sighting()));
                }
            } catch (InterruptedException | OutOfMemoryError passing) {
                reserve = null;
            }
        }
    }

    private static void look(Worker worker, Sighting last) {
        Member member = worker.calling.get();
        last.ticks = member != null && worker.steps == last.steps ? last.ticks + 1 : 0;
        last.steps = worker.steps;
        if (member == null) return;
        @SuppressWarnings("deprecation") // threadId() is not in Java 17
        long cpuNanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(worker.getId());
        long spent = cpuNanos - last.cpuNanos;
        last.cpuNanos = cpuNanos;
        last.busyNanos = last.ticks == 0 ? 0 : last.busyNanos + spent;
        if (last.ticks == 0) return;
        // On a busy machine, a thread may stay in a quick call only because it has no processor.
        boolean waits = worker.getState() != Thread.State.RUNNABLE;
        if ((waits || spent > TICK_MILLIS * 1_000_000L / 5)
                && !AllowList.isFromJdk(member.owner)
                && SLOW.merge(member, 1, Integer::sum) > SLOW_TICKS) {
            member.fault = "takes too long";
        }
        boolean starved = !waits && last.busyNanos < BUSY_NANOS && last.ticks < 5 * TICKS_ALLOWED;
        if (last.ticks >= TICKS_ALLOWED && !starved) accuse(worker, "does not return");
    }

    private static void accuse(Worker worker, String why) {
        Member member = worker.calling.get();
        if (member == null) return;
        onStuck.accept(member, why);
        Runtime.getRuntime().halt(1);
    }
}
