package tasseo.search.library;

import tasseo.search.task.Samples;
import tasseo.search.value.Type;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Words that the examples suggest, as a name would. Nobody types a blank text into an example, or
 * one that is no number among numbers, unless the method has to notice it.
 */
final class Cues {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private Cues() {}

    static Set<String> in(Samples samples) {
        List<String> texts = samples.of(Type.STRING).stream().map(String.class::cast).toList();
        Set<String> cues = new HashSet<>();
        for (String text : texts) {
            if (text.length() > 1 && !text.equals(text.strip()))
                cues.add(text.isBlank() ? "blank" : "trim");
        }
        long numbers = texts.stream().filter(NUMBER.asMatchPredicate()).count();
        if (numbers >= 2 && numbers < texts.size()) cues.add("parsable");
        return cues;
    }
}
