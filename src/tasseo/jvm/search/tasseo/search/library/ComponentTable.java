package tasseo.search.library;

import tasseo.search.program.Builtin;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Parser;
import tasseo.search.program.Syntax;
import tasseo.search.program.Variable;
import tasseo.search.util.Resources;
import tasseo.search.value.Type;
import tasseo.search.value.TypeNames;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines of {@code components.txt}, and how one becomes a component for given types. */
final class ComponentTable {
    static final List<Line> LINES = new ArrayList<>();

    /** The table names only the JDK's classes, whatever the user's are called. */
    private static final TypeNames TYPE_NAMES = new TypeNames(null);

    static {
        for (String line : Resources.linesOf("/components.txt")) LINES.add(new Line(line));
    }

    private ComponentTable() {}

    static final class Line {
        final int cost;
        final List<String> words;

        /** The type variable that the line is written for: N, I, E, K (with V), or none. */
        final String variable;

        private final List<String> types = new ArrayList<>();
        private final List<String> names = new ArrayList<>();
        private final String code;
        private Syntax syntax;

        Line(String text) {
            int space = text.indexOf(' ');
            int colon = text.indexOf(':');
            int comment = text.indexOf(" // ");
            cost = Integer.parseInt(text.substring(0, space));
            words =
                    comment < 0
                            ? List.of()
                            : List.of(text.substring(comment + 4).strip().split(" "));
            code = text.substring(colon + 1, comment < 0 ? text.length() : comment);
            for (String parameter : TypeNames.splitAtCommas(text.substring(space, colon))) {
                types.add(parameter.substring(0, parameter.lastIndexOf(' ')).strip());
                names.add(parameter.substring(parameter.lastIndexOf(' ') + 1));
            }
            String first = types.get(0);
            variable =
                    first.length() == 1
                            ? first
                            : text.contains("<K")
                                    ? "K"
                                    : text.contains("<E>") || text.contains("E[") ? "E" : "";
        }

        Type[] parameters(Map<String, Type> bindings) {
            Type[] parameters = new Type[types.size()];
            for (int i = 0; i < parameters.length; i++) {
                parameters[i] = TYPE_NAMES.parse(types.get(i), bindings).unboxed();
            }
            return parameters;
        }

        /** The line's expression on parameters in slots 0, 1 and so on; null if it is ill-typed. */
        Node template(Type[] parameters, Map<String, Type> bindings) {
            if (syntax == null) syntax = new Parser(code + ";").body().part(0);
            Map<String, Node> scope = new HashMap<>();
            for (int i = 0; i < parameters.length; i++) {
                scope.put(names.get(i), new Variable(parameters[i], null, i).read());
            }
            return build(syntax, scope, bindings);
        }
    }

    private static Node build(Syntax syntax, Map<String, Node> scope, Map<String, Type> bindings) {
        String text = syntax.text();
        if (syntax.form() == Syntax.Form.WORD) {
            return scope.containsKey(text) ? scope.get(text) : Node.literal(syntax.literal());
        }
        boolean isStatic =
                (syntax.form() == Syntax.Form.CALL || syntax.form() == Syntax.Form.FIELD)
                        && syntax.part(0).namesClass();
        Node[] parts = new Node[syntax.parts().size() - (isStatic ? 1 : 0)];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = build(syntax.part(isStatic ? i + 1 : i), scope, bindings);
            if (parts[i] == null) return null;
        }
        return switch (syntax.form()) {
            case BINARY -> Nodes.binary(text, parts[0], parts[1]);
            case UNARY -> Operator.Sign.named(text).of(parts);
            case CAST -> Operator.convert(parts[0], TYPE_NAMES.parse(text, bindings));
            case INDEX -> Builtin.index(parts[0], parts[1]);
            case ASSIGN -> Builtin.store(parts[0].receiver(), parts[0].argument(), parts[1]);
            case NEW -> Members.call(TYPE_NAMES.parse(text, bindings), "new", false, parts);
            case NEW_ARRAY ->
                    bindings.get("E").isContainer()
                            ? null
                            : Builtin.newArray(TYPE_NAMES.parse(text, bindings), parts[0]);
            default ->
                    isStatic
                            ? staticCall(syntax.part(0).text(), text, parts)
                            : parts[0].type.isArray()
                                    ? Builtin.length(parts[0])
                                    : Members.call(parts[0].type, text, true, parts);
        };
    }

    private static Node staticCall(String owner, String name, Node[] arguments) {
        Operator.Sign sign = owner.equals("Math") ? Operator.Sign.named(name) : null;
        return sign != null
                ? sign.of(arguments)
                : Members.call(TYPE_NAMES.find(owner), name, arguments);
    }
}
