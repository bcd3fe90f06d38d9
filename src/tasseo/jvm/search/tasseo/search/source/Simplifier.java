package tasseo.search.source;

import tasseo.search.program.Builtin;
import tasseo.search.program.Editor;
import tasseo.search.program.Lowering;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Node.Kind;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.task.Evaluator;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Rewrites a program as a person would have written it. A rule may be careless about corner cases:
 * its result is kept only if it behaves the same on every example and every probe.
 */
public final class Simplifier {
    /** Each rule gives a better node, or null. Earlier rules go first. */
    private static final List<UnaryOperator<Node>> RULES =
            List.of(
                    Simplifier::simplifyValue,
                    OptionalChains::chain,
                    Simplifier::branchOnChoice,
                    Simplifier::simplifyIf,
                    Simplifier::skipToIndex,
                    Simplifier::visitElements,
                    Simplifier::inlineLocal,
                    Simplifier::fuseLoops,
                    Simplifier::nameRepeatedValue);

    /** Rules that undo each other would otherwise go on for ever. */
    private static final int MOST_REWRITES = 40;

    private final Evaluator evaluator;
    private final BitSet examples;
    private final Editor editor;
    private long[] behaviour;

    public Simplifier(Evaluator evaluator, BitSet examples) {
        this.evaluator = evaluator;
        this.examples = examples;
        editor = evaluator.task.editor();
    }

    public Node apply(Node original) {
        Node program = original;
        for (int i = 0; i < MOST_REWRITES; i++) {
            Node better = improve(program);
            if (better == null) break;
            program = better;
        }
        return program;
    }

    private Node improve(Node program) {
        List<Node> nodes = program.all();
        for (UnaryOperator<Node> rule : RULES) {
            for (int position = 0; position < nodes.size(); position++) {
                Node replacement = rule.apply(nodes.get(position));
                if (replacement == null) continue;
                Node rewritten = editor.at(program, position, (node, scope) -> replacement);
                if (!editor.isWellFormed(rewritten)) continue;
                if (behaviour == null) behaviour = evaluator.behaviour(program);
                rewritten = Lowering.lower(rewritten, evaluator.task.parameters);
                // Lowering may put back what a rule took out.
                if (rewritten.hashCode() != program.hashCode()
                        && evaluator.passesAll(rewritten, examples)
                        && Arrays.equals(behaviour, evaluator.behaviour(rewritten))) {
                    return rewritten;
                }
            }
        }
        return null;
    }

    private static boolean isLiteral(Node node, Object value) {
        return node.kind == Kind.LITERAL && value.equals(node.value);
    }

    private static Node simplifyValue(Node node) {
        Sign sign = Operator.signOf(node);
        if (sign == Sign.NOT
                && Operator.signOf(Nodes.not(node.operand())) != Sign.NOT
                && !node.operand().has(part -> part.type.isFloating())) {
            return Nodes.not(node.operand());
        }
        if (sign == Sign.NOT && Operator.signOf(node.operand()) == Sign.NOT)
            return node.operand().operand();
        if (sign == Sign.CAST
                && node.operand().kind == Kind.LITERAL
                && node.operand().type != Type.CHAR) {
            return Operator.convert(node.operand(), node.type);
        }
        if (sign != null
                && node.component.commutes()
                && node.left().kind == Kind.LITERAL
                && node.right().kind != Kind.LITERAL
                && sign != Sign.TIMES) {
            return node.with(node.right(), node.left());
        }
        if (sign == Sign.TIMES
                && node.right().kind == Kind.LITERAL
                && node.left().isLeaf()
                && node.left().kind != Kind.LITERAL) {
            return node.with(node.right(), node.left());
        }
        if ((sign == Sign.PLUS || sign == Sign.TIMES)
                && Operator.signOf(node.right()) == sign
                && node.left().kind != Kind.READ) {
            return node.with(node.with(node.left(), node.right().left()), node.right().right());
        }
        if ((sign == Sign.PLUS || sign == Sign.MINUS)
                && node.right().value instanceof Integer amount) {
            Node folded = Nodes.plus(node.left(), sign == Sign.PLUS ? amount : -amount);
            if (!folded.equals(node)) return folded;
        }
        if (sign == Sign.PLUS && node.right().value instanceof Double amount && amount < 0) {
            return Sign.MINUS.of(node.left(), Node.literal(-amount));
        }
        if (node.kind == Kind.ASSIGN
                && node.expression().kind == Kind.CALL
                && node.expression().component.commutes()
                && node.expression().right().reads(node.variable)
                && !node.expression().left().reads(node.variable)
                && node.expression().left().kind != Kind.LITERAL
                && !node.expression().left().mentions(node.variable)) {
            return node.with(
                    node.expression().with(node.expression().right(), node.expression().left()));
        }
        boolean joinsText =
                node.calls("append")
                        || node.component instanceof Builtin builtin
                                && builtin.form == Builtin.Form.CONCAT
                                && node.left().type == Type.STRING;
        if (joinsText
                && node.parts.length == 2
                && node.argument().calls("valueOf")
                && node.argument().type == Type.STRING
                && node.argument().operand().type.primitive) {
            return node.calls("append")
                    ? Members.call(node.receiver(), "append", node.argument().operand())
                    : Builtin.concat(node.left(), node.right().operand());
        }
        return null;
    }

    /** {@code a[i] = c ? x : a[i]} is an if, and so is any statement with a long choice in it. */
    private static Node branchOnChoice(Node node) {
        boolean stores =
                node.kind == Kind.CALL && node.component.changes >= 0 && node.parts.length > 1;
        if (!stores && node.kind != Kind.ASSIGN || node.last().kind != Kind.CHOICE) return null;
        Node choice = node.last();
        Node[] sides = new Node[2];
        for (int i = 0; i < 2; i++) {
            Node value = choice.parts[i + 1];
            boolean idle =
                    stores
                            ? node.parts.length == 3
                                    && Nodes.isIndexed(node.receiver().type)
                                    && value.equals(
                                            Nodes.elementAt(node.receiver(), node.argument()))
                            : value.reads(node.variable);
            sides[i] = idle ? Node.NOTHING : node.withPart(node.parts.length - 1, value);
        }
        boolean plain =
                choice.then().isLeaf()
                        && choice.otherwise().isLeaf()
                        && sides[0] != Node.NOTHING
                        && sides[1] != Node.NOTHING;
        return plain ? null : Node.when(choice.condition(), sides[0], sides[1]);
    }

    private static Node simplifyIf(Node node) {
        if (node.kind == Kind.IF) {
            if (node.then().parts.length == 0) {
                return node.otherwise().parts.length == 0
                        ? Node.NOTHING
                        : Node.when(Nodes.not(node.condition()), node.otherwise());
            }
            if (node.otherwise().parts.length > 0) {
                return Editor.completes(node.then())
                        ? null
                        : Node.block(Node.when(node.condition(), node.then()), node.otherwise());
            }
            Node only = node.then().first();
            boolean nested =
                    node.then().parts.length == 1
                            && only.kind == Kind.IF
                            && only.otherwise().parts.length == 0;
            return nested
                    ? Node.when(Sign.AND.of(node.condition(), only.condition()), only.then())
                    : null;
        }
        for (int i = 0; node.kind == Kind.BLOCK && i + 1 < node.parts.length; i++) {
            Node value = valueReturnedIf(node.parts[i]);
            Node next = node.parts[i + 1];
            Node test = value == null ? null : node.parts[i].condition();
            if (value != null && value.equals(valueReturnedIf(next))) {
                return splice(
                        node, i, 2, Node.when(Sign.OR.of(test, next.condition()), next.then()));
            }
            if (value == null
                    || next.kind != Kind.RETURN
                    || !(value.value instanceof Boolean truth)) {
                continue;
            }
            Node head = truth ? test : Nodes.not(test);
            return splice(
                    node,
                    i,
                    2,
                    Node.exit(
                            isLiteral(next.expression(), !truth)
                                    ? head
                                    : (truth ? Sign.OR : Sign.AND).of(head, next.expression())));
        }
        return null;
    }

    /** The x of {@code if (c) return x;}, or null. */
    static Node valueReturnedIf(Node statement) {
        if (statement.kind != Kind.IF
                || statement.otherwise().parts.length > 0
                || statement.then().parts.length != 1) {
            return null;
        }
        Node only = statement.then().first();
        return only.kind == Kind.RETURN && only.parts.length == 1 ? only.expression() : null;
    }

    private static Node splice(Node block, int at, int count, Node replacement) {
        List<Node> statements = new ArrayList<>(Arrays.asList(block.parts));
        statements.subList(at, at + count).clear();
        statements.add(at, replacement);
        return Node.block(statements);
    }

    /** A counted loop that only waits for one index is a test of that index's range. */
    private static Node skipToIndex(Node loop) {
        if (loop.kind != Kind.FOR || loop.body().parts.length != 1) return null;
        Node only = loop.body().first();
        if (only.kind != Kind.IF || Operator.signOf(only.condition()) != Sign.EQUAL) return null;
        Node counter = loop.variable.read();
        Node test = only.condition();
        Node index = test.left().equals(counter) ? test.right() : test.left();
        if (index.kind != Kind.READ || !test.has(counter::equals) || index.equals(counter))
            return null;
        Node inRange = Sign.AND.of(Sign.AT_MOST.of(loop.initial(), counter), loop.condition());
        return Node.when(inRange, only.then(), only.otherwise()).replace(counter, index);
    }

    /** A counted loop that uses its index only to read each element is a for-each. */
    private static Node visitElements(Node loop) {
        if (loop.kind != Kind.FOR
                || !isLiteral(loop.initial(), 0)
                || Operator.signOf(loop.condition()) != Sign.LESS) {
            return null;
        }
        Node i = loop.variable.read();
        Node size = loop.condition().right();
        if (size.parts.length != 1
                || !Nodes.isIndexed(size.receiver().type)
                || !loop.step().equals(Nodes.plus(i, 1))) {
            return null;
        }
        Node source = size.receiver();
        if (!size.equals(Nodes.sizeOf(source))) return null;
        Variable element = new Variable(source.type.element(), null);
        Node body =
                loop.body().rewrite(node -> readsElement(node, source, i) ? element.read() : node);
        return body.mentions(loop.variable) || !body.mentions(element)
                ? null
                : Node.each(element, source, body);
    }

    private static boolean readsElement(Node node, Node source, Node index) {
        return (node.calls("[]") || node.calls("get") || node.calls("charAt"))
                && node.parts.length == 2
                && node.receiver().equals(source)
                && node.argument().equals(index);
    }

    /** A local that only copies another, or is read once and at once, is not worth a name. */
    private static Node inlineLocal(Node block) {
        for (int i = 0; block.kind == Kind.BLOCK && i + 1 < block.parts.length; i++) {
            Node declaration = block.parts[i];
            if (declaration.kind != Kind.DECLARE) continue;
            Variable local = declaration.variable;
            Node value = declaration.expression();
            if (block.has(node -> node.kind == Kind.ASSIGN && node.variable == local)) continue;
            Node next = block.parts[i + 1];
            Node header =
                    next.kind == Kind.IF || next.kind == Kind.EACH
                            ? next.first()
                            : next.isLoop() || next.kind == Kind.TRY ? Node.NOTHING : next;
            boolean once =
                    block.countOf(node -> node.reads(local)) == 1
                            && header.mentions(local)
                            && !header.hasEffect();
            if (once || value.kind == Kind.READ && value.type == local.type) {
                return splice(block, i, 1, Node.NOTHING).replace(local.read(), value);
            }
        }
        return null;
    }

    /** Two loops over the same turns, with only declarations between them, are one. */
    private static Node fuseLoops(Node block) {
        for (int i = 0; block.kind == Kind.BLOCK && i < block.parts.length; i++) {
            Node first = block.parts[i];
            int k = i + 1;
            while (k < block.parts.length
                    && block.parts[k].kind == Kind.DECLARE
                    && block.parts[k].expression().size() == 1) {
                k++;
            }
            if (first.variable == null
                    || !first.isLoop()
                    || k == block.parts.length
                    || block.parts[k].kind != first.kind) {
                continue;
            }
            Node second =
                    block.parts[k].replace(block.parts[k].variable.read(), first.variable.read());
            int body = first.parts.length - 1;
            boolean independent =
                    !first.has(
                            node ->
                                    node.kind == Kind.ASSIGN && second.mentions(node.variable)
                                            || node.kind == Kind.RETURN
                                            || node.kind == Kind.BREAK);
            if (!independent
                    || !Arrays.equals(first.parts, 0, body, second.parts, 0, body)
                    || second.has(node -> node.kind == Kind.BREAK)) {
                continue;
            }
            Node fused = first.withPart(body, Node.block(first.body(), second.body()));
            return splice(splice(block, k, 1, fused), i, 1, Node.NOTHING);
        }
        return null;
    }

    /** A long expression that is computed twice gets a local. */
    private static Node nameRepeatedValue(Node block) {
        if (block.kind != Kind.BLOCK) return null;
        List<Node> values = block.all();
        values.removeIf(
                node ->
                        node.kind != Kind.CALL
                                || node.type == Type.VOID
                                || node.type.is(Stream.class)
                                || node.hasEffect()
                                || !isWorthNaming(node, block.countOf(node::equals)));
        values.sort(Comparator.comparingInt(node -> -node.size()));
        for (Node value : values) {
            int first = 0;
            while (!block.parts[first].has(value::equals)) first++;
            Node user = block.parts[first];
            Node rest = Node.block(Arrays.copyOfRange(block.parts, first, block.parts.length));
            boolean unconditional =
                    !user.isLoop()
                            && user.kind != Kind.TRY
                            && (user.kind == Kind.IF ? user.condition() : user).has(value::equals);
            if (!unconditional
                    || rest.has(
                            node ->
                                    node.kind != Kind.READ
                                            && node.variable != null
                                            && value.mentions(node.variable))) {
                continue;
            }
            Variable local = new Variable(value.type, null);
            return splice(
                    block,
                    first,
                    block.parts.length - first,
                    Node.block(Node.declare(local, value), rest.replace(value, local.read())));
        }
        return null;
    }

    private static boolean isWorthNaming(Node value, int uses) {
        boolean works =
                value.has(
                        node ->
                                node.component instanceof Snippet && node.parts.length > 0
                                        || node.component instanceof Member member
                                                && !member.isField()
                                                && !node.calls("length")
                                                && !node.calls("size")
                                                && !member.name.matches("get[A-Z].*")
                                                && member.parameters.length > 0);
        return uses >= 2
                && (works && (value.size() >= 3 || !value.type.primitive)
                        || value.size() >= 6
                        || uses >= 3 && value.size() >= 3 && !value.calls("[]"));
    }
}
