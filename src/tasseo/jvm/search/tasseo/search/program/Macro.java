package tasseo.search.program;

import tasseo.search.value.Column;
import tasseo.search.value.Type;

/** A phrase that people write as one thought, such as {@code n % 2 == 0}, priced as one step. */
public final class Macro extends Component {
    /** Reads its arguments from slots 0, 1 and so on. */
    public final Node template;

    private final int effort;

    public Macro(Node template, Type... parameters) {
        super(template.component.name, template.type, parameters);
        this.template = template;
        changes =
                template.component.changes < 0
                        ? -1
                        : rootOf(template.parts[template.component.changes]);
        int total = 0;
        for (Node node : template.all()) {
            total += node.kind == Node.Kind.CALL ? node.component.effort() : 0;
        }
        effort = total;
    }

    private static int rootOf(Node changed) {
        return changed.kind == Node.Kind.READ ? changed.variable.slot : -1;
    }

    public Node expand(Node[] arguments) {
        return template.rewrite(
                node -> node.kind == Node.Kind.READ ? arguments[node.variable.slot] : node);
    }

    @Override
    public Object apply(Object[] arguments) {
        return Interpreter.evaluate(template, arguments);
    }

    @Override
    public boolean fill(Column[] arguments, Column into, int counted, int spare) {
        return template.hasEffect()
                ? super.fill(arguments, into, counted, spare)
                : fill(template, arguments, into, counted, spare);
    }

    private static boolean fill(
            Node call, Column[] arguments, Column into, int counted, int spare) {
        Column[] parts = new Column[call.parts.length];
        for (int i = 0; i < parts.length; i++) {
            Node part = call.parts[i];
            if (part.kind == Node.Kind.READ) {
                parts[i] = arguments[part.variable.slot];
            } else if (part.kind == Node.Kind.LITERAL) {
                parts[i] = Column.filled(part.type, into.size, part.value);
            } else {
                parts[i] = new Column(part.type, into.size);
                if (!fill(part, arguments, parts[i], i == 0 ? counted : 0, spare)) return false;
            }
        }
        return call.component.fill(parts, into, counted, spare);
    }

    @Override
    public int effort() {
        return effort;
    }

    @Override
    public boolean givesBox() {
        return template.component.givesBox();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }

    /** A program with every macro in it spelled out. */
    public static Node expanded(Node program) {
        return program.rewrite(
                node -> node.component instanceof Macro macro ? macro.expand(node.parts) : node);
    }
}
