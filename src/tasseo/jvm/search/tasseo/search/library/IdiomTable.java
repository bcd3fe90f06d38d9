package tasseo.search.library;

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
 * The tables of idioms: expressions in any Java, which the driver has compiled. The line numbered
 * 12 of {@code idioms.txt} is the class {@code Idioms.idioms12}.
 */
final class IdiomTable {
    private static final Pattern LINE =
            Pattern.compile("(\\d+) (.+?) \\((.+?)\\): (.+?)(?: +// ([a-z0-9 ]+))?");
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
        }
        return idioms;
    }

    static final class Idiom {
        private final String line;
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
         * Gives the idiom for each way of filling in its type variables, with its cost and words.
         */
        void instantiate(Collection<Type> arguments, Instances instances) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) throw new IllegalStateException("not an idiom: " + line);
            List<String> types = new ArrayList<>();
            List<String> names = new ArrayList<>();
            for (String parameter : TypeNames.splitAtCommas(parts.group(3))) {
                types.add(parameter.substring(0, parameter.lastIndexOf(' ')));
                names.add(parameter.substring(parameter.lastIndexOf(' ') + 1));
            }
            List<String> words =
                    parts.group(5) == null ? List.of() : List.of(parts.group(5).split(" "));
            String code = withPlaceholders(parts.group(4), names);
            for (Map<String, Type> binding : bindings(parts.group(3), arguments)) {
                Type[] parameters =
                        types.stream()
                                .map(type -> TYPE_NAMES.parse(type, binding))
                                .toArray(Type[]::new);
                instances.accept(
                        new Snippet(
                                code,
                                this::run,
                                TYPE_NAMES.parse(parts.group(2), binding),
                                parameters),
                        Integer.parseInt(parts.group(1)),
                        words);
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
