package tasseo.search.local;

import tasseo.search.library.Library;
import tasseo.search.program.Editor;
import tasseo.search.program.Node;
import tasseo.search.program.Node.Kind;
import tasseo.search.program.Nodes;
import tasseo.search.program.Variable;
import tasseo.search.task.Evaluator;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;

/** Small changes to a program: random ones for local search, and shrinking ones for clean-up. */
public final class Mutator {
    private final Editor editor;

    public Mutator(Editor editor) {
        this.editor = editor;
    }

    /** A random change, or null. */
    public Node mutate(Node program, ProgramGenerator generator) {
        generator.extend(program);
        List<Node> nodes = program.all();
        int position = generator.random.nextInt(nodes.size());
        boolean stands = nodes.get(position).type == Type.VOID;
        for (Node node : nodes) {
            stands |=
                    node.kind == Kind.BLOCK
                            && Arrays.stream(node.parts)
                                    .anyMatch(part -> part == nodes.get(position));
        }
        boolean isStatement = stands;
        return editor.at(
                program,
                position,
                (node, scope) ->
                        isStatement
                                ? mutateStatement(node, scope, generator)
                                : mutateValue(node, scope, generator));
    }

    private static Node mutateValue(Node node, List<Variable> scope, ProgramGenerator generator) {
        Random random = generator.random;
        int roll = random.nextInt(10);
        if (roll < 2) return generator.around(node, scope);
        if (roll == 2 && node.type == Type.BOOLEAN) return Nodes.not(node);
        if (roll == 3 && node.parts.length > 0) {
            Node part = node.parts[random.nextInt(node.parts.length)];
            if (part.type == node.type) return part;
        }
        return generator.expression(node.type, scope, random.nextInt(3));
    }

    private static Node mutateStatement(
            Node node, List<Variable> scope, ProgramGenerator generator) {
        int roll = generator.random.nextInt(10);
        if (roll == 0 && node.kind != Kind.BLOCK) return Node.NOTHING;
        if (roll == 1 && (node.isLoop() || node.kind == Kind.IF)) {
            return node.kind == Kind.IF ? Node.repeat(node.condition(), node.then()) : node.last();
        }
        if (roll <= 2) return generator.control(scope, inner -> node);
        Node other =
                generator.statement(
                        node.kind == Kind.DECLARE && roll >= 8
                                ? ProgramGenerator.with(scope, node.variable)
                                : scope,
                        1);
        if (other == null || roll <= 4 && node.kind != Kind.BLOCK) return other;
        if (roll == 5 && node.kind == Kind.IF) return node.withPart(2, Node.block(other));
        return roll < 8 && (node.kind != Kind.BLOCK || roll < 6)
                ? Node.block(other, node)
                : Node.block(node, other);
    }

    /** The program with everything taken out that these examples do not need. */
    Node shrink(Node program, BitSet examples, Evaluator evaluator, Library library) {
        for (int position = 0; position < program.size(); position++) {
            for (int option = 0; position < program.size(); option++) {
                int wanted = option;
                Node smaller =
                        editor.at(
                                program,
                                position,
                                (node, scope) -> {
                                    List<Node> options = simpler(node, scope);
                                    return wanted < options.size() ? options.get(wanted) : null;
                                });
                if (smaller == null) break;
                if (library.costOf(smaller) < library.costOf(program)
                        && editor.isWellFormed(smaller)
                        && evaluator.passesAll(smaller, examples)) {
                    return shrink(smaller, examples, evaluator, library);
                }
            }
        }
        return program;
    }

    private static List<Node> simpler(Node node, List<Variable> scope) {
        List<Node> options = new ArrayList<>();
        if (node.kind == Kind.BLOCK) {
            for (int i = 0; i < node.parts.length; i++) {
                options.add(node.withPart(i, Node.NOTHING));
                Node part = node.parts[i];
                if (part.kind == Kind.DECLARE) {
                    options.add(
                            node.withPart(i, Node.NOTHING)
                                    .replace(part.variable.read(), part.expression()));
                }
                for (Node inner : part.parts) {
                    if (inner.kind == Kind.BLOCK
                            || inner.kind == Kind.CALL && inner.component.changes >= 0) {
                        options.add(node.withPart(i, inner));
                    }
                }
            }
        }
        if (node.type == Type.VOID) return options;
        for (Node part : node.all()) {
            if (part != node && part.type == node.type) options.add(part);
        }
        for (Variable variable : scope) {
            if (variable.type == node.type) options.add(variable.read());
        }
        if (node.type.isNumber()) {
            options.addAll(List.of(Nodes.number(node.type, 0), Nodes.number(node.type, 1)));
        }
        return options;
    }
}
