package tasseo.explorer.printing;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Type;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

import javax.lang.model.SourceVersion;

/** The names of classes and variables in one listing, and what they ask of its file. */
public final class Names {
    /** The listings themselves use these. */
    private static final Set<String> RESERVED =
            Set.of("x", "y", "z", "calls", "expected", "java", "javax", "org", "com");

    private final boolean isQualified;
    private final Map<String, Class<?>> bySimpleName = new TreeMap<>();
    private final Set<String> variables = new HashSet<>(RESERVED);
    private String home;

    /** Qualified names need no imports. */
    public Names(boolean isQualified) {
        this.isQualified = isQualified;
    }

    public String of(Class<?> type) {
        if (type.isArray()) return of(type.componentType()) + "[]";
        if (type.isPrimitive()) return type.getName();
        require(Access.home(type));
        if (type.isMemberClass()) return of(type.getEnclosingClass()) + "." + type.getSimpleName();
        if (type.getPackageName().isEmpty()) require("");
        boolean isFree = bySimpleName.computeIfAbsent(type.getSimpleName(), unused -> type) == type;
        boolean isShort = isFree && (!isQualified || type.getPackageName().equals("java.lang"));
        if (!isShort)
            variables.add(
                    type.getName().substring(0, type.getName().indexOf('.') + 1).replace(".", ""));
        return isShort ? type.getSimpleName() : type.getName();
    }

    public String of(Type type) {
        Type exact = type.with(Type.Variance.EXACT);
        String name;
        if (type.raw().isArray()) {
            name = of(exact.element()) + "[]";
        } else if (type.arguments().isEmpty()) {
            name = of(type.raw());
        } else if (Type.isInner(type.raw())) {
            int outer = type.arguments().size() - type.raw().getTypeParameters().length;
            require(Access.home(type.raw()));
            name =
                    of(Type.of(type.raw().getEnclosingClass(), type.arguments().subList(0, outer)))
                            + "."
                            + type.raw().getSimpleName()
                            + argumentsOf(type);
        } else {
            name = of(type.raw()) + argumentsOf(type);
        }
        return switch (type.variance()) {
            case EXACT -> name;
            case EXTENDS -> type.raw() == Object.class ? "?" : "? extends " + name;
            case SUPER -> "? super " + name;
        };
    }

    /** The class's own type arguments in angle brackets, or nothing. */
    String argumentsOf(Type type) {
        List<Type> all = type.arguments();
        int own = Math.min(all.size(), type.raw().getTypeParameters().length);
        StringJoiner text = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (Type each : all.subList(all.size() - own, all.size())) text.add(of(each));
        return text.toString();
    }

    /** Notes that the listing only compiles in that package, unless it is null. */
    void require(String onlyPackage) {
        if (home == null) home = onlyPackage;
    }

    public String home() {
        return home;
    }

    public List<String> imports() {
        return bySimpleName.values().stream()
                .filter(each -> !each.getPackageName().matches("|java\\.lang"))
                .map(Class::getName)
                .sorted()
                .toList();
    }

    /** A new variable, named after the last word of its class. */
    String variable(Class<?> type) {
        Class<?> element = type;
        while (element.isArray()) element = element.componentType();
        String word = element.getSimpleName().replaceAll("^.*[a-z0-9](?=[A-Z][a-z])", "");
        word = word.toLowerCase(java.util.Locale.ROOT) + (type.isArray() ? "s" : "");
        if (!SourceVersion.isName(word)) word = element == Class.class ? "type" : "value";
        String name = word;
        for (int number = 2; !variables.add(name); number++) name = word + number;
        return name;
    }
}
