package tasseo.search.value;

import tasseo.search.util.BadInput;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the types that a signature, the component table or the user names. */
public final class TypeNames {
    /** The packages whose classes go by their simple names. */
    public static final List<String> PACKAGES =
            List.of("java.lang", "java.util", "java.math", "java.time", "java.util.regex");

    private final ClassLoader loader;
    private final Map<String, Class<?>> known = new HashMap<>();

    public TypeNames(ClassLoader loader) {
        this.loader = loader;
        for (Class<?> primitive :
                List.of(
                        void.class,
                        boolean.class,
                        char.class,
                        byte.class,
                        short.class,
                        int.class,
                        long.class,
                        float.class,
                        double.class)) {
            known.put(primitive.getName(), primitive);
        }
    }

    /** Finds a class, and lets it go by its simple name unless that already means another. */
    public Class<?> declare(String name) {
        Class<?> found = require(name);
        if (find(found.getSimpleName()) == null) known.put(found.getSimpleName(), found);
        return found;
    }

    /** The class with this source name, or null. */
    public Class<?> find(String name) {
        if (!known.containsKey(name)) {
            Class<?> found = load(name);
            for (int i = 0; found == null && i < PACKAGES.size(); i++) {
                found = load(PACKAGES.get(i) + "." + name);
            }
            known.put(name, found);
        }
        return known.get(name);
    }

    private Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException missing) {
            int dot = name.lastIndexOf('.');
            return dot < 0 ? null : load(name.substring(0, dot) + "$" + name.substring(dot + 1));
        } catch (LinkageError broken) {
            throw new BadInput("The class " + name + " cannot be loaded: " + broken);
        }
    }

    private Class<?> require(String name) {
        Class<?> found = find(name);
        if (found == null) {
            throw new BadInput(
                    "Unknown class "
                            + name
                            + ". Give its full name, and its jar or folder with --classpath.");
        }
        if (!Modifier.isPublic(found.getModifiers())) {
            throw new BadInput(
                    "The class " + name + " is not public, so a solution cannot use it.");
        }
        return found;
    }

    /** Reads a type such as {@code Map<String, int[]>}. A wildcard stands for its bound. */
    public Type parse(String text, Map<String, Type> variables) {
        String type = text.strip();
        if (type.endsWith("[]")) {
            return parse(type.substring(0, type.length() - 2), variables).array();
        }
        if (type.equals("?")) return Type.OBJECT;
        if (type.startsWith("?")) return parse(type.replaceFirst("\\?\\s*\\w+", ""), variables);
        int open = type.indexOf('<');
        if (open < 0) {
            return variables.containsKey(type) ? variables.get(type) : Type.of(require(type));
        }
        Class<?> raw = require(type.substring(0, open).strip());
        List<Type> arguments = new ArrayList<>();
        for (String part : splitAtCommas(type.substring(open + 1, type.length() - 1))) {
            Type argument = parse(part, variables);
            if (argument.primitive && !variables.containsKey(part.strip())) {
                throw new BadInput(
                        "In " + type + ", write " + argument.boxed() + " for " + argument + ".");
            }
            arguments.add(argument);
        }
        int expected = raw.getTypeParameters().length;
        if (arguments.size() != expected) {
            throw new BadInput(
                    "In "
                            + type
                            + ", "
                            + raw.getSimpleName()
                            + " takes "
                            + expected
                            + (expected == 1 ? " type argument." : " type arguments."));
        }
        return Type.of(raw, arguments.toArray(new Type[0]));
    }

    /** Splits at the commas that are outside angle brackets. */
    public static List<String> splitAtCommas(String text) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '<') depth++;
            if (c == '>') depth--;
            if (c == ',' && depth == 0) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        if (!text.isBlank()) parts.add(text.substring(start));
        return parts;
    }
}
