package tasseo.search.library;

import tasseo.search.program.AllowList;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.task.Samples;
import tasseo.search.task.Task;
import tasseo.search.value.Optionals;
import tasseo.search.value.Type;

import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The types that a task's values may have, and the members of those that are not everyday. */
public final class TypeUniverse {
    /** What a member of a class that the task is about costs, before its arguments. */
    static final int GETTER = 2;

    private static final int MEMBER = 4;
    private static final int STATIC_FIELD = 7;
    private static final Pattern WHOLE_PART = Pattern.compile("(byte|short|int|long)Value");

    final Set<Type> types = new LinkedHashSet<>();

    /** Those that the signature holds, at any depth. */
    final Set<Type> ownTypes = new LinkedHashSet<>();

    /** The members of the classes that the component table knows nothing of. */
    final List<Member> foreign = new ArrayList<>();

    /** What the getters of the task's own types give. */
    private final Set<Type> reached = new LinkedHashSet<>();

    private final Task task;

    /** The ways in which the examples' texts can be read as dates and times. */
    final List<DatePatterns.Reading> dates;

    TypeUniverse(Task task, Samples samples) {
        this.task = task;
        for (Type type : task.signature()) addType(ownTypes, type);
        for (Object constant : task.constants) {
            if (constant != null) addType(ownTypes, Node.literal(constant).type);
        }
        ownTypes.addAll(List.of(Type.INT, Type.BOOLEAN));
        dates = DatePatterns.readingsOf(samples.of(Type.STRING));
        for (DatePatterns.Reading reading : dates) ownTypes.add(reading.parser().result);
        if (task.result == Type.STRING
                && task.examples.stream()
                        .anyMatch(
                                example ->
                                        String.valueOf(example.returns())
                                                .matches(".*\\d(\\.\\d|%).*"))
                && task.signature().stream().anyMatch(Type::isNumber)) ownTypes.add(Type.DOUBLE);
        gatherForeignMembers(foreignOwners());
        for (Member member : foreign) addTypesOf(member);
        widenTypes();
    }

    private Set<Type> foreignOwners() {
        Set<Type> owners = new LinkedHashSet<>(ownTypes);
        for (Type type : ownTypes) {
            if (!Modifier.isAbstract(type.raw.getModifiers())) continue;
            // An abstract class may hold its own implementations, as Point2D holds Point2D.Double.
            for (Class<?> nested : type.raw.getClasses()) {
                boolean usual = !nested.getSimpleName().equals("Float");
                if (usual && type.raw.isAssignableFrom(nested)) owners.add(Type.of(nested));
            }
        }
        for (Class<?> named : task.classes) {
            if (owners.stream().noneMatch(owner -> owner.raw == named)) owners.add(Type.of(named));
        }
        owners.removeIf(owner -> isEveryday(owner.raw));
        return owners;
    }

    private void gatherForeignMembers(Set<Type> owners) {
        for (Type owner : owners) {
            boolean own = ownTypes.contains(owner) || !AllowList.isFromJdk(owner.raw);
            for (Member member : Members.allOf(owner, List.copyOf(ownTypes))) {
                foreign.add(member);
                boolean gets = member.parameters.length <= 1 && member.result != Type.OBJECT;
                if (own && gets && AllowList.allows(member.result.raw)) reached.add(member.result);
            }
        }
        for (Type type : reached) {
            boolean usersText =
                    (type == Type.STRING || type.raw == BigDecimal.class)
                            && !task.classpath.isEmpty();
            if (type == Type.DOUBLE || usersText || type.isContainer()) addType(ownTypes, type);
            if (!owners.contains(type) && !isEveryday(type.raw)) {
                foreign.addAll(Members.allOf(type, List.of()));
            }
        }
    }

    private void addTypesOf(Member member) {
        Type result = member.result;
        if (result == Type.LONG || List.of(member.parameters).contains(Type.LONG)) {
            ownTypes.add(Type.LONG);
        }
        boolean isObject = !result.primitive && !result.isContainer() && result != Type.OBJECT;
        if (isObject && AllowList.allows(result.raw)) types.add(result);
    }

    int costOf(Member member) {
        boolean users = !AllowList.isFromJdk(member.owner);
        boolean gets =
                member.takesReceiver && member.parameters.length == 1 && member.result != Type.VOID;
        int cost = member.isField() && !member.takesReceiver ? STATIC_FIELD : MEMBER;
        if (gets && (users || member.isField() || member.name.matches("(get|is)[A-Z][a-z]*\\d?"))) {
            cost = GETTER;
        }
        // A duration is more often wanted whole than as a part.
        if (member.name.endsWith("Part")) cost++;
        // Amounts whose fractions are cut off compare alike in a few examples, and in no more.
        if (member.owner == BigDecimal.class && WHOLE_PART.matcher(member.name).matches())
            cost += task.result.isNumber() ? 0 : MEMBER;
        // Where an object has both, people call getX() rather than read a double x.
        if (gets && member.isField() && member.result == Type.DOUBLE) cost++;
        for (Type type : ownTypes) {
            if (users || type != Type.OBJECT && type.raw.isAssignableFrom(member.owner)) {
                return cost;
            }
        }
        return cost + (member.takesReceiver && reached.contains(member.parameters[0]) ? 1 : 2);
    }

    private static void addType(Set<Type> types, Type type) {
        if (type == Type.VOID || !types.add(type.unboxed())) return;
        if (type.element() != null) addType(types, type.element());
        for (Type argument : type.arguments) addType(types, argument);
        if (Optionals.contentOf(type) != null) addType(types, Optionals.contentOf(type));
    }

    /** Adds the types that are worth a detour: text, doubles, and lists and sets of elements. */
    private void widenTypes() {
        types.addAll(ownTypes);
        boolean numeric = task.result.isNumber() || task.result == Type.BOOLEAN;
        if (ownTypes.contains(Type.CHAR) || numeric && task.signature().lastIndexOf(Type.INT) > 0) {
            addType(types, Type.STRING);
        }
        boolean averages =
                CostModel.mentions(
                        List.of("average", "mean", "median"), CostModel.wordsOf(task.name));
        if (numeric || averages || ownTypes.contains(Type.FLOAT)) types.add(Type.DOUBLE);
        if (ownTypes.contains(Type.STRING)) {
            types.addAll(List.of(Type.STRING.array(), Type.CHAR.array()));
        }
        for (Type element : elementTypes()) {
            types.add(Type.of(List.class, element));
            if (!element.isContainer()) types.add(Type.of(Set.class, element));
        }
    }

    Set<Type> elementTypes() {
        Set<Type> elements = new LinkedHashSet<>();
        for (Type type : types) {
            if (type.isContainer()) elements.add(type.element());
            if (type.is(Map.class)) elements.add(type.argumentAs(Map.class, 1));
        }
        return elements;
    }

    public static boolean isEveryday(Class<?> type) {
        return type.isArray()
                || type.isPrimitive()
                || type.getPackageName().equals("java.lang")
                || type.getPackageName().equals("java.util")
                        && (Type.of(type).isContainer() || type.getName().endsWith("s"));
    }

    /** Whether the task has values for all these types. */
    boolean available(Type... wanted) {
        for (Type parameter : wanted) {
            boolean found = types.contains(parameter);
            for (Type type : types) found = found || parameter.accepts(type);
            if (!found) return false;
        }
        return true;
    }
}
