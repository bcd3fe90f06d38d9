package tasseo.explorer.printing;

import tasseo.explorer.model.Form;
import tasseo.explorer.model.Slot;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Lambdas and stand-ins as Java. */
final class Callbacks {
    private Callbacks() {}

    static boolean isCallback(Statement statement) {
        Form form = statement.operation().form();
        return form != null && (form.isLambda() || form.isStandIn());
    }

    /** The arguments are those of the superclass's constructor, and the inputs the others. */
    static String text(Statement statement, String arguments, List<String> inputs, Names names) {
        Form form = statement.operation().form();
        Type type = statement.call().result();
        List<Slot> slots = Slot.of(type);
        if (form.isLambda()) return lambda(form, slots.get(0), inputs, names);
        StringBuilder text = new StringBuilder("new " + names.of(type) + arguments + " { ");
        if (form == Form.TURNS) text.append("int calls; ");
        Iterator<String> next = inputs.iterator();
        for (Slot slot : slots) {
            List<String> parameters = new ArrayList<>();
            for (Type each : slot.parameters()) {
                parameters.add(names.of(each) + " " + parameter(parameters.size()));
            }
            String result = slot.returnsItself() ? "this" : null;
            if (slot.needsInput())
                result = form == Form.TURNS ? turn(slot, inputs, names) : next.next();
            text.append("public " + names.of(slot.result()) + " " + slot.method().getName())
                    .append("(" + String.join(", ", parameters) + ") { ")
                    .append(result == null ? "} " : "return " + result + "; } ");
        }
        return text + "}";
    }

    private static String turn(Slot slot, List<String> inputs, Names names) {
        String items = String.join(", ", inputs);
        String index = "calls++ % " + inputs.size();
        if (slot.result().arguments().isEmpty()) {
            return "new " + names.of(slot.result()) + "[] {" + items + "}[" + index + "]";
        }
        String list =
                names.of(Arrays.class) + ".<" + names.of(slot.result()) + ">asList(" + items + ")";
        return list + ".get(" + index + ")";
    }

    private static String lambda(Form form, Slot slot, List<String> inputs, Names names) {
        List<String> parameters = new ArrayList<>();
        while (parameters.size() < slot.parameters().size()) {
            parameters.add(parameter(parameters.size()));
        }
        String body =
                switch (form) {
                    case CONSTANT -> inputs.isEmpty() ? "{ }" : inputs.get(0);
                    case FIRST_ARGUMENT -> "x";
                    case LAST_ARGUMENT -> parameters.get(parameters.size() - 1);
                    case EQUALITY -> names.of(Objects.class) + ".equals(x, " + inputs.get(0) + ")";
                    case RECORDING -> inputs.get(0) + ".add(" + heard(parameters, names) + ")";
                    case ASCENDING -> "x.compareTo(y)";
                    case DESCENDING -> "y.compareTo(x)";
                    case COARSE -> "(\"\" + x).length() - (\"\" + y).length()";
                    default -> "{ throw new IllegalStateException(); }";
                };
        String head = String.join(", ", parameters);
        return (parameters.size() == 1 ? head : "(" + head + ")") + " -> " + body;
    }

    private static String heard(List<String> parameters, Names names) {
        if (parameters.size() < 2) return parameters.isEmpty() ? "\"called\"" : parameters.get(0);
        return names.of(Arrays.class) + ".asList(" + String.join(", ", parameters) + ")";
    }

    private static String parameter(int number) {
        return number < 3 ? "xyz".substring(number, number + 1) : "z" + number;
    }
}
