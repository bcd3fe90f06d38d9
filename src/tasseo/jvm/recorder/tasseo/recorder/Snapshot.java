package tasseo.recorder;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The state that a method can reach on entry, for telling at its exit whether it has changed.
 *
 * <p>It runs none of the program's code. So it reads the program's objects by reflection, the JDK's
 * containers by their own methods, and nothing of the JDK's other objects.
 */
public final class Snapshot {
  /** Past this many values the rest goes unwatched, which can hide a change but not invent one. */
  private static final int MAX_VALUES = 20_000;

  private static final Set<Class<?>> VALUE_CLASSES =
      Set.of(
          String.class, Boolean.class, Character.class, Byte.class, Short.class, Integer.class,
          Long.class, Float.class, Double.class, BigInteger.class, BigDecimal.class);

  /** The fields that can be opened, the inherited ones too. */
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> found = new ArrayList<>();
          for (Class<?> each = type; isProgram(each); each = each.getSuperclass()) {
            try {
              for (Field field : each.getDeclaredFields()) {
                // javac's and a coverage agent's own statics are no state of the program.
                if (!isStatic(field) || (each == type && !field.isSynthetic())) {
                  found.add(Privileged.openField(each, field.getName()));
                }
              }
            } catch (ReflectiveOperationException | RuntimeException | LinkageError closed) {
              break;
            }
          }
          return found;
        }
      };

  private record Identity(Object object) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Identity identity && identity.object == object;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  /** A field of an object or a class, or with no field the contents of a container. */
  private record Place(Object holder, Field field) {
    List<Object> read() {
      try {
        return field == null ? contentsOf(holder) : Collections.singletonList(field.get(holder));
      } catch (IllegalAccessException closed) {
        return List.of();
      }
    }
  }

  private record Cell(Place place, String name, Object content) {}

  private record Step(Object object, String name) {}

  private final Class<?> statics;
  private final Object receiver;
  private final Object[] arguments;
  private final Set<List<Object>> freeFields = new HashSet<>();
  private final List<Object> freeObjects = new ArrayList<>();
  private final List<Cell> cells = new ArrayList<>();

  /** The first two are null where there is no such thing. */
  public Snapshot(Class<?> statics, Object receiver, Object[] arguments) {
    this.statics = statics;
    this.receiver = receiver;
    this.arguments = arguments.clone();
  }

  /** A field's value, for a claim that may not name it. */
  public static Object field(Object holder, String name) {
    for (Field field : FIELDS.get(holder.getClass())) {
      if (field.getName().equals(name)) {
        return new Place(holder, field).read().get(0);
      }
    }
    throw Tally.UNREADABLE;
  }

  /** Lets a field change, and all that it leads to. A static field's holder is its class. */
  public Snapshot except(Object holder, String name) {
    for (Place place : holder == null ? List.<Place>of() : placesOf(holder)) {
      if (place.field != null && place.field.getName().equals(name)) {
        freeFields.add(Arrays.asList(new Identity(holder), place.field));
        place.read().stream().filter(value -> !isReceiver(value)).forEach(this::except);
      }
    }
    return this;
  }

  /** Lets the object change, and all that it leads to. */
  public Snapshot except(Object object) {
    if (!isValue(object) && !(object instanceof Class)) {
      freeObjects.add(object);
    }
    return this;
  }

  public Snapshot take() {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    if (!explore(freeObjects, seen, false)) {
      throw Tally.UNKNOWN;
    }
    cells.clear();
    List<Object> watched = new ArrayList<>(Arrays.asList(receiver, statics));
    watched.addAll(Arrays.asList(arguments));
    explore(watched, seen, true);
    return this;
  }

  /** The name of a field whose value or contents have changed, or null. */
  public String change() {
    for (Cell cell : cells) {
      if (!cell.content.equals(contentOf(cell.place, cell.place.read()))) {
        return cell.name;
      }
    }
    return null;
  }

  /** Says whether it came to an end. A free object does not free a receiver that it points back to. */
  private boolean explore(List<Object> starts, Set<Object> seen, boolean isWatching) {
    Deque<Step> pending = new ArrayDeque<>();
    starts.forEach(start -> pending.add(new Step(start, "the contents of an argument")));
    int count = 0;
    while (!pending.isEmpty() && count <= MAX_VALUES) {
      Step step = pending.remove();
      if (step.object == null || !seen.add(step.object)) {
        continue;
      }
      for (Place place : placesOf(step.object)) {
        if (freeFields.contains(Arrays.asList(new Identity(step.object), place.field))) {
          continue;
        }
        String name = place.field == null ? step.name : place.field.getName();
        List<Object> values = place.read();
        count += values.size();
        cells.add(new Cell(place, name, contentOf(place, values)));
        for (Object value : values) {
          if (!isValue(value) && !(value instanceof Class) && (isWatching || !isReceiver(value))) {
            pending.add(new Step(value, name));
          }
        }
      }
    }
    return pending.isEmpty();
  }

  private boolean isReceiver(Object value) {
    return value == receiver;
  }

  private List<Place> placesOf(Object object) {
    boolean isClass = object == statics;
    List<Place> places = new ArrayList<>();
    for (Field field : FIELDS.get(isClass ? statics : object.getClass())) {
      if (isStatic(field) == isClass) {
        places.add(new Place(object, field));
      }
    }
    return places.isEmpty() ? List.of(new Place(object, null)) : places;
  }

  private static List<Object> contentsOf(Object holder) {
    List<Object> found = new ArrayList<>();
    if (holder.getClass().isArray()) {
      for (int i = 0; i < Math.min(Array.getLength(holder), MAX_VALUES); i++) {
        found.add(Array.get(holder, i));
      }
    } else if (Containers.isContainer(holder) && Containers.isReadable(holder, true)) {
      if (holder instanceof Map<?, ?> map) {
        map.forEach((key, value) -> Collections.addAll(found, key, value));
      } else {
        found.addAll((Collection<?>) holder);
      }
    } else if (!isProgram(holder.getClass()) && !Containers.mayBeMock(holder)) {
      if (holder instanceof AtomicReference<?> reference) {
        found.add(reference.get());
      } else if (Words.isText(holder) || holder instanceof BitSet || isAtomic(holder)) {
        found.add(holder.toString());
      }
    }
    return found;
  }

  /** A set or a map may reorder itself, as an access-ordered one does when it is only read. */
  private static Object contentOf(Place place, List<Object> values) {
    List<Object> keys = new ArrayList<>(values);
    keys.replaceAll(Snapshot::keyOf);
    if (place.field == null && place.holder instanceof Map) {
      Set<Object> entries = new HashSet<>();
      for (int i = 0; i < keys.size(); i += 2) {
        entries.add(keys.subList(i, i + 2));
      }
      return entries;
    }
    return place.field == null && place.holder instanceof Set ? new HashSet<>(keys) : keys;
  }

  /** What stands for the value in a comparison: a string or a number itself, else its identity. */
  static Object keyOf(Object value) {
    return isValue(value) ? value : new Identity(value);
  }

  private static boolean isValue(Object value) {
    return value == null || VALUE_CLASSES.contains(value.getClass());
  }

  private static boolean isAtomic(Object value) {
    return value instanceof AtomicInteger
        || value instanceof AtomicLong
        || value instanceof AtomicBoolean;
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }

  private static boolean isProgram(Class<?> type) {
    return type != null
        && !type.isArray()
        && type.getClassLoader() != null
        && type.getClassLoader() != ClassLoader.getPlatformClassLoader();
  }
}
