package tasseo.explorer.replay;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * What differs on another day or JVM: the time, and the order of hash tables, Set.of and Map.of.
 */
public final class Circumstances {
    /** Its multiples differ in year, month, day of the week, hour and minute. */
    private static final Duration STEP = Duration.ofDays(431).plusHours(5).plusMinutes(7);

    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.MINUTES, ChronoUnit.DAYS, ChronoUnit.MONTHS, ChronoUnit.YEARS);

    private static volatile Duration shift = Duration.ZERO;

    private Circumstances() {}

    /**
     * Writes copies of the JDK's hash tables that fill their buckets from the other end, into a jar
     * for {@code --patch-module}. Each spreads a hash by {@code h ^ h >>> 16}, which becomes {@code
     * ~h}.
     */
    public static void main(String[] arguments) throws IOException {
        try (var jar = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
            patch(jar, "java/util/HashMap.class", "593c1b10107c82", "02820000000000");
            patch(
                    jar,
                    "java/util/concurrent/ConcurrentHashMap.class",
                    "1a1a10107c82",
                    "1a0282000000");
        }
    }

    private static void patch(ZipOutputStream jar, String name, String from, String to)
            throws IOException {
        try (InputStream original = Object.class.getResourceAsStream("/" + name)) {
            String patched = text(original.readAllBytes()).replace(code(from), code(to));
            jar.putNextEntry(new ZipEntry(name));
            jar.write(patched.getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private static String code(String hex) {
        return text(HexFormat.of().parseHex(hex));
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    /** Needs the JVM flags of {@code trials.py}, which open these fields and keep them unfolded. */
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

    /** The edited sources pass each reading of the clock through here. */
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
