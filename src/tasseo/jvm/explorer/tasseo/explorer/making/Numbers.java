package tasseo.explorer.making;

import java.util.List;

/** Numbers to pass: mostly small, sometimes the code's own constants, and sometimes extreme. */
final class Numbers {
    private static final List<Double> EVERYDAY_REALS =
            List.of(0.0, 0.5, 1.0, -1.0, 1.5, 2.5, 0.1, 0.25, -0.5, 99.99, 100.0, 0.999);
    private static final List<Double> WILD_REALS =
            List.of(
                    Double.NaN,
                    Double.POSITIVE_INFINITY,
                    Double.NEGATIVE_INFINITY,
                    Double.MAX_VALUE,
                    -Double.MAX_VALUE,
                    Double.MIN_VALUE,
                    -0.0,
                    1e-9,
                    1e10,
                    -1e10,
                    1e19);

    private final Dice dice;

    Numbers(Dice dice) {
        this.dice = dice;
    }

    /** Converts to the box, as a cast would. */
    static Object as(Class<?> box, Number value) {
        if (box == Integer.class) return value.intValue();
        if (box == Long.class) return value.longValue();
        if (box == Double.class) return value.doubleValue();
        if (box == Float.class) return value.floatValue();
        if (box == Short.class) return value.shortValue();
        if (box == Byte.class) return value.byteValue();
        return (char) value.intValue();
    }

    /** A number or a character as a number; otherwise null. */
    static Number of(Object value) {
        if (value instanceof Character letter) return (int) letter;
        return value instanceof Number number ? number : null;
    }

    static boolean isReal(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    long integer(Trial trial, Words words, int bits) {
        if (dice.chance(trial.wildness)) return wild(bits);
        if (dice.chance(trial.tameness)) return dice.between(0, 4);
        int roll = dice.below(100);
        if (roll < 35 && !words.integers.isEmpty()) return near(dice.pick(words.integers));
        if (roll < 70) return dice.between(-2, 12);
        if (roll < 90) return dice.between(0, 100);
        return roll < 94 ? dice.between(-100, 0) : dice.between(0, 3000);
    }

    long near(long value) {
        return dice.chance(0.6) ? value : value + (dice.chance(0.5) ? 1 : -1);
    }

    private long wild(int bits) {
        long largest = -1L >>> 65 - bits;
        return switch (dice.below(10)) {
            case 0, 1 -> largest;
            case 2, 3 -> ~largest;
            case 4 -> dice.chance(0.5) ? largest - dice.below(3) : ~largest + dice.below(3);
            case 5 -> near(dice.chance(0.5) ? Integer.MAX_VALUE : Integer.MIN_VALUE);
            case 6 -> near(1L << dice.below(bits - 1)) * (dice.chance(0.8) ? 1 : -1);
            case 7 -> -1;
            default -> dice.bits() >> 64 - bits + dice.below(bits - 4);
        };
    }

    double real(Trial trial, Words words) {
        if (dice.chance(trial.wildness)) return dice.pick(WILD_REALS);
        int roll = dice.below(100);
        if (roll < 20 && !words.reals.isEmpty()) {
            double value = dice.pick(words.reals);
            return roll < 12 ? value : value + (roll % 2 == 0 ? 0.5 : -0.5);
        }
        if (roll < 50) return dice.pick(EVERYDAY_REALS);
        if (roll < 65) return dice.below(101) / 100.0;
        return roll < 80 ? dice.between(-1000, 10_000) / 100.0 : integer(trial, words, 32);
    }

    /** A small change, of the same class. */
    Object nudged(Object old) {
        Number value = of(old);
        if (isReal(old)) {
            double step = Math.pow(10, dice.between(-3, 2)) * (dice.chance(0.5) ? 1 : -1);
            double real = value.doubleValue();
            int roll = dice.below(8);
            return as(
                    old.getClass(),
                    roll == 0 ? -real : roll == 1 ? real * Math.abs(step) : real + step);
        }
        long number = value.longValue();
        long changed =
                switch (dice.below(10)) {
                    case 0 -> -number;
                    case 1 -> number * 2;
                    case 2 -> number / 2;
                    case 3 ->
                            number
                                    ^ 1L
                                            << dice.below(
                                                    old instanceof Long
                                                            ? 64
                                                            : old instanceof Integer ? 32 : 8);
                    case 4, 5 -> number + dice.between(-16, 16);
                    default -> number + (dice.chance(0.5) ? 1 : -1);
                };
        return as(old.getClass(), changed);
    }
}
