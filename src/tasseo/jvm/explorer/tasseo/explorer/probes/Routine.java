package tasseo.explorer.probes;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A method, constructor or lambda body with probes, and what its bytecode mentions. */
public final class Routine {
    /** One way out of a condition, or the entry. A hidden one is an aim that no source shows. */
    public record Branch(int id, Routine routine, int line, boolean isHidden) {}

    /** As an operation's name. */
    public final String name;

    public final String owner;
    public final int modifiers;

    /** The first is the entry. */
    public final List<Branch> branches = new ArrayList<>();

    /** Names of the methods that it calls or refers to. */
    public final Set<String> callees = new LinkedHashSet<>();

    /** Longs, doubles and strings. */
    public final Set<Object> constants = new LinkedHashSet<>();

    /** The strings that it uses as regular expressions. */
    public final Set<String> patterns = new LinkedHashSet<>();

    /** The classes that it tests for or casts to. */
    public final Set<String> tested = new LinkedHashSet<>();

    public final Set<Integer> lines = new LinkedHashSet<>();

    /** Whether it assigns a field or an element, or seems to change a collection. */
    public boolean writes;

    Routine(String name, String owner, int modifiers) {
        this.name = name;
        this.owner = owner;
        this.modifiers = modifiers;
    }

    public int entry() {
        return branches.get(0).id;
    }

    public int line() {
        return lines.isEmpty() ? 0 : lines.iterator().next();
    }

    /** Whether the compiler made it, as it does for a lambda or a bridge. */
    public boolean isSynthetic() {
        return (modifiers & 0x1000) != 0;
    }

    public String topLevel() {
        return topLevel(owner);
    }

    public static String topLevel(String owner) {
        int nested = owner.indexOf('$', owner.lastIndexOf('.') + 2);
        return nested < 0 ? owner : owner.substring(0, nested);
    }
}
