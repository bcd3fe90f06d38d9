package tasseo.search.program;

import tasseo.search.value.Imports;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.Comparator;
import java.util.List;

/** Sorts a list by one of its elements' getters, or backward: the one place for a comparator. */
public final class Ordering extends Component {
    /** Null for the elements' own order. */
    private final Member key;

    private final boolean descending;

    public Ordering(Type list, Member key, boolean descending) {
        super("sort", Type.VOID, list);
        this.key = key;
        this.descending = descending;
        changes = 0;
    }

    /** Whether a member can serve as a key for elements of the type. */
    public static boolean canOrder(Member member, Type element) {
        return member.takesReceiver
                && !member.isField()
                && member.parameters.length == 1
                && member.parameters[0].accepts(element)
                && (member.result.isNumber() || member.result == Type.STRING);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Object apply(Object[] arguments) {
        Comparator<Object> order =
                Comparator.comparing(
                        element ->
                                (Comparable<Object>)
                                        (key == null
                                                ? element
                                                : key.apply(new Object[] {element})));
        try {
            ((List<Object>) arguments[0]).sort(descending ? order.reversed() : order);
            return null;
        } catch (RuntimeException unordered) {
            return Values.FAILURE;
        }
    }

    public String comparator(Imports imports) {
        String factory = imports.nameOf(Comparator.class);
        if (key == null) return factory + ".reverseOrder()";
        String getter = imports.nameOf(parameters[0].element().raw) + "::" + key.name;
        // reversed() would keep javac from inferring a generic element type.
        return factory
                + ".comparing("
                + getter
                + (descending ? ", " + factory + ".reverseOrder())" : ")");
    }

    @Override
    public int effort() {
        return 300;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }
}
