package tasseo.sandbox;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.security.CodeSource;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** On whose behalf a guard was reached, as the stack tells. */
final class Caller implements Function<Stream<StackFrame>, Caller> {
    private static final StackWalker WALKER =
            StackWalker.getInstance(
                    Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));

    /** The JDK's classes that only pass a question on, beside those of reflection. */
    private static final Set<String> RELAYS =
            Set.of(
                    "java.lang.Boolean",
                    "java.lang.Integer",
                    "java.lang.Long",
                    "java.lang.System",
                    "java.lang.Runtime",
                    "java.lang.ProcessBuilder",
                    "java.lang.ProcessHandle",
                    "java.lang.ProcessHandleImpl");

    /** The explorer keeps the user's own classes in a jar with such a name. */
    private static final String PROGRAM_SUFFIX = ".program.jar";

    static final Caller JDK = new Caller(true);

    /** Whether code outside the JDK asked, and not the JDK in the course of other work. */
    boolean isDirect;

    /** Whether the JDK is setting up a class of its own, or reading its container's limits. */
    boolean isJdkSetup;

    /** Whether any static initialiser is running. */
    boolean isInInitialiser;

    /** Whether the nearest code outside the JDK comes from a jar. */
    boolean isLibrary;

    /** Whether there is nothing but the JDK's code and Tasseo's on the stack. */
    boolean isTasseo = true;

    /** The nearest method that is the user's own, or else a library's. */
    String method = "";

    private Caller(boolean isJdk) {
        isDirect = !isJdk;
        isJdkSetup = isJdk;
    }

    static Caller find() {
        return WALKER.walk(new Caller(false));
    }

    // No lambdas here: linking one reads system properties, and so would come back to a guard.
    @Override
    public Caller apply(Stream<StackFrame> stack) {
        Iterator<StackFrame> frames = stack.iterator();
        StackFrame guarded = frames.next();
        while (guarded.getClassName().startsWith("tasseo.sandbox.")) guarded = frames.next();
        boolean hasLeftJdk = false;
        boolean isNamed = false;
        while (frames.hasNext()) {
            StackFrame frame = frames.next();
            Class<?> type = frame.getDeclaringClass();
            boolean isInitialiser = frame.getMethodName().equals("<clinit>");
            isInInitialiser |= isInitialiser;
            if (isOfJdk(type)) {
                boolean readsLimits = type.getName().startsWith("jdk.internal.platform.");
                isJdkSetup |= (isInitialiser || readsLimits) && !hasLeftJdk;
                isDirect &= hasLeftJdk || isRelay(type.getName());
                continue;
            }
            boolean isOurs = type.getName().startsWith("tasseo.");
            boolean isFromJar = !isOurs && isFromJar(type);
            if (!hasLeftJdk) isLibrary = isFromJar;
            hasLeftJdk = true;
            isTasseo &= isOurs;
            if (!isOurs && !isNamed && !type.isHidden() && (method.isEmpty() || !isFromJar)) {
                method = type.getName() + "." + frame.getMethodName();
                isNamed = !isFromJar;
            }
        }
        return this;
    }

    private static boolean isOfJdk(Class<?> type) {
        return type.getModule().getLayer() == ModuleLayer.boot()
                || type.getName().startsWith("jdk.internal.reflect.");
    }

    private static boolean isRelay(String name) {
        return RELAYS.contains(name) || name.contains(".reflect.") || name.contains(".invoke.");
    }

    private static boolean isFromJar(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source != null
                && source.getLocation() != null
                && !source.getLocation().getPath().endsWith("/")
                && !source.getLocation().getPath().endsWith(PROGRAM_SUFFIX);
    }
}
