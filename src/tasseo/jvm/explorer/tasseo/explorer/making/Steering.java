package tasseo.explorer.making;

import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Coverage.Miss;
import tasseo.explorer.probes.Coverage.Wish;

import java.util.ArrayList;
import java.util.List;

/**
 * Changes a sequence's literals so that a comparison may come out the other way.
 *
 * <p>If one of the compared values is among the literals, it is replaced by the other. If not, a
 * number, a letter or a length is moved by their difference, which solves most linear conditions.
 */
final class Steering {
    private record Place(int at, int position, Object value) {}

    private final Dice dice;
    private final Producers producers;
    private final boolean allowsNull;

    Steering(Dice dice, Producers producers, boolean allowsNull) {
        this.allowsNull = allowsNull;
        this.dice = dice;
        this.producers = producers;
    }

    /** Null if the miss suggests nothing. */
    Sequence towards(Miss miss, Sequence old) {
        if (miss.left() == null)
            return miss.right() == null ? null : references((Wish) miss.right(), old);
        boolean isSwapped = dice.chance(miss.left() instanceof String ? 0.5 : 0.25);
        Object have = isSwapped ? miss.right() : miss.left();
        Object want = isSwapped ? miss.left() : miss.right();
        List<Place> all = new ArrayList<>();
        List<Place> matching = new ArrayList<>();
        for (int at = 0; at < old.size(); at++) {
            Statement statement = old.get(at);
            List<String> domains = producers.domains(statement.operation());
            if (statement.hasItems()
                    && have instanceof Long size
                    && size == statement.inputs().size()
                    && size > 0) {
                matching.add(new Place(at, -1, null));
            }
            for (int position = 0; position < statement.inputs().size(); position++) {
                if (!(statement.inputs().get(position) instanceof Input.Literal literal)) continue;
                Object value = literal.value();
                boolean isFree =
                        domains == null
                                || domains.get(position).equals("*")
                                || value instanceof Number
                                        && domains.get(position).contains("..")
                                        && isNear(have, want);
                if (value == null
                        || value instanceof Boolean
                        || !isFree
                        || have instanceof String && !(value instanceof String)) continue;
                all.add(new Place(at, position, value));
                if (holds(value, have)) matching.add(all.get(all.size() - 1));
            }
        }
        boolean isMatch = !matching.isEmpty() && (all.isEmpty() || dice.chance(0.7));
        if (!isMatch && all.isEmpty()) return null;
        Place place = dice.pick(isMatch ? matching : all);
        if (place.position < 0) return resized(old, place.at, (Long) want + dice.between(-1, 1));
        Object changed =
                have instanceof String text
                        ? text((String) place.value, text, (String) want)
                        : place.value instanceof String text
                                ? text(
                                        text,
                                        ((Number) have).longValue(),
                                        ((Number) want).longValue())
                                : number(place.value, (Number) have, (Number) want, isMatch);
        // The same literal elsewhere, such as a key, may have to stay the same as this one.
        boolean isEverywhere = dice.chance(0.25);
        Sequence steered = old;
        for (Place each : all) {
            if (each == place || isEverywhere && each.value.equals(place.value)) {
                steered =
                        steered.with(
                                each.at,
                                steered.get(each.at)
                                        .with(each.position, new Input.Literal(changed)));
            }
        }
        return steered;
    }

    /** Passes null for one reference, or one of the call's other inputs again. */
    private Sequence references(Wish wish, Sequence old) {
        int at = dice.chance(0.7) ? old.size() - 1 : dice.below(old.size());
        Statement statement = old.get(at);
        int first = statement.operation().firstArgument();
        boolean isFree = statement.operation().isOfProgram() || statement.hasItems();
        if (statement.inputs().size() <= first || !isFree) return null;
        int position = dice.between(first, statement.inputs().size() - 1);
        int other = dice.below(statement.inputs().size());
        Type type = statement.call().parameters().get(position);
        if (type.raw().isPrimitive()) return null;
        if (wish == Wish.NULL)
            return allowsNull ? old.with(at, statement.with(position, Input.NULL)) : null;
        boolean fits =
                other != position && statement.call().parameters().get(other).isAssignableTo(type);
        return fits ? old.with(at, statement.with(position, statement.inputs().get(other))) : null;
    }

    private static boolean isNear(Object have, Object want) {
        return have instanceof Long left && Math.abs(left - (Long) want) < 10_000;
    }

    private static boolean holds(Object value, Object compared) {
        if (!(value instanceof String text)) {
            return Numbers.of(value).doubleValue() == ((Number) compared).doubleValue();
        }
        if (compared instanceof String part)
            return text.contains(part) || text.equalsIgnoreCase(part);
        long number = ((Number) compared).longValue();
        return text.length() == number
                || number == (char) number && text.indexOf((int) number) >= 0
                || text.contains(Long.toString(number));
    }

    private Object number(Object old, Number have, Number want, boolean isMatch) {
        Number value = Numbers.of(old);
        int beyond = dice.chance(0.5) ? 0 : dice.chance(0.5) ? 1 : -1;
        int sign = isMatch || dice.chance(0.6) ? 1 : -1;
        int divisor =
                isMatch || dice.chance(0.5)
                        ? 1
                        : dice.chance(0.6) ? dice.between(2, 12) : 1 << dice.below(20);
        boolean isScaled = !isMatch && have.doubleValue() != 0 && dice.chance(0.15);
        if (Numbers.isReal(old) || Numbers.isReal(have) || isScaled) {
            double moved =
                    isScaled
                            ? value.doubleValue() * want.doubleValue() / have.doubleValue()
                            : isMatch
                                    ? want.doubleValue()
                                    : value.doubleValue()
                                            + sign
                                                    * (want.doubleValue() - have.doubleValue())
                                                    / divisor;
            return Numbers.as(
                    old.getClass(),
                    moved + beyond * (Numbers.isReal(old) && dice.chance(0.5) ? 0.001 : 1));
        }
        long gap = want.longValue() - have.longValue();
        return Numbers.as(old.getClass(), value.longValue() + sign * gap / divisor + beyond);
    }

    private String text(String old, String have, String want) {
        int at = have.isEmpty() ? -1 : dice.chance(0.5) ? old.indexOf(have) : old.lastIndexOf(have);
        int roll = dice.below(6);
        String changed;
        if (at >= 0 && roll < 3)
            changed = old.substring(0, at) + want + old.substring(at + have.length());
        else if (roll == 0) changed = want;
        else {
            int cut = roll == 3 ? 0 : roll == 4 ? old.length() : dice.below(old.length() + 1);
            changed = old.substring(0, cut) + want + old.substring(cut);
        }
        return changed.length() > Texts.MAX_LENGTH ? old : changed;
    }

    /** The compared number may be a letter of the string, digits in it, or its length. */
    private String text(String old, long have, long want) {
        long aim = want + (dice.chance(0.7) ? 0 : dice.chance(0.5) ? 1 : -1);
        int start = dice.below(old.length() + 1);
        int letter =
                have == (char) have
                        ? Math.max(
                                old.indexOf((int) have, start), old.lastIndexOf((int) have, start))
                        : -1;
        if (letter >= 0 && aim == (char) aim && dice.chance(0.8)) {
            return old.substring(0, letter)
                    + (char) aim
                    + old.substring(letter + (dice.chance(0.8) ? 1 : 0));
        }
        if (old.contains(Long.toString(have)) && dice.chance(0.7))
            return text(old, Long.toString(have), Long.toString(aim));
        long length = old.length() + aim - have;
        if (length < 0 || length > 4 * Texts.MAX_LENGTH) return old;
        if (length <= old.length()) return old.substring(0, (int) length);
        char filler =
                old.isEmpty() || dice.chance(0.3)
                        ? 'a'
                        : old.charAt(Math.min(start, old.length() - 1));
        return old.substring(0, start)
                + String.valueOf(filler).repeat((int) length - old.length())
                + old.substring(start);
    }

    private static Sequence resized(Sequence old, int at, long size) {
        if (size < 1 || size > 1100) return null;
        Statement statement = old.get(at);
        List<Input> items = new ArrayList<>();
        while (items.size() < size)
            items.add(statement.inputs().get(items.size() % statement.inputs().size()));
        return old.with(at, statement.withItems(statement.call().parameters().get(0), items));
    }
}
