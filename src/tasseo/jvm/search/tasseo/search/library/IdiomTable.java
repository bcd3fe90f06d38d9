package tasseo.search.library;

import tasseo.search.program.Procedure;
import tasseo.search.program.Snippet;
import tasseo.search.task.Task;
import tasseo.search.util.Resources;
import tasseo.search.value.Type;
import tasseo.search.value.TypeNames;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tables of idioms: expressions and procedures in any Java, which the driver has compiled. The
 * idiom on line 12 of {@code idioms.txt} is the class {@code Idioms.idioms12}.
 */
final class IdiomTable {
    private static final Pattern LINE =
            Pattern.compile(
                    "(?<cost>\\d+) (?<result>[^(]+) (?<name>\\w*)\\((?<parameters>[^)]+)\\)"
                            + "(?:: (?<code>.+?)| \\{)(?: +// (?<words>[a-z0-9 ]+))?");
    private static final Pattern VARIABLE = Pattern.compile("\\b[ECKV]\\b");
    private static final TypeNames TYPE_NAMES = new TypeNames(null);
    private static final Map<String, List<Idiom>> TABLES = new ConcurrentHashMap<>();

    /** The jar of compiled idioms. Without one, the tables are empty. */
    private static final String JAR = System.getProperty("tasseo.idioms");

    private static final ClassLoader LOADER = JAR == null ? null : Task.loaderOf(List.of(JAR));

    private IdiomTable() {}

    static List<Idiom> named(String table) {
        return JAR == null ? List.of() : TABLES.computeIfAbsent(table, IdiomTable::read);
    }

    private static List<Idiom> read(String table) {
        List<Idiom> idioms = new ArrayList<>();
        String[] lines = Resources.textOf("/" + table + ".txt").split("\\R");
        for (int i = 0; i < lines.length; i++) {
            if (!lines[i].isEmpty() && Character.isDigit(lines[i].charAt(0)))
                idioms.add(new Idiom(lines[i], "Idioms$" + table + (i + 1)));
            else if (lines[i].startsWith(" ")) idioms.get(idioms.size() - 1).body.add(lines[i]);
        }
        return idioms;
    }

    static final class Idiom {
        private final String line;
        private final List<String> body = new ArrayList<>();
        private final String className;
        private Function<Object[], Object> compiled;

        private Idiom(String line, String className) {
            this.line = line;
            this.className = className;
        }

        /**
         * A quick test, which loads no class, of whether a task with these types may have a use for
         * it.
         */
        boolean mayFit(Set<String> simpleNames) {
            int start = line.indexOf('(') + 1;
            int end = start;
            while (Character.isLetter(line.charAt(end))) end++;
            return end == start + 1 || simpleNames.contains(line.substring(start, end));
        }

        /**
         * Gives the idiom for each way of filling in its type variables that the task has values
         * for.
         */
        void instantiate(Collection<Type> arguments, TypeUniverse universe, Instances instances) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) throw new IllegalStateException("not an idiom: " + line);
            List<String> types = new ArrayList<>();
            List<String> names = new ArrayList<>();
            for (String parameter : TypeNames.splitAtCommas(parts.group("parameters"))) {
                types.add(parameter.substring(0, parameter.lastIndexOf(' ')));
                names.add(parameter.substring(parameter.lastIndexOf(' ') + 1));
            }
            List<String> words =
                    parts.group("words") == null
                            ? List.of()
                            : List.of(parts.group("words").split(" "));
            for (Map<String, Type> binding : bindings(parts.group("parameters"), arguments)) {
                Type result = TYPE_NAMES.parse(parts.group("result"), binding);
                Type[] parameters = new Type[types.size()];
                for (int i = 0; i < parameters.length; i++)
                    parameters[i] = TYPE_NAMES.parse(types.get(i), binding);
                if (!universe.available(parameters) || !universe.available(result)) continue;
                Snippet idiom =
                        body.isEmpty()
                                ? new Snippet(
                                        withPlaceholders(parts.group("code"), names),
                                        this::run,
                                        result,
                                        parameters)
                                : new Procedure(
                                        new Procedure.Code(
                                                parts.group("name"), names, body, binding),
                                        this::run,
                                        result,
                                        parameters);
                instances.accept(idiom, Integer.parseInt(parts.group("cost")), words);
            }
        }

        @SuppressWarnings("unchecked")
        private Object run(Object[] arguments) {
            try {
                if (compiled == null)
                    compiled =
                            (Function<Object[], Object>)
                                    LOADER.loadClass(className).getConstructor().newInstance();
            } catch (ReflectiveOperationException missing) {
                throw new AssertionError(missing);
            }
            return compiled.apply(arguments);
        }
    }

    interface Instances {
        void accept(Snippet snippet, int cost, List<String> words);
    }

    private static String withPlaceholders(String code, List<String> names) {
        StringBuilder text = new StringBuilder();
        String before = "";
        for (Matcher token = Snippet.TOKEN.matcher(code); token.find(); before = token.group()) {
            int index =
                    before.equals(".") || before.equals("::") ? -1 : names.indexOf(token.group());
            text.append(index < 0 ? token.group() : "$" + index);
        }
        return text.toString();
    }

    private static List<Map<String, Type>> bindings(String parameters, Collection<Type> arguments) {
        List<Map<String, Type>> bindings = List.of(Map.of());
        for (Matcher variable = VARIABLE.matcher(parameters); variable.find(); ) {
            if (bindings.isEmpty() || bindings.get(0).containsKey(variable.group())) continue;
            List<Map<String, Type>> longer = new ArrayList<>();
            for (Map<String, Type> binding : bindings) {
                for (Type argument : arguments) {
                    if (variable.group().equals("C") && !argument.is(Comparable.class)) continue;
                    longer.add(new HashMap<>(binding));
                    longer.get(longer.size() - 1).put(variable.group(), argument);
                }
            }
            bindings = longer;
        }
        return bindings;
    }
}
