package tasseo.explorer.probes;

import tasseo.explorer.probes.Routine.Branch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the places that probes speak of, across all the programs in this JVM. */
public final class Sites {
    /** The keys are in order. The last branch is the default's. */
    record Switch(int[] keys, int[] branches) {}

    static final List<Switch> SWITCHES = new ArrayList<>();
    private static final List<Branch> BRANCHES = new ArrayList<>();
    private static final List<String> FIELDS = new ArrayList<>();
    private static final Map<String, Integer> FIELD_NUMBERS = new HashMap<>();

    private Sites() {}

    public static int branchCount() {
        return BRANCHES.size();
    }

    public static Branch branch(int id) {
        return BRANCHES.get(id);
    }

    public static int fieldCount() {
        return FIELDS.size();
    }

    /** A static field, as {@code p.C#NAME}. The class may only inherit it. */
    public static String field(int number) {
        return FIELDS.get(number);
    }

    static int addBranch(Routine routine, int line, boolean isHidden) {
        Branch branch = new Branch(BRANCHES.size(), routine, line, isHidden);
        BRANCHES.add(branch);
        routine.branches.add(branch);
        Probes.reserve(BRANCHES.size());
        return branch.id();
    }

    static int addField(String name) {
        if (FIELD_NUMBERS.putIfAbsent(name, FIELDS.size()) == null) FIELDS.add(name);
        return FIELD_NUMBERS.get(name);
    }
}
