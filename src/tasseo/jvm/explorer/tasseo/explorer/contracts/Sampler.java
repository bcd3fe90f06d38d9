package tasseo.explorer.contracts;

import tasseo.common.Json;
import tasseo.explorer.contracts.Formula.Failure;
import tasseo.explorer.probes.Stop;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/**
 * Keeps a few hundred varied rows of a site's values, for {@code inference/table.py} to read.
 *
 * <p>The site's conditions split its visits into cases. A row is kept if one of its values is of a
 * new class for its case, if it refutes a claim, or else by chance.
 */
final class Sampler {
    private static final long UNDEFINED = Long.MIN_VALUE + 0x5EED;
    private static final long NULL = -1;
    private static final int MAX_NOVEL = 400;
    private static final int MAX_ORDINARY = 200;

    /** More cases than this are not worth keeping a sequence for. */
    private static final int MAX_REWARDS = 60;

    private final Set<Long> features = new HashSet<>();
    private final List<String> exceptions = new ArrayList<>();
    private final List<long[]> novel = new ArrayList<>();
    private final List<long[]> ordinary = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private int novelCount;
    private int offered;
    private int rewards;

    /**
     * Says whether the row showed anything new. The first columns are conditions and decide the
     * case, and the rest are read only after a return.
     */
    boolean offer(Visit visit, boolean isNeeded, LongConsumer reward) {
        Site site = visit.site;
        Formula[] columns = site.columns;
        Object[] values = new Object[columns.length];
        long[] row = new long[columns.length + 1];
        long case_ = row[columns.length] = ending(visit);
        for (int at = 0; at < columns.length; at++) {
            boolean isRead = visit.thrown == null || at < site.conditions;
            values[at] = isRead ? columns[at].outcome(visit) : null;
            row[at] = isRead ? encode(values[at], site.sorts.charAt(at)) : UNDEFINED;
            if (at < site.conditions) case_ = Fingerprint.mix(case_, row[at]);
        }
        boolean isNew = note(case_, reward);
        for (int at = site.conditions; at < columns.length; at++) {
            long feature = Fingerprint.mix(at * 1000L, classOf(row[at], site.sorts.charAt(at)));
            note(feature, reward);
            isNew |= features.add(Fingerprint.mix(case_, feature));
        }
        isNew &= novelCount < MAX_NOVEL;
        if (isNeeded || isNew) {
            novelCount++;
            novel.add(related(row, values, site.sorts));
        } else if (visit.thrown == null && offered++ < MAX_ORDINARY) {
            ordinary.add(related(row, values, site.sorts));
        } else if (visit.thrown == null && random.nextInt(offered) < MAX_ORDINARY) {
            ordinary.set(random.nextInt(MAX_ORDINARY), related(row, values, site.sorts));
        }
        return isNew;
    }

    private boolean note(long feature, LongConsumer reward) {
        boolean isNew = features.add(feature);
        if (isNew && rewards++ < MAX_REWARDS) reward.accept(feature);
        return isNew;
    }

    private long ending(Visit visit) {
        if (visit.thrown == null) return 0;
        String name = visit.thrown.getClass().getSimpleName();
        if (!exceptions.contains(name)) exceptions.add(name);
        return exceptions.indexOf(name) + 1;
    }

    private static long encode(Object value, char sort) {
        if (value instanceof Failure) return UNDEFINED;
        if (sort == 'o') return value == null ? NULL : 0;
        if (value instanceof Boolean truth) return truth ? 1 : 0;
        if (!(value instanceof Number || value instanceof Character)) return UNDEFINED;
        return sort == 'r'
                ? Double.doubleToLongBits(Arithmetic.real(value))
                : Arithmetic.whole(value);
    }

    private static int classOf(long value, char sort) {
        if (value == UNDEFINED) return 100;
        if (sort != 'r') return Arithmetic.magnitude(value);
        double real = Double.longBitsToDouble(value);
        return Double.isNaN(real) ? 101 : Arithmetic.magnitude((long) Math.ceil(real));
    }

    /**
     * Gives each object in the row three numbers in one: the first column with the same object, the
     * first with an equal one, and a hash of its contents.
     */
    private static long[] related(long[] row, Object[] values, String sorts) {
        for (int at = 0; at < values.length; at++) {
            if (sorts.charAt(at) != 'o' || row[at] != 0) continue;
            int same = at, equal = at;
            for (int other = at - 1; other >= 0; other--) {
                if (sorts.charAt(other) != 'o' || row[other] < 0) continue;
                if (values[other] == values[at]) same = other;
                if (areEqual(values[at], values[other])) equal = other;
            }
            row[at] = Fingerprint.of(values[at]).hash >>> 33 << 20 | equal << 10 | same;
        }
        return row;
    }

    private static boolean areEqual(Object one, Object other) {
        try {
            return one == other || one.equals(other);
        } catch (Stop stop) {
            throw stop;
        } catch (RuntimeException | Error failure) {
            return false;
        }
    }

    boolean isEmpty() {
        return novel.isEmpty() && ordinary.isEmpty();
    }

    /** The rows that have been kept since the last call. */
    Map<String, Object> take() {
        novel.addAll(ordinary);
        ByteBuffer bytes = ByteBuffer.allocate(novel.size() * novel.get(0).length * Long.BYTES);
        var longs = bytes.asLongBuffer();
        novel.forEach(longs::put);
        novel.clear();
        ordinary.clear();
        offered = 0;
        return Json.of("rows", Base64.getEncoder().encodeToString(bytes.array()))
                .and("exceptions", exceptions);
    }
}
