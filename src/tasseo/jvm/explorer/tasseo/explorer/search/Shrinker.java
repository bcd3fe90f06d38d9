package tasseo.explorer.search;

import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/**
 * Makes a failing sequence simpler while it still fails.
 *
 * <p>Fewer statements come first, since each is a line to read. Then come fewer items, numbers
 * nearer to 0, and shorter and plainer strings.
 */
public final class Shrinker {
    private static final int MAX_ROUNDS = 6;

    private final BooleanSupplier mustStop;
    private final UnaryOperator<Sequence> test;
    private Sequence best;

    /** The test gives as much of a sequence as it takes to fail, or null if it does not. */
    public Shrinker(Sequence failing, BooleanSupplier mustStop, UnaryOperator<Sequence> test) {
        best = failing;
        this.mustStop = mustStop;
        this.test = test;
    }

    public Sequence shrink() {
        Sequence before = null;
        for (int round = 0; round < MAX_ROUNDS && best != before; round++) {
            before = best;
            removeStatements();
            bypassStatements();
            removeItems();
            simplifyLiterals(true);
            simplifyLiterals(false);
            if (best == before) tradeStatements();
        }
        return best;
    }

    private boolean accepts(Sequence candidate) {
        Sequence failing =
                candidate.size() == 0 || mustStop.getAsBoolean() ? null : test.apply(candidate);
        if (failing != null && failing.size() > 0) best = failing;
        return failing != null;
    }

    private void removeStatements() {
        for (int width = Integer.highestOneBit(Math.max(1, best.size() / 2));
                width > 0;
                width /= 2) {
            for (int end = best.size(); end > 0; end = Math.min(end - width, best.size())) {
                int from = Math.max(0, end - width);
                int to = end;
                accepts(best.keeping(at -> at < from || at >= to));
            }
        }
    }

    /** Gives a statement's users an earlier object, or a literal, in the place of its result. */
    private void bypassStatements() {
        for (int at = best.size() - 2; at >= 0; at = Math.min(at - 1, best.size() - 2)) {
            Statement made = best.get(at);
            List<Input> others = new ArrayList<>();
            if (made.call().result().isAssignableTo(Type.STRING)) others.addAll(made.inputs());
            for (int earlier = at - 1; earlier >= 0 && others.size() < 4; earlier--) {
                if (best.get(earlier).call().result().raw() != void.class
                        && without(at, new Input.Variable(earlier)) != null) {
                    others.add(new Input.Variable(earlier));
                }
            }
            others.addAll(List.of(new Input.Literal("a"), new Input.Literal(0)));
            for (Input other : others) {
                Sequence shorter = without(at, other);
                if (shorter != null && accepts(shorter)) break;
            }
        }
    }

    /** Null if the other does not fit everywhere, or if nothing uses the statement. */
    private Sequence without(int removed, Input other) {
        Object literal = other instanceof Input.Literal given ? given.value() : null;
        if (literal == null && other instanceof Input.Literal) return null;
        Type type =
                literal != null
                        ? Type.of(literal.getClass())
                        : best.get(((Input.Variable) other).index()).call().result();
        Sequence changed = best;
        for (int at = removed + 1; at < best.size(); at++) {
            Statement user = best.get(at);
            for (int position = 0; position < user.inputs().size(); position++) {
                if (!(user.inputs().get(position) instanceof Input.Variable used)
                        || used.index() != removed) continue;
                boolean needsObject =
                        position == 0 && user.operation().hasReceiver()
                                || user.operation().form() == Form.CAST;
                if (literal != null && needsObject
                        || !type.isAssignableTo(user.call().parameters().get(position)))
                    return null;
                changed = changed.with(at, changed.get(at).with(position, other));
            }
        }
        return changed == best ? null : changed.keeping(at -> at != removed);
    }

    /** A smaller capacity, say, lets several calls go that filled the larger one. */
    private void tradeStatements() {
        for (int at = 0; at < Math.min(3, best.size() - 3); at++) {
            for (int position = 0;
                    at < best.size() && position < best.get(at).inputs().size();
                    position++) {
                if (!(best.get(at).inputs().get(position) instanceof Input.Literal literal
                        && literal.value() instanceof Integer size
                        && size > 1)) continue;
                boolean isTraded = false;
                for (int drop : new int[] {size - 1, size / 2, 1}) {
                    Sequence smaller =
                            best.with(
                                    at,
                                    best.get(at).with(position, new Input.Literal(size - drop)));
                    for (int from = at + 1;
                            !isTraded && from + drop < smaller.size() && from < at + 8;
                            from++) {
                        int start = from;
                        isTraded =
                                accepts(
                                        smaller.keeping(
                                                each -> each < start || each >= start + drop));
                    }
                    if (isTraded) return;
                }
            }
        }
    }

    private void removeItems() {
        for (int at = 0; at < best.size(); at++) {
            if (!best.get(at).hasItems()) continue;
            int least = best.get(at).operation().form() == Form.TURNS ? 1 : 0;
            for (int width = best.get(at).inputs().size(); width > 0; width /= 2) {
                for (int from = 0;
                        at < best.size() && from + width <= best.get(at).inputs().size(); ) {
                    Statement old = best.get(at);
                    List<Input> items = new ArrayList<>(old.inputs());
                    items.subList(from, from + width).clear();
                    Statement fewer = old.withItems(old.call().parameters().get(0), items);
                    if (items.size() < least || !accepts(best.with(at, fewer))) from += width;
                }
            }
        }
    }

    /** Equal literals often have to stay equal, so they are first changed together. */
    private void simplifyLiterals(boolean isEverywhere) {
        Set<Object> done = new LinkedHashSet<>();
        for (int at = 0; at < best.size(); at++) {
            for (int position = 0;
                    at < best.size() && position < best.get(at).inputs().size();
                    position++) {
                boolean isSimpler = true;
                while (isSimpler
                        && at < best.size()
                        && best.get(at).inputs().get(position) instanceof Input.Literal old) {
                    if (isEverywhere && (old.value() == null || !done.add(old.value()))) break;
                    isSimpler = false;
                    for (Object other :
                            simpler(old.value(), best.get(at).call().parameters().get(position))) {
                        Input literal = new Input.Literal(other);
                        isSimpler =
                                accepts(
                                        isEverywhere
                                                ? replaced(old.value(), literal)
                                                : best.with(
                                                        at, best.get(at).with(position, literal)));
                        if (isSimpler) break;
                    }
                }
            }
        }
    }

    private Sequence replaced(Object old, Input other) {
        List<Statement> statements = new ArrayList<>();
        for (Statement each : best.statements()) {
            List<Input> inputs = new ArrayList<>(each.inputs());
            inputs.replaceAll(
                    input ->
                            input instanceof Input.Literal literal && old.equals(literal.value())
                                    ? other
                                    : input);
            statements.add(new Statement(each.call(), inputs));
        }
        return new Sequence(statements);
    }

    /** The simplest first. Each is simpler than the value, so that this ends. */
    private static Iterable<Object> simpler(Object value, Type type) {
        Set<Object> found = new LinkedHashSet<>();
        if (value == null) {
            if (Type.STRING.isAssignableTo(type)) found.add("a");
            else if (Type.INTEGER.isAssignableTo(type)) found.add(0);
        } else if (value instanceof String text) {
            simplerTexts(text, found);
        } else if (value instanceof Boolean) {
            found.add(false);
        } else if (value instanceof Character letter) {
            found.add('a');
            if (letter != 'a') found.add('b');
        } else if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            for (double each :
                    new double[] {
                        0,
                        1,
                        -1,
                        0.5,
                        Math.rint(real),
                        Math.rint(real * 10) / 10,
                        Math.rint(real / 2)
                    }) {
                if (Double.compare(each, real) == 0 && Math.abs(each) <= 1) break;
                found.add(value instanceof Float ? (Object) (float) each : (Object) each);
            }
        } else {
            simplerIntegers((Number) value, found);
        }
        found.remove(value);
        return found;
    }

    private static void simplerIntegers(Number value, Set<Object> found) {
        long number = value.longValue();
        long largest = value instanceof Long ? Long.MAX_VALUE : Integer.MAX_VALUE;
        // An extreme has a name, which reads better than any other large number.
        boolean isExtreme = number == largest || number == ~largest;
        List<Long> steps =
                new ArrayList<>(List.of(0L, 1L, -1L, 2L, 3L, -2L, 10L, 100L, 1000L, -number));
        for (long step = number / 2; step != 0 && !isExtreme; step /= 2) steps.add(number - step);
        boolean isHuge = Math.abs(number) > 1_000_000 && !isExtreme;
        if (isHuge) steps.addAll(9, List.of(number < 0 ? ~largest : largest));
        for (long each : steps) {
            boolean isNamed = isHuge && (each == largest || each == ~largest);
            boolean isNearer =
                    isExtreme
                            ? Math.abs(each) <= 1000 && each != number
                            : Math.abs(each) < Math.abs(number) || each == -number && each > 0;
            if (!isNamed && !isNearer) continue;
            if (value instanceof Long) found.add(each);
            else if (value instanceof Integer) found.add((int) each);
            else if (value instanceof Short) found.add((short) each);
            else if (each == (byte) each) found.add((byte) each);
        }
    }

    private static void simplerTexts(String text, Set<Object> found) {
        // The empty string is a special case to a reader, so it is kept only where it is needed.
        if (!text.equals("a")) found.add("a");
        if (text.length() > 1 || !text.isEmpty() && text.charAt(0) != 'a' && text.charAt(0) != 'b')
            found.add("b");
        if (text.length() > 1) found.add("");
        for (int width = text.length() / 2; width > 0; width /= 2) {
            for (int from = 0; from + width <= text.length(); from += width) {
                found.add(text.substring(0, from) + text.substring(from + width));
            }
        }
        for (int at = 0; at < Math.min(text.length(), 24); at++) {
            char old = text.charAt(at);
            char plain = Character.isDigit(old) ? '0' : 'a';
            if (old != plain) found.add(text.substring(0, at) + plain + text.substring(at + 1));
        }
    }
}
