package tasseo.explorer.running;

import java.util.List;
import java.util.Map;

/**
 * What an oracle has seen. Failures with one key have one cause, and get one witness.
 *
 * @param named the statements whose results must have variables when they are printed
 */
public record Failure(String key, Map<String, Object> detail, List<Integer> named) {
    public static Failure of(String key, Map<String, Object> detail) {
        return new Failure(key, detail, List.of());
    }

    public Failure naming(Integer... statements) {
        return new Failure(key, detail, List.of(statements));
    }
}
