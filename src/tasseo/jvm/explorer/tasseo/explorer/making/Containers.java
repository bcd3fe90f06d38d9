package tasseo.explorer.making;

import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;

/** Makes arrays, and the JDK's collections and maps. They are mutable, and keep their order. */
final class Containers {
    /** The first that fits is the usual one. */
    private static final List<Class<?>> CLASSES =
            List.of(
                    ArrayList.class,
                    LinkedHashSet.class,
                    LinkedList.class,
                    TreeSet.class,
                    ArrayDeque.class,
                    PriorityQueue.class,
                    Vector.class,
                    LinkedBlockingDeque.class,
                    LinkedHashMap.class,
                    TreeMap.class,
                    ConcurrentHashMap.class,
                    Hashtable.class);

    private static final int EVERYDAY_CLASSES = 3;

    private final Catalogue catalogue;
    private final Dice dice;
    private final Values values;
    private final Map<List<Type>, List<Type>> fitting = new HashMap<>();
    private final Map<Type, List<Call>> mapCalls = new HashMap<>();

    Containers(Catalogue catalogue, Dice dice, Values values) {
        this.catalogue = catalogue;
        this.dice = dice;
        this.values = values;
    }

    /** The variable of a new container of that type; or -1, also if the type is no container. */
    int make(Trial trial, Type wanted, Demand demand) {
        if (wanted.raw().isArray())
            return items(trial, Form.ARRAY, wanted, wanted.element(), demand);
        boolean isMap = Map.class.isAssignableFrom(wanted.raw());
        if (!isMap && !Iterable.class.isAssignableFrom(wanted.raw())) return -1;
        List<Type> types = fitting.computeIfAbsent(List.of(wanted, trial.theme), this::fitting);
        if (types.isEmpty()) return -1;
        Type type = dice.chance(0.8) ? types.get(0) : dice.pick(types);
        if (isMap) return map(trial, type, demand);
        return items(trial, Form.COLLECTION, type, type.arguments().get(0), demand);
    }

    private List<Type> fitting(List<Type> wantedAndTheme) {
        List<Type> found = new ArrayList<>();
        Type wanted = wantedAndTheme.get(0);
        for (Class<?> each : CLASSES) {
            if (!wanted.raw().isAssignableFrom(each)) continue;
            Type type = catalogue.subtype(each, wanted, wantedAndTheme.get(1));
            if (type == null) continue;
            // The others may refuse nulls, or items that cannot be compared.
            boolean isEveryday = CLASSES.indexOf(each) < EVERYDAY_CLASSES;
            boolean isSortable =
                    each.getSimpleName().startsWith("Tree")
                            && type.arguments().get(0).literalClass() != null;
            if (found.isEmpty() || isEveryday || isSortable) found.add(type);
        }
        return found;
    }

    private int size(Type item, Demand demand) {
        if (demand.depth() > 2) return dice.below(2);
        if (item.literalClass() == null) return dice.geometric(0.65, 4);
        int roll = dice.below(100);
        if (roll < 10) return 0;
        if (roll < 85) return dice.between(1, 6);
        if (roll < 90 && !demand.words().integers.isEmpty()) {
            long mentioned = dice.pick(demand.words().integers) + dice.below(2);
            if (mentioned >= 0 && mentioned <= 130) return (int) mentioned;
        }
        return roll < 98 ? dice.between(7, 20) : dice.between(21, 80);
    }

    private int items(Trial trial, Form form, Type type, Type item, Demand demand) {
        List<Input> items = new ArrayList<>();
        boolean isText = item.raw() == char.class || item.raw() == byte.class;
        if (isText && dice.chance(0.6)) {
            String text = (String) values.scalars.make(String.class, trial, demand.words(), null);
            for (char each : text.toCharArray()) {
                items.add(new Input.Literal(Numbers.as(item.literalClass(), (int) each)));
            }
        } else {
            for (int count = size(item, demand); count > 0; count--) {
                Input made = values.make(trial, item, demand.deeper());
                if (made == null) break;
                items.add(made);
            }
            if (item.literalClass() != null && dice.chance(0.2)) sort(items);
        }
        Call call = new Call(form.operation(), Collections.nCopies(items.size(), item), type);
        return trial.add(new Statement(call, items));
    }

    @SuppressWarnings("unchecked")
    private static void sort(List<Input> items) {
        for (Input each : items) {
            if (!(each instanceof Input.Literal literal) || literal.value() == null) return;
        }
        items.sort(
                (a, b) ->
                        ((Comparable<Object>) ((Input.Literal) a).value())
                                .compareTo(((Input.Literal) b).value()));
    }

    private int map(Trial trial, Type type, Demand demand) {
        List<Call> calls = mapCalls.computeIfAbsent(type, this::mapCalls);
        int map = trial.add(new Statement(calls.get(0), List.of()));
        for (int count = dice.geometric(0.7, demand.depth() > 1 ? 2 : 5);
                map >= 0 && count > 0;
                count--) {
            Input key = values.make(trial, type.arguments().get(0), demand.deeper());
            Input value = values.make(trial, type.arguments().get(1), demand.deeper());
            if (key == null || value == null) break;
            trial.add(new Statement(calls.get(1), List.of(new Input.Variable(map), key, value)));
        }
        return map;
    }

    private List<Call> mapCalls(Type type) {
        var make = catalogue.operation(type.raw().getName() + "#<init>()");
        var put = catalogue.operation("java.util.Map#put(java.lang.Object,java.lang.Object)");
        List<Type> parameters = List.of(type, type.arguments().get(0), type.arguments().get(1));
        return List.of(
                new Call(make, List.of(), type), new Call(put, parameters, parameters.get(2)));
    }
}
