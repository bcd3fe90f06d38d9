package tasseo.search.program;

import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.Arrays;
import java.util.Set;

/**
 * Something that programs are built from: an operator, a member or a macro.
 *
 * <p>A component never throws; it gives {@link Values#FAILURE}. Unless it says which argument it
 * changes, it changes none.
 */
public abstract class Component {
    private static final Set<String> QUICK =
            Set.of(
                    "[]",
                    "[]=",
                    "length",
                    "size",
                    "isEmpty",
                    "charAt",
                    "get",
                    "set",
                    "add",
                    "append",
                    "put",
                    "getOrDefault",
                    "containsKey",
                    "poll",
                    "pollLast",
                    "peek",
                    "push",
                    "pop");

    /** The operator's symbol or the member's name: the key by which a guide prices it. */
    public final String name;

    public final Type result;

    /** The receiver first. Neither these nor the result are boxes. */
    public final Type[] parameters;

    /** The argument that a call changes, or -1. */
    public int changes = -1;

    /** Whether its time grows with the size of its arguments. */
    final boolean scans;

    Component(String name, Type result, Type... parameters) {
        this.name = name;
        scans = !QUICK.contains(name);
        this.result = result.unboxed();
        this.parameters = new Type[parameters.length];
        for (int i = 0; i < parameters.length; i++) this.parameters[i] = parameters[i].unboxed();
    }

    /** The result for arguments of which none is a failure. */
    public abstract Object apply(Object[] arguments);

    /** Fills a column. Gives false, perhaps early, once more rows than {@code spare} fail. */
    public boolean fill(Column[] arguments, Column into, int counted, int spare) {
        Object[] values = new Object[arguments.length];
        Object value = null;
        int failures = 0;
        for (int row = 0; row < into.size; row++) {
            boolean repeated = row > 0;
            for (int i = 0; repeated && i < arguments.length; i++) {
                repeated = arguments[i].repeats(row);
            }
            if (!repeated) {
                boolean failed = false;
                for (int i = 0; i < values.length; i++) {
                    values[i] = arguments[i].get(row);
                    failed |= values[i] == Values.FAILURE;
                }
                value = failed ? Values.FAILURE : apply(values);
            }
            if (value == Values.FAILURE && row < counted && ++failures > spare) return false;
            into.set(row, value);
        }
        return true;
    }

    public Column columnOf(int rows, Column... arguments) {
        Column column = new Column(result, rows);
        fill(arguments, column, 0, 0);
        return column;
    }

    /** The work of one application, in the units of {@link Budget}. */
    public int effort() {
        return 12;
    }

    /** The work beyond {@link #effort} that this thread's calls have done since it last asked. */
    public long takeExtraEffort() {
        return 0;
    }

    /** Whether swapping the two arguments changes nothing. */
    public boolean commutes() {
        return false;
    }

    /** Whether the result is a box, which may be null and must not be compared with ==. */
    public boolean givesBox() {
        return false;
    }

    public Node of(Node... arguments) {
        return Node.call(this, arguments);
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || other instanceof Component that
                        && getClass() == that.getClass()
                        && name.equals(that.name)
                        && result == that.result
                        && Arrays.equals(parameters, that.parameters);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
