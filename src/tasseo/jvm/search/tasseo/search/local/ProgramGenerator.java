package tasseo.search.local;

import tasseo.search.library.Library;
import tasseo.search.program.Candidate;
import tasseo.search.program.Component;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Update;
import tasseo.search.program.Variable;
import tasseo.search.util.Weighted;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws random well-typed expressions and statements, the cheap components most often. */
public final class ProgramGenerator {
    private static final int ATTEMPTS = 4;

    final Library library;
    final Random random;
    private final Map<Type, Weighted<Component>> makers = new HashMap<>();
    private final Map<Type, Weighted<Node>> constants = new HashMap<>();
    private final Weighted<Component> actions = new Weighted<>();
    private final Weighted<Type> localTypes = new Weighted<>();
    private int slots;

    public ProgramGenerator(Library library, Random random) {
        this.library = library;
        this.random = random;
        for (Library.Entry entry : library.actions) actions.add(entry.component(), weight(entry));
        localTypes.add(Type.INT, 2);
        for (Type type : library.task.signature()) {
            if (type != Type.VOID) localTypes.add(type, type == library.task.result ? 3 : 0.5);
            if (type.element() != null) localTypes.add(type.element().unboxed(), 1);
        }
    }

    /** A component that needs types far from the signature's is seldom worth drawing. */
    double weight(Library.Entry entry) {
        double weight = Math.pow(2, -0.8 * entry.cost());
        for (Type parameter : entry.component().parameters) {
            boolean near = parameter == Type.INT || parameter == Type.BOOLEAN;
            for (Type type : library.task.signature()) {
                near |=
                        parameter.accepts(type)
                                || type.element() != null && parameter.accepts(type.element());
            }
            weight *= near ? parameter.primitive ? 1 : 3 : 0.15;
        }
        return weight;
    }

    /** New locals take the slots after those of this program. */
    void extend(Node program) {
        slots = library.task.parameters.size();
        for (Node node : program.all()) {
            if (node.variable != null) slots = Math.max(slots, node.variable.slot + 1);
        }
    }

    Variable local(Type type) {
        return new Variable(type, null, slots++);
    }

    Type localType() {
        return localTypes.draw(random);
    }

    /** An expression of the type, or null if none turned up. */
    Node expression(Type type, List<Variable> scope, int depth) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            boolean leaf = depth == 0 || random.nextInt(100) < (type == Type.BOOLEAN ? 12 : 55);
            Node node =
                    leaf
                            ? leaf(type, scope)
                            : call(makersOf(type).draw(random), scope, depth - 1, null);
            if (node != null) return node;
        }
        return leaf(type, scope);
    }

    Node leaf(Type type, List<Variable> scope) {
        Node variable = variable(scope, candidate -> type.accepts(candidate.type));
        Node constant = variable == null || random.nextInt(4) == 0 ? constant(type) : null;
        return constant != null ? constant : variable;
    }

    /** A variable that passes the test, or null. The newer ones are likelier. */
    Node variable(List<Variable> scope, java.util.function.Predicate<Variable> test) {
        Variable chosen = null;
        int total = 0;
        for (Variable candidate : scope) {
            if (!test.test(candidate)) continue;
            int weight = candidate.slot < library.task.parameters.size() ? 2 : 3;
            total += weight;
            if (random.nextInt(total) < weight) chosen = candidate;
        }
        return chosen == null ? null : chosen.read();
    }

    Node constant(Type type) {
        return constants
                .computeIfAbsent(
                        type,
                        wanted -> {
                            Weighted<Node> options = new Weighted<>();
                            for (Candidate constant : library.constants) {
                                if (wanted.accepts(constant.node().type)) {
                                    options.add(constant.node(), Math.pow(2, -constant.cost()));
                                }
                            }
                            return options;
                        })
                .draw(random);
    }

    /** A first value for a local. */
    Node initial(Type type, List<Variable> scope) {
        if (type == Type.BOOLEAN) return Node.literal(random.nextBoolean());
        Node usual =
                type.isContainer() && !type.isArray() || type.is(StringBuilder.class)
                        ? Nodes.create(type)
                        : constant(type);
        return usual != null && random.nextInt(4) > 0 ? usual : expression(type, scope, 1);
    }

    private Weighted<Component> makersOf(Type type) {
        Weighted<Component> options = makers.get(type);
        if (options != null) return options;
        options = new Weighted<>();
        for (Library.Entry entry : library.functions) {
            if (!(entry.component() instanceof Update) && type.accepts(entry.component().result)) {
                options.add(entry.component(), weight(entry));
            }
        }
        for (Library.Entry entry : library.actions) {
            if (type != Type.BOOLEAN && type.accepts(entry.component().result)) {
                options.add(entry.component(), weight(entry) / 2);
            }
        }
        makers.put(type, options);
        return options;
    }

    /** A call that has the given node, if any, as one of its arguments; or null. */
    private Node call(Component component, List<Variable> scope, int depth, Node inner) {
        if (component == null) return null;
        Node[] arguments = new Node[component.parameters.length];
        int start = random.nextInt(arguments.length);
        boolean reads = false;
        for (int k = 0; k < arguments.length; k++) {
            int i = (start + k) % arguments.length;
            Type wanted = component.parameters[i];
            if (inner != null && wanted.accepts(inner.type)) {
                arguments[i] = inner;
                inner = null;
            } else if (i == component.changes && random.nextInt(8) > 0) {
                arguments[i] = variable(scope, candidate -> wanted.accepts(candidate.type));
            } else {
                arguments[i] = expression(wanted, scope, depth);
            }
            if (arguments[i] == null) return null;
            reads |= arguments[i].kind != Node.Kind.LITERAL;
        }
        return inner == null && reads ? component.of(arguments) : null;
    }

    /** A larger expression of the same type around this one, or null. */
    Node around(Node inner, List<Variable> scope) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Node node = call(makersOf(inner.type).draw(random), scope, random.nextInt(2), inner);
            if (node != null) return node;
        }
        return null;
    }

    /** A statement, or null if none turned up. */
    Node statement(List<Variable> scope, int depth) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            int roll = random.nextInt(depth > 0 ? 100 : 64);
            Node node =
                    roll < 38
                            ? call(actions.draw(random), scope, 1 + random.nextInt(2), null)
                            : roll < 64
                                    ? assignment(scope)
                                    : roll < 70
                                            ? guard(scope)
                                            : control(scope, inner -> statement(inner, depth - 1));
            if (node != null) return node;
        }
        return null;
    }

    private Node assignment(List<Variable> scope) {
        Node target =
                variable(
                        scope,
                        candidate ->
                                candidate.slot >= library.task.parameters.size()
                                        || candidate.type.isNumber()
                                        || random.nextInt(8) == 0);
        if (target == null) return null;
        Node value =
                random.nextInt(3) > 0 ? around(target, scope) : expression(target.type, scope, 2);
        if (target.type == Type.INT && random.nextInt(3) == 0) value = Nodes.plus(target, 1);
        return value == null ? null : Node.assign(target.variable, value);
    }

    private Node guard(List<Variable> scope) {
        Type result = library.task.result;
        Node test = expression(Type.BOOLEAN, scope, 2);
        Node value =
                result == Type.BOOLEAN
                        ? Node.literal(random.nextBoolean())
                        : expression(result, scope, 1);
        if (test == null || value == null && result != Type.VOID) return null;
        return Node.when(test, result == Type.VOID ? Node.exit() : Node.exit(value));
    }

    /** An if or a loop around a body that is made for its scope; or null. */
    Node control(List<Variable> scope, java.util.function.Function<List<Variable>, Node> bodyFor) {
        int roll = random.nextInt(10);
        if (roll < 6) {
            Node test = expression(Type.BOOLEAN, scope, 2);
            Node body = test == null ? null : bodyFor.apply(scope);
            return body == null ? null : roll < 4 ? Node.when(test, body) : Node.repeat(test, body);
        }
        Node source =
                roll < 8 ? variable(scope, candidate -> candidate.type.element() != null) : null;
        Variable variable = local(source == null ? Type.INT : source.type.element());
        Node bound = source == null ? expression(Type.INT, scope, 1) : source;
        Node body = bodyFor.apply(with(scope, variable));
        if (body == null) return null;
        Node i = variable.read();
        return source != null
                ? Node.each(variable, source, body)
                : Node.count(variable, Node.ZERO, Sign.LESS.of(i, bound), Nodes.plus(i, 1), body);
    }

    static List<Variable> with(List<Variable> scope, Variable variable) {
        List<Variable> wider = new ArrayList<>(scope);
        wider.add(variable);
        return wider;
    }
}
