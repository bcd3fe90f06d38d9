package tasseo.explorer.search;

import tasseo.explorer.making.CallGraph;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Operation;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.running.Program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a list of targets stands for: the routines to cover, and the operations that lead to them.
 *
 * <p>A target is a class, {@code CLASS/PART/PARTS} for a part of a large one, a method by its name,
 * or {@code CLASS:LINE}.
 */
final class Scope {
    /** The callers of a method that are further off than this many are left alone. */
    private static final int MAX_CALLERS = 60;

    /** The routines and operations of one top-level class, or of one method and its callers. */
    record Group(Set<Routine> routines, List<Operation> operations) {}

    final Set<Routine> targets = new LinkedHashSet<>();
    final Map<String, Group> groups = new LinkedHashMap<>();

    private final Program program;
    private final Catalogue catalogue;
    private final CallGraph graph;
    private Map<Routine, List<Routine>> callers;

    Scope(Program program, CallGraph graph, List<String> names) {
        this.program = program;
        this.graph = graph;
        catalogue = program.catalogue();
        for (String name : names) {
            if (name.contains("#") || name.contains(":")) addMethods(name);
            else addClass(name);
        }
    }

    private static boolean isWithin(String owner, String outer) {
        return owner.startsWith(outer)
                && (owner.equals(outer) || owner.charAt(outer.length()) == '$');
    }

    /** The top-level classes that have something to cover. */
    Set<String> classes() {
        Set<String> names = new HashSet<>();
        for (Group group : groups.values()) {
            for (Routine each : group.routines) names.add(each.topLevel());
        }
        return names;
    }

    private Group group(String name) {
        return groups.computeIfAbsent(
                name, k -> new Group(new LinkedHashSet<>(), new ArrayList<>()));
    }

    private void addClass(String target) {
        String[] parts = target.split("/");
        Group group = group(parts[0]);
        List<Operation> all = operationsWithin(parts[0]);
        Set<Routine> reached = new HashSet<>();
        for (int at = 0; at < all.size(); at++) {
            if (parts.length > 1
                    && at * Integer.parseInt(parts[2]) / all.size() != Integer.parseInt(parts[1]))
                continue;
            group.operations.add(all.get(at));
            if (parts.length > 1) reached.addAll(graph.closure(all.get(at).name(), MAX_CALLERS));
        }
        Set<String> offered = new HashSet<>();
        for (Operation each : all) offered.add(each.name());
        for (Routine each : program.routines().values()) {
            if (!isWithin(each.owner, parts[0])) continue;
            targets.add(each);
            if (parts.length == 1 || reached.contains(each) || !offered.contains(each.name))
                group.routines.add(each);
        }
    }

    private List<Operation> operationsWithin(String outer) {
        List<Operation> found = new ArrayList<>();
        for (Class<?> type : catalogue.classes()) {
            if (!isWithin(type.getName(), outer)) continue;
            for (Operation each : catalogue.operationsOf(type)) {
                boolean isPlainConstant =
                        each.kind() == Operation.Kind.FIELD && each.result().literalClass() != null;
                if (!isPlainConstant && each.kind() != Operation.Kind.ASSIGNMENT) found.add(each);
            }
        }
        return found;
    }

    private void addMethods(String target) {
        List<Routine> named = new ArrayList<>();
        for (Routine each : program.routines().values()) {
            int colon = target.indexOf(':');
            boolean isOnLine =
                    colon > 0
                            && isWithin(each.owner, target.substring(0, colon))
                            && each.lines.contains(Integer.valueOf(target.substring(colon + 1)));
            if (isOnLine || each.name.equals(target)) named.add(each);
        }
        for (Routine each : named.isEmpty() ? program.routines().values() : List.<Routine>of()) {
            boolean isAlike = each.name.regionMatches(0, target, 0, target.indexOf('(') + 1);
            if (isAlike && withoutPackages(each.name).equals(withoutPackages(target)))
                named.add(each);
        }
        for (Routine each : named) {
            List<Routine> own = withLambdas(each);
            targets.addAll(own);
            Group group = group(each.topLevel());
            group.routines.addAll(own);
            int before = group.operations.size();
            addCallers(each, group);
            if (group.operations.size() == before) {
                for (Operation any : operationsWithin(each.topLevel())) add(any, group);
            }
        }
    }

    /** Only javac knows the package of a library's class that is imported with a star. */
    private static String withoutPackages(String name) {
        return name.replaceAll("(?<=[(,])[^,]*[.$]", "");
    }

    /** The routine, and the bodies of the lambdas in it. */
    List<Routine> withLambdas(Routine routine) {
        List<Routine> found = new ArrayList<>(List.of(routine));
        for (int at = 0; at < found.size(); at++) {
            for (String name : found.get(at).callees) {
                Routine callee = name.contains("#lambda$") ? program.routines().get(name) : null;
                if (callee != null && !found.contains(callee)) found.add(callee);
            }
        }
        return found;
    }

    private static void add(Operation operation, Group group) {
        if (!group.operations.contains(operation)) group.operations.add(operation);
    }

    private void addCallers(Routine target, Group group) {
        List<Routine> found = new ArrayList<>(List.of(target));
        for (int at = 0; at < found.size() && at < MAX_CALLERS; at++) {
            Routine each = found.get(at);
            Operation operation = catalogue.operation(each.name);
            Class<?> owner = catalogue.load(each.owner);
            boolean isOffered =
                    operation != null && catalogue.operationsOf(owner).contains(operation);
            boolean isNamed =
                    at == 0 && operation != null && catalogue.isCallableInPackage(operation);
            if (isOffered || isNamed) add(operation, group);
            // A caller's own branches matter only where they stand between the API and the target.
            if (at > 0 && (!isOffered || group.operations.size() <= 4)) group.routines.add(each);
            List<Routine> next = new ArrayList<>(callers().getOrDefault(each, List.of()));
            if (!isOffered && !each.name.contains("#<")) next.addAll(constructors(each.owner));
            for (Routine caller : next) {
                if (!found.contains(caller)) found.add(caller);
            }
        }
    }

    /** Whoever makes an object of a hidden class, such as an iterator, leads to its methods. */
    private List<Routine> constructors(String owner) {
        return program.routines().values().stream()
                .filter(
                        each ->
                                each.owner.equals(owner)
                                        && each.name.contains("#<init>")
                                        && owner.contains("$"))
                .toList();
    }

    private Map<Routine, List<Routine>> callers() {
        if (callers != null) return callers;
        callers = new HashMap<>();
        for (Routine caller : program.routines().values()) {
            for (String name : caller.callees) {
                for (Routine callee : graph.resolve(name)) {
                    callers.computeIfAbsent(callee, unused -> new ArrayList<>()).add(caller);
                }
            }
        }
        return callers;
    }
}
