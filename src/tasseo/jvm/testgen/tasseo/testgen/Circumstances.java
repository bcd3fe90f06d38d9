package tasseo.testgen;

import java.lang.reflect.Field;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Date;
import java.util.List;

/** What differs when a test runs on another day: the time, and the order of Set.of and Map.of. */
public final class Circumstances {
    /** Its multiples differ in year, month, day of the week, hour and minute. */
    private static final Duration STEP = Duration.ofDays(431).plusHours(5).plusMinutes(7);

    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.MINUTES, ChronoUnit.DAYS, ChronoUnit.MONTHS, ChronoUnit.YEARS);

    private static volatile Duration shift = Duration.ZERO;

    private Circumstances() {}

    /**
     * Needs the JVM flags of `runner.py`, which open these fields and keep them from being folded.
     */
    static void vary(int trial) throws ReflectiveOperationException {
        shift = STEP.multipliedBy(trial);
        Class<?> collections = Class.forName("java.util.ImmutableCollections");
        overwrite(collections.getDeclaredField("REVERSE"), "putBoolean", trial % 2 == 0);
        overwrite(
                collections.getDeclaredField("SALT32L"),
                "putLong",
                trial * 0x9E3779B9L & 0xFFFFFFFFL);
    }

    private static void overwrite(Field constant, String put, Object value)
            throws ReflectiveOperationException {
        Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
        Object unsafe = type.getMethod("getUnsafe").invoke(null);
        Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, constant);
        Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, constant);
        type.getMethod(put, Object.class, long.class, constant.getType())
                .invoke(unsafe, base, offset, value);
    }

    /** Probed code passes each reading of the clock through here. */
    public static long later(long millis) {
        return millis + shift.toMillis();
    }

    @SuppressWarnings("unchecked")
    public static <T> T later(T now) {
        if (now instanceof Date date) date.setTime(later(date.getTime()));
        if (now instanceof Calendar date) date.setTimeInMillis(later(date.getTimeInMillis()));
        if (now instanceof Clock clock) return (T) Clock.offset(clock, shift);
        for (ChronoUnit unit : UNITS) {
            if (now instanceof Temporal time && time.isSupported(unit)) {
                return (T) time.plus(shift.dividedBy(unit.getDuration()), unit);
            }
        }
        return now;
    }
}
