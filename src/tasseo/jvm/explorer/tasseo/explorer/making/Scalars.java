package tasseo.explorer.making;

import java.util.List;

/** Chooses literals: new ones, ones that the sequence has met, and changes to old ones. */
final class Scalars {
    private static final double REUSE = 0.3;

    private final Dice dice;
    private final Numbers numbers;
    final Texts texts;

    /** From the project's tests. */
    private final Words given = new Words(List.of());

    Scalars(Dice dice, List<Object> literals) {
        this.dice = dice;
        numbers = new Numbers(dice);
        texts = new Texts(dice);
        literals.forEach(given::add);
    }

    /** A value of the box, or a string, for a call on the subject, which may be null. */
    Object make(Class<?> box, Trial trial, Words own, Object subject) {
        if (box == Boolean.class) return dice.chance(0.5);
        if (trial.stride != 0 && dice.chance(0.95)) {
            int count = trial.counter;
            return box == String.class
                    ? Texts.counted(count)
                    : Numbers.as(box, box == Character.class ? 'a' + count : count);
        }
        Object reused = dice.chance(REUSE) ? reused(box, trial, own, subject) : null;
        if (reused != null) return reused;
        Words words = trial.words != null && dice.chance(0.3) ? trial.words : own;
        if (!given.texts.isEmpty() && dice.chance(0.15)) words = given;
        if (box == String.class) return texts.text(trial, words);
        if (box == Character.class) return texts.letter(words);
        if (box == Double.class || box == Float.class)
            return Numbers.as(box, numbers.real(trial, words));
        int bits = box == Long.class ? 64 : box == Integer.class ? 32 : box == Short.class ? 16 : 8;
        return Numbers.as(box, numbers.integer(trial, words, bits));
    }

    /** A literal from the subject's state or from the trial so far, or null. */
    Object met(Trial trial, Object subject) {
        Object old = subject != null && dice.chance(0.4) ? State.sample(subject, dice) : null;
        if (old instanceof String text && text.length() > Texts.MAX_LENGTH) old = null;
        return old != null || trial.recent.isEmpty() ? old : dice.pick(trial.recent);
    }

    private Object reused(Class<?> box, Trial trial, Words words, Object subject) {
        for (int tries = 0; tries < 3; tries++) {
            Object old = met(trial, subject);
            if (old instanceof String text) {
                if (box == String.class) return variant(text, words);
                if (box == Character.class && !text.isEmpty())
                    return text.charAt(dice.below(text.length()));
                if (box == Integer.class)
                    return (int)
                            numbers.near(
                                    dice.chance(0.5)
                                            ? text.length()
                                            : dice.below(text.length() + 1));
            } else if (old instanceof Character letter) {
                if (box == Character.class) return letter;
                if (box == String.class) return letter.toString();
            } else if (old instanceof Number number
                    && box != String.class
                    && box != Character.class) {
                if (!Numbers.isReal(old)) return Numbers.as(box, numbers.near(number.longValue()));
                if (box == Double.class || box == Float.class) return Numbers.as(box, number);
            }
        }
        return null;
    }

    private String variant(String text, Words words) {
        int from = dice.chance(0.5) ? 0 : dice.below(text.length() + 1);
        return switch (dice.below(8)) {
            case 0 -> texts.changed(text, words);
            case 1, 2 ->
                    text.substring(
                            from,
                            dice.chance(0.3) ? text.length() : dice.between(from, text.length()));
            default -> text;
        };
    }

    /** Another value of the same class, mostly a similar one. */
    Object changed(Object old, Trial trial, Words words, Object subject) {
        if (old instanceof Boolean flag) return !flag;
        if (dice.chance(old instanceof String ? 0.2 : 0.5))
            return make(old.getClass(), trial, words, subject);
        if (!(old instanceof String text)) return numbers.nudged(old);
        String changed = text;
        for (int times = dice.geometric(0.3, 4); times >= 0; times--) {
            changed =
                    texts.changed(
                            changed, trial.words != null && dice.chance(0.3) ? trial.words : words);
        }
        return changed;
    }
}
