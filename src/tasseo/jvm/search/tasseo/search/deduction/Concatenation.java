package tasseo.search.deduction;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Macro;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Procedure;
import tasseo.search.program.Variable;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Meets a goal for a string, list or array by laying pieces end to end: a shortest path through the
 * positions reached in each row. Lists are spelled as strings, one character to an element.
 */
final class Concatenation {
    private static final int JOINING = 3;
    private static final int CHOOSING = 2;

    /** Whether a number is even fits a few examples by chance more often than by design. */
    private static final int BY_REMAINDER = 4;

    private static final int MOST_PIECES = 9;
    private static final Pattern ENDING = Pattern.compile("\\D{0,12}");

    /** With less work than this to spend, no formats are tried. */
    private static final long FORMATTING_EFFORT = 100_000;

    private record Path(
            Path before, Piece piece, int[] reached, int cost, int length, double promise) {}

    private final Solver solver;
    private final Goal goal;
    private final Type type;
    private final Budget budget;
    private final int[] rows;
    private final Map<Long, Character> alphabet = new HashMap<>();
    private final String[] wanted;
    private final List<Piece> pieces = new ArrayList<>();

    Concatenation(Solver solver, Goal goal, Budget budget) {
        this.solver = solver;
        this.goal = goal;
        this.budget = budget;
        type = goal.type();
        rows = goal.rowList();
        wanted = new String[rows.length];
    }

    List<Candidate> solve() {
        boolean sequence = type.isArray() ? Builtin.canCollectInto(type) : type.is(List.class);
        if (type != Type.STRING && !sequence) return List.of();
        int total = 0;
        for (int i = 0; i < rows.length; i++) {
            wanted[i] = spell(goal.wanted().get(rows[i]), true);
            total += wanted[i].length();
        }
        gatherPieces(budget.portion(0.6));
        int plain = pieces.size();
        if (type == Type.STRING && budget.limit() >= FORMATTING_EFFORT) {
            Set<List<String>> seen = new HashSet<>();
            List<Piece> formatted =
                    new Formats(solver.bank, rows, wanted, budget.portion(0.5)).list();
            formatted.sort(Comparator.comparingInt(piece -> piece.candidate().cost()));
            for (Piece piece : formatted) {
                if (seen.add(Arrays.asList(piece.texts()))) pieces.add(piece);
            }
        }
        PriorityQueue<Path> open = new PriorityQueue<>(Comparator.comparingDouble(Path::promise));
        open.add(new Path(null, null, new int[rows.length], -JOINING, 0, 0));
        Set<String> closed = new HashSet<>();
        while (!open.isEmpty() && budget.spend(500 + 20L * pieces.size())) {
            Path path = open.poll();
            if (Arrays.stream(path.reached).sum() == total) {
                // A single plain piece is a term of the bank, which the solver has looked at.
                boolean isNew =
                        path.length > 1 || path.length == 1 && pieces.indexOf(path.piece) >= plain;
                return isNew ? List.of(build(path)) : List.of();
            }
            if (path.length == MOST_PIECES || !closed.add(Arrays.toString(path.reached))) continue;
            List<Piece> next = new ArrayList<>(pieces);
            if (type == Type.STRING) {
                addLiterals(path, next);
                addEnding(path, next);
            }
            for (Piece piece : next) {
                int[] reached = advance(path.reached, piece.texts());
                if (reached == null) continue;
                budget.spend(300);
                int cost = path.cost + JOINING + piece.candidate().cost();
                // Looking ahead a little reaches long outputs, and seldom misses the cheapest path.
                double promise = cost + 12.0 * (total - Arrays.stream(reached).sum()) / total;
                open.add(new Path(path, piece, reached, cost, path.length + 1, promise));
            }
        }
        return List.of();
    }

    private String spell(Object value, boolean whole) {
        if (type == Type.STRING) return value.toString();
        StringBuilder text = new StringBuilder();
        for (Object element : whole ? Values.elements(value) : List.of(value)) {
            text.append(
                    alphabet.computeIfAbsent(
                            Values.hash(element), unused -> (char) alphabet.size()));
        }
        return text.toString();
    }

    private void gatherPieces(Budget allowance) {
        List<Type> types =
                type == Type.STRING
                        ? List.of(Type.STRING, Type.CHAR, Type.INT, Type.LONG)
                        : List.of(
                                Type.of(Collection.class, type.element()),
                                type.element().unboxed());
        Map<List<String>, Piece> cheapest = new LinkedHashMap<>();
        for (Type pieceType : types) {
            Budget share = allowance.portion(pieceType == types.get(0) ? 0.7 : 0.1);
            for (Term term : solver.bank.terms(pieceType)) {
                if (!share.spend(60) && term.cost > 8 && term.node.kind != Node.Kind.ROUTINE) {
                    continue;
                }
                String[] texts = textsOf(term, pieceType == types.get(0));
                if (texts == null) continue;
                // A procedure that fits just one shape of text must not displace its format.
                if (Procedure.givesText(term.node) && Arrays.equals(texts, wanted)) continue;
                cheapest.merge(
                        Arrays.asList(texts),
                        new Piece(term.candidate(), null, texts),
                        (old, other) ->
                                other.candidate().cost() < old.candidate().cost() ? other : old);
            }
        }
        pieces.addAll(cheapest.values());
    }

    /** What a term spells in each row; null if that is somewhere no part of the goal. */
    private String[] textsOf(Term term, boolean whole) {
        if (type == Type.STRING && term.constant && term.type() != Type.STRING) return null;
        String[] texts = new String[rows.length];
        for (int i = 0; i < rows.length; i++) {
            Object value = term.column.get(rows[i]);
            if (value == null || value == Values.FAILURE) return null;
            texts[i] = spell(value, whole);
            if (!wanted[i].contains(texts[i])) return null;
        }
        return texts;
    }

    /** Offers what every row has next, as a literal. */
    private void addLiterals(Path path, List<Piece> next) {
        for (int length = 1; path.reached[0] + length <= wanted[0].length(); length++) {
            String[] texts = new String[rows.length];
            Arrays.fill(texts, wanted[0].substring(path.reached[0], path.reached[0] + length));
            if (advance(path.reached, texts) == null) return;
            // In a single example, digits are more likely to be computed than to be fixed.
            if (rows.length == 1 && Character.isDigit(texts[0].charAt(length - 1))) return;
            next.add(new Piece(solver.literal(type, texts[0]), null, texts));
        }
    }

    /** Where every row ends in one of two short ways, as with a plural, offers the choice. */
    private void addEnding(Path path, List<Piece> next) {
        if (path.length == 0 || rows.length < 3) return;
        String[] texts = new String[rows.length];
        Arrays.setAll(texts, i -> wanted[i].substring(path.reached[i]));
        List<String> endings = Arrays.stream(texts).distinct().limit(3).toList();
        if (endings.size() != 2
                || endings.stream().anyMatch(text -> !ENDING.matcher(text).matches())) return;
        BitSet first = new BitSet();
        for (int i = 0; i < rows.length; i++) first.set(rows[i], texts[i].equals(endings.get(0)));
        Candidate best = null;
        for (int taken = 0; taken < 2; taken++) {
            BitSet yes = taken == 0 ? first : Goal.without(goal.rows(), first);
            Candidate then = solver.literal(type, endings.get(taken));
            Candidate otherwise = solver.literal(type, endings.get(1 - taken));
            for (Candidate test :
                    new Conditions(solver.bank, budget.portion(0.02))
                            .separating(yes, Goal.without(goal.rows(), yes))) {
                Node choice = Node.choice(type, test.node(), then.node(), otherwise.node());
                int cost = CHOOSING + test.cost() + then.cost() + otherwise.cost();
                if (Macro.expanded(test.node()).has(node -> node.calls("%"))) cost += BY_REMAINDER;
                best = Candidate.cheaper(best, new Candidate(choice, cost));
            }
        }
        budget.spend(5000);
        if (best != null) next.add(new Piece(best, null, texts));
    }

    private int[] advance(int[] from, String[] texts) {
        boolean moves = false;
        for (int i = 0; i < from.length; i++) {
            if (!wanted[i].startsWith(texts[i], from[i])) return null;
            moves |= !texts[i].isEmpty();
        }
        int[] to = from.clone();
        for (int i = 0; i < to.length; i++) to[i] += texts[i].length();
        return moves ? to : null;
    }

    private Candidate build(Path path) {
        List<Piece> chosen = new ArrayList<>();
        for (Path step = path; step.before != null; step = step.before) chosen.add(0, step.piece);
        if (chosen.stream().anyMatch(piece -> piece.format() != null))
            return new Candidate(Formats.call(chosen), path.cost);
        List<Node> parts = new ArrayList<>();
        for (Piece piece : chosen) addParts(piece.candidate().node(), parts);
        if (type != Type.STRING) return new Candidate(joinLists(parts), path.cost + 2);
        if (parts.get(0).type != Type.STRING
                && (parts.size() == 1 || parts.get(1).type != Type.STRING)) {
            parts.add(0, Node.literal(""));
        }
        Node text = parts.get(0);
        for (Node part : parts.subList(1, parts.size())) text = Builtin.concat(text, part);
        return new Candidate(text, path.cost);
    }

    /** A piece that is itself joined from texts needs no brackets around it. */
    private static void addParts(Node piece, List<Node> parts) {
        boolean isJoined =
                piece.calls("+") && piece.type == Type.STRING && piece.component instanceof Builtin;
        if (isJoined) addParts(piece.left(), parts);
        parts.add(isJoined ? piece.right() : piece);
    }

    private Node joinLists(List<Node> parts) {
        Variable result =
                new Variable(type.isArray() ? Type.of(List.class, type.element()) : type, "result");
        List<Node> statements =
                new ArrayList<>(List.of(Node.declare(result, Nodes.create(result.type))));
        for (Node part : parts) {
            statements.add(
                    Members.call(
                            result.read(),
                            type.element().accepts(part.type) ? "add" : "addAll",
                            part));
        }
        return Node.routine(
                type.isArray() ? Builtin.toArray(result.read(), type) : result.read(),
                Node.block(statements));
    }
}
