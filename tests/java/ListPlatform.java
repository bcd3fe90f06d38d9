import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the signatures of java.base, by reflection. With JDK 25:
 *
 * <pre>java tests/java/ListPlatform.java > src/tasseo/java/platform.txt</pre>
 *
 * A class is a line `NAME KIND FLAGS VARIABLES SUPERTYPES`, where `_` means none. Below it stands a
 * line for each name of a method, `NAME FLAGS <VARIABLES>(PARAMETERS)RESULT^THROWN FLAGS ...`, and
 * for each field, `NAME FLAGS :TYPE VALUE`. Constructors are named `new`. The flags are pUblic,
 * Protected, Static, Final, Abstract, Variadic, and `?` for a class whose members are left out.
 * Wildcards are `?`, `+Upper` and `-Lower`.
 */
public final class ListPlatform {
    /** The packages whose members everyday code calls. Of the others, only the classes are listed. */
    private static final Set<String> IN_FULL = Set.of(
            "java.lang", "java.lang.constant", "java.io", "java.math", "java.util", "java.util.function",
            "java.util.regex", "java.util.stream", "java.util.concurrent", "java.util.concurrent.atomic",
            "java.util.concurrent.locks", "java.util.random", "java.nio.charset", "java.time",
            "java.time.chrono", "java.time.temporal");
    /** Hundreds of constants that no analysis needs. */
    private static final Set<Class<?>> IN_BRIEF =
            Set.of(Character.UnicodeBlock.class, Character.UnicodeScript.class, java.lang.constant.ConstantDescs.class);

    private final Map<String, Class<?>> classes = new TreeMap<>();
    private final Map<String, Integer> namesakes = new HashMap<>();

    private ListPlatform() {}

    public static void main(String[] args) throws Exception {
        ListPlatform list = new ListPlatform();
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        try (Stream<Path> files = Files.walk(root.resolve("java"))) {
            for (Path file : files.filter(each -> each.toString().matches("[^$-]*\\.class")).toList()) {
                String name = root.relativize(file).toString().replace('/', '.').replaceAll("\\.class$", "");
                Class<?> found = Class.forName(name, false, null);
                if (isShown(found.getModifiers())) {
                    list.add(found);
                }
            }
        }
        List<String> entries = new ArrayList<>();
        for (Class<?> each : list.classes.values()) {
            entries.add(list.entry(each));
        }
        System.out.print(String.join("\n\n", entries) + "\n");
    }

    private static boolean isShown(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static String shortName(Class<?> type) {
        return type.getName().substring(type.getName().lastIndexOf('.') + 1);
    }

    private void add(Class<?> type) {
        if (type == null || classes.put(type.getName(), type) != null) {
            return;
        }
        namesakes.merge(shortName(type), 1, Integer::sum);
        add(type.getSuperclass());
        add(type.getDeclaringClass());
        Arrays.stream(type.getInterfaces()).forEach(this::add);
        Arrays.stream(type.getDeclaredClasses()).filter(each -> isShown(each.getModifiers())).forEach(this::add);
    }

    private String entry(Class<?> type) throws IllegalAccessException {
        Map<String, Set<String>> methods = new TreeMap<>();
        Set<String> fields = new TreeSet<>();
        boolean isInFull = (IN_FULL.contains(type.getPackageName()) && !IN_BRIEF.contains(type))
                || Throwable.class.isAssignableFrom(type);
        if (isInFull) {
            for (Executable each : Stream.concat(
                    Arrays.stream(type.getDeclaredMethods()), Arrays.stream(type.getDeclaredConstructors())).toList()) {
                if (isShown(each.getModifiers()) && !each.isSynthetic()) {
                    String name = each instanceof Constructor ? "new" : each.getName();
                    methods.computeIfAbsent(name, key -> new TreeSet<>()).add(method(each));
                }
            }
            for (Field each : type.getDeclaredFields()) {
                if (isShown(each.getModifiers())) {
                    fields.add(each.getName() + " " + flags(each.getModifiers()) + " :"
                            + spell(each.getGenericType()) + constant(each));
                }
            }
        }
        Type[] supertypes = Stream.concat(Stream.ofNullable(type.getGenericSuperclass()),
                Arrays.stream(type.getGenericInterfaces())).filter(each -> each != Object.class).toArray(Type[]::new);
        List<String> lines = new ArrayList<>();
        lines.add(Stream.of(type.getName(), type.isInterface() ? "interface" : type.isEnum() ? "enum" : "class",
                        flags(type.getModifiers()) + (isInFull ? "" : "?"), variables(type.getTypeParameters()),
                        spell(supertypes))
                .map(word -> word.isEmpty() ? "_" : word).collect(Collectors.joining(" ")));
        methods.forEach((name, overloads) -> lines.add(name + " " + String.join(" ", overloads)));
        lines.addAll(fields);
        return String.join("\n ", lines);
    }

    private String method(Executable method) {
        String variables = variables(method.getTypeParameters());
        String thrown = spell(method.getGenericExceptionTypes());
        return flags(method.getModifiers()) + (method.isVarArgs() ? "v " : " ")
                + (variables.isEmpty() ? "" : "<" + variables + ">")
                + "(" + spell(method.getGenericParameterTypes()) + ")"
                + (method instanceof Method named ? spell(named.getGenericReturnType()) : "void")
                + (thrown.isEmpty() ? "" : "^" + thrown);
    }

    /** The value of a public constant. */
    private static String constant(Field field) throws IllegalAccessException {
        boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
        int wanted = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
        // File's separators look the same to reflection, but are set when the JVM starts.
        if (!isPlain || (field.getModifiers() & wanted) != wanted || field.getDeclaringClass() == java.io.File.class
                || !Modifier.isPublic(field.getDeclaringClass().getModifiers())) {
            return "";
        }
        Object value = field.get(null);
        if (value instanceof Float || value instanceof Double) {
            return " " + Double.toHexString(((Number) value).doubleValue());
        }
        return " " + (value instanceof Character unit ? (Object) (int) unit
                : value instanceof String ? "\"" + value + "\"" : value);
    }

    private static String flags(int modifiers) {
        return (Modifier.isPublic(modifiers) ? "u" : "") + (Modifier.isProtected(modifiers) ? "p" : "")
                + (Modifier.isStatic(modifiers) ? "s" : "") + (Modifier.isFinal(modifiers) ? "f" : "")
                + (Modifier.isAbstract(modifiers) ? "a" : "");
    }

    private String variables(TypeVariable<?>[] variables) {
        return Arrays.stream(variables)
                .map(each -> each.getName() + (":" + spell(each.getBounds())).replaceAll("^:Object$", ""))
                .collect(Collectors.joining(";"));
    }

    private String spell(Type... types) {
        return Arrays.stream(types).map(this::spellOne).collect(Collectors.joining(","));
    }

    private String spellOne(Type type) {
        if (type instanceof Class<?> plain) {
            boolean isUnique = classes.containsValue(plain) && namesakes.get(shortName(plain)) == 1;
            return plain.isArray() ? spell(plain.getComponentType()) + "[]" : isUnique ? shortName(plain) : plain.getName();
        }
        if (type instanceof ParameterizedType generic) {
            String arguments = spell(generic.getActualTypeArguments());
            return spell(generic.getRawType()) + (arguments.isEmpty() ? "" : "<" + arguments + ">");
        }
        if (type instanceof GenericArrayType array) {
            return spell(array.getGenericComponentType()) + "[]";
        }
        if (type instanceof WildcardType wildcard) {
            Type upper = wildcard.getUpperBounds()[0];
            return wildcard.getLowerBounds().length > 0 ? "-" + spell(wildcard.getLowerBounds())
                    : upper == Object.class ? "?" : "+" + spell(upper);
        }
        return type.getTypeName();
    }
}
