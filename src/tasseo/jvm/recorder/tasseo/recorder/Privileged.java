package tasseo.recorder;

import java.lang.reflect.Field;
import java.security.PrivilegedAction;

/** The recorder acts on its own rights, whatever a security policy allows the program. */
final class Privileged {
  private Privileged() {}

  @SuppressWarnings("removal")
  static <T> T run(PrivilegedAction<T> action) {
    return java.security.AccessController.doPrivileged(action);
  }

  static Field openField(Class<?> holder, String name) throws NoSuchFieldException {
    Field found =
        run(
            new PrivilegedAction<>() {
              @Override
              public Field run() {
                try {
                  Field field = holder.getDeclaredField(name);
                  field.setAccessible(true);
                  return field;
                } catch (NoSuchFieldException absent) {
                  return null;
                }
              }
            });
    if (found == null) {
      throw new NoSuchFieldException(name);
    }
    return found;
  }
}
