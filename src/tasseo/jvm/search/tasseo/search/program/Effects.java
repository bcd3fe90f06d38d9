package tasseo.search.program;

import tasseo.search.value.Copies;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tells which argument a member changes. */
public final class Effects {
    private static final List<String> CHANGING_VERBS =
            List.of(
                    "add",
                    "put",
                    "remove",
                    "retain",
                    "poll",
                    "pop",
                    "push",
                    "offer",
                    "set",
                    "append",
                    "insert",
                    "delete",
                    "reverse",
                    "replace",
                    "next",
                    "previous",
                    "merge",
                    "compute",
                    "find",
                    "reset");

    /** Calls with different arguments, before a member is believed to change nothing. */
    private static final int TRIALS = 6;

    private Effects() {}

    /** By the JDK's conventions, which hold for its collections and builders. */
    static int changedArgument(Member member) {
        Type[] types = member.parameters;
        if (member.result == Type.VOID) {
            for (int i = 0; i < types.length; i++) {
                if (!types[i].primitive && types[i] != Type.STRING) return i;
            }
            return -1;
        }
        if (types.length == 0 || member.isConstructor() || member.name.equals("reversed")) {
            return -1;
        }
        Type first = types[0];
        boolean mutable =
                member.takesReceiver
                        ? first.is(Iterable.class)
                                || first.is(Map.class)
                                || first.is(Appendable.class)
                                || first.is(Iterator.class)
                                || first.raw == java.util.regex.Matcher.class
                        : member.owner == Collections.class;
        for (String verb : CHANGING_VERBS) {
            if (mutable && member.name.startsWith(verb)) return 0;
        }
        return -1;
    }

    /** Calls a member on sample values and notes which argument, if any, it is seen to change. */
    public static void observe(Member member, Function<Type, List<Object>> samples) {
        int mutable = 0;
        for (Type type : member.parameters) {
            mutable += type.primitive || type == Type.STRING ? 0 : 1;
        }
        if (mutable == 0 || member.isField()) return;
        boolean getter =
                member.parameters.length == 1
                        && member.result.primitive
                        && member.result != Type.VOID;
        member.distrusted =
                mutable > 1
                        || !AllowList.isFromJdk(member.owner)
                                && !(getter && member.name.matches("(get|is)[A-Z].*"));
        for (int trial = 0; trial < TRIALS; trial++) {
            Object[] before = new Object[member.parameters.length];
            for (int i = 0; i < before.length; i++) {
                List<Object> values = samples.apply(member.parameters[i]);
                if (values.isEmpty()) {
                    member.distrusted = true;
                    return;
                }
                before[i] = values.get((trial + i * (1 + trial / 2)) % values.size());
            }
            Object[] after = Copies.ofEach(before);
            if (Arrays.asList(before).contains(null) || member.apply(after) == Values.FAILURE) {
                continue;
            }
            for (int i = 0; i < before.length; i++) {
                if (Values.hash(before[i]) != Values.hash(after[i])) {
                    member.changes = i;
                    return;
                }
            }
        }
    }
}
