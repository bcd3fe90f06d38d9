package tasseo.search.value;

import java.time.ZoneId;

/** The values of java.time, which are read and written as their ISO text. */
public final class Temporals {
    private Temporals() {}

    public static boolean includes(Class<?> type) {
        return type.getPackageName().equals("java.time") && !type.isEnum();
    }

    /** The static method that reads such a text. */
    public static String factoryOf(Class<?> type) {
        return ZoneId.class.isAssignableFrom(type) ? "of" : "parse";
    }

    /** The value, or null if the text is none of this type. */
    public static Object parse(Class<?> type, String text) {
        String factory = factoryOf(type);
        try {
            return type.getMethod(factory, factory.equals("of") ? String.class : CharSequence.class)
                    .invoke(null, text);
        } catch (ReflectiveOperationException unfit) {
            return null;
        }
    }
}
