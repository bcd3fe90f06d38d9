package tasseo.search.program;

import tasseo.search.program.Node.Kind;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Changes one node of a method's body, knowing the variables in scope, and checks the result. */
public final class Editor {
    private final List<Variable> parameters;
    private final Type result;
    private int countdown;

    public Editor(List<Variable> parameters, Type result) {
        this.parameters = parameters;
        this.result = result;
    }

    /** Replaces the node at a position, counted parents first. Null if the change gives null. */
    public Node at(Node program, int position, BiFunction<Node, List<Variable>, Node> change) {
        countdown = position;
        return descend(program, new ArrayList<>(parameters), change);
    }

    private Node descend(
            Node node, List<Variable> scope, BiFunction<Node, List<Variable>, Node> change) {
        if (countdown-- == 0) return change.apply(node, scope);
        if (node.kind == Kind.LAMBDA) scope.add(node.variable);
        for (int i = 0; i < node.parts.length; i++) {
            Node part = node.parts[i];
            int size = part.size();
            if (countdown < size) {
                Node changed = descend(part, scope, change);
                if (changed == null) return null;
                return node.withPart(i, part.kind == Kind.BLOCK ? Node.block(changed) : changed);
            }
            countdown -= size;
            if (part.kind == Kind.DECLARE) scope.add(part.variable);
            if (i == 0 && node.isLoop() && node.variable != null) scope.add(node.variable);
        }
        throw new AssertionError("no node at that position");
    }

    /**
     * Whether javac would take it: variables in scope, no dead code, and a return on every path.
     */
    public boolean isWellFormed(Node program) {
        return isSound(program, new ArrayList<>(parameters), false)
                && (result == Type.VOID || !completes(program));
    }

    private static boolean isSound(Node node, List<Variable> scope, boolean inLoop) {
        if ((node.kind == Kind.READ || node.kind == Kind.ASSIGN)
                && !scope.contains(node.variable)) {
            return false;
        }
        if (node.kind == Kind.BREAK) return inLoop;
        if (node.kind == Kind.WHILE || node.kind == Kind.FOR) {
            if (!node.condition().has(part -> part.kind == Kind.READ)) {
                return false;
            }
        }
        int outer = scope.size();
        if (node.kind == Kind.LAMBDA) scope.add(node.variable);
        for (int i = 0; i < node.parts.length; i++) {
            Node part = node.parts[i];
            if (!isSound(part, scope, inLoop || node.isLoop())) return false;
            if (node.kind == Kind.BLOCK
                    && (i < node.parts.length - 1 && !completes(part)
                            || part.type != Type.VOID && !isAction(part))) {
                return false;
            }
            if (part.kind == Kind.DECLARE) scope.add(part.variable);
            if (i == 0 && node.isLoop() && node.variable != null) scope.add(node.variable);
        }
        scope.subList(outer, scope.size()).clear();
        return true;
    }

    private static boolean isAction(Node node) {
        return node.kind == Kind.CALL && node.component.changes >= 0
                || Nodes.thrownByParsing(node) != null;
    }

    /** Whether control can pass from a statement to the next. */
    public static boolean completes(Node statement) {
        return switch (statement.kind) {
            case RETURN, THROW, BREAK -> false;
            case TRY -> completes(statement.attempt()) || completes(statement.fallback());
            case BLOCK -> statement.parts.length == 0 || completes(statement.last());
            case IF -> completes(statement.then()) || completes(statement.otherwise());
            default -> true;
        };
    }
}
