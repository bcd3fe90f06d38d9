package tasseo.recorder;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Which collections and maps can be read without running any of the program's code. */
final class Containers {
  /** Those that hold their own elements. A view, such as a sub-list, may call into the program. */
  private static final Set<String> SELF_CONTAINED =
      Set.of(
          "java.util.ArrayDeque",
          "java.util.ArrayList",
          "java.util.Arrays$ArrayList",
          "java.util.Collections$EmptyList",
          "java.util.Collections$EmptyMap",
          "java.util.Collections$EmptySet",
          "java.util.Collections$SingletonList",
          "java.util.Collections$SingletonMap",
          "java.util.Collections$SingletonSet",
          "java.util.EnumMap",
          "java.util.HashMap",
          "java.util.HashSet",
          "java.util.IdentityHashMap",
          "java.util.ImmutableCollections$List12",
          "java.util.ImmutableCollections$ListN",
          "java.util.ImmutableCollections$Map1",
          "java.util.ImmutableCollections$MapN",
          "java.util.ImmutableCollections$Set12",
          "java.util.ImmutableCollections$SetN",
          "java.util.ImmutableCollections$SubList",
          "java.util.LinkedHashMap",
          "java.util.LinkedHashSet",
          "java.util.LinkedList",
          "java.util.PriorityQueue",
          "java.util.RegularEnumSet",
          "java.util.Stack",
          "java.util.TreeMap",
          "java.util.TreeSet",
          "java.util.Vector",
          "java.util.concurrent.ConcurrentHashMap",
          "java.util.concurrent.ConcurrentLinkedDeque",
          "java.util.concurrent.ConcurrentLinkedQueue",
          "java.util.concurrent.CopyOnWriteArrayList",
          "java.util.concurrent.CopyOnWriteArraySet");

  /** The JDK's classes whose code an agent has replaced, as Mockito does in order to mock one. */
  private static final Set<Class<?>> REDEFINED = ConcurrentHashMap.newKeySet();

  /** The field in which an unmodifiable wrapper keeps what it wraps, if the JDK lets us see it. */
  private static final ClassValue<Optional<Field>> WRAPPED =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> wrapper) {
          boolean isMap = Map.class.isAssignableFrom(wrapper);
          String base = "java.util.Collections$Unmodifiable" + (isMap ? "Map" : "Collection");
          try {
            return Optional.of(Privileged.openField(Class.forName(base), isMap ? "m" : "c"));
          } catch (ReflectiveOperationException | RuntimeException closed) {
            return Optional.empty();
          }
        }
      };

  private static volatile boolean isAllRedefined;

  private Containers() {}

  /** Says whether that makes some containers unreadable from now on. */
  static boolean noteRedefined(Class<?> type) {
    return REDEFINED.add(type) && SELF_CONTAINED.contains(type.getName());
  }

  /** For a JVM without the agent, where a mocking library's work cannot be seen. */
  static void distrustAll() {
    isAllRedefined = true;
  }

  /** A mock has the very class of the real thing, so no object of such a class is safe to call. */
  static boolean mayBeMock(Object value) {
    return isAllRedefined || REDEFINED.contains(value.getClass());
  }

  static boolean isContainer(Object value) {
    return value instanceof Collection || value instanceof Map;
  }

  /** Unless {@code holdsObjects}, its elements are known to be strings or boxes. */
  static boolean isReadable(Object container, boolean holdsObjects) {
    String name = container.getClass().getName();
    if (mayBeMock(container)) {
      return false;
    }
    if (SELF_CONTAINED.contains(name)) {
      // A TreeSet may be a view of another, and then it compares elements to find its own ends.
      return !(container instanceof TreeSet<?> set && (holdsObjects || set.comparator() != null));
    }
    Object inner = name.startsWith("java.util.Collections$Unmodifiable") ? unwrap(container) : null;
    return inner != null && isReadable(inner, holdsObjects);
  }

  private static Object unwrap(Object wrapper) {
    Field field = WRAPPED.get(wrapper.getClass()).orElse(null);
    try {
      return field == null ? null : field.get(wrapper);
    } catch (IllegalAccessException | IllegalArgumentException closed) {
      return null;
    }
  }
}
