package tasseo.search.program;

import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An expression and its cost. */
public record Candidate(Node node, int cost) {
    public Candidate plus(int extra) {
        return new Candidate(node, cost + extra);
    }

    /** The cheaper of two, either of which may be null. */
    public static Candidate cheaper(Candidate a, Candidate b) {
        return a == null || b != null && b.cost < a.cost ? b : a;
    }

    public static List<Candidate> cheapest(List<Candidate> all, int count) {
        List<Candidate> sorted = new ArrayList<>(all);
        sorted.sort(Comparator.comparingInt(Candidate::cost));
        return sorted.subList(0, Math.min(count, sorted.size()));
    }

    public Candidate asOptional(Type type) {
        return new Candidate(Nodes.optional(type, node), cost + 1);
    }
}
