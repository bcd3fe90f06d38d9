package tasseo.search.loop;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Update;
import tasseo.search.program.Variable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One reading of a goal as items that a loop gives out: a string as its characters or as words to
 * be joined, a list as it stands or as something to be sorted afterwards.
 */
final class Output {
    enum Order {
        EXACT,
        ANY,
        SET
    }

    /** What it costs to join the items with a separator afterwards, or to sort or reverse them. */
    private static final int JOINED = 3;

    private static final int REARRANGED = 4;

    /** For each outer row, the items that must come out. */
    final Column[] items;

    final Type itemType;
    final Order order;
    final int cost;

    /** What the items are added to. */
    final Node sink;

    private final Node declaration;
    private final UnaryOperator<Node> finish;

    private Output(
            List<List<?>> lists,
            Type itemType,
            Order order,
            int cost,
            Node sink,
            Node declaration,
            UnaryOperator<Node> finish) {
        this.itemType = itemType.unboxed();
        this.order = order;
        this.cost = cost;
        this.sink = sink;
        this.declaration = declaration;
        this.finish = finish;
        items = new Column[lists.size()];
        for (int row = 0; row < items.length; row++) {
            if (lists.get(row) == null) continue;
            items[row] = new Column(this.itemType, lists.get(row).size());
            for (int i = 0; i < items[row].size; i++) items[row].set(i, lists.get(row).get(i));
        }
    }

    private static Output into(
            Type sinkType,
            List<List<?>> lists,
            Type itemType,
            Order order,
            int cost,
            UnaryOperator<Node> finish) {
        Variable sink =
                new Variable(
                        sinkType,
                        itemType == Type.STRING && sinkType.is(List.class) && cost == JOINED
                                ? "parts"
                                : "result");
        Node empty = Nodes.create(sinkType);
        return empty == null
                ? null
                : new Output(
                        lists,
                        itemType,
                        order,
                        cost,
                        sink.read(),
                        Node.declare(sink, empty),
                        finish);
    }

    /** The routine that runs a loop and gives the goal's value. */
    Node routine(Node loop) {
        return finish.apply(Node.routine(sink, declaration, loop));
    }

    /** The readings of a goal, on those of its rows that are given. */
    static List<Output> readings(Goal goal, BitSet rows, Library library, boolean reversedToo) {
        Type type = goal.type();
        List<List<?>> lists = new ArrayList<>();
        for (int row = 0; row < goal.wanted().size; row++) {
            lists.add(rows.get(row) ? Values.elements(goal.wanted().get(row)) : null);
        }
        Order order = type.is(Set.class) || type.is(Map.class) ? Order.SET : Order.EXACT;
        List<Output> outputs = new ArrayList<>();
        List<List<?>> added =
                goal.base() == null || type.isArray() ? null : addedTo(goal.base(), lists, order);
        if (added != null) {
            outputs.add(
                    new Output(
                            added,
                            type.element(),
                            order,
                            0,
                            goal.base().node,
                            Node.NOTHING,
                            loop -> loop));
        }
        Type sinkType =
                type == Type.STRING
                        ? Type.of(StringBuilder.class)
                        : type.isArray() ? Type.of(List.class, type.element()) : type;
        if (type.isArray() && !Builtin.canCollectInto(type)) return outputs;
        UnaryOperator<Node> convert =
                value ->
                        type == Type.STRING
                                ? Members.call(value, "toString")
                                : type.isArray() ? Builtin.toArray(value, type) : value;
        int rebuilt = goal.base() == null ? 0 : 3;
        outputs.add(into(sinkType, lists, type.element(), order, rebuilt, convert));
        if (sinkType.is(List.class) && isSorted(lists)) {
            outputs.add(
                    into(
                            sinkType,
                            lists,
                            type.element(),
                            Order.ANY,
                            rebuilt + REARRANGED,
                            value -> convert.apply(changed("sort", value))));
        }
        if (reversedToo
                && order == Order.EXACT
                && (sinkType.is(List.class) || type == Type.STRING)) {
            List<List<?>> backward = new ArrayList<>();
            for (List<?> list : lists) backward.add(list == null ? null : new ArrayList<>(list));
            for (List<?> list : backward) {
                if (list != null) Collections.reverse(list);
            }
            outputs.add(
                    into(
                            sinkType,
                            backward,
                            type.element(),
                            order,
                            REARRANGED,
                            value -> convert.apply(changed("reverse", value))));
        }
        for (Candidate constant : type == Type.STRING ? library.constants : List.<Candidate>of()) {
            if (constant.node().value instanceof String separator
                    && Library.isSeparator(separator)) {
                outputs.add(joined(goal, rows, separator));
            }
        }
        outputs.removeIf(output -> output == null);
        return outputs;
    }

    private static Node changed(String how, Node value) {
        Node call =
                value.type.is(List.class)
                        ? Members.call(Collections.class, how, value)
                        : Members.call(value, how);
        return new Update(call.component).of(value);
    }

    private static Output joined(Goal goal, BitSet rows, String separator) {
        List<List<?>> lists = new ArrayList<>();
        boolean occurs = false;
        for (int row = 0; row < goal.wanted().size; row++) {
            String text = rows.get(row) ? (String) goal.wanted().get(row) : null;
            occurs |= text != null && text.contains(separator);
            lists.add(
                    text == null
                            ? null
                            : text.isEmpty()
                                    ? List.of()
                                    : List.of(text.split(Pattern.quote(separator), -1)));
        }
        return !occurs
                ? null
                : into(
                        Type.of(List.class, Type.STRING),
                        lists,
                        Type.STRING,
                        Order.EXACT,
                        JOINED,
                        parts ->
                                Members.call(String.class, "join", Node.literal(separator), parts));
    }

    /** What each list has beyond the base's elements; null if it has lost any. */
    private static List<List<?>> addedTo(Term base, List<List<?>> lists, Order order) {
        List<List<?>> added = new ArrayList<>();
        for (int row = 0; row < lists.size(); row++) {
            List<?> before =
                    lists.get(row) == null ? List.of() : Values.elements(base.column.get(row));
            List<?> rest = lists.get(row) == null ? null : new ArrayList<>(lists.get(row));
            if (before == null) return null;
            for (Object element : before) {
                int index = Values.indexOf(rest, element);
                if (index < 0 || index > 0 && order == Order.EXACT) return null;
                rest.remove(index);
            }
            added.add(rest);
        }
        return added;
    }

    @SuppressWarnings("unchecked")
    private static boolean isSorted(List<List<?>> lists) {
        int pairs = 0;
        for (List<?> list : lists) {
            for (int i = 1; list != null && i < list.size(); i++, pairs++) {
                Object before = list.get(i - 1);
                boolean comparable =
                        before instanceof Comparable<?>
                                && before.getClass().isInstance(list.get(i));
                if (!comparable || ((Comparable<Object>) before).compareTo(list.get(i)) > 0) {
                    return false;
                }
            }
        }
        return pairs > 1;
    }
}
