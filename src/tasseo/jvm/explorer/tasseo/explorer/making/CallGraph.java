package tasseo.explorer.making;

import tasseo.explorer.probes.Routine;
import tasseo.explorer.running.Program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which routines may call which. It only steers, so it may be wrong either way. */
public final class CallGraph {
    /** Past this, a call is to something like {@code toString}, and says nothing. */
    private static final int MAX_IMPLEMENTATIONS = 12;

    private final Program program;
    private final Map<String, List<Routine>> bySignature = new HashMap<>();
    private final Map<String, List<Routine>> resolved = new HashMap<>();

    public CallGraph(Program program) {
        this.program = program;
        for (Routine each : program.routines().values()) {
            bySignature.computeIfAbsent(signature(each.name), k -> new ArrayList<>()).add(each);
        }
    }

    private static String signature(String name) {
        return name.substring(name.indexOf('#'));
    }

    /** The routines that a call of that name may run. */
    public List<Routine> resolve(String name) {
        List<Routine> found = resolved.get(name);
        if (found != null) return found;
        found = new ArrayList<>();
        Routine exact = program.routines().get(name);
        if (exact != null) found.add(exact);
        List<Routine> alike = bySignature.getOrDefault(signature(name), List.of());
        if (!name.contains("#<") && alike.size() > found.size()) {
            Class<?> owner = program.catalogue().load(name.substring(0, name.indexOf('#')));
            for (Routine each : owner == null ? List.<Routine>of() : alike) {
                Class<?> other = program.catalogue().load(each.owner);
                if (each == exact || other == null) continue;
                boolean isInherited = exact == null && other.isAssignableFrom(owner);
                if (isInherited || owner.isAssignableFrom(other)) found.add(each);
            }
        }
        if (found.size() > MAX_IMPLEMENTATIONS) found = exact == null ? List.of() : List.of(exact);
        resolved.put(name, found);
        return found;
    }

    /** What a call of that name may run, the nearest first. */
    public List<Routine> closure(String name, int most) {
        Set<Routine> seen = new LinkedHashSet<>(resolve(name));
        List<Routine> found = new ArrayList<>(seen);
        for (int at = 0; at < found.size() && found.size() < most; at++) {
            for (String callee : found.get(at).callees) {
                if (callee.startsWith("java.")) continue;
                for (Routine each : resolve(callee)) {
                    if (seen.add(each)) found.add(each);
                }
            }
        }
        return found;
    }
}
