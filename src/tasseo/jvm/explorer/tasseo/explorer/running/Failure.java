package tasseo.explorer.running;

import tasseo.explorer.model.Sequence;

import java.util.List;
import java.util.Map;

/**
 * What an oracle has seen. Failures with one key have one cause, and get one witness.
 *
 * @param shown null, or a sequence to print in place of the one that failed
 * @param named the statements whose results must have variables when they are printed
 */
public record Failure(String key, Map<String, Object> detail, Sequence shown, List<Integer> named) {
    public static Failure of(String key, Map<String, Object> detail) {
        return new Failure(key, detail, null, List.of());
    }

    public Failure showing(Sequence other) {
        return new Failure(key, detail, other, named);
    }

    public Failure naming(Integer... statements) {
        return new Failure(key, detail, shown, List.of(statements));
    }
}
