package tasseo.explorer.making;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Routine;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The calls that are worth making on an object. */
final class Menus {
    /**
     * On the JDK's own objects, only what may run the program's code: views, streams, functions.
     */
    private static final Set<String> DRAINING =
            Set.of(
                    "Iterator.hasNext",
                    "Iterator.next",
                    "Stream.toArray",
                    "IntStream.toArray",
                    "Function.apply",
                    "Predicate.test",
                    "Comparator.compare",
                    "Supplier.get");

    /** What shows whether a collection that was passed or returned is shared with the program. */
    private static final Set<String> DISTURBING = Set.of("clear");

    /** {@code writers} may change the object, or else make a new one of its type. */
    record Menu(List<Call> all, List<Call> writers, boolean isOnTarget) {}

    private static final class Key {
        final Type type;
        final Type theme;
        final Class<?> actual;
        final String home;

        Key(Type type, Type theme, Class<?> actual, String home) {
            this.type = type;
            this.theme = theme;
            this.actual = actual;
            this.home = home;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key that
                    && actual == that.actual
                    && type.equals(that.type)
                    && theme.equals(that.theme)
                    && java.util.Objects.equals(home, that.home);
        }

        @Override
        public int hashCode() {
            return (type.hashCode() * 31 + theme.hashCode()) * 31 + actual.getName().hashCode();
        }
    }

    private final Catalogue catalogue;
    private final Ledger ledger;
    private final boolean disturbs;
    private final Set<String> targets;
    private final Map<Key, Menu> menus = new HashMap<>();

    Menus(Catalogue catalogue, Ledger ledger, boolean disturbs, Set<String> targets) {
        this.targets = targets;
        this.catalogue = catalogue;
        this.ledger = ledger;
        this.disturbs = disturbs;
    }

    Menu of(Trial trial, int variable) {
        Class<?> actual = trial.valueOf(variable).getClass();
        Key key = new Key(trial.typeOf(variable), trial.theme, actual, trial.home);
        Menu menu = menus.get(key);
        if (menu != null) return menu;
        menu = new Menu(new ArrayList<>(), new ArrayList<>(), isOnTarget(actual));
        boolean isOurs = Proxy.isProxyClass(actual) || actual.isArray();
        for (Call call : isOurs ? List.<Call>of() : catalogue.callsOn(key.type, key.theme)) {
            if (!trial.allows(call) || !isWorthwhile(call, actual)) continue;
            menu.all.add(call);
            if (writes(call)) menu.writers.add(call);
        }
        menus.put(key, menu);
        return menu;
    }

    /** Whether the class, or one that it extends, is in a target. A JDK view may wrap one. */
    private boolean isOnTarget(Class<?> actual) {
        for (Class<?> each : Members.supertypes(actual)) {
            if (targets.contains(Routine.topLevel(each.getName()))) return true;
        }
        return Access.isOfJdk(actual);
    }

    private boolean writes(Call call) {
        if (call.operation().isOfProgram()
                || !(call.operation().member() instanceof Method method)) {
            return ledger.of(call.operation()).writes;
        }
        return method.getName().matches("(add|put|set|remove|push|offer|next|append|write|read).*");
    }

    private boolean isWorthwhile(Call call, Class<?> actual) {
        if (!(call.operation().member() instanceof Method method)) return true;
        if (Access.isOfJdk(actual)) {
            String name = method.getDeclaringClass().getSimpleName() + "." + method.getName();
            return DRAINING.contains(name) || disturbs && DISTURBING.contains(method.getName());
        }
        if (!Members.isOfObject(method) && !Access.isOfJdk(method.getDeclaringClass())) return true;
        try {
            Class<?> implementer =
                    actual.getMethod(method.getName(), method.getParameterTypes())
                            .getDeclaringClass();
            // What a JDK class implements may still call the program; an interface's default seldom
            // reaches anything that the other methods do not.
            return !Access.isOfJdk(implementer)
                    || implementer.getName().startsWith("java.util.") && !implementer.isInterface()
                    || implementer.getName().startsWith("java.io.");
        } catch (NoSuchMethodException | LinkageError e) {
            return false;
        }
    }
}
