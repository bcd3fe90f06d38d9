package tasseo.search.loop;

import tasseo.search.enumeration.Term;
import tasseo.search.library.CostModel;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.value.Column;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One way for a loop to make a value out of its turns. Each kind has two readings that must agree:
 * {@link #valueAt} computes it from columns, and {@link #write} spells it as statements.
 */
final class Fold {
    public enum Kind {
        COUNT("count", 2, "count"),
        ANY("any", 2, "any", "has", "contains"),
        ALL("all", 2, "all", "every"),
        SUM("sum", 2, "sum", "average", "mean"),
        /** A sum of BigDecimals. */
        AMOUNT("sum", 2, "sum", "average", "mean"),
        PRODUCT("product", 4, "product", "factorial", "power"),
        MAX("max", 3, "max"),
        MIN("min", 3, "min"),
        MAX_FROM_ZERO("max", 5, "max"),
        XOR("xor", 7, "xor"),
        DECIMAL("sum", 7, "reverse"),
        FIRST("first", 3, "first", "find", "index"),
        LAST("last", 4, "last"),
        /** These keep the element, or its index, for which the term is highest or lowest. */
        HIGHEST("best", 4, "max", "most"),
        LOWEST("best", 4, "min", "closest", "nearest"),
        TEXT("collect", 3),
        /** Text with a given separator. */
        JOINED("collect", 3, "join"),
        LIST("collect", 4),
        SET("collect", 5, "distinct", "unique");

        final String key;
        final int cost;
        final String[] words;

        Kind(String key, int cost, String... words) {
            this.key = "fold:" + key;
            this.cost = cost;
            this.words = words;
        }

        /** Whether it has only a condition, and no term. */
        boolean onlyTests() {
            return this == COUNT || this == ANY || this == ALL;
        }

        boolean needsTest() {
            return onlyTests() || this == FIRST || this == LAST;
        }
    }

    /** What a fold gives when no turn was selected and it has no natural start. */
    static final Object NOTHING = new Object();

    final Kind kind;
    final Type operand;
    final Type result;
    final int cost;

    /** For HIGHEST and LOWEST, what is kept; for JOINED, the separator. */
    private final Term kept;

    private final IterationSpace space;
    private final Operator step;

    Fold(Kind kind, Type operand, Term kept, IterationSpace space, CostModel costModel) {
        this.kind = kind;
        this.operand = operand;
        this.kept = kept;
        this.space = space;
        cost =
                space.cost
                        + costModel.of(kind.cost, kind.key, kind.words)
                        + (kept == null ? 0 : kept.cost);
        result =
                switch (kind) {
                    case COUNT -> Type.INT;
                    case ANY, ALL -> Type.BOOLEAN;
                    case HIGHEST, LOWEST -> kept.type();
                    case TEXT, JOINED -> Type.STRING;
                    case LIST -> Type.of(List.class, operand);
                    case SET -> Type.of(Set.class, operand);
                    default -> operand;
                };
        Sign sign =
                switch (kind) {
                    case SUM, DECIMAL -> Sign.PLUS;
                    case PRODUCT -> Sign.TIMES;
                    case MAX, MAX_FROM_ZERO -> Sign.MAX;
                    case MIN -> Sign.MIN;
                    case XOR -> Sign.XOR;
                    case HIGHEST, LOWEST -> Sign.LESS;
                    default -> null;
                };
        step = sign == null ? null : new Operator(sign, operand);
    }

    static Node extreme(Type type, boolean highest) {
        if (type == Type.INT) return Node.literal(highest ? Integer.MAX_VALUE : Integer.MIN_VALUE);
        if (type == Type.LONG) return Node.literal(highest ? Long.MAX_VALUE : Long.MIN_VALUE);
        return Operator.convert(
                Node.literal(highest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY), type);
    }

    /** The value when no turn is selected, unless the examples say otherwise. */
    Node usualStart(Term term) {
        return switch (kind) {
            case MAX ->
                    isNeverNegative(term.node) ? Nodes.number(result, 0) : extreme(result, false);
            case MIN -> extreme(result, true);
            case PRODUCT -> Nodes.number(result, 1);
            case FIRST, LAST, HIGHEST, LOWEST ->
                    result == Type.INT ? Node.literal(-1) : Node.literal(result, result.zero());
            default -> Node.literal(result, result.zero());
        };
    }

    private static boolean isNeverNegative(Node term) {
        return term.calls("length")
                || term.calls("size")
                || term.calls("abs")
                || term.kind == Node.Kind.READ && Accumulators.isStreak(term.variable);
    }

    /** The value for one outer row, over the turns on which the test (if any) holds. */
    Object valueAt(int outerRow, Term test, Term term) {
        if (kind == Kind.AMOUNT) return amountAt(outerRow, test, term);
        long[] tests = test == null ? null : test.column.bits;
        long[] cells = term == null ? null : term.column.bits;
        long total = kind == Kind.PRODUCT ? Column.unbox(usualStart(term).value) : 0;
        int chosen = -1;
        List<Object> items = kind.compareTo(Kind.TEXT) >= 0 ? new ArrayList<>() : null;
        for (int row = space.starts[outerRow], end = space.starts[outerRow + 1]; row < end; row++) {
            if (tests != null && tests[row] != 1) {
                if (tests[row] != 0) return Values.FAILURE;
                if (kind == Kind.ALL) return false;
                continue;
            }
            switch (kind) {
                case COUNT, ALL -> total++;
                case ANY -> {
                    return true;
                }
                case FIRST -> {
                    return term.column.get(row);
                }
                case LAST -> chosen = row;
                case MAX, MIN -> {
                    total = step.compute(chosen < 0 ? cells[row] : total, cells[row]);
                    chosen = row;
                }
                case HIGHEST, LOWEST -> {
                    if (Column.missing(cells[row])) return Values.FAILURE;
                    if (chosen < 0
                            || (kind == Kind.HIGHEST
                                            ? step.compute(cells[chosen], cells[row])
                                            : step.compute(cells[row], cells[chosen]))
                                    == 1) {
                        chosen = row;
                    }
                }
                case DECIMAL ->
                        total =
                                Column.missing(total)
                                        ? total
                                        : step.compute(total * 10, cells[row]);
                case TEXT, JOINED, LIST, SET -> {
                    if (term.column.fails(row)) return Values.FAILURE;
                    items.add(term.column.get(row));
                }
                default -> total = step.compute(total, cells[row]);
            }
        }
        return switch (kind) {
            case ANY -> false;
            case ALL -> true;
            case FIRST, LAST -> chosen < 0 ? NOTHING : term.column.get(chosen);
            case HIGHEST, LOWEST -> chosen < 0 ? NOTHING : kept.column.get(chosen);
            case MAX, MIN -> chosen < 0 ? NOTHING : Column.box(result, total);
            case TEXT, JOINED, LIST, SET -> gather(items, outerRow);
            default -> Column.box(result, total);
        };
    }

    private Object amountAt(int outerRow, Term test, Term term) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int row = space.starts[outerRow]; row < space.starts[outerRow + 1]; row++) {
            long selected = test == null ? 1 : test.column.bits[row];
            if (selected == 0) continue;
            if (selected != 1 || !(term.column.get(row) instanceof BigDecimal amount))
                return Values.FAILURE;
            sum = sum.add(amount);
        }
        return sum;
    }

    private Object gather(List<Object> items, int outerRow) {
        if (result == Type.STRING) {
            java.util.StringJoiner text =
                    new java.util.StringJoiner(
                            kept == null ? "" : String.valueOf(kept.column.get(outerRow)));
            for (Object item : items) text.add(String.valueOf(item));
            return Limits.bounded(text.toString());
        }
        Collection<Object> collection = kind == Kind.SET ? new HashSet<>() : new ArrayList<>();
        collection.addAll(items);
        return collection;
    }

    /** The fold as a routine. */
    Node write(Term testTerm, Term term, Node start) {
        Node test = testTerm == null ? null : testTerm.node;
        Node value = term == null ? null : term.node;
        Node routine =
                switch (kind) {
                    case ANY -> search(test, Node.literal(true), Node.literal(false));
                    case ALL -> search(Nodes.not(test), Node.literal(false), Node.literal(true));
                    case FIRST -> search(test, value, start);
                    case HIGHEST, LOWEST -> best(test, value, start);
                    case TEXT, JOINED, LIST, SET -> collect(test, value);
                    default -> accumulate(test, value, start);
                };
        return routine.labelled(space.key + " " + kind.key);
    }

    private Node search(Node test, Node found, Node otherwise) {
        return Node.routine(otherwise, space.around(Node.when(test, Node.exit(found))));
    }

    private Node accumulate(Node test, Node value, Node start) {
        String name =
                kind == Kind.XOR || kind == Kind.DECIMAL
                        ? "result"
                        : kind.key.substring("fold:".length());
        Variable total = new Variable(result, name);
        Node first = kind == Kind.AMOUNT ? Nodes.decimal(BigDecimal.ZERO) : start;
        Node next =
                switch (kind) {
                    case COUNT -> Nodes.plus(total.read(), 1);
                    case LAST -> value;
                    case AMOUNT -> Members.call(total.read(), "add", value);
                    case DECIMAL ->
                            step.of(Sign.TIMES.of(total.read(), Nodes.number(result, 10)), value);
                    default -> step.of(total.read(), value);
                };
        return Node.routine(
                total.read(),
                Node.declare(total, first),
                space.around(Node.when(test, Node.assign(total, next))));
    }

    private Node best(Node test, Node score, Node start) {
        Variable best = new Variable(result, "best");
        Variable record = new Variable(operand, kind == Kind.HIGHEST ? "max" : "min");
        Node better =
                kind == Kind.HIGHEST
                        ? step.of(record.read(), score)
                        : step.of(score, record.read());
        Node update =
                Node.when(
                        better,
                        Node.block(Node.assign(record, score), Node.assign(best, kept.node)));
        return Node.routine(
                best.read(),
                Node.declare(best, start),
                Node.declare(record, extreme(operand, kind == Kind.LOWEST)),
                space.around(Node.when(test, update)));
    }

    private Node collect(Node test, Node value) {
        Variable sink =
                new Variable(
                        result == Type.STRING ? Type.of(StringBuilder.class) : result,
                        kind == Kind.SET ? "distinct" : "result");
        Node read = sink.read();
        Node add = Collector.append(read, value);
        if (kind == Kind.JOINED) {
            Node earlier =
                    test == null && space.position != null ? space.position : Nodes.sizeOf(read);
            add =
                    Node.block(
                            Node.when(
                                    Sign.LESS.of(Node.ZERO, earlier),
                                    Collector.append(read, kept.node)),
                            add);
        }
        return Node.routine(
                result == Type.STRING ? Members.call(read, "toString") : read,
                Node.declare(sink, Nodes.create(sink.type)),
                space.around(Node.when(test, add)));
    }
}
