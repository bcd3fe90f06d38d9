package tasseo.explorer.making;

import tasseo.explorer.probes.Routine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The constants that some code mentions or compares with, as material for its arguments. */
final class Words {
    private static final int MAX_LENGTH = 80;
    private static final int MAX_LEARNED = 400;

    final List<Long> integers = new ArrayList<>();
    final List<Double> reals = new ArrayList<>();
    final List<String> texts = new ArrayList<>();
    final List<Character> letters = new ArrayList<>();
    final List<String> patterns = new ArrayList<>();
    final List<String> types = new ArrayList<>();
    private final Set<Object> known = new LinkedHashSet<>();

    Words(Collection<Routine> routines) {
        for (Routine routine : routines) {
            for (Object each : routine.constants) {
                if (!(each instanceof String text && isMessage(text))) add(each);
            }
            patterns.addAll(routine.patterns);
            types.addAll(routine.tested);
        }
    }

    private static boolean isMessage(String text) {
        int spaces = 0;
        for (int at = 1; at < text.length() - 1; at++) {
            boolean isBetweenWords =
                    Character.isLetter(text.charAt(at - 1))
                            && Character.isLetter(text.charAt(at + 1));
            if (text.charAt(at) == ' ' && isBetweenWords) spaces++;
        }
        return spaces >= 2;
    }

    void learn(Object value) {
        if (known.size() < MAX_LEARNED) add(value);
    }

    void add(Object value) {
        if (value == null || !known.add(value)) return;
        if (value instanceof Long number) {
            integers.add(number);
            boolean isLetter = number >= ' ' && number <= Character.MAX_VALUE;
            if (isLetter || number == '\n' || number == '\r' || number == '\t') {
                letters.add((char) (long) number);
            }
        } else if (value instanceof Double real) {
            reals.add(real);
        } else if (value instanceof String text && !text.isEmpty() && text.length() <= MAX_LENGTH) {
            texts.add(text);
        }
    }
}
