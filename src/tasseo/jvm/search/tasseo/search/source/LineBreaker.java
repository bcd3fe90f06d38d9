package tasseo.search.source;

import tasseo.search.program.Snippet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;

/**
 * Indents a statement, and breaks it if it is too long: a call to a line, or else at an operator.
 */
final class LineBreaker {
    static final String INDENT = "    ";
    private static final int WIDTH = 100;
    private static final List<String> OPERATORS =
            List.of(" ? ", " : ", " || ", " && ", " + ", " - ", " * ", " / ");

    private LineBreaker() {}

    static String lines(String text, int depth) {
        StringBuilder lines = new StringBuilder();
        int start = 0;
        int[] nesting = nestingOf(text);
        List<Integer> ends = new ArrayList<>();
        for (int i = 1; text.length() > room(depth) && i < text.length(); i++) {
            if (nesting[i] == 0 && text.startsWith(").", i - 1)) ends.add(i);
            if (nesting[i] == 0 && isOperatorAt(text, i)) {
                ends.clear();
                break;
            }
        }
        ends.add(text.length());
        for (int end : ends) {
            String rest = text.substring(start, end);
            int own = start == 0 ? depth : depth + 2;
            int indent = own;
            for (int cut = cut(rest, indent); cut > 0; cut = cut(rest, indent)) {
                lines.append(INDENT.repeat(indent)).append(rest, 0, cut).append('\n');
                rest = rest.substring(cut).stripLeading();
                indent = own + 2;
            }
            lines.append(INDENT.repeat(indent)).append(rest).append('\n');
            start = end;
        }
        return lines.toString();
    }

    /** The class around the method takes one indent more. */
    private static int room(int depth) {
        return WIDTH - INDENT.length() * (depth + 1);
    }

    private static boolean isOperatorAt(String text, int at) {
        return OPERATORS.stream().anyMatch(sign -> text.startsWith(sign, at));
    }

    /** How many parentheses are open before each character. Inside a literal, any number. */
    private static int[] nestingOf(String text) {
        int[] nesting = new int[text.length()];
        Arrays.fill(nesting, Integer.MAX_VALUE);
        int open = 0;
        for (Matcher token = Snippet.TOKEN.matcher(text); token.find(); ) {
            nesting[token.start()] = open;
            open += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
        }
        return nesting;
    }

    /** The last of the outermost places at which a line may break, or -1. */
    private static int cut(String text, int depth) {
        int room = room(depth);
        if (text.length() <= room) return -1;
        int[] nesting = nestingOf(text);
        int best = -1;
        for (int i = Math.max(1, room / 4); i < room; i++) {
            boolean breaks =
                    text.startsWith(", ", i - 1)
                            || text.startsWith(").", i - 1)
                            || isOperatorAt(text, i);
            if (breaks
                    && nesting[i] < Integer.MAX_VALUE
                    && (best < 0 || nesting[i] <= nesting[best])) best = i;
        }
        return best;
    }
}
