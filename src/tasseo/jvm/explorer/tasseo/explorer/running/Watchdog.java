package tasseo.explorer.running;

import tasseo.explorer.probes.Stop;
import tasseo.explorer.probes.Surroundings;

import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/**
 * Gets the search out of a call that is stuck where no probe counts its steps.
 *
 * <p>First the call is interrupted. If that does not help, its thread is abandoned, and the work
 * goes on in a new one. A busy call is judged by CPU time, so a loaded machine stops none.
 */
public final class Watchdog {
    private static final long TICK_MILLIS = 20;
    private static final int BLOCKED_TICKS = 3;
    private static final int TICKS_TO_OBEY = 10;
    private static final long BUSY_NANOS = 700_000_000;
    private static final int INITIALISER_FACTOR = 10;
    private static final long STACK_BYTES = 1 << 20;

    /** Thrown in an abandoned thread whose call has come back after all. */
    private static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;
    }

    /** The JDK asks it for a value whenever the search's thread, or one from it, makes a thread. */
    private static final ThreadLocal<Boolean> LINEAGE =
            new InheritableThreadLocal<>() {
                @Override
                protected Boolean childValue(Boolean parent) {
                    threadsMade++;
                    return parent;
                }
            };

    private static volatile Thread current;
    private static volatile long turn; // odd during a call
    private static int threadsMade;
    private static int busyThreads;

    private Watchdog() {}

    /** Keeps a library's {@code System.exit} from ever ending, which makes it a stuck call. */
    public static void holdExits() {
        Runnable hold =
                () -> {
                    while (true) LockSupport.park();
                };
        Runtime.getRuntime().addShutdownHook(new Thread(hold));
    }

    static int threadsMade() {
        return threadsMade;
    }

    /** How many abandoned threads could not be stopped, and may still use a core. */
    public static int busyThreads() {
        return busyThreads;
    }

    static boolean isSearchThread() {
        return Thread.currentThread() == current;
    }

    static boolean isAbandoned() {
        return current != null && !isSearchThread();
    }

    static void enter() {
        turn = turn + 1 | 1;
    }

    static void leave() {
        if (isAbandoned()) throw new Abandoned();
        turn = turn + 2 & ~1;
        Thread.interrupted();
    }

    /** Runs the work in a new thread, and waits for it. False if the thread was abandoned. */
    public static boolean run(Runnable work, ClassLoader context) throws InterruptedException {
        Throwable[] defect = new Throwable[1];
        Runnable body =
                () -> {
                    LINEAGE.set(true);
                    work.run();
                };
        Thread thread = new Thread(null, body, "main", STACK_BYTES);
        thread.setUncaughtExceptionHandler((unused, thrown) -> defect[0] = thrown);
        thread.setContextClassLoader(context);
        current = thread;
        turn = turn + 2 & ~1;
        thread.start();
        if (!watch(thread)) return false;
        if (defect[0] instanceof Error error) throw error;
        if (defect[0] != null) throw new IllegalStateException(defect[0]);
        return true;
    }

    private static boolean watch(Thread thread) throws InterruptedException {
        long watched = 0;
        long cpuAtStart = 0;
        int ticks = 0;
        int blocked = 0;
        int sinceStop = 0;
        for (thread.join(TICK_MILLIS); thread.isAlive(); thread.join(TICK_MILLIS)) {
            long now = turn;
            if (now != watched || now % 2 == 0) {
                watched = now;
                ticks = blocked = sinceStop = 0;
            } else if (sinceStop > 0) {
                if (sinceStop++ > TICKS_TO_OBEY) return abandon(thread);
            } else {
                int patience = Surroundings.isInitialising() ? INITIALISER_FACTOR : 1;
                blocked = thread.getState() == Thread.State.RUNNABLE ? 0 : blocked + 1;
                if (++ticks == TICKS_TO_OBEY) cpuAtStart = cpuNanos(thread);
                boolean isBusy =
                        ticks > TICKS_TO_OBEY
                                && cpuNanos(thread) - cpuAtStart > patience * BUSY_NANOS;
                // A read in native code looks runnable, and uses no CPU.
                boolean isLate = ticks * TICK_MILLIS * 1_000_000 > 10 * patience * BUSY_NANOS;
                if ((blocked > BLOCKED_TICKS * patience || isBusy || isLate) && turn == now) {
                    Stop stop = new Stop(Stop.Reason.STUCK);
                    stop.setStackTrace(thread.getStackTrace());
                    if (turn != now) continue;
                    Surroundings.interrupt(stop);
                    thread.interrupt();
                    sinceStop = 1;
                }
            }
        }
        return true;
    }

    @SuppressWarnings("deprecation")
    private static long cpuNanos(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    private static boolean abandon(Thread thread) throws InterruptedException {
        current = Thread.currentThread();
        try {
            Thread.class.getMethod("stop").invoke(thread);
        } catch (ReflectiveOperationException goneSinceJdk20) {
            thread.setPriority(Thread.MIN_PRIORITY);
        }
        thread.join(TICK_MILLIS);
        if (thread.getState() == Thread.State.RUNNABLE) busyThreads++;
        return false;
    }
}
