package tasseo.search.program;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** A thread that runs other people's code, and says which it is in so that it can be watched. */
public final class Worker extends Thread {
    static final Set<Worker> RUNNING = ConcurrentHashMap.newKeySet();

    final AtomicReference<Member> calling = new AtomicReference<>();

    /** How many calls have begun or ended. The watchdog only needs to see it move. */
    int steps;

    public Worker(Runnable job) {
        super(job);
        setDaemon(true);
    }

    @Override
    public void run() {
        RUNNING.add(this);
        try {
            super.run();
        } finally {
            RUNNING.remove(this);
        }
    }

    /** Notes the call that this thread is about to make, or null when it is back. */
    static void enter(Member member) {
        if (Thread.currentThread() instanceof Worker worker) {
            worker.steps++;
            worker.calling.lazySet(member);
        }
    }
}
