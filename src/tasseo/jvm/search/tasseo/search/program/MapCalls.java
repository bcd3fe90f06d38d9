package tasseo.search.program;

import java.util.Collection;
import java.util.Map;
import java.util.function.BinaryOperator;

/** The statements that file a value under a key which may have one already. */
public final class MapCalls {
    private MapCalls() {}

    @SuppressWarnings("unchecked")
    private static Map<Object, Object> entries(Object map) {
        return (Map<Object, Object>) map;
    }

    /** The function is given twice: as it is written, and as it is run. */
    public static Node merge(
            Node map, Node key, Node value, String written, BinaryOperator<Object> function) {
        return Snippet.action(
                "$0.merge($1, $2, " + written + ")",
                given -> entries(given[0]).merge(given[1], given[2], function),
                map,
                key,
                value);
    }

    public static Node putIfAbsent(Node map, Node key, Node value) {
        return Snippet.action(
                "$0.putIfAbsent($1, $2)",
                given -> entries(given[0]).putIfAbsent(given[1], given[2]),
                map,
                key,
                value);
    }

    @SuppressWarnings("unchecked")
    public static Node addToGroup(Node map, Node key, Node item) {
        Node empty = Nodes.create(map.type.argumentAs(Map.class, 1));
        return Snippet.action(
                "$0.computeIfAbsent($1, k -> " + empty.component.name + "<>()).add($2)",
                given ->
                        ((Collection<Object>)
                                        entries(given[0])
                                                .computeIfAbsent(
                                                        given[1],
                                                        unused ->
                                                                Interpreter.evaluate(empty, given)))
                                .add(given[2]),
                map,
                key,
                item);
    }
}
