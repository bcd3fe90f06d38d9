package tasseo.explorer.model;

import tasseo.common.Json;
import tasseo.explorer.model.Operation.Kind;
import tasseo.explorer.model.Type.Variance;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a program offers to its users: the public members, and the package-private ones of classes
 * that are themselves package-private or in the default package.
 */
public final class Catalogue {
    /** Of the JDK's methods that a program's class inherits, these would leave the thread. */
    private static final Set<String> SHUNNED = Set.of("parallelStream", "parallel");

    private final ClassLoader loader;
    private final boolean isPackageOpen;
    private final Map<String, Class<?>> classes = new LinkedHashMap<>();
    private final Generics generics;
    private final Map<String, Operation> operations = new HashMap<>();
    private final Map<Class<?>, List<Operation>> offered = new HashMap<>();
    private final Map<List<Type>, List<Call>> calls = new HashMap<>();
    private final Map<Type, List<Call>> observers = new HashMap<>();

    /** If the package is open, every member that is not private is on offer. */
    public Catalogue(Collection<String> names, ClassLoader loader, boolean isPackageOpen) {
        this.loader = loader;
        this.isPackageOpen = isPackageOpen;
        for (String name : names) {
            Class<?> type = load(name);
            if (type != null) classes.put(name, type);
        }
        generics = new Generics(List.copyOf(classes.values()));
        for (Form each : Form.values()) operations.put(each.label, each.operation());
    }

    /** Null if it is not there, or needs a class that is not. */
    public Class<?> load(String name) {
        try {
            return Members.load(name, loader);
        } catch (ClassNotFoundException | LinkageError missing) {
            return null;
        }
    }

    public Collection<Class<?>> classes() {
        return classes.values();
    }

    public boolean declares(Class<?> type) {
        return classes.containsKey(type.getName());
    }

    /** Null if this version has none of that name. An assignment's is the field's and {@code =}. */
    public Operation operation(String name) {
        Operation known = operations.get(name);
        if (known != null || !name.contains("#")) return known;
        if (name.startsWith(Form.SUBCLASS.label)) {
            Operation parent = operation(name.substring(Form.SUBCLASS.label.length()));
            return parent == null
                    ? null
                    : operations.computeIfAbsent(name, k -> new Operation(parent));
        }
        Member member = Members.find(name.replace("=", ""), loader);
        return member == null ? null : operation(member, name.endsWith("="));
    }

    private Operation operation(Member member, boolean assigns) {
        Kind kind = member instanceof Method ? Kind.METHOD : Kind.CONSTRUCTOR;
        if (member instanceof Field) kind = assigns ? Kind.ASSIGNMENT : Kind.FIELD;
        String name = Operation.nameOf(member) + (assigns ? "=" : "");
        boolean isOwn = declares(member.getDeclaringClass());
        operations.putIfAbsent(name, new Operation(name, kind, member, null, isOwn));
        return operations.get(name);
    }

    /** A call for each constructor by which an anonymous class can extend that abstract one. */
    public List<Call> subclassings(Type parent, List<Slot> slots) {
        List<Call> found = new ArrayList<>();
        for (Member each : Members.declared(parent.raw())) {
            if (!(each instanceof Constructor) || !isInherited(each)) continue;
            Call call = instantiate(operation(each, false), parent, Type.INTEGER);
            if (call == null) continue;
            List<Type> parameters = new ArrayList<>(call.parameters());
            for (Slot slot : slots) {
                if (!isInherited(slot.method())) return List.of();
                if (slot.needsInput()) parameters.add(slot.result());
            }
            found.add(
                    new Call(
                            operation(Form.SUBCLASS.label + call.operation()), parameters, parent));
        }
        return found;
    }

    /** Whether a subclass sees it, in every package in which its class can be named. */
    private static boolean isInherited(Member member) {
        int modifiers = member.getModifiers();
        Class<?> owner = member.getDeclaringClass();
        return (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                || !Modifier.isPrivate(modifiers)
                        && (owner.getPackageName().isEmpty() || Access.home(owner) != null);
    }

    /** Those that the class itself declares. */
    public List<Operation> operationsOf(Class<?> type) {
        List<Operation> found = offered.get(type);
        if (found != null) return found;
        found = new ArrayList<>();
        for (Member member : Access.isNameable(type) ? Members.declared(type) : List.<Member>of()) {
            boolean isAbstract = Modifier.isAbstract(type.getModifiers());
            if (!isOffered(member) || member instanceof Constructor && isAbstract) continue;
            found.add(operation(member, false));
            int modifiers = member.getModifiers();
            boolean isFixed = (modifiers & (Modifier.FINAL | Modifier.STATIC)) != 0;
            if (member instanceof Field && !isFixed && Modifier.isPublic(modifiers)) {
                found.add(operation(member, true));
            }
        }
        offered.put(type, found);
        return found;
    }

    /** Whether a test in its package could call it, whether or not it is on offer. */
    public boolean isCallableInPackage(Operation operation) {
        Member member = operation.member();
        boolean isAbstract = Modifier.isAbstract(member.getDeclaringClass().getModifiers());
        return !Modifier.isPrivate(member.getModifiers())
                && Access.isNameable(member.getDeclaringClass())
                && !(member instanceof Constructor && isAbstract);
    }

    private boolean isOffered(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (Modifier.isPublic(member.getModifiers())) return true;
        if (Modifier.isPrivate(member.getModifiers()) || !declares(owner)) return false;
        if (member instanceof Field && !Modifier.isStatic(member.getModifiers())) return false;
        return isPackageOpen || owner.getPackageName().isEmpty() || Access.home(owner) != null;
    }

    /** Null if no type arguments make it give the wanted type, which may be null for any. */
    public Call instantiate(Operation operation, Type wanted, Type theme) {
        return instantiate(operation, null, wanted, theme);
    }

    private Call instantiate(Operation operation, Type receiver, Type wanted, Type theme) {
        try {
            return generics.instantiate(operation, receiver, wanted, theme);
        } catch (TypeNotPresentException | MalformedParameterizedTypeException | LinkageError e) {
            return null;
        }
    }

    /** The class with type arguments that make it a subtype of the wanted type, or null. */
    public Type subtype(Class<?> raw, Type wanted, Type theme) {
        return generics.subtype(raw, wanted, theme);
    }

    public List<Call> callsOn(Type receiver) {
        return callsOn(receiver, Type.INTEGER);
    }

    /** The instance methods, inherited ones too, and the assignments to public fields. */
    public List<Call> callsOn(Type receiver, Type theme) {
        List<Call> found = calls.get(List.of(receiver, theme));
        if (found != null) return found;
        List<Operation> usable = new ArrayList<>();
        boolean isObject = !receiver.raw().isPrimitive() && !receiver.raw().isArray();
        for (Method each : isObject ? Members.instanceMethods(receiver.raw()) : List.<Method>of()) {
            boolean isOfJdk = Access.isOfJdk(each.getDeclaringClass());
            if (isOffered(each) && (!isOfJdk || isEveryday(each))) {
                usable.add(operation(each, false));
            }
        }
        for (Class<?> owner : Members.supertypes(receiver.raw())) {
            for (Operation each : declares(owner) ? operationsOf(owner) : List.<Operation>of()) {
                if (each.kind() == Kind.ASSIGNMENT) usable.add(each);
            }
        }
        found = new ArrayList<>();
        for (Operation each : usable) {
            Call call = instantiate(each, receiver, null, theme);
            if (call != null) found.add(call);
        }
        calls.put(List.of(receiver, theme), found);
        return found;
    }

    private static boolean isEveryday(Method method) {
        Class<?> owner = method.getDeclaringClass();
        if (SHUNNED.contains(method.getName())) return false;
        return Members.isOfObject(method)
                || owner.isInterface()
                || owner == Number.class
                || owner == Throwable.class && method.getName().equals("getMessage")
                || Set.of("java.util", "java.io", "java.text").contains(owner.getPackageName());
    }

    /** The calls with no parameter and a result. They may still change the receiver. */
    public List<Call> observers(Type receiver) {
        List<Call> found = observers.get(receiver);
        if (found != null) return found;
        found = new ArrayList<>();
        for (Call call : callsOn(receiver)) {
            Member member = call.operation().member();
            boolean isIdentity =
                    Set.of("hashCode", "clone").contains(member.getName())
                            || member.getDeclaringClass() == Object.class;
            if (call.parameters().size() == 1 && !call.result().equals(Type.VOID) && !isIdentity) {
                found.add(call);
            }
        }
        observers.put(receiver, found);
        return found;
    }

    /** The most specific type that a test can write for this object. */
    public Type nameable(Object live, Type declared) {
        for (Class<?> each = live.getClass(); each != null; each = each.getSuperclass()) {
            Class<?> type = each.isArray() || each.isHidden() ? null : load(each.getName());
            if (type == null || !Access.isNameable(type)) continue;
            if (type == declared.raw() || !declared.raw().isAssignableFrom(type)) break;
            String home = Access.home(type);
            if (home == null || home.isEmpty() || home.equals(Access.home(declared))) {
                return Generics.narrowed(type, declared);
            }
        }
        return declared;
    }

    /** Reads {@link Sequence#toJson}. Null if this version lacks a class or member in it. */
    public Sequence sequence(Object json) {
        List<Statement> statements = new ArrayList<>();
        try {
            for (Map<String, Object> each : Json.<Map<String, Object>>list(json)) {
                Operation operation = operation((String) each.get("operation"));
                if (operation == null) return null;
                List<Type> types = new ArrayList<>();
                List<Input> inputs = new ArrayList<>();
                for (Object type : Json.list(each.get("parameters"))) types.add(type(type));
                for (Object one : Json.list(each.get("inputs"))) inputs.add(Input.fromJson(one));
                Call call = new Call(operation, types, type(each.get("result")));
                statements.add(new Statement(call, inputs));
            }
        } catch (ClassNotFoundException | LinkageError missing) {
            return null;
        }
        return new Sequence(statements);
    }

    private Type type(Object json) throws ClassNotFoundException {
        List<?> parts = json instanceof List<?> list ? list : List.of(json);
        String name = (String) parts.get(0);
        int variance = "+-".indexOf(name.charAt(0)) + 1;
        List<Type> arguments = new ArrayList<>();
        for (Object each : parts.subList(1, parts.size())) arguments.add(type(each));
        Class<?> raw = Members.load(variance == 0 ? name : name.substring(1), loader);
        return Type.of(raw, arguments).with(Variance.values()[variance]);
    }
}
