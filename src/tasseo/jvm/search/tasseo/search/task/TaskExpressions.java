package tasseo.search.task;

import tasseo.common.Javac;
import tasseo.search.util.BadInput;
import tasseo.search.value.Imports;
import tasseo.search.value.Type;
import tasseo.search.value.TypeNames;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Java expressions in a task. They are gathered first, then compiled together and run. */
public final class TaskExpressions {
    /** What tasks hold most often. Knowing them saves starting javac. */
    private static final Map<String, Object> COMMON =
            Map.of(
                    "Double.NaN", Double.NaN,
                    "Double.POSITIVE_INFINITY", Double.POSITIVE_INFINITY,
                    "Double.NEGATIVE_INFINITY", Double.NEGATIVE_INFINITY,
                    "Integer.MAX_VALUE", Integer.MAX_VALUE,
                    "Integer.MIN_VALUE", Integer.MIN_VALUE);

    private final Task task;
    private final List<String> methods = new ArrayList<>();
    private final List<String> places = new ArrayList<>();
    private final Imports imports = new Imports();
    private Class<?> compiled;
    private int next;

    TaskExpressions(Task task) {
        this.task = task;
    }

    /** Whether some value read so far is only a placeholder. */
    boolean isWaiting() {
        return compiled == null && !methods.isEmpty();
    }

    /** The expression's value; before {@link #compile}, null. Both passes ask in one order. */
    Object valueOf(String code, Type type, String place) {
        Object common = code.matches("'[^\\\\']'") ? (Object) code.charAt(1) : COMMON.get(code);
        if (common != null && type.boxed().raw.isInstance(common)) return common;
        if (compiled == null) {
            places.add(place);
            methods.add(
                    "public static "
                            + imports.nameOf(type)
                            + " value"
                            + methods.size()
                            + "() throws Exception { return "
                            + code
                            + "\n; }\n");
            return null;
        }
        try {
            return compiled.getMethod("value" + next++).invoke(null);
        } catch (InvocationTargetException thrown) {
            throw new BadInput(place + ": " + code + " throws " + thrown.getCause());
        } catch (ReflectiveOperationException hidden) {
            throw new BadInput(place + ": " + code + " is not one Java expression.");
        }
    }

    /** Compiles what was gathered. False if there is nothing. */
    boolean compile() {
        if (methods.isEmpty()) return false;
        String head = importsFor(task, imports).declarations() + "public class TaskValues {\n";
        try {
            compiled = task.compile("TaskValues", head + String.join("", methods) + "}\n");
            return true;
        } catch (Javac.Rejection rejection) {
            int index = 0;
            long end = head.length() + methods.get(0).length();
            while (end <= rejection.position && index + 1 < methods.size()) {
                end += methods.get(++index).length();
            }
            throw new BadInput(
                    places.get(index)
                            + " is neither JSON nor a Java expression of the right type: "
                            + rejection.getMessage());
        }
    }

    /** Adds what lets an expression name the task's classes, and the usual ones, simply. */
    public static Imports importsFor(Task task, Imports imports) {
        for (String name : TypeNames.PACKAGES.subList(1, TypeNames.PACKAGES.size())) {
            imports.add(name + ".*");
        }
        for (Type type : task.signature()) imports.nameOf(type);
        for (Class<?> named : task.classes) imports.nameOf(named);
        return imports;
    }
}
