package tasseo.search.program;

import static tasseo.search.value.Values.FAILURE;

import tasseo.search.value.Copies;
import tasseo.search.value.Values;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Runs a program that has no routines, with Java's semantics. Any exception is a failure. */
public final class Interpreter {
    private static final Object[] NO_ARGUMENTS = {};

    /**
     * A turn that does more than this on average, as by scanning a growing list, counts as several.
     */
    private static final int TURN_EFFORT = 250;

    /** Recursion deeper than this is taken to be endless. */
    private static final int DEEPEST = 100;

    private enum Flow {
        NEXT,
        BREAK,
        RETURN,
        FAIL
    }

    /** If not zero, chooses an order for the hash sets and maps that a program makes. */
    public long hashOrder;

    private Node method;
    private int depth;
    private Object[] frame;
    private Object returned;
    private int turnsLeft;
    private long mostEffort;

    /** The work done so far, in the units of {@link Budget}. */
    public long effort;

    public static Object evaluate(Node expression, Object[] variables) {
        Interpreter interpreter = new Interpreter();
        interpreter.frame = variables;
        return interpreter.value(expression);
    }

    /** What the body returns, null if nothing, or a failure. The arguments may be changed. */
    public Object run(Node body, Object[] arguments, int mostTurns) {
        frame = Arrays.copyOf(arguments, arguments.length + 8);
        method = body;
        depth = 0;
        returned = null;
        turnsLeft = mostTurns;
        mostEffort = effort + (long) TURN_EFFORT * mostTurns;
        return execute(body) == Flow.FAIL ? FAILURE : returned;
    }

    public boolean ranOutOfTurns() {
        return turnsLeft < 0;
    }

    private Flow execute(Node node) {
        switch (node.kind) {
            case BLOCK:
                for (Node statement : node.parts) {
                    Flow flow = execute(statement);
                    if (flow != Flow.NEXT) return flow;
                }
                return Flow.NEXT;
            case DECLARE, ASSIGN:
                return store(node.variable, value(node.expression())) ? Flow.NEXT : Flow.FAIL;
            case IF:
                return value(node.condition()) instanceof Boolean holds
                        ? execute(holds ? node.then() : node.otherwise())
                        : Flow.FAIL;
            case FOR:
                return store(node.variable, value(node.initial()))
                        ? loop(node, node.condition())
                        : Flow.FAIL;
            case WHILE:
                return loop(node, node.condition());
            case EACH:
                return each(node);
            case RETURN:
                returned = node.parts.length == 0 ? null : value(node.expression());
                return returned == FAILURE ? Flow.FAIL : Flow.RETURN;
            case TRY:
                Flow attempted = execute(node.attempt());
                return attempted == Flow.FAIL && !ranOutOfTurns()
                        ? execute(node.fallback())
                        : attempted;
            case THROW:
                return Flow.FAIL;
            case BREAK:
                return Flow.BREAK;
            default:
                return value(node) == FAILURE ? Flow.FAIL : Flow.NEXT;
        }
    }

    private boolean store(Variable variable, Object value) {
        if (variable.slot >= frame.length) frame = Arrays.copyOf(frame, 2 * variable.slot);
        frame[variable.slot] = value;
        return value != FAILURE && (value != null || !variable.declared.primitive);
    }

    private Flow loop(Node loop, Node condition) {
        while (true) {
            if (!(value(condition) instanceof Boolean holds)) return Flow.FAIL;
            if (!holds) return Flow.NEXT;
            Flow flow = turn(loop);
            if (flow != Flow.NEXT) return flow == Flow.BREAK ? Flow.NEXT : flow;
            if (loop.kind == Node.Kind.FOR && !store(loop.variable, value(loop.step()))) {
                return Flow.FAIL;
            }
        }
    }

    private Flow each(Node loop) {
        Object source = value(loop.source());
        if (source == null || source == FAILURE) return Flow.FAIL;
        if (source instanceof CharSequence text) source = text.toString().toCharArray();
        if (source instanceof Map<?, ?> map) source = map.keySet();
        try {
            Iterator<?> iterator =
                    source instanceof Iterable<?> iterable ? iterable.iterator() : null;
            int length = iterator == null ? Values.sizeOf(source) : 0;
            for (int i = 0; iterator == null ? i < length : iterator.hasNext(); i++) {
                Object element = iterator == null ? Values.elementAt(source, i) : iterator.next();
                Flow flow = store(loop.variable, element) ? turn(loop) : Flow.FAIL;
                if (flow != Flow.NEXT) return flow == Flow.BREAK ? Flow.NEXT : flow;
            }
            return Flow.NEXT;
        } catch (java.util.ConcurrentModificationException
                | java.util.NoSuchElementException changed) {
            return Flow.FAIL;
        }
    }

    private Flow turn(Node loop) {
        if (effort > mostEffort) turnsLeft = 0;
        return --turnsLeft < 0 ? Flow.FAIL : execute(loop.body());
    }

    private Object value(Node node) {
        switch (node.kind) {
            case READ:
                return frame[node.variable.slot];
            case LITERAL:
                return node.value;
            case LAMBDA:
                return (UnaryOperator<Object>) argument -> apply(node, argument);
            case RECURSE:
                return recurse(node);
            case CHOICE:
                return value(node.condition()) instanceof Boolean holds
                        ? value(holds ? node.then() : node.otherwise())
                        : FAILURE;
            default:
                return node.component instanceof Operator operator
                        ? operate(operator, node.parts)
                        : call(node);
        }
    }

    private Object apply(Node lambda, Object argument) {
        Object result = store(lambda.variable, argument) ? value(lambda.expression()) : FAILURE;
        if (result == FAILURE) throw new IllegalStateException("the lambda failed");
        return result;
    }

    private Object recurse(Node call) {
        if (depth == DEEPEST) turnsLeft = 0;
        if (--turnsLeft < 0) return FAILURE;
        Object[] callers = frame;
        Object[] own = new Object[callers.length];
        for (int i = 0; i < call.parts.length; i++) {
            own[i] = value(call.parts[i]);
            if (own[i] == FAILURE) return FAILURE;
        }
        frame = own;
        depth++;
        Flow flow = execute(method);
        depth--;
        frame = callers;
        return flow == Flow.FAIL ? FAILURE : returned;
    }

    private Object operate(Operator operator, Node[] operands) {
        effort += 10;
        Object left = value(operands[0]);
        if (left == FAILURE) return FAILURE;
        if (left instanceof Boolean known
                && operator.sign == (known ? Operator.Sign.OR : Operator.Sign.AND)) {
            return left;
        }
        return operator.apply(left, operands.length == 1 ? left : value(operands[1]));
    }

    private Object call(Node call) {
        Object[] arguments = call.parts.length == 0 ? NO_ARGUMENTS : new Object[call.parts.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = value(call.parts[i]);
            if (arguments[i] == FAILURE) return FAILURE;
        }
        Object result = call.component.apply(arguments);
        if (hashOrder != 0
                && result != null
                && call.type.raw.isInterface()
                && (result.getClass() == HashSet.class || result.getClass() == HashMap.class))
            result = Copies.shuffled(result, hashOrder);
        effort += 10 + call.component.effort() + call.component.takeExtraEffort();
        for (int i = 0; call.component.scans && i < arguments.length; i++) {
            int size = Values.sizeOf(arguments[i]);
            effort += arguments[i] instanceof String ? size / 4 : 4 * Math.max(0, size);
        }
        return result;
    }
}
