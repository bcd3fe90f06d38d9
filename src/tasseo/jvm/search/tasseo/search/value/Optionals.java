package tasseo.search.value;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Optional and its three primitive kinds, seen as a value that may be null. */
public final class Optionals {
    private Optionals() {}

    /** The type of what it holds, or null if this is no optional type. */
    public static Type contentOf(Type type) {
        if (type.raw == Optional.class) return type.argumentAs(Optional.class, 0);
        if (type.raw == OptionalInt.class) return Type.INT;
        if (type.raw == OptionalLong.class) return Type.LONG;
        return type.raw == OptionalDouble.class ? Type.DOUBLE : null;
    }

    public static Object wrap(Type type, Object content) {
        if (type.raw == Optional.class) return Optional.ofNullable(content);
        if (type.raw == OptionalInt.class)
            return content == null ? OptionalInt.empty() : OptionalInt.of((Integer) content);
        if (type.raw == OptionalLong.class)
            return content == null ? OptionalLong.empty() : OptionalLong.of((Long) content);
        return content == null ? OptionalDouble.empty() : OptionalDouble.of((Double) content);
    }

    /** What an optional holds, or null. Any other value is returned as it is. */
    public static Object unwrap(Object value) {
        if (value instanceof Optional<?> any) return any.orElse(null);
        if (value instanceof OptionalInt whole) return whole.isPresent() ? whole.getAsInt() : null;
        if (value instanceof OptionalLong whole)
            return whole.isPresent() ? whole.getAsLong() : null;
        if (value instanceof OptionalDouble real)
            return real.isPresent() ? real.getAsDouble() : null;
        return value;
    }
}
