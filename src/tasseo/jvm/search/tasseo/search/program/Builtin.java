package tasseo.search.program;

import tasseo.search.value.Copies;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.lang.reflect.Array;
import java.util.Arrays;

/** The parts of the language that work on arrays, strings and references. */
public final class Builtin extends Component {
    public enum Form {
        CONCAT("+"),
        INDEX("[]"),
        STORE("[]="),
        LENGTH("length"),
        CLONE("clone"),
        NEW_ARRAY("new[]"),
        ARRAY_OF("{}"),
        LIST_OF("asList"),
        TO_ARRAY("toArray"),
        IS_NULL("==null"),
        NOT_NULL("!=null");

        final String symbol;

        Form(String symbol) {
            this.symbol = symbol;
        }
    }

    public final Form form;
    private final Type declared;

    private Builtin(Form form, Type result, Type... parameters) {
        super(form.symbol, result, parameters);
        this.form = form;
        this.declared = result;
        if (form == Form.STORE) changes = 0;
    }

    public static Node concat(Node left, Node right) {
        return new Builtin(Form.CONCAT, Type.STRING, left.type, right.type).of(left, right);
    }

    public static Node index(Node array, Node index) {
        return new Builtin(Form.INDEX, array.type.element(), array.type, Type.INT).of(array, index);
    }

    public static Node store(Node array, Node index, Node value) {
        Type type = array.type;
        return new Builtin(Form.STORE, Type.VOID, type, Type.INT, type.element())
                .of(array, index, value);
    }

    public static Node length(Node array) {
        return new Builtin(Form.LENGTH, Type.INT, array.type).of(array);
    }

    static Node cloneOf(Node array) {
        return new Builtin(Form.CLONE, array.type, array.type).of(array);
    }

    public static Node newArray(Type type, Node length) {
        return new Builtin(Form.NEW_ARRAY, type, Type.INT).of(length);
    }

    /** An array, or a list, of the given elements. */
    public static Node sequenceOf(Type type, Node... elements) {
        Type[] parameters = new Type[elements.length];
        Arrays.fill(parameters, type.element());
        return new Builtin(type.isArray() ? Form.ARRAY_OF : Form.LIST_OF, type, parameters)
                .of(elements);
    }

    /** A collection as an array. Of the primitives, only int, long and double have a short way. */
    public static Node toArray(Node collection, Type type) {
        return new Builtin(Form.TO_ARRAY, type, collection.type).of(collection);
    }

    public static boolean canCollectInto(Type array) {
        Type element = array.element();
        if (!element.primitive) return element.arguments.isEmpty() || element.isArray();
        return element.isCommonNumber();
    }

    public static Node nullTest(Node value, boolean isNull) {
        return new Builtin(isNull ? Form.IS_NULL : Form.NOT_NULL, Type.BOOLEAN, value.type)
                .of(value);
    }

    @Override
    public Object apply(Object[] arguments) {
        Object first = arguments.length > 0 ? arguments[0] : null;
        try {
            return switch (form) {
                case CONCAT ->
                        Limits.bounded(String.valueOf(first).concat(String.valueOf(arguments[1])));
                case INDEX ->
                        holds(first, arguments[1])
                                ? Values.elementAt(first, (Integer) arguments[1])
                                : Values.FAILURE;
                case STORE ->
                        holds(first, arguments[1])
                                ? store(first, (Integer) arguments[1], arguments[2])
                                : Values.FAILURE;
                case LENGTH -> first == null ? Values.FAILURE : (Object) Array.getLength(first);
                case CLONE ->
                        first == null
                                ? Values.FAILURE
                                : first instanceof Object[] array
                                        ? array.clone()
                                        : Copies.of(first);
                case NEW_ARRAY ->
                        first instanceof Integer length
                                        && length >= 0
                                        && length <= Limits.LARGEST_VALUE
                                ? Array.newInstance(result.element().raw, length)
                                : Values.FAILURE;
                case ARRAY_OF -> Copies.arrayOf(result.element().raw, Arrays.asList(arguments));
                case LIST_OF -> Arrays.asList(arguments.clone());
                case TO_ARRAY ->
                        first == null
                                ? Values.FAILURE
                                : Copies.arrayOf(result.element().raw, Values.elements(first));
                case IS_NULL -> first == null;
                case NOT_NULL -> first != null;
            };
        } catch (IllegalArgumentException | ArrayStoreException unfit) {
            return Values.FAILURE;
        }
    }

    private static boolean holds(Object array, Object index) {
        return array != null
                && index instanceof Integer at
                && at >= 0
                && at < Array.getLength(array);
    }

    private static Object store(Object array, int index, Object value) {
        if (array instanceof Object[] objects) objects[index] = value;
        else if (array instanceof int[] ints && value instanceof Integer number) {
            ints[index] = number;
        } else {
            Array.set(array, index, value);
        }
        return null;
    }

    @Override
    public int effort() {
        return form == Form.CONCAT || result.isContainer() ? 25 : 7;
    }

    @Override
    public boolean givesBox() {
        return declared != result;
    }

    /** The calls that end a stream of boxes in an array of this primitive. */
    public static String unboxingToArray(Type element) {
        return ".mapTo"
                + (element == Type.INT ? "Int" : element.boxed())
                + "("
                + element.boxed()
                + "::"
                + element
                + "Value).toArray()";
    }
}
