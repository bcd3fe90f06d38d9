package tasseo.explorer.running;

import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;

import java.util.List;
import java.util.Map;

/**
 * Watches the executions of one search, and calls {@link Execution#fail} for what it objects to.
 *
 * <p>It has a public constructor that takes the {@link Program} and a map of settings. It also sees
 * sequences being shrunk and replayed, so it must judge each execution on its own, and report a key
 * each time. It calls the program only through {@link Execution#attempt}.
 */
public interface Oracle {
    default void begin(Execution execution) {}

    default void before(Execution execution, Statement next, Object[] inputs) {}

    default void after(Execution execution, int at) {}

    /** The objects are thrown away next, so calls that change them do no harm here. */
    default void finish(Execution execution) {}

    /** Gets more settings before a later round of the search. */
    default void tell(Map<String, Object> settings) {}

    /** Answers a request of its own Python side, between rounds. */
    default Map<String, Object> answer(
            Map<String, Object> request, List<Sequence> corpus, Executor executor) {
        return Map.of();
    }

    /** Asked for at the end of each round. */
    default Map<String, Object> results() {
        return Map.of();
    }
}
