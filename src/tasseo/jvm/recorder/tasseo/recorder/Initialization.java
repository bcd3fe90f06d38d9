package tasseo.recorder;

import java.lang.reflect.Method;
import java.security.PrivilegedAction;

/** Whether a class has been initialised. Only the JDK's internal Unsafe can say without doing it. */
final class Initialization implements PrivilegedAction<Boolean> {
  private static final ClassValue<Initialization> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected Initialization computeValue(Class<?> type) {
          return new Initialization(type);
        }
      };

  private final Class<?> type;
  private volatile boolean isDone;

  private Initialization(Class<?> type) {
    this.type = type;
  }

  static boolean isDone(Class<?> type) {
    Initialization initialization = OF_CLASS.get(type);
    if (!initialization.isDone) {
      initialization.isDone = Privileged.run(initialization);
    }
    return initialization.isDone;
  }

  @Override
  public Boolean run() {
    try {
      Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
      Method isPending = unsafe.getMethod("shouldBeInitialized", Class.class);
      return !(Boolean) isPending.invoke(unsafe.getMethod("getUnsafe").invoke(null), type);
    } catch (ReflectiveOperationException closed) {
      return false;
    }
  }
}
