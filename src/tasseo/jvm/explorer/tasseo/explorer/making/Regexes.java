package tasseo.explorer.making;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Strings that a regular expression is likely to match. What it cannot read, it passes over. */
final class Regexes {
    private static final Pattern ATOM =
            Pattern.compile(
                    "\\[\\^?]?(?:\\\\.|\\[[^]]*]|[^]\\\\])*+]|\\\\[pP]\\{\\w+}|\\\\u\\w{4}|\\\\x\\w\\w|\\\\.|.",
                    Pattern.DOTALL);
    private static final Pattern QUANTIFIER =
            Pattern.compile("([?*+]|\\{(\\d{1,3})(,(\\d{0,3}))?})[?+]?");
    private static final Pattern OPENING =
            Pattern.compile("\\((\\?(<?[=!]|<\\w+>|[a-zA-Z-]*:?|>))?");

    private final Dice dice;
    private final Map<String, String> lettersByAtom = new HashMap<>();
    private String pattern;
    private int at;

    Regexes(Dice dice) {
        this.dice = dice;
    }

    String sample(String expression) {
        pattern = expression;
        at = 0;
        return alternatives();
    }

    private String alternatives() {
        List<String> choices = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        while (at < pattern.length() && pattern.charAt(at) != ')') {
            if (pattern.charAt(at) == '|') {
                choices.add(text.toString());
                text.setLength(0);
                at++;
                continue;
            }
            int start = at;
            String first = atom();
            int times = times();
            int end = at;
            for (int made = 0; made < times && text.length() < Texts.MAX_LENGTH; made++) {
                at = start;
                text.append(made == 0 ? first : atom());
            }
            at = end;
        }
        choices.add(text.toString());
        return dice.pick(choices);
    }

    private Matcher next(Pattern token) {
        Matcher found =
                token.matcher(pattern).region(Math.min(at, pattern.length()), pattern.length());
        if (!found.lookingAt()) return null;
        at = found.end();
        return found;
    }

    private String atom() {
        Matcher opening = next(OPENING);
        if (opening != null) {
            String inner = alternatives();
            at++;
            return opening.group().matches(".*[=!]") ? "" : inner;
        }
        String letters = lettersByAtom.computeIfAbsent(next(ATOM).group(), Regexes::lettersOf);
        return letters.isEmpty()
                ? ""
                : String.valueOf(letters.charAt(dice.below(letters.length())));
    }

    private static String lettersOf(String atom) {
        StringBuilder letters = new StringBuilder();
        try {
            Pattern single = Pattern.compile(atom);
            for (char each = '\t'; each < 127; each = each == '\n' ? ' ' : (char) (each + 1)) {
                if (single.matcher(String.valueOf(each)).matches()) letters.append(each);
            }
        } catch (PatternSyntaxException unreadable) {
            return "";
        }
        return letters.toString();
    }

    private int times() {
        Matcher found = next(QUANTIFIER);
        if (found == null) return 1;
        if (found.group(2) == null) {
            char kind = found.group(1).charAt(0);
            return kind == '?' ? dice.below(2) : (kind == '+' ? 1 : 0) + dice.geometric(0.6, 12);
        }
        int least = Integer.parseInt(found.group(2));
        if (found.group(3) == null) return least;
        int most = found.group(4).isEmpty() ? least + 3 : Integer.parseInt(found.group(4));
        return dice.between(least, Math.max(least, most));
    }
}
