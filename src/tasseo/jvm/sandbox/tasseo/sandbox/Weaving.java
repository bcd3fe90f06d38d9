package tasseo.sandbox;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes this JDK's guarded classes from {@code guards.txt}. The weavers supply the bytecode. */
public final class Weaving {
    public static final String GUARD = "tasseo/sandbox/Guard";

    /** A call of a guard, whose arguments are in these slots of the guarded method's frame. */
    public record Call(String name, MethodType type, List<Integer> slots) {}

    /** Given a class and, by name and descriptor, the calls with which its methods must start. */
    public interface Weaver extends BiFunction<byte[], Map<String, List<Call>>, byte[]> {}

    private Weaving() {}

    public static void save(Weaver weaver, String archive)
            throws IOException, ReflectiveOperationException {
        String table =
                new String(bytes(Weaving.class, "guards.txt"), StandardCharsets.UTF_8)
                        .replaceAll("#.*", "")
                        .replace("{Os}", File.separatorChar == '/' ? "Unix" : "Windows");
        try (var classes = new ZipOutputStream(new FileOutputStream(archive))) {
            classes.setComment(Runtime.version().toString());
            for (String section : table.strip().split("\\R+(?=\\S)")) {
                List<String> lines = section.lines().map(String::strip).toList();
                String name = lines.get(0).replace("? ", "");
                String resource = name.replace('.', '/') + ".class";
                if (section.startsWith("?") && ClassLoader.getSystemResource(resource) == null)
                    continue;
                Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
                Map<String, List<Call>> calls = new HashMap<>();
                for (String rule : lines.subList(1, lines.size())) plan(type, rule, calls);
                classes.putNextEntry(new ZipEntry(name));
                classes.write(weaver.apply(bytes(type, "/" + resource), calls));
            }
        }
    }

    private static byte[] bytes(Class<?> neighbour, String resource) throws IOException {
        try (InputStream stream = neighbour.getResourceAsStream(resource)) {
            return stream.readAllBytes();
        }
    }

    private static void plan(Class<?> type, String rule, Map<String, List<Call>> calls)
            throws NoSuchMethodException {
        String[] guard = rule.split(": ")[0].split(" ");
        List<Integer> operands = Arrays.stream(guard).skip(1).map(Integer::valueOf).toList();
        for (String name : rule.split(": ")[1].split(" ")) {
            boolean isFound = false;
            for (Method method : type.getDeclaredMethods()) {
                boolean isNamed = name.equals("*") || name.equals(method.getName());
                Call call = isNamed && hasOwnCode(method) ? call(method, guard[0], operands) : null;
                if (call != null) {
                    String key = method.getName() + typeOf(method).descriptorString();
                    calls.computeIfAbsent(key, unused -> new ArrayList<>()).add(call);
                    isFound = true;
                }
            }
            if (!isFound) throw new NoSuchMethodException(type.getName() + "." + name);
        }
    }

    private static boolean hasOwnCode(Method method) {
        return !method.isSynthetic()
                && (method.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0;
    }

    /** Null if no guard of that name accepts these operands of the method. */
    private static Call call(Method method, String name, List<Integer> operands) {
        MethodType frame = typeOf(method).insertParameterTypes(0, method.getDeclaringClass());
        int first = Modifier.isStatic(method.getModifiers()) ? 1 : 0;
        for (Method guard : Guard.class.getMethods()) {
            if (!guard.getName().equals(name) || guard.getParameterCount() != operands.size())
                continue;
            List<Integer> slots = new ArrayList<>();
            for (int operand : operands) {
                if (operand < first || operand >= frame.parameterCount()) return null;
                Class<?> wanted = guard.getParameterTypes()[slots.size()];
                if (!wanted.isAssignableFrom(frame.parameterType(operand))) break;
                slots.add(
                        frame.parameterList().subList(first, operand).stream()
                                .mapToInt(
                                        each -> each == long.class || each == double.class ? 2 : 1)
                                .sum());
            }
            if (slots.size() == operands.size()) return new Call(name, typeOf(guard), slots);
        }
        return null;
    }

    private static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }
}
