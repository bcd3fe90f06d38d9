package lending;

public final class Fines {
    private Fines() {}

    public static int cents(int daysLate) {
        if (daysLate <= 2) return 0;
        return 25 * Math.min(daysLate, 30);
    }
}
