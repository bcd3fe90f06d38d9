package tasseo.search.value;

import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.RectangularShape;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Looks inside the objects that are neither plain values nor containers. */
public final class Fields {
    /**
     * The instance fields of a class. Null if its objects are opaque: enums, dates, big numbers.
     */
    private static final ClassValue<Field[]> OF_CLASS =
            new ClassValue<>() {
                @Override
                protected Field[] computeValue(Class<?> type) {
                    if (Enum.class.isAssignableFrom(type) || type.isHidden()) return null;
                    List<Field> fields = new ArrayList<>();
                    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
                        for (Field field : level.getDeclaredFields()) {
                            if (Modifier.isStatic(field.getModifiers())) continue;
                            if (!field.trySetAccessible()) return null;
                            fields.add(field);
                        }
                    }
                    return fields.toArray(new Field[0]);
                }
            };

    /** Whether a class of the user's says for itself which of its objects are equal. */
    private static final ClassValue<Boolean> HAS_EQUALS =
            new ClassValue<>() {
                @Override
                protected Boolean computeValue(Class<?> type) {
                    try {
                        return type.getMethod("equals", Object.class).getDeclaringClass()
                                != Object.class;
                    } catch (NoSuchMethodException impossible) {
                        throw new AssertionError(impossible);
                    }
                }
            };

    private Fields() {}

    static Field[] of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static boolean definesEquality(Object value) {
        return !(value instanceof Shape || value instanceof Point2D)
                && HAS_EQUALS.get(value.getClass());
    }

    /** What makes up an object's value, or null if it is opaque. Shapes go by their geometry. */
    public static List<?> partsOf(Object value) {
        if (value instanceof Point2D point) return List.of(point.getX(), point.getY());
        if (value instanceof RectangularShape box) {
            return List.of(box.getX(), box.getY(), box.getWidth(), box.getHeight());
        }
        if (value instanceof Shape shape) return segmentsOf(shape);
        Field[] fields = of(value.getClass());
        if (fields == null) return null;
        Object[] parts = new Object[fields.length];
        for (int i = 0; i < parts.length; i++) parts[i] = read(fields[i], value);
        return Arrays.asList(parts);
    }

    private static List<Object> segmentsOf(Shape shape) {
        List<Object> parts = new ArrayList<>();
        double[] coordinates = new double[6];
        try {
            for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
                int segment = path.currentSegment(coordinates);
                parts.add(segment);
                int points = segment == PathIterator.SEG_CLOSE ? 0 : Math.max(1, segment);
                for (int i = 0; i < 2 * points; i++) parts.add(coordinates[i]);
            }
        } catch (RuntimeException inconsistent) {
            // A candidate may leave a polygon's fields at odds with each other.
            parts.add(inconsistent.getClass().getName());
        }
        return parts;
    }

    public static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static void write(Field field, Object owner, Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** An object with every field at zero. Serialization makes its objects the same way. */
    static Object blank(Class<?> type) {
        try {
            return Allocator.ALLOCATE.invoke(Allocator.UNSAFE, type);
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static final class Allocator {
        static final Object UNSAFE;
        static final Method ALLOCATE;

        static {
            try {
                Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                UNSAFE = instance.get(null);
                ALLOCATE = UNSAFE.getClass().getMethod("allocateInstance", Class.class);
            } catch (ReflectiveOperationException missing) {
                throw new ExceptionInInitializerError(missing);
            }
        }
    }

    /** The names and types of a record's components, in order. */
    public static Map<String, Type> componentsOf(Type record) {
        Map<String, Type> components = new LinkedHashMap<>();
        for (RecordComponent component : record.raw.getRecordComponents())
            components.put(
                    component.getName(), Type.of(component.getGenericType(), record.bindings()));
        return components;
    }

    public static Object newRecord(Class<?> type, List<?> values)
            throws ReflectiveOperationException {
        Class<?>[] types =
                Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new);
        return type.getConstructor(types).newInstance(values.toArray());
    }
}
