package tasseo.search.library;

import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.program.Snippet;
import tasseo.search.value.Literals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Finds the patterns of {@link DateTimeFormatter} in which the examples' dates and times are
 * written.
 */
public final class DatePatterns {
    /** A way to read a text. */
    record Reading(Snippet parser, int cost) {}

    /** The parts of a pattern. Where two fit, the earlier is taken. */
    private static final List<String> FIELDS =
            List.of(
                    "yyyy", "MMMM", "MMM", "EEEE", "EEE", "MM", "dd", "HH", "mm", "ss", "hh", "a",
                    "M", "d", "H", "h", "yy", "SSS", "Q");

    /**
     * The usual ways to write dates and times, where _ is any one separator. The first is ISO's.
     */
    private static final Map<Class<?>, List<String>> USUAL = new LinkedHashMap<>();

    static {
        USUAL.put(
                LocalDate.class,
                List.of(
                        "",
                        "dd_MM_yyyy",
                        "MM_dd_yyyy",
                        "yyyy_MM_dd",
                        "d_M_yyyy",
                        "M_d_yyyy",
                        "yyyyMMdd",
                        "d_MMM_yyyy",
                        "d_MMMM_yyyy",
                        "MMM d, yyyy",
                        "MMMM d, yyyy"));
        USUAL.put(LocalTime.class, List.of("", "H:mm", "h:mm a"));
        USUAL.put(
                LocalDateTime.class,
                List.of("", "yyyy_MM_dd HH:mm", "yyyy_MM_dd HH:mm:ss", "dd_MM_yyyy HH:mm"));
    }

    private static final Map<String, DateTimeFormatter> FORMATTERS = new ConcurrentHashMap<>();

    private DatePatterns() {}

    private static DateTimeFormatter formatter(String pattern) {
        return FORMATTERS.computeIfAbsent(
                pattern, unused -> DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH));
    }

    private static String formatterCode(String pattern) {
        boolean hasWords = pattern.replaceAll("'[^']*'", "").matches(".*(MMM|E|a).*");
        return "DateTimeFormatter.ofPattern("
                + Literals.java(pattern)
                + (hasWords ? ", Locale.ENGLISH)" : ")");
    }

    /**
     * The usual patterns that read most of these texts, or a third if some are meant to be invalid.
     */
    static List<Reading> readingsOf(List<Object> samples) {
        List<String> texts = new ArrayList<>();
        for (Object sample : samples) {
            if (sample instanceof String text
                    && text.length() < 30
                    && text.chars().filter(Character::isDigit).count() >= 3) texts.add(text);
        }
        List<Reading> readings = new ArrayList<>();
        if (texts.size() * 3 < samples.size() || texts.isEmpty()) return readings;
        String separator = (texts.get(0).replaceAll("[^-/. ]", "") + "-").substring(0, 1);
        USUAL.forEach(
                (type, patterns) -> {
                    long most = Math.max(1, samples.size() / 3 - 1);
                    for (String usual : patterns) {
                        Snippet parser = parser(type, usual.replace("_", separator));
                        long read =
                                texts.stream()
                                        .filter(
                                                text ->
                                                        parser.apply(new Object[] {text})
                                                                != Values.FAILURE)
                                        .count();
                        if (read <= most) continue;
                        readings.add(new Reading(parser, usual.isEmpty() ? 4 : 6));
                        // Only the order of day and month may be in doubt among patterns that read
                        // as many.
                        most = usual.startsWith("dd_") ? read - 1 : read;
                    }
                });
        return readings;
    }

    private static Snippet parser(Class<?> type, String pattern) {
        DateTimeFormatter iso =
                type == LocalDate.class
                        ? DateTimeFormatter.ISO_LOCAL_DATE
                        : type == LocalTime.class
                                ? DateTimeFormatter.ISO_LOCAL_TIME
                                : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
        DateTimeFormatter formatter = pattern.isEmpty() ? iso : formatter(pattern);
        String code =
                type.getSimpleName()
                        + ".parse($0"
                        + (pattern.isEmpty() ? "" : ", " + formatterCode(pattern))
                        + ")";
        return new Snippet(
                code,
                given -> {
                    TemporalAccessor parsed = formatter.parse((String) given[0]);
                    return type == LocalDate.class
                            ? LocalDate.from(parsed)
                            : type == LocalTime.class
                                    ? LocalTime.from(parsed)
                                    : LocalDateTime.from(parsed);
                },
                Type.of(type),
                Type.STRING);
    }

    /** The call that writes each value as its text, or null if no pattern does. */
    public static Candidate formatting(Node value, List<TemporalAccessor> values, String[] texts) {
        Map<String, String[]> fields = new LinkedHashMap<>();
        for (String field : FIELDS) {
            try {
                fields.put(
                        field,
                        values.stream().map(formatter(field)::format).toArray(String[]::new));
            } catch (DateTimeException lacking) {
                continue;
            }
        }
        List<String> parts = patternFrom(new int[texts.length], texts, fields);
        long used = parts == null ? 0 : parts.stream().filter(fields::containsKey).count();
        if (used == 0) return null;
        String pattern = String.join("", parts).replace("''", "");
        Node call =
                Snippet.call(
                        "$0.format(" + formatterCode(pattern) + ")",
                        Type.STRING,
                        given -> formatter(pattern).format((TemporalAccessor) given[0]),
                        value);
        return new Candidate(call, 3 + (int) used);
    }

    private static List<String> patternFrom(
            int[] at, String[] texts, Map<String, String[]> fields) {
        if (IntStream.range(0, at.length).allMatch(i -> at[i] == texts[i].length()))
            return new ArrayList<>();
        Map<String, String[]> options = new LinkedHashMap<>(fields);
        // Any small number may be a quarter by chance.
        if (!texts[0].startsWith("Q", at[0] - 1)) options.remove("Q");
        char next = at[0] < texts[0].length() ? texts[0].charAt(at[0]) : '0';
        if (!Character.isDigit(next) && next != '\'') {
            String literal =
                    Character.isLetter(next) || "[]{}#".indexOf(next) >= 0
                            ? "'" + next + "'"
                            : "" + next;
            options.put(literal, Collections.nCopies(at.length, "" + next).toArray(new String[0]));
        }
        for (Map.Entry<String, String[]> option : options.entrySet()) {
            String[] pieces = option.getValue();
            if (!IntStream.range(0, at.length).allMatch(i -> texts[i].startsWith(pieces[i], at[i])))
                continue;
            List<String> rest =
                    patternFrom(
                            IntStream.range(0, at.length)
                                    .map(i -> at[i] + pieces[i].length())
                                    .toArray(),
                            texts,
                            fields);
            if (rest == null
                    || !rest.isEmpty()
                            && fields.containsKey(rest.get(0))
                            && rest.get(0).charAt(0) == option.getKey().charAt(0)) continue;
            rest.add(0, option.getKey());
            return rest;
        }
        return null;
    }
}
