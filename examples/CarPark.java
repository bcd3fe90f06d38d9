public final class CarPark {
    private final int spaces;
    private int cars;

    public CarPark(int spaces) {
        if (spaces < 0) throw new IllegalArgumentException("negative size");
        this.spaces = spaces;
    }

    public boolean enter() {
        if (cars == spaces) return false;
        cars++;
        return true;
    }

    public void leave() {
        if (cars == 0) throw new IllegalStateException("no car is inside");
        cars--;
    }

    public long percentFull() {
        return 100L * cars / spaces;
    }
}
