package tasseo.search.program;

import tasseo.sandbox.Attempts;
import tasseo.search.value.Column;
import tasseo.search.value.Copies;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A real method, constructor or field, with its generic types filled in. */
public final class Member extends Component {
    /**
     * The stack overflows after which a member is dropped: one that has never returned, and one
     * that has, as a recursive factorial does until it is given a negative number.
     */
    private static final int FIRST_OVERFLOWS = 3;

    private static final int MOST_OVERFLOWS = 1000;

    public final java.lang.reflect.Member target;

    /** The class that a static member or a constructor is written with. */
    public final Class<?> owner;

    public final boolean takesReceiver;

    /** Whether the last argument is a regular expression, which only a leaf may supply. */
    public final boolean takesPattern;

    /** Set for members that nobody has vouched for: they get copies of a column's values. */
    public boolean distrusted;

    /** Why the search no longer calls it, or null. */
    public volatile String fault;

    /** The fingerprints of arguments on which it overflowed, so that each costs one overflow. */
    private final Set<Long> overflows = ConcurrentHashMap.newKeySet();

    private boolean hasReturned;
    private final Type declared;
    private final Intrinsic intrinsic;
    private final boolean allocatesByArgument;
    private final boolean multiplies;
    private final boolean isUsers;

    Member(java.lang.reflect.Member target, Class<?> owner, Type result, Type... parameters) {
        super(
                target instanceof Constructor<?>
                        ? "new " + owner.getSimpleName()
                        : target.getName(),
                result,
                parameters);
        this.target = target;
        this.owner = owner;
        declared = result;
        takesReceiver =
                !Modifier.isStatic(target.getModifiers()) && !(target instanceof Constructor<?>);
        intrinsic = Intrinsic.of(this);
        takesPattern = AllowList.takesPattern(target);
        allocatesByArgument = AllowList.allocatesByArgument(target);
        multiplies = AllowList.multiplies(target);
        isUsers = !AllowList.isFromJdk(owner);
    }

    /** The name by which a task excludes it and the watchdog reports it. */
    public String id() {
        String member = target instanceof Constructor<?> ? "<init>" : name;
        return target.getDeclaringClass().getName() + "." + member;
    }

    public boolean isField() {
        return target instanceof Field;
    }

    public boolean isConstructor() {
        return target instanceof Constructor<?>;
    }

    @Override
    public Object apply(Object[] arguments) {
        if (fault != null || takesReceiver && arguments[0] == null) return Values.FAILURE;
        for (int i = 0; allocatesByArgument && i < arguments.length; i++) {
            if (arguments[i] instanceof Integer size
                    && Math.abs((long) size) > Limits.LARGEST_VALUE / 20) {
                return Values.FAILURE;
            }
        }
        if (multiplies && sizeProduct(arguments) > 50L * Limits.LARGEST_VALUE) {
            return Values.FAILURE;
        }
        Object value;
        try {
            value =
                    intrinsic != null
                            ? intrinsic.apply(arguments)
                            : isUsers ? watch(arguments) : reflect(arguments);
        } catch (RuntimeException | StackOverflowError thrown) {
            return Values.FAILURE;
        }
        if (changes >= 0 && Limits.bounded(arguments[changes]) == Values.FAILURE) {
            return Values.FAILURE;
        }
        return result.primitive ? value : Limits.bounded(value);
    }

    private static long sizeProduct(Object[] arguments) {
        Object last = arguments[arguments.length - 1];
        return (long) Values.sizeOf(arguments[0])
                * (last instanceof Integer times ? times : Values.sizeOf(last));
    }

    /**
     * The user's members run one at a time, so that what the sandbox stops is put down to the right
     * one.
     */
    private Object watch(Object[] arguments) {
        synchronized (Member.class) {
            int attempts = Attempts.count();
            Object value = fault == null ? reflect(arguments) : Values.FAILURE;
            if (Attempts.count() == attempts) return value;
            fault = Attempts.last();
            return Values.FAILURE;
        }
    }

    private Object reflect(Object[] arguments) {
        Object receiver = takesReceiver ? arguments[0] : null;
        Object[] rest =
                takesReceiver ? Arrays.copyOfRange(arguments, 1, arguments.length) : arguments;
        if (!overflows.isEmpty() && overflows.contains(Values.hash(arguments)))
            return Values.FAILURE;
        Worker.enter(this);
        try {
            Object value = invoke(receiver, rest);
            if (!hasReturned) hasReturned = true;
            return value;
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof StackOverflowError) noteOverflow(arguments);
            if (thrown.getCause() instanceof OutOfMemoryError) Watchdog.reportExhaustion();
            return Values.FAILURE;
        } catch (ReflectiveOperationException | LinkageError unusable) {
            return Values.FAILURE;
        } finally {
            Worker.enter(null);
        }
    }

    private Object invoke(Object receiver, Object[] rest) throws ReflectiveOperationException {
        if (target instanceof Method method) return method.invoke(receiver, rest);
        if (target instanceof Constructor<?> constructor) return constructor.newInstance(rest);
        if (rest.length == 0) return ((Field) target).get(receiver);
        ((Field) target).set(receiver, rest[0]);
        return null;
    }

    private void noteOverflow(Object[] arguments) {
        overflows.add(Values.hash(arguments));
        if (isUsers && overflows.size() >= (hasReturned ? MOST_OVERFLOWS : FIRST_OVERFLOWS)) {
            fault = "overflows the stack";
        }
    }

    @Override
    public boolean fill(Column[] arguments, Column into, int counted, int spare) {
        Column[] given = arguments.clone();
        for (int i = 0; distrusted && i < given.length; i++) {
            if (given[i].objects == null || given[i].type == Type.STRING) continue;
            given[i] = new Column(arguments[i].type, into.size);
            for (int row = 0; row < into.size; row++) {
                given[i].objects[row] = Copies.of(arguments[i].objects[row]);
            }
        }
        return super.fill(given, into, counted, spare);
    }

    @Override
    public int effort() {
        if (distrusted || takesPattern) return 200;
        if (result.isContainer()) return 120;
        return (intrinsic != null ? 10 : 30) + (result.primitive ? 0 : 25);
    }

    @Override
    public boolean givesBox() {
        return declared != result;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Member that && target.equals(that.target) && super.equals(other);
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }
}
