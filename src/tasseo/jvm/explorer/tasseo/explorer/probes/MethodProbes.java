package tasseo.explorer.probes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;

/**
 * Decides which probes one method gets. A {@link Weaver} calls it before each instruction, and
 * drops the instruction if the answer is true. Class names come with slashes.
 */
public final class MethodProbes {
    private static final String PROBES = "tasseo/explorer/probes/Probes";
    private static final String SURROUNDINGS = "tasseo/explorer/probes/Surroundings";
    private static final String OBJECT = "Ljava/lang/Object;";

    private static final List<String> PRIMITIVES =
            List.of("boolean", "byte", "char", "short", "int", "long", "float", "double");

    private static final int IASTORE = 79;
    private static final int SASTORE = 86;
    private static final int IDIV = 108;
    private static final int LDIV = 109;
    private static final int IREM = 112;
    private static final int LREM = 113;
    private static final int LCMP = 148;
    private static final int FCMPL = 149;
    private static final int FCMPG = 150;
    private static final int DCMPL = 151;
    private static final int DCMPG = 152;
    private static final int IFEQ = 153;
    private static final int IF_ICMPEQ = 159;
    private static final int IF_ACMPEQ = 165;
    private static final int GOTO = 167;
    private static final int RETURN = 177;
    private static final int GETSTATIC = 178;
    private static final int PUTSTATIC = 179;
    private static final int PUTFIELD = 181;
    private static final int INVOKESTATIC = 184;
    private static final int NEWARRAY = 188;
    private static final int ANEWARRAY = 189;
    private static final int IFNULL = 198;
    private static final int IFNONNULL = 199;

    private static final Set<String> COMPARING =
            words("equals equalsIgnoreCase contentEquals startsWith endsWith contains compareTo");
    private static final Set<String> MATCHING =
            words("compile matches split replaceAll replaceFirst");
    private static final Set<String> CHANGING =
            words(
                    "add addAll addFirst addLast put putAll putIfAbsent merge compute push pop poll"
                            + " offer remove clear set append computeIfAbsent incrementAndGet");
    private static final Set<String> SIZING =
            words("<init> repeat ensureCapacity setLength copyOf allocate newInstance");
    private static final Set<String> SIZED =
            words(
                    "String StringBuilder StringBuffer ArrayList Vector ArrayDeque PriorityQueue"
                            + " HashMap HashSet LinkedHashMap LinkedHashSet Hashtable WeakHashMap"
                            + " IdentityHashMap ConcurrentHashMap ArrayBlockingQueue BitSet Arrays"
                            + " Array ByteBuffer CharBuffer ByteArrayOutputStream StringWriter");
    private static final Set<String> MAGNIFYING =
            words("pow shiftLeft setScale movePointLeft movePointRight scaleByPowerOfTen");
    private static final Set<String> VARYING =
            words(
                    "System.currentTimeMillis System.nanoTime System.identityHashCode"
                            + " UUID.randomUUID Calendar.getInstance Clock.systemUTC Clock.system"
                            + " Clock.systemDefaultZone Collections.shuffle");

    /** What the latest instruction left on the stack. */
    private enum Top {
        OTHER,
        CONSTANT,
        LONGS,
        REALS,
        OBJECTS,
        STRING_HASH,
        ASSERTION_SWITCH
    }

    public final Routine routine;
    private final Weaver.Code code;
    private final Predicate<String> isOfProgram;
    private final boolean isInitialiser;
    private final boolean hasBranches;
    private Top top = Top.OTHER;
    private String lastString;
    private int line;

    /** A method that would grow too large goes without probes on its branches. */
    public MethodProbes(
            String owner,
            int modifiers,
            String name,
            String descriptor,
            Weaver.Code code,
            Predicate<String> isOfProgram,
            boolean isLight) {
        routine = new Routine(nameOf(owner, name, descriptor), owner, modifiers);
        this.code = code;
        this.isOfProgram = isOfProgram;
        isInitialiser = name.equals("<clinit>");
        hasBranches = !isInitialiser && !isLight;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    private static String nameOf(String owner, String name, String descriptor) {
        StringJoiner text = new StringJoiner(",", owner + "#" + name + "(", ")");
        for (int at = 1; descriptor.charAt(at) != ')'; at++) {
            int start = at;
            while (descriptor.charAt(at) == '[') at++;
            String brackets = "[]".repeat(at - start);
            int primitive = "ZBCSIJFD".indexOf(descriptor.charAt(at));
            int end = primitive < 0 ? descriptor.indexOf(';', at) : at;
            text.add(
                    (primitive < 0 ? descriptor.substring(at + 1, end) : PRIMITIVES.get(primitive))
                            + brackets);
            at = end;
        }
        return text.toString().replace('/', '.');
    }

    public void begin() {
        if (isInitialiser) surroundings("beginInitialiser", "()V");
        code.push(Sites.addBranch(routine, 0, isInitialiser));
        probe("take", "(I)V");
    }

    public void line(int number) {
        line = number;
        routine.lines.add(number);
    }

    public void constant(Object value) {
        top = Top.CONSTANT;
        if (value instanceof Integer || value instanceof Long) {
            routine.constants.add(((Number) value).longValue());
        } else if (value instanceof Number real) {
            routine.constants.add(real.doubleValue());
        } else if (value instanceof String text) {
            routine.constants.add(text);
            lastString = text;
        }
    }

    /** The pattern of a string concatenation, whose holes are control characters. */
    public void recipe(String text) {
        for (String part : text.split("[\1\2]")) routine.constants.add(part);
        top = Top.OTHER;
    }

    public void reference(String owner, String name, String descriptor) {
        routine.callees.add(nameOf(owner, name, descriptor));
    }

    public void typeTest(String type) {
        routine.tested.add(type.replace('/', '.'));
        top = Top.OTHER;
    }

    /** Any instruction that has no method of its own here. */
    public boolean instruction(int opcode) {
        boolean isAfterConstant = top == Top.CONSTANT;
        top = Top.OTHER;
        routine.writes |= opcode >= IASTORE && opcode <= SASTORE;
        if (opcode == RETURN && isInitialiser) surroundings("endInitialiser", "()V");
        if (opcode == GOTO) probe("step", "()V");
        if (!hasBranches) return false;
        switch (opcode) {
            case NEWARRAY, ANEWARRAY -> {
                code.duplicate(1);
                surroundings("allocate", "(I)V");
            }
            case IDIV, IREM, LDIV, LREM -> {
                if (!isAfterConstant) divisor(opcode == LDIV || opcode == LREM);
            }
            case LCMP -> {
                probe("compare", "(JJ)I");
                top = Top.LONGS;
            }
            case FCMPL, FCMPG, DCMPL, DCMPG -> {
                code.push(opcode == FCMPL || opcode == DCMPL ? -1 : 1);
                probe("compare", opcode < DCMPL ? "(FFI)I" : "(DDI)I");
                top = Top.REALS;
            }
            default -> {}
        }
        return top != Top.OTHER;
    }

    private void divisor(boolean isLong) {
        code.duplicate(isLong ? 2 : 1);
        code.push(Sites.addBranch(routine, line, true));
        Sites.addBranch(routine, line, true);
        probe("divisor", isLong ? "(JI)V" : "(II)V");
    }

    public void jump(int opcode) {
        if (opcode >= GOTO && opcode != IFNULL && opcode != IFNONNULL) {
            instruction(GOTO);
        } else if (!hasBranches || top == Top.ASSERTION_SWITCH) {
            probe("step", "()V");
        } else if (opcode >= IFNULL) {
            condition(1, opcode - IFNULL, "absent", OBJECT);
        } else if (opcode >= IF_ACMPEQ) {
            condition(2, opcode - IF_ACMPEQ, "same", OBJECT + OBJECT);
        } else if (opcode >= IF_ICMPEQ) {
            condition(2, opcode - IF_ICMPEQ, "ints", "II");
        } else {
            String name =
                    switch (top) {
                        case LONGS -> "afterLongs";
                        case REALS -> "afterReals";
                        case OBJECTS -> "afterObjects";
                        default -> "zero";
                    };
            condition(1, opcode - IFEQ, name, "I");
        }
        top = Top.OTHER;
    }

    private void condition(int words, int test, String probe, String operands) {
        code.duplicate(words);
        code.push(test);
        code.push(Sites.addBranch(routine, line, false));
        Sites.addBranch(routine, line, false);
        probe(probe, "(" + operands + "II)V");
    }

    /** The keys are in order. There is a target for each, and then the default's. */
    public void select(int[] keys, Object[] targets) {
        // A switch on a string goes by its hash first, and then by `equals`.
        if (hasBranches && top != Top.STRING_HASH && keys.length > 0) {
            Map<Object, Integer> numbers = new HashMap<>();
            int[] branches = new int[targets.length];
            for (int at = 0; at < targets.length; at++) {
                branches[at] =
                        numbers.computeIfAbsent(
                                targets[at], unused -> Sites.addBranch(routine, line, false));
                if (at < keys.length && targets[at] != targets[keys.length]) {
                    routine.constants.add((long) keys[at]);
                }
            }
            code.duplicate(1);
            code.push(Sites.SWITCHES.size());
            Sites.SWITCHES.add(new Sites.Switch(keys, branches));
            probe("select", "(II)V");
        }
        top = Top.OTHER;
    }

    public void field(int opcode, String owner, String name, String descriptor) {
        top = name.equals("$assertionsDisabled") ? Top.ASSERTION_SWITCH : Top.OTHER;
        routine.writes |= opcode == PUTFIELD || opcode == PUTSTATIC;
        String holder = owner.replace('/', '.');
        boolean mayChange = descriptor.length() > 1 && !descriptor.equals("Ljava/lang/String;");
        boolean isShared = opcode == PUTSTATIC || opcode == GETSTATIC && mayChange;
        boolean isOwnSetup = isInitialiser && holder.equals(routine.owner);
        if (isShared && !isOwnSetup && !name.startsWith("$") && isOfProgram.test(holder)) {
            code.push(Sites.addField(holder + "#" + name));
            surroundings("field", "(I)V");
        }
    }

    public boolean invoke(int opcode, String owner, String name, String descriptor) {
        top = Top.OTHER;
        if (!owner.startsWith("java/lang/")) reference(owner, name, descriptor);
        if (!owner.startsWith("java/")) return false;
        String type = owner.substring(owner.lastIndexOf('/') + 1);
        routine.writes |= CHANGING.contains(name) && !type.startsWith("String");
        if (lastString != null && MATCHING.contains(name)) routine.patterns.add(lastString);
        if (type.equals("String") && name.equals("hashCode")) top = Top.STRING_HASH;
        if (hasBranches) watch(opcode, owner, type, name, descriptor);
        return replace(owner, type + "." + name, descriptor);
    }

    private void watch(int opcode, String owner, String type, String name, String descriptor) {
        String references = opcode == INVOKESTATIC ? "\\((L[^;]*;){2}\\)[ZI]" : "\\(L[^;]*;\\)[ZI]";
        boolean endsInInt = descriptor.contains("I)") && !descriptor.contains("[I)");
        if (COMPARING.contains(name) && descriptor.matches(references)) {
            code.duplicate(2);
            probe("objects", "(" + OBJECT + OBJECT + ")V");
            top = Top.OBJECTS;
        } else if (endsInInt && SIZING.contains(name) && SIZED.contains(type)) {
            code.duplicate(1);
            surroundings("allocate", "(I)V");
        } else if (endsInInt && MAGNIFYING.contains(name) && owner.startsWith("java/math/")) {
            code.duplicate(1);
            surroundings("magnify", "(I)V");
        }
    }

    private boolean replace(String owner, String method, String descriptor) {
        switch (method + descriptor) {
            case "System.exit(I)V" -> surroundings("exit", descriptor);
            case "Runtime.exit(I)V", "Runtime.halt(I)V" ->
                    surroundings("exit", "(Ljava/lang/Runtime;I)V");
            case "Thread.sleep(J)V" -> surroundings("sleep", descriptor);
            case "Math.random()D" -> surroundings("random", descriptor);
            case "Random.<init>()V", "SplittableRandom.<init>()V" -> {
                surroundings("seed", "()J");
                code.invokeSpecial(owner, "<init>", "(J)V");
            }
            default -> {
                markVarying(owner, method, descriptor);
                return false;
            }
        }
        return true;
    }

    private void markVarying(String owner, String method, String descriptor) {
        boolean isNow =
                owner.startsWith("java/time/") && method.endsWith(".now")
                        ? !descriptor.contains("Clock")
                        : descriptor.equals("()V")
                                && (method.equals("Date.<init>")
                                        || method.equals("GregorianCalendar.<init>"));
        if (isNow || VARYING.contains(method)) {
            surroundings("vary", "()V");
        } else if (method.startsWith("SecureRandom.") || method.startsWith("ThreadLocalRandom.")) {
            surroundings("unseeded", "()V");
        } else if (method.contains("Random") && method.contains(".next")) {
            surroundings("draw", "()V");
        }
    }

    private void probe(String name, String descriptor) {
        code.invokeStatic(PROBES, name, descriptor);
    }

    private void surroundings(String name, String descriptor) {
        code.invokeStatic(SURROUNDINGS, name, descriptor);
    }
}
