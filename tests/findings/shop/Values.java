package shop;

import java.util.Objects;

public class Values {
    public static final class Unhashed {
        private final int id;

        public Unhashed(int id) { this.id = id; }

        @Override
        public boolean equals(Object other) { //: law
            return other instanceof Unhashed that && id == that.id;
        }
    }

    public static final class Casting {
        private final int id;

        public Casting(int id) { this.id = id; }

        @Override
        public boolean equals(Object other) { //: law ClassCastException
            return id == ((Casting) other).id;
        }

        @Override
        public int hashCode() { return id; }
    }

    public record Trusting(int id) {
        @Override
        public boolean equals(Object other) { //: law NullPointerException
            return other.getClass() == getClass() && id == ((Trusting) other).id;
        }
    }

    public record Labelled(int id, boolean isNew) {
        @Override
        public boolean equals(Object other) { return other instanceof Labelled that && id == that.id; }

        @Override
        public int hashCode() { //: law
            return Objects.hash(id, isNew);
        }
    }

    public record Rank(int value) implements Comparable<Rank> {
        @Override
        public int compareTo(Rank other) { //: law
            return value - other.value;
        }
    }

    public record Span(int from, int to) {
        public static Span parse(String text) { //: law IllegalArgumentException
            String[] ends = text.split("-");
            if (ends.length != 2) throw new IllegalArgumentException(text);
            return new Span(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]));
        }

        @Override
        public String toString() { return from + "-" + to; }
    }

    /** It keeps every law, though it orders by less than it compares, and only like with like. */
    public record Price(long cents, boolean isNet, String label) implements Comparable<Price> {
        public static Price parse(String cents) { return new Price(Long.parseLong(cents), true, ""); }

        @Override
        public int compareTo(Price other) {
            if (isNet != other.isNet) throw new IllegalArgumentException();
            return Long.compare(cents, other.cents);
        }
    }
}
