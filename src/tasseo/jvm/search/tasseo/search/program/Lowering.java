package tasseo.search.program;

import tasseo.search.program.Node.Kind;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a body into plain Java: routines, updates and macros become statements and calls, and every
 * local gets its own slot. The result is always run again, so a rare slip here costs a candidate
 * and never gives a wrong answer.
 */
public final class Lowering {
    private static final Set<String> MAKERS =
            Set.of(
                    "clone",
                    "new[]",
                    "{}",
                    "toArray",
                    "toCharArray",
                    "split",
                    "copyOf",
                    "copyOfRange");

    /** The statements of one block so far, and what is known there. */
    private static final class Block {
        final List<Node> statements = new ArrayList<>();
        final Map<Variable, Variable> renamed = new HashMap<>();
        final Map<Node, Node> computed = new HashMap<>();

        /** Where a return leaves its value, if it ends a routine rather than the method. */
        Variable answer;

        Block inner() {
            Block inner = new Block();
            inner.renamed.putAll(renamed);
            inner.computed.putAll(computed);
            inner.answer = answer;
            return inner;
        }
    }

    private int slots;

    /** The variables that change, which a lambda cannot read. */
    private final Set<Variable> reassigned = new HashSet<>();

    private Lowering() {}

    public static Node lower(Node body, List<Variable> parameters) {
        Lowering lowering = new Lowering();
        lowering.slots = parameters.size();
        for (Node node : body.all()) {
            if (node.kind == Kind.ASSIGN || node.kind == Kind.FOR)
                lowering.reassigned.add(node.variable);
        }
        Block top = new Block();
        for (Variable parameter : parameters) top.renamed.put(parameter, parameter);
        return lowering.nested(body, top);
    }

    /** Whether an expression makes an object that nothing else refers to. */
    public static boolean isFresh(Node node) {
        if (node.component instanceof Macro macro) return isFresh(macro.template);
        if (node.kind == Kind.ROUTINE) {
            return !node.has(part -> part.kind == Kind.RETURN)
                    && (node.result().variable == null || node.result().variable.slot < 0);
        }
        return node.kind == Kind.CALL
                && (node.component instanceof Update
                        || MAKERS.contains(node.component.name)
                        || node.component instanceof Member member
                                && (member.isConstructor()
                                        || !member.takesReceiver
                                                && member.result.element() == null));
    }

    /** Statements that make an existing object equal to a value; null if its type has no way. */
    public static Node inPlace(Node place, Node value) {
        if (value.equals(place)) return Node.NOTHING;
        if (value.kind == Kind.ROUTINE && value.result().equals(place)) return value.body();
        if (value.kind == Kind.CHOICE) {
            Node then = inPlace(place, value.then());
            Node otherwise = inPlace(place, value.otherwise());
            return then == null || otherwise == null
                    ? null
                    : Node.when(value.condition(), then, otherwise);
        }
        if (value.component instanceof Update update) {
            Node before = inPlace(place, update.subject(value));
            return before == null
                    ? null
                    : Node.block(
                            before,
                            update.change.of(value.parts).withPart(update.change.changes, place));
        }
        Variable result = new Variable(value.type, "result");
        Node declaration = Node.declare(result, value);
        if (place.type.isArray()) {
            Variable counter = new Variable(Type.INT, null);
            Node i = counter.read();
            return Node.block(
                    declaration,
                    Node.count(
                            counter,
                            Node.ZERO,
                            Operator.Sign.LESS.of(i, Builtin.length(place)),
                            Nodes.plus(i, 1),
                            Builtin.store(place, i, Builtin.index(result.read(), i))));
        }
        boolean text = place.type.is(CharSequence.class);
        Node clear =
                text ? Members.call(place, "setLength", Node.ZERO) : Members.call(place, "clear");
        Node refill =
                Members.call(
                        place,
                        text ? "append" : place.type.is(Map.class) ? "putAll" : "addAll",
                        result.read());
        return clear == null || refill == null ? null : Node.block(declaration, clear, refill);
    }

    private Node nested(Node body, Block block) {
        statement(body, block);
        return Node.block(block.statements);
    }

    private Variable introduce(Variable old, Block block) {
        Variable fresh = new Variable(old.declared, old.hint, slots++);
        block.renamed.put(old, fresh);
        return fresh;
    }

    private Node hold(Type type, String hint, Node value, Block block) {
        Variable held = new Variable(type, hint, slots++);
        block.renamed.put(held, held);
        block.statements.add(Node.declare(held, value));
        return held.read();
    }

    private Variable declareZero(Type type, String hint, Block block) {
        return hold(type, hint, Node.literal(type, type.zero()), block).variable;
    }

    private void statement(Node node, Block block) {
        if (node.isLoop()) hoistInvariants(node, node, block);
        Block inner = node.isLoop() ? block.inner() : null;
        Node lowered =
                switch (node.kind) {
                    case BLOCK -> {
                        for (Node part : node.parts) statement(part, block);
                        yield Node.NOTHING;
                    }
                    case DECLARE -> {
                        Node value = value(node.expression(), block);
                        yield Node.declare(introduce(node.variable, block), value);
                    }
                    case ASSIGN ->
                            Node.assign(
                                    block.renamed.get(node.variable),
                                    value(node.expression(), block));
                    case IF ->
                            Node.when(
                                    value(node.condition(), block),
                                    nested(node.then(), block.inner()),
                                    nested(node.otherwise(), block.inner()));
                    case WHILE ->
                            Node.repeat(value(node.condition(), block), nested(node.body(), inner));
                    case EACH ->
                            Node.each(
                                    introduce(node.variable, inner),
                                    value(node.source(), block),
                                    nested(node.body(), inner));
                    case FOR ->
                            Node.count(
                                    introduce(node.variable, inner),
                                    value(node.initial(), block),
                                    value(node.condition(), inner),
                                    value(node.step(), inner),
                                    nested(node.body(), inner));
                    case RETURN -> node.parts.length == 0 ? node : exit(node.expression(), block);
                    case TRY ->
                            node.with(
                                    nested(node.attempt(), block.inner()),
                                    nested(node.fallback(), block.inner()));
                    case BREAK -> node;
                    default -> value(node, block);
                };
        block.statements.add(lowered);
    }

    private Node exit(Node value, Block block) {
        if (block.answer != null) {
            return Node.block(Node.assign(block.answer, value(value, block)), Node.BREAK);
        }
        Operator.Sign sign = Operator.signOf(value);
        Node rest;
        if (value.kind == Kind.ROUTINE && !block.computed.containsKey(value)) {
            rest = Node.block(value.body(), Node.exit(value.result()));
        } else if (value.kind == Kind.RECOVER) {
            rest = value.asTry(Node.exit(value.attempt()), Node.exit(value.fallback()));
        } else if (value.kind == Kind.CHOICE) {
            boolean swap = needsStatements(value.then()) && !needsStatements(value.otherwise());
            rest =
                    Node.block(
                            Node.when(
                                    swap ? Nodes.not(value.condition()) : value.condition(),
                                    Node.exit(swap ? value.otherwise() : value.then())),
                            Node.exit(swap ? value.then() : value.otherwise()));
        } else if ((sign == Operator.Sign.AND || sign == Operator.Sign.OR)
                && needsStatements(value.right())) {
            boolean decided = sign == Operator.Sign.OR;
            rest =
                    Node.block(
                            Node.when(
                                    decided ? value.left() : Nodes.not(value.left()),
                                    Node.exit(Node.literal(decided))),
                            Node.exit(value.right()));
        } else {
            return Node.exit(value(value, block));
        }
        statement(rest, block);
        return Node.NOTHING;
    }

    /** Whether a value cannot be written as one expression. */
    public static boolean needsStatements(Node value) {
        return value.has(
                node ->
                        node.kind == Kind.ROUTINE
                                || node.kind == Kind.RECOVER
                                || node.component instanceof Update
                                || needsLocals(node));
    }

    private static boolean needsLocals(Node node) {
        for (int i = 0; node.component instanceof Snippet snippet && i < node.parts.length; i++) {
            if (!node.parts[i].isLeaf() && snippet.needsVariable(i)) return true;
        }
        return false;
    }

    /** Computes before a loop the routines and new containers in it that no turn affects. */
    private void hoistInvariants(Node node, Node loop, Block block) {
        boolean costly =
                node.kind == Kind.ROUTINE
                        || node.kind == Kind.CALL
                                && node.parts.length > 0
                                && node.type.isContainer()
                                && isFresh(node);
        if (costly
                && isInvariant(node, loop, block)
                && !(loop.kind == Kind.EACH && node == loop.source())) {
            Node value = value(node, block);
            block.computed.put(node, value.isLeaf() ? value : hold(value.type, null, value, block));
            return;
        }
        // A new container that is kept, as a local or as an element, must be new on every turn.
        boolean keeps =
                node.kind == Kind.DECLARE
                        || node.kind == Kind.ASSIGN
                        || node.kind == Kind.CALL && node.component.changes >= 0;
        for (Node part : node.parts) {
            if (!keeps || !part.type.isContainer()) hoistInvariants(part, loop, block);
        }
    }

    private static boolean isInvariant(Node node, Node loop, Block block) {
        Set<Variable> free = new HashSet<>();
        gatherFree(node, new HashSet<>(), free);
        return block.renamed.keySet().containsAll(free)
                && !loop.has(part -> part.kind != Kind.READ && free.contains(part.variable));
    }

    private static void gatherFree(Node node, Set<Variable> bound, Set<Variable> free) {
        if (node.kind == Kind.DECLARE || node.kind == Kind.LAMBDA || node.isLoop())
            bound.add(node.variable);
        else if (node.variable != null && !bound.contains(node.variable)) free.add(node.variable);
        for (Node part : node.parts) gatherFree(part, bound, free);
    }

    private Node value(Node node, Block block) {
        if (node.kind == Kind.READ) return block.renamed.get(node.variable).read();
        if (node.kind == Kind.LITERAL) return node;
        Node known = block.computed.isEmpty() ? null : block.computed.get(node);
        if (known != null) return known;
        if (node.component instanceof Macro macro) return value(macro.expand(node.parts), block);
        if (node.kind == Kind.ROUTINE || node.component instanceof Update) {
            Node result = node.kind == Kind.ROUTINE ? routine(node, block) : update(node, block);
            block.computed.put(node, result);
            return result;
        }
        if (node.kind == Kind.CHOICE
                && (needsStatements(node.then()) || needsStatements(node.otherwise()))) {
            Variable chosen = declareZero(node.type, "result", block);
            statement(
                    Node.when(
                            node.condition(),
                            Node.assign(chosen, node.then()),
                            Node.assign(chosen, node.otherwise())),
                    block);
            return chosen.read();
        }
        if (node.kind == Kind.RECOVER) {
            Variable chosen = declareZero(node.type, "value", block);
            statement(
                    node.asTry(
                            Node.assign(chosen, node.attempt()),
                            Node.assign(chosen, node.fallback())),
                    block);
            return chosen.read();
        }
        if (node.kind == Kind.LAMBDA) {
            Block inner = block.inner();
            return Node.lambda(introduce(node.variable, inner), value(node.expression(), inner));
        }
        Node[] parts = new Node[node.parts.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = value(node.parts[i], block);
            if (!(node.component instanceof Snippet snippet)) continue;
            boolean held =
                    parts[i].isLeaf()
                            ? reassigned.contains(node.parts[i].variable) && snippet.captures(i)
                            : snippet.needsVariable(i);
            if (held) parts[i] = hold(parts[i].type, null, parts[i], block);
        }
        return node.with(parts);
    }

    private Node routine(Node routine, Block block) {
        Block own = block.inner();
        Node result = null;
        if (endsEarly(routine.body())) {
            String hint = Boolean.TRUE.equals(routine.result().value) ? "all" : "found";
            result = hold(routine.type, hint, value(routine.result(), block), block);
            own.answer = result.variable;
        }
        statement(routine.body(), own);
        if (result == null) result = value(routine.result(), own);
        block.statements.addAll(own.statements);
        return result;
    }

    private static boolean endsEarly(Node node) {
        if (node.kind == Kind.RETURN) return true;
        for (Node part : node.parts) {
            if (part.type == Type.VOID && endsEarly(part)) return true;
        }
        return false;
    }

    private Node update(Node node, Block block) {
        Update update = (Update) node.component;
        Node[] parts = new Node[node.parts.length];
        for (int i = 0; i < parts.length; i++) parts[i] = value(node.parts[i], block);
        Node subject = parts[update.change.changes];
        Node copy = isFresh(update.subject(node)) ? subject : Nodes.copyOf(subject);
        if (copy == null) copy = subject;
        block.computed.remove(update.subject(node));
        String hint = node.calls("sort") ? "sorted" : node.calls("reverse") ? "reversed" : "result";
        parts[update.change.changes] = copy.isLeaf() ? copy : hold(copy.type, hint, copy, block);
        block.statements.add(
                update.change instanceof Macro macro
                        ? macro.expand(parts)
                        : update.change.of(parts));
        return parts[update.change.changes];
    }
}
