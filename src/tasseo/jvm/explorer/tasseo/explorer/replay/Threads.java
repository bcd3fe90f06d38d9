package tasseo.explorer.replay;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ThreadFactory;

/**
 * The threads that calls have started. What they do later is part of the call, so it must be seen.
 */
final class Threads implements ThreadFactory {
    private static final long PATIENCE_NANOS = 500_000_000;

    private static final class Request extends Thread {
        Request(Runnable work) {
            super(work, "main");
        }
    }

    private final ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
    private final Set<Thread> original = Set.copyOf(all());
    private boolean isLost;

    @Override
    public Thread newThread(Runnable work) {
        return new Request(work);
    }

    /** Waits until each has ended or has nothing to do. Once that has failed, it always does. */
    boolean settle() throws InterruptedException {
        Thread.interrupted();
        long start = System.nanoTime();
        while (!isLost && !started().isEmpty()) {
            Thread.sleep(1); // one that has just been woken still looks idle
            if (started().stream().allMatch(Threads::isIdle)) break;
            isLost = System.nanoTime() - start > PATIENCE_NANOS;
        }
        return !isLost;
    }

    private List<Thread> started() {
        return all().stream()
                .filter(each -> !original.contains(each) && !(each instanceof Request))
                .filter(each -> !isJdkService(each))
                .toList();
    }

    /** Such as a cleaner's thread, but not the one that wakes virtual threads from their sleep. */
    private static boolean isJdkService(Thread thread) {
        return thread.getClass().getName().equals("jdk.internal.misc.InnocuousThread")
                && !thread.getName().equals("VirtualThread-unparker");
    }

    private List<Thread> all() {
        Thread[] threads = new Thread[root.activeCount() + 16];
        return Arrays.asList(threads).subList(0, root.enumerate(threads));
    }

    /** A thread that waits with a time limit may mean to act then, unless it is a spare worker. */
    private static boolean isIdle(Thread thread) {
        if (thread instanceof ForkJoinWorkerThread worker) return worker.getPool().isQuiescent();
        if (thread.getState() != Thread.State.TIMED_WAITING) {
            return thread.getState() == Thread.State.WAITING;
        }
        String stack = Arrays.toString(thread.getStackTrace());
        return stack.contains("ThreadPoolExecutor.getTask") && !stack.contains("DelayedWorkQueue");
    }
}
