package tasseo.explorer.making;

import java.util.List;
import java.util.Locale;

/** Strings to pass: plain words, the code's own tokens strung together, and awkward ones. */
final class Texts {
    static final int MAX_LENGTH = 300;

    private static final List<String> PLAIN = List.of("a", "b", "c", "ab", "abc", "d");
    private static final List<String> WORDS =
            List.of("a", "b", "x", "A", "Z", "ab", "abc", "Foo", "bar", "hello", "ABC", "word");
    private static final List<String> FORMATTED =
            List.of(
                    "0",
                    "1",
                    "-1",
                    "42",
                    "007",
                    "+5",
                    "1.5",
                    "-0.25",
                    "1e3",
                    "0x1F",
                    "1/2",
                    "true",
                    "false",
                    "null",
                    "a b",
                    "one two three",
                    "a,b,c",
                    "a=1&b=2",
                    "key=value",
                    "a.b.c",
                    "1.2.3",
                    "a/b/c.txt",
                    "/",
                    "a\nb",
                    "a\r\nb\n",
                    "2020-02-29",
                    "12:30",
                    "2020-01-31T23:59:59Z",
                    "me@example.com",
                    "http://example.com/a?b=1#c",
                    "{\"a\": [1, true]}",
                    "<a>b</a>",
                    "\"a\"",
                    "%s",
                    "{0}",
                    "${a}",
                    "%20",
                    "UTF-8",
                    "en_US",
                    "UTC",
                    "camelCase",
                    "snake_case",
                    "java.lang.String",
                    "YWJj",
                    "0a1b");
    private static final List<String> AWKWARD =
            List.of(
                    "",
                    "",
                    "",
                    " ",
                    "  ",
                    "\t",
                    "\n",
                    " a ",
                    "\0",
                    "\u00e9",
                    "\u00df",
                    "\u0130",
                    "\u4e2d",
                    "\ud83d\ude00",
                    "\ud83d",
                    "\ude00",
                    "\u00a0",
                    "\u2003",
                    "\u0661",
                    "\uffff",
                    "\\",
                    "-",
                    ".",
                    "2147483648",
                    "-2147483648",
                    "9223372036854775808");
    private static final String LETTERS = "abcxyzABZ019 ";
    private static final String MARKS = " ,.-_:;/=&%+*?!#@$^|~'\"\\()[]{}<>\n\t\r";

    private final Dice dice;
    private final Regexes regexes;

    Texts(Dice dice) {
        this.dice = dice;
        regexes = new Regexes(dice);
    }

    /** The strings a, b, ..., z, ba, bb and so on. */
    static String counted(int number) {
        String last = String.valueOf((char) ('a' + Math.abs(number) % 26));
        return Math.abs(number) < 26 ? last : counted(Math.abs(number) / 26) + last;
    }

    String text(Trial trial, Words words) {
        if (dice.chance(trial.wildness)) {
            if (dice.chance(0.1)) return cut(token(words).repeat(dice.between(2, 130)));
            return dice.chance(0.7) ? dice.pick(AWKWARD) : token(words) + dice.pick(AWKWARD);
        }
        if (dice.chance(trial.tameness)) return dice.pick(PLAIN);
        int roll = dice.below(100);
        if (roll < 20 && !words.patterns.isEmpty())
            return cut(regexes.sample(dice.pick(words.patterns)));
        if (roll < 35 && !words.texts.isEmpty()) return dice.pick(words.texts);
        if (roll < 45) return dice.pick(FORMATTED);
        if (roll < 50) return "";
        StringBuilder text = new StringBuilder();
        for (int count = 1 + dice.geometric(0.75, 16); count > 0; count--)
            text.append(token(words));
        return cut(text.toString());
    }

    private static String cut(String text) {
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) : text;
    }

    private String token(Words words) {
        int roll = dice.below(100);
        if (roll < 25 && !words.texts.isEmpty()) return dice.pick(words.texts);
        if (roll < 60) return String.valueOf(letter(words));
        if (roll < 80) return dice.pick(WORDS);
        if (roll < 96) return String.valueOf(dice.chance(0.7) ? dice.below(13) : dice.below(3000));
        return dice.pick(AWKWARD);
    }

    char letter(Words words) {
        int roll = dice.below(100);
        if (roll < 50 && !words.letters.isEmpty()) return dice.pick(words.letters);
        if (roll < 55 && !words.texts.isEmpty()) {
            String text = dice.pick(words.texts);
            return text.charAt(dice.below(text.length()));
        }
        if (roll < 80) return LETTERS.charAt(dice.below(LETTERS.length()));
        if (roll < 94) return MARKS.charAt(dice.below(MARKS.length()));
        if (roll < 97) return (char) dice.below(256);
        String awkward = dice.pick(AWKWARD);
        return awkward.isEmpty() ? (char) dice.bits() : awkward.charAt(0);
    }

    String changed(String old, Words words) {
        int from =
                dice.chance(0.2)
                        ? old.length()
                        : dice.chance(0.2) ? 0 : dice.below(old.length() + 1);
        int to = Math.min(old.length(), from + 1 + dice.geometric(0.5, 8));
        String before = old.substring(0, from);
        String middle = old.substring(from, to);
        String after = old.substring(to);
        return cut(
                switch (dice.below(12)) {
                    case 0, 1 -> before + after;
                    case 2 -> dice.chance(0.5) ? before : middle + after;
                    case 3 -> before + middle.repeat(dice.between(2, 4)) + after;
                    case 4, 5 -> before + token(words) + after;
                    case 6 -> before + middle.toUpperCase(Locale.ROOT) + after;
                    case 7 -> old + (dice.chance(0.5) ? token(words) : "") + old;
                    default -> before + token(words) + middle + after;
                });
    }
}
