package tasseo.explorer.making;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Slot;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes lambdas for functional interfaces, and simple stand-ins for the others. */
final class StandIns {
    private static final int MAX_SLOTS = 24;
    private static final double THROWS = 0.02;

    /** The JDK's interfaces whose users rely on more than a constant answer can give. */
    private static final Set<String> DEMANDING =
            Set.of(
                    "java.util",
                    "java.util.stream",
                    "java.time.temporal",
                    "java.time.chrono",
                    "java.nio.file",
                    "java.nio.channels",
                    "java.lang.reflect",
                    "java.util.concurrent");

    private static final Set<Class<?>> PLAIN =
            Set.of(
                    Comparator.class,
                    java.util.concurrent.Callable.class,
                    java.util.concurrent.Executor.class);
    private static final Set<Class<?>> NEVER =
            Set.of(
                    Iterable.class,
                    Comparable.class,
                    CharSequence.class,
                    Readable.class,
                    Appendable.class,
                    java.io.DataInput.class);

    /** {@code slots} is null if the type can have no stand-in. */
    private record Shape(
            Type type, List<Slot> slots, boolean isFunctional, List<Call> subclassings) {
        static final Shape NONE = new Shape(null, null, false, List.of());
    }

    private final Catalogue catalogue;
    private final Dice dice;
    private final Values values;
    private final Map<List<Type>, Shape> shapes = new HashMap<>();

    StandIns(Catalogue catalogue, Dice dice, Values values) {
        this.catalogue = catalogue;
        this.dice = dice;
        this.values = values;
    }

    private Shape shape(Trial trial, Type wanted) {
        return shapes.computeIfAbsent(List.of(wanted, trial.theme), this::shape);
    }

    private Shape shape(List<Type> wantedAndTheme) {
        Class<?> raw = wantedAndTheme.get(0).raw();
        boolean isDemanding = DEMANDING.contains(raw.getPackageName()) && !PLAIN.contains(raw);
        boolean isExtensible =
                raw.isInterface() || !Access.isOfJdk(raw) && !raw.isEnum() && !Type.isInner(raw);
        boolean isOpen = isExtensible && !raw.isSealed() && !raw.isAnnotation();
        Type type =
                isOpen && !isDemanding && !NEVER.contains(raw)
                        ? catalogue.subtype(raw, wantedAndTheme.get(0), wantedAndTheme.get(1))
                        : null;
        List<Slot> slots = type == null ? null : Slot.of(type);
        if (slots == null || slots.size() > MAX_SLOTS) return Shape.NONE;
        for (Slot slot : slots) {
            boolean isWritable = Access.isNameable(slot.result());
            for (Type each : slot.parameters()) isWritable &= Access.isNameable(each);
            if (!isWritable) return Shape.NONE;
        }
        if (!raw.isInterface())
            return new Shape(type, slots, false, catalogue.subclassings(type, slots));
        boolean isFunctional =
                slots.size() == 1
                        && slots.get(0).method().getTypeParameters().length == 0
                        && !slots.get(0).returnsItself();
        return new Shape(type, slots, isFunctional, List.of());
    }

    boolean isFunctional(Trial trial, Type wanted) {
        return wanted.raw().isInterface() && shape(trial, wanted).isFunctional;
    }

    /** The variable of a new lambda or stand-in; or -1. */
    int make(Trial trial, Type wanted, Demand demand) {
        boolean isAbstract =
                Modifier.isAbstract(wanted.raw().getModifiers()) && !wanted.raw().isArray();
        Shape shape = isAbstract ? shape(trial, wanted) : null;
        if (shape == null || shape.slots == null) return -1;
        if (!wanted.raw().isInterface()) {
            Call call = shape.subclassings.isEmpty() ? null : dice.pick(shape.subclassings);
            return call != null && trial.allows(call)
                    ? values.call(trial, call, -1, demand.depth() + 1)
                    : -1;
        }
        if (values.disturbs
                && shape.isFunctional
                && !shape.slots.get(0).needsInput()
                && dice.chance(0.6)) {
            return recorder(trial, shape.type);
        }
        List<Type> types = new ArrayList<>();
        Form form = shape.isFunctional ? lambda(shape, types) : Form.STAND_IN;
        for (Slot slot : form == Form.STAND_IN ? shape.slots : List.<Slot>of()) {
            if (slot.needsInput()) types.add(slot.result());
        }
        List<Input> inputs = new ArrayList<>();
        for (Type each : types) {
            Input made = values.make(trial, each, demand.deeper().deeper());
            if (made == null && form != Form.STAND_IN) return -1;
            inputs.add(made == null ? Input.NULL : made);
        }
        if (form == Form.TURNS && dice.chance(0.7)) advance(inputs, demand.words());
        Call call = new Call(form.operation(), types, shape.type);
        return trial.allows(call) ? trial.add(new Statement(call, inputs)) : -1;
    }

    private int recorder(Trial trial, Type type) {
        Type list = Type.of(ArrayList.class, List.of(Type.OBJECT));
        Call call = new Call(Form.RECORDING.operation(), List.of(list), type);
        if (!trial.allows(call)) return -1;
        int heard =
                trial.add(
                        new Statement(
                                new Call(Form.COLLECTION.operation(), List.of(), list), List.of()));
        return heard < 0 ? -1 : trial.add(new Statement(call, List.of(new Input.Variable(heard))));
    }

    /** Makes whole numbers go up, as the readings of a clock do. */
    private void advance(List<Input> inputs, Words words) {
        long now = 0;
        int scale = dice.pick(List.of(3, 20, 2000));
        for (int at = 0; at < inputs.size(); at++) {
            if (!(inputs.get(at) instanceof Input.Literal literal
                    && literal.value() instanceof Long)) return;
            inputs.set(at, new Input.Literal(now));
            now += dice.chance(0.3) ? 0 : dice.below(scale);
        }
    }

    /** Chooses what a lambda does, and adds the types of the inputs that it needs for that. */
    private Form lambda(Shape shape, List<Type> inputs) {
        Slot slot = shape.slots.get(0);
        List<Type> parameters = slot.parameters();
        Type result = slot.result();
        if (shape.type.raw() == Comparator.class) {
            Type item = parameters.get(0);
            Type comparable = Type.of(Comparable.class, List.of(item.with(Type.Variance.SUPER)));
            if (!item.isAssignableTo(comparable) || dice.chance(0.15)) return Form.COARSE;
            return dice.chance(0.7) ? Form.ASCENDING : Form.DESCENDING;
        }
        if (dice.chance(THROWS)) return Form.THROWING;
        if (!slot.needsInput()) return Form.CONSTANT;
        if (!parameters.isEmpty()) {
            Type first = parameters.get(0);
            if (first.isAssignableTo(result) && dice.chance(0.5)) return Form.FIRST_ARGUMENT;
            Type last = parameters.get(parameters.size() - 1);
            if (parameters.size() > 1 && last.isAssignableTo(result) && dice.chance(0.5)) {
                return Form.LAST_ARGUMENT;
            }
            if (result.literalClass() == Boolean.class && dice.chance(0.4)) {
                inputs.add(first);
                return Form.EQUALITY;
            }
        }
        boolean varies = parameters.isEmpty() && dice.chance(0.7);
        int count =
                !varies
                        ? 1
                        : result.literalClass() == null ? dice.between(2, 4) : dice.between(2, 16);
        inputs.addAll(Collections.nCopies(count, result));
        return varies ? Form.TURNS : Form.CONSTANT;
    }
}
