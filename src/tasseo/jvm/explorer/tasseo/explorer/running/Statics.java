package tasseo.explorer.running;

import tasseo.explorer.model.Members;
import tasseo.explorer.probes.Sites;
import tasseo.explorer.probes.Surroundings;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Puts a loader's static state back after each execution, so that a sequence means the same
 * whatever ran before it. Loading the classes anew would lose what the JIT compiler has done.
 */
final class Statics implements IntConsumer {
    /** A field that was found unchanged this often is then only looked at now and then. */
    private static final int TRUSTED_AFTER = 256;

    private static final int RARELY = 32;

    private final ClassLoader loader;
    private final List<Integer> used = new ArrayList<>();
    private boolean[] isKnown = new boolean[0];
    private Snapshot[] snapshots = new Snapshot[0];
    private int[] unchanged = new int[0];
    private int open;
    private boolean mayHaveChanged;

    Statics(ClassLoader loader) {
        this.loader = loader;
    }

    boolean mayHaveChanged() {
        return mayHaveChanged;
    }

    void spoil() {
        mayHaveChanged = true;
    }

    void open() {
        open++;
        if (isKnown.length < Sites.fieldCount()) {
            isKnown = Arrays.copyOf(isKnown, Sites.fieldCount());
            snapshots = Arrays.copyOf(snapshots, isKnown.length);
            unchanged = Arrays.copyOf(unchanged, isKnown.length);
        }
    }

    /** Comes before each call, since executions in several loaders may take turns. */
    void enter() {
        if (Surroundings.onField == this && Surroundings.knownFields == isKnown) return;
        Surroundings.onField = this;
        Surroundings.knownFields = isKnown;
    }

    @Override
    public void accept(int number) {
        if (!Watchdog.isSearchThread()) {
            mayHaveChanged = true;
        } else if (Surroundings.isInitialising()) {
            // A class is initialised only once, so what it adds to another's state must stay.
            if (snapshots[number] == null || !snapshots[number].isEmpty()) {
                snapshots[number] = null;
                isKnown[number] = false;
            }
        } else {
            if (snapshots[number] == null) snapshots[number] = snapshot(Sites.field(number));
            isKnown[number] = true;
            mayHaveChanged |= snapshots[number].isPartial();
            if (!snapshots[number].isEmpty()) used.add(number);
        }
    }

    private Snapshot snapshot(String name) {
        int mark = name.indexOf('#');
        try {
            for (Class<?> owner :
                    Members.supertypes(Members.load(name.substring(0, mark), loader))) {
                Member found = Members.find(owner.getName() + name.substring(mark), loader);
                if (found instanceof Field field) return new Snapshot(field);
            }
        } catch (ClassNotFoundException impossible) {
            throw new NoClassDefFoundError(name);
        }
        return new Snapshot(null);
    }

    void close() {
        if (--open > 0) return;
        for (int number : used) {
            isKnown[number] = false;
            int times = unchanged[number] < 0 ? 0 : unchanged[number]++;
            if (snapshots[number] == null || times > TRUSTED_AFTER && times % RARELY != 0) continue;
            if (snapshots[number].restore()) {
                unchanged[number] = -1;
                mayHaveChanged = true;
            }
        }
        used.clear();
    }
}
