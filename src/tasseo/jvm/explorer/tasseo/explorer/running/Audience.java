package tasseo.explorer.running;

import tasseo.explorer.model.Sequence;

import java.util.List;

/** The oracles that an execution is shown to, and whoever takes what they say. */
public interface Audience {
    Audience NOBODY = List::of;

    List<Oracle> oracles();

    default boolean isSearching() {
        return false;
    }

    default void fail(Execution execution, Oracle oracle, Failure failure) {}

    default void reward(long feature) {}

    default void suggest(Sequence sequence) {}
}
