package tasseo.search.deduction;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Term;
import tasseo.search.library.DatePatterns;
import tasseo.search.program.Candidate;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Snippet;
import tasseo.search.util.Budget;
import tasseo.search.value.Literals;
import tasseo.search.value.Temporals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The pieces of a text that are not simply a term's value: numbers that are scaled, rounded, padded
 * or in hexadecimal, dates in a pattern, and fixed slices. The goal's texts say which to try.
 */
final class Formats {
    private static final Pattern NUMBER =
            Pattern.compile("\\d{1,3}(?:,\\d{3})+(?:\\.\\d+)?|\\d+(?:\\.\\d+)?");

    /** What quantities are divided into: decimal places, times, and powers of two. */
    private static final int[] UNITS = {
        10, 100, 1000, 1_000_000, 7, 12, 24, 60, 3600, 86_400, 60_000, 3_600_000, 256, 1024, 65_536,
        1 << 20, 1 << 24, 1 << 30
    };

    private static final int[] MODULI = {60, 24, 12, 7, 100, 1000, 256};
    private static final List<String> HEXADECIMAL =
            List.of("%02x", "%02X", "%04x", "%04X", "%06x", "%06X", "%08x", "%08X", "%x", "%X");

    /** What sets a date off from the rest of a text. */
    private static final List<String> AROUND_DATES =
            List.of(" - ", " to ", " at ", " on ", ": ", ", ", " ", "_", "-", "/");

    private static final int CHEAP_TERMS = 30;
    private static final int WIDEST = 24;
    private static final int FORMAT = 2;
    private static final int SLICE = 7;

    /** A unit that costs no more than this as a constant is one that the task suggests. */
    private static final int SUGGESTED = 6;

    private final Bank bank;
    private final int[] rows;
    private final String[] wanted;
    private final List<List<String>> numbers = new ArrayList<>();
    private final double[][] values;
    private final Budget budget;
    private final List<Piece> pieces = new ArrayList<>();

    Formats(Bank bank, int[] rows, String[] wanted, Budget budget) {
        this.bank = bank;
        this.rows = rows;
        this.wanted = wanted;
        this.budget = budget;
        values = new double[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            numbers.add(NUMBER.matcher(wanted[i]).results().map(MatchResult::group).toList());
            values[i] =
                    numbers.get(i).stream()
                            .mapToDouble(text -> Double.parseDouble(text.replace(",", "")))
                            .toArray();
        }
    }

    /**
     * A text with each number replaced by a zero. Texts of one shape are likely to share a format.
     */
    static String shapeOf(String text) {
        return NUMBER.matcher(text).replaceAll("0");
    }

    /** The call of String.format that writes these pieces. */
    static Node call(List<Piece> pieces) {
        StringBuilder template = new StringBuilder();
        StringBuilder code = new StringBuilder();
        List<Node> arguments = new ArrayList<>();
        for (Piece piece : pieces) {
            Node node = piece.candidate().node();
            if (node.value instanceof String text && node.isLeaf()) {
                template.append(text.replace("%", "%%"));
                continue;
            }
            template.append(
                    piece.format() != null
                            ? piece.format()
                            : node.type == Type.INT || node.type == Type.LONG ? "%d" : "%s");
            code.append(", $").append(arguments.size());
            arguments.add(node);
        }
        String format = template.toString();
        boolean local =
                pieces.stream()
                        .anyMatch(
                                piece ->
                                        piece.format() != null
                                                && piece.format().matches(".*[,f].*"));
        return Snippet.call(
                "String.format("
                        + (local ? "Locale.ROOT, " : "")
                        + Literals.java(format)
                        + code
                        + ")",
                Type.STRING,
                given -> String.format(Locale.ROOT, format, given),
                arguments.toArray(new Node[0]));
    }

    List<Piece> list() {
        addDates();
        addSlices();
        if (Arrays.stream(wanted).anyMatch(text -> text.matches("(?s) .*|.* |.*  .*"))) addPadded();
        boolean decimal = numbers.stream().noneMatch(List::isEmpty);
        boolean hexadecimal =
                Arrays.stream(wanted).allMatch(text -> text.matches("(?i).*[0-9a-f].*"))
                        && Arrays.stream(wanted)
                                .anyMatch(
                                        text ->
                                                text.matches(
                                                        "(?i)(#|0x)?[0-9a-f :-]*[a-f][0-9a-f :-]*"));
        if (!decimal && !hexadecimal) return pieces;
        List<Term> quantities = cheap(Type.INT);
        quantities.addAll(cheap(Type.LONG));
        quantities.addAll(cheap(Type.DOUBLE));
        quantities.addAll(scaled(quantities));
        for (Term term : quantities) {
            if (decimal) addNumber(term);
            if (hexadecimal && !term.type().isFloating()) {
                for (String format : HEXADECIMAL) add(term, format);
            }
        }
        if (!decimal) return pieces;
        for (Type type : List.of(Type.INT, Type.LONG, Type.DOUBLE, Type.of(BigDecimal.class))) {
            Budget share = budget.portion(0.25);
            for (Term term : bank.terms(type)) {
                if (!share.spend(40)) break;
                if (!term.constant) addNumber(term);
            }
        }
        return pieces;
    }

    private List<Term> cheap(Type type) {
        return bank.terms(type).stream()
                .filter(term -> !term.constant)
                .limit(CHEAP_TERMS)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The cheapest quantities in other units, such as {@code seconds / 60 % 60}. */
    private List<Term> scaled(List<Term> quantities) {
        List<Term> scaled = new ArrayList<>();
        for (Term term : quantities) {
            if (term.type() == Type.DOUBLE) scaled.add(derive(term, Sign.TIMES, 100, 4));
            if (term.cost > 4 || !term.node.isLeaf() && !(term.node.component instanceof Member))
                continue;
            Term real = bank.scope.term(Operator.convert(term.node, Type.DOUBLE), term.cost, term);
            for (int unit : UNITS) {
                if (!budget.spend(200L * bank.scope.rows()) && term.cost > 2) break;
                int cost = bank.library.costOfLiteral(unit) <= SUGGESTED ? 4 : 5;
                scaled.add(derive(real, Sign.OVER, unit, cost));
                if (term.type() == Type.DOUBLE) continue;
                Term whole = derive(term, Sign.OVER, unit, cost);
                scaled.addAll(List.of(whole, derive(term, Sign.REMAINDER, unit, cost)));
                for (int modulus : MODULI) scaled.add(derive(whole, Sign.REMAINDER, modulus, 3));
            }
        }
        return scaled;
    }

    private Term derive(Term term, Sign sign, int constant, int cost) {
        return bank.scope.term(
                sign.of(term.node, Nodes.number(term.type(), constant)), term.cost + cost, term);
    }

    /**
     * If every text has the term's value, as far as its digits go, tries the ways it is written.
     */
    private void addNumber(Term term) {
        boolean whole = term.type() == Type.INT || term.type() == Type.LONG;
        Set<String> formats = null;
        for (int i = 0; i < rows.length; i++) {
            if (!(term.column.get(rows[i]) instanceof Number number)) return;
            boolean occurs = false;
            for (int k = 0; k < values[i].length; k++) {
                double gap = Math.abs(Math.abs(number.doubleValue()) - values[i][k]);
                if (!(gap <= (whole ? 0 : 0.5))) continue;
                String text = numbers.get(i).get(k);
                int places = text.contains(".") ? text.length() - 1 - text.indexOf('.') : 0;
                if (gap > 0.51 / Math.pow(10, places)) continue;
                occurs = true;
                if (formats == null) formats = new LinkedHashSet<>();
                String flags =
                        text.contains(",")
                                ? ","
                                : text.matches("0\\d.*") ? "0" + text.length() : "";
                String format = flags + (whole ? "d" : "." + places + "f");
                formats.add("%" + format);
                if (wanted[i].contains("+" + text)) formats.add("%+" + format);
            }
            if (!occurs) return;
        }
        for (String format : formats) add(term, format);
    }

    private void addPadded() {
        for (Type type : List.of(Type.STRING, Type.INT, Type.LONG)) {
            for (Term term : cheap(type)) {
                if (textsOf(term, String::valueOf) == null) continue;
                for (int width = 2; width <= WIDEST; width++) {
                    add(term, "%" + width + (type == Type.STRING ? "s" : "d"));
                    add(term, "%-" + width + (type == Type.STRING ? "s" : "d"));
                }
            }
        }
    }

    private void add(Term term, String format) {
        budget.spend(500);
        String[] texts = textsOf(term, value -> String.format(Locale.ROOT, format, value));
        if (texts == null) return;
        boolean plain = format.equals("%d");
        pieces.add(
                new Piece(term.candidate().plus(plain ? 0 : FORMAT), plain ? null : format, texts));
    }

    private String[] textsOf(Term term, Function<Object, String> spelling) {
        String[] texts = new String[rows.length];
        for (int i = 0; i < rows.length; i++) {
            Object value = term.column.get(rows[i]);
            if (value == null || value == Values.FAILURE) return null;
            texts[i] = spelling.apply(value);
            if (!wanted[i].contains(texts[i])) return null;
        }
        return texts;
    }

    private void addDates() {
        for (Type type : bank.library.types) {
            if (!Temporals.includes(type.raw) || !type.is(TemporalAccessor.class)) continue;
            for (Term term : cheap(type)) {
                List<TemporalAccessor> dates = new ArrayList<>();
                for (int row : rows) {
                    if (term.column.get(row) instanceof TemporalAccessor date) dates.add(date);
                }
                if (dates.size() < rows.length
                        || !budget.spend(5000L * rows.length) && term.cost > 8) continue;
                if (addDate(term, dates, wanted) || !term.node.isLeaf()) continue;
                for (String gap : AROUND_DATES) {
                    if (!Arrays.stream(wanted).allMatch(text -> text.contains(gap))) continue;
                    for (String[] side : List.of(sides(gap, 0), sides(gap, 1))) {
                        // Spaces at its end belong to the gap, and not to the date's pattern.
                        if (side[0].equals(side[0].strip())) addDate(term, dates, side);
                    }
                }
            }
        }
    }

    private boolean addDate(Term term, List<TemporalAccessor> dates, String[] texts) {
        Candidate call = DatePatterns.formatting(term.node, dates, texts);
        return call != null && pieces.add(new Piece(call.plus(term.cost), null, texts));
    }

    /** What comes before the gap in each text, or after it. */
    private String[] sides(String gap, int side) {
        return Arrays.stream(wanted)
                .map(text -> text.split(Pattern.quote(gap), 2)[side])
                .toArray(String[]::new);
    }

    /** Parts of an argument at fixed places, where the argument has one length in every example. */
    private void addSlices() {
        for (Term leaf : bank.scope.leaves()) {
            if (leaf.constant
                    || leaf.type() != Type.STRING
                    || !leaf.node.isLeaf()
                    || rows.length < 2) continue;
            int length = Values.sizeOf(leaf.column.get(rows[0]));
            if (length > WIDEST
                    || Arrays.stream(rows)
                            .anyMatch(row -> Values.sizeOf(leaf.column.get(row)) != length))
                continue;
            for (int from = 0; from < length; from++) {
                for (int to = from + 2; to <= length; to++) {
                    int start = from;
                    int end = to;
                    String[] texts = textsOf(leaf, text -> ((String) text).substring(start, end));
                    if (texts == null) break;
                    Node slice =
                            to == length
                                    ? Members.call(leaf.node, "substring", Node.literal(from))
                                    : Members.call(
                                            leaf.node,
                                            "substring",
                                            Node.literal(from),
                                            Node.literal(to));
                    pieces.add(new Piece(new Candidate(slice, SLICE + leaf.cost), null, texts));
                }
            }
        }
    }
}
