package tasseo.search.task;

import tasseo.common.Javac;
import tasseo.common.Json;
import tasseo.search.program.AllowList;
import tasseo.search.program.Editor;
import tasseo.search.program.Variable;
import tasseo.search.util.BadInput;
import tasseo.search.value.Type;
import tasseo.search.value.TypeNames;
import tasseo.search.value.Values;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the user wants: a signature and examples, with their types and values resolved. */
public final class Task {
    /**
     * One call.
     *
     * @param after the values that the arguments at those places must end with
     * @param thrown what it must throw, or null if it returns
     */
    public record Example(
            Object[] arguments, Object returns, Map<Integer, Object> after, Class<?> thrown) {}

    /** The class that holds the method. */
    public static final String CLASS_NAME = "Solution";

    private static final Map<List<String>, ClassLoader> LOADERS = new HashMap<>();

    public final String name;
    public final Type declaredResult;
    public final Type result;
    public final List<Variable> parameters = new ArrayList<>();

    /** The parameters' types as the user wrote them, wildcards and all. */
    public final List<String> writtenTypes = new ArrayList<>();

    public final List<Example> cases = new ArrayList<>();

    /**
     * The cases that return. Those that throw are left to guards, which have tasks of their own.
     */
    public final List<Example> examples = new ArrayList<>();

    /** Whether this is such a task, which asks only whether a call throws. */
    public final boolean isGuard;

    /** The cases as they were written, for messages and for tests. */
    public final List<Object> written;

    public final List<Object> constants = new ArrayList<>();
    public final Set<Class<?>> classes = new LinkedHashSet<>();
    public final Set<String> excluded;
    public final Set<Integer> unordered = new LinkedHashSet<>();
    final boolean inputsImmutable;
    public final List<String> classpath;
    public final ClassLoader loader;
    public final TypeNames typeNames;

    public Task(Map<String, Object> json) {
        name = (String) json.get("name");
        classpath = Json.list(json.get("classpath"));
        loader = LOADERS.computeIfAbsent(classpath, Task::loaderOf);
        typeNames = new TypeNames(loader);
        for (String named : Json.<String>list(json.get("classes"))) classes.add(declare(named));
        declaredResult = typeNames.parse((String) json.get("returns"), Map.of());
        result = declaredResult.unboxed();
        for (List<String> parameter : Json.<List<String>>list(json.get("parameters"))) {
            Type type = typeNames.parse(parameter.get(0).replace("...", "[]"), Map.of());
            writtenTypes.add(parameter.get(0));
            parameters.add(new Variable(type, parameter.get(1), parameters.size()));
        }
        excluded = Set.copyOf(Json.<String>list(json.get("excluded")));
        for (Number index : Json.<Number>list(json.get("unordered"))) {
            unordered.add(index.intValue());
        }
        inputsImmutable = Boolean.TRUE.equals(json.get("inputsImmutable"));
        written = Json.list(json.get("examples"));
        isGuard = false;
        readValues(Json.list(json.get("constants")));
        cases.stream().filter(example -> example.thrown == null).forEach(examples::add);
    }

    /** The task of telling the cases that throw this class from those that return. */
    public Task(Task whole, Class<?> thrown) {
        name = "";
        declaredResult = Type.BOOLEAN;
        result = Type.BOOLEAN;
        isGuard = true;
        inputsImmutable = true;
        written = List.of();
        classpath = whole.classpath;
        loader = whole.loader;
        typeNames = whole.typeNames;
        excluded = whole.excluded;
        parameters.addAll(whole.parameters);
        constants.addAll(whole.constants);
        classes.addAll(whole.classes);
        for (Example example : whole.cases) {
            if (example.thrown != null && example.thrown != thrown) continue;
            examples.add(new Example(example.arguments, example.thrown != null, Map.of(), null));
        }
    }

    private Class<?> declare(String className) {
        Class<?> named = typeNames.declare(className);
        if (!AllowList.allows(named) && !named.getPackageName().equals("java.util.regex")) {
            throw new BadInput(
                    named.getName()
                            + " is not among the JDK classes that are safe to call"
                            + " with made-up arguments, so the search cannot use it.");
        }
        return named;
    }

    public static ClassLoader loaderOf(List<String> classpath) {
        URL[] urls = new URL[classpath.size()];
        try {
            for (int i = 0; i < urls.length; i++) {
                urls[i] = new File(classpath.get(i)).toURI().toURL();
            }
        } catch (MalformedURLException malformed) {
            throw new BadInput("Bad class path: " + malformed.getMessage());
        }
        return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    }

    private void readValues(List<Object> givenConstants) {
        TaskExpressions expressions = new TaskExpressions(this);
        // The first pass only gathers the Java expressions, so that javac runs once for them all.
        for (boolean gathering : new boolean[] {true, false}) {
            if (!gathering && !expressions.compile()) return;
            cases.clear();
            constants.clear();
            for (Object json : written) cases.add(readExample(Json.object(json), expressions));
            for (Object json : givenConstants) {
                constants.add(
                        new ValueReader("Constant " + (constants.size() + 1), expressions)
                                .read(Type.OBJECT, json));
            }
        }
    }

    private Example readExample(Map<String, Object> json, TaskExpressions expressions) {
        String place = "Example " + (cases.size() + 1) + ", ";
        List<Object> given = Json.list(json.get("args"));
        Map<String, Object> changed = Json.object(json.get("after"));
        Object[] arguments = new Object[given.size()];
        Map<Integer, Object> after = new HashMap<>();
        for (Variable parameter : parameters) {
            int i = parameter.slot;
            String argument = place + "argument " + (i + 1) + " (" + parameter.hint + ")";
            arguments[i] =
                    new ValueReader(argument, expressions).read(parameter.declared, given.get(i));
            if (!changed.containsKey(String.valueOf(i))) continue;
            if (parameter.type.primitive || parameter.type == Type.STRING) {
                throw new BadInput(
                        argument
                                + ": a method cannot change its caller's "
                                + parameter.declared
                                + ". Return the new value.");
            }
            ValueReader reader = new ValueReader(argument + " after the call", expressions);
            after.put(i, reader.read(parameter.declared, changed.get(String.valueOf(i))));
        }
        Object returns =
                result == Type.VOID || !json.containsKey("returns")
                        ? null
                        : new ValueReader(place + "the result", expressions)
                                .read(declaredResult, json.get("returns"));
        return new Example(
                arguments,
                returns,
                after,
                json.get("throws") instanceof String thrown ? exception(thrown, place) : null);
    }

    private Class<?> exception(String className, String place) {
        Class<?> found = typeNames.find(className);
        if (found == null) found = typeNames.find("java.time.format." + className);
        if (found != null && RuntimeException.class.isAssignableFrom(found)) return found;
        throw new BadInput(
                place
                        + "the result: "
                        + className
                        + " is not an unchecked exception that can be found.");
    }

    public void requireConsistency() {
        if (examples.isEmpty()) throw new BadInput("Every example throws. Add one that returns.");
        long[] inputs = new long[cases.size()];
        for (int second = 0; second < inputs.length; second++) {
            Example b = cases.get(second);
            inputs[second] = Values.hash(b.arguments);
            for (int first = 0; first < second; first++) {
                Example a = cases.get(first);
                if (inputs[first] != inputs[second] || !Values.same(a.arguments, b.arguments)) {
                    continue;
                }
                boolean agree = a.thrown == b.thrown && Values.same(a.returns, b.returns);
                for (int i : a.after.keySet()) {
                    agree &= !b.after.containsKey(i) || accepts(i, a, b.after.get(i));
                }
                if (!agree) {
                    throw new BadInput(
                            "Examples "
                                    + (first + 1)
                                    + " and "
                                    + (second + 1)
                                    + " contradict each other: the same arguments give different"
                                    + " results.");
                }
            }
        }
    }

    /** Whether a call that returned a value and left its arguments so is right for an example. */
    public boolean accepts(Example example, Object returned, Object[] arguments) {
        if (example.thrown != null) return returned == Values.FAILURE;
        if (returned == Values.FAILURE || !Values.same(example.returns, returned)) return false;
        for (int i = 0; i < arguments.length; i++) {
            if (!accepts(i, example, arguments[i])) return false;
        }
        return true;
    }

    private boolean accepts(int index, Example example, Object value) {
        if (!example.after.containsKey(index)) {
            return !inputsImmutable || Values.same(example.arguments[index], value);
        }
        Object expected = example.after.get(index);
        return unordered.contains(index)
                ? Values.sameInAnyOrder(Values.elements(expected), Values.elements(value))
                : Values.same(expected, value);
    }

    /** Whether some example says what becomes of a parameter. */
    public boolean changes(Variable parameter) {
        for (Example example : examples) {
            if (example.after.containsKey(parameter.slot)) return true;
        }
        return false;
    }

    /** The types of the result and the parameters. */
    public List<Type> signature() {
        List<Type> types = new ArrayList<>(List.of(result));
        for (Variable parameter : parameters) types.add(parameter.type);
        return types;
    }

    public Editor editor() {
        return new Editor(parameters, result);
    }

    /** Compiles one source against the task's class path, and loads its class. */
    public Class<?> compile(String className, String source) throws Javac.Rejection {
        return compile(className, source, classpath, loader);
    }

    public static Class<?> compile(
            String className, String source, List<String> classpath, ClassLoader loader)
            throws Javac.Rejection {
        String path =
                classpath.isEmpty()
                        ? System.getProperty("java.class.path")
                        : String.join(File.pathSeparator, classpath);
        List<String> options =
                List.of(
                        "-proc:none",
                        "-implicit:none",
                        "-nowarn",
                        "-XDstringConcat=inline",
                        "-classpath",
                        path);
        try {
            return Javac.load(className, source, options, loader);
        } catch (ClassNotFoundException missing) {
            throw new BadInput("The source declares no class " + className + ".");
        }
    }
}
