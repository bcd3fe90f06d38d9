package tasseo.explorer.printing;

import tasseo.explorer.model.Call;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Operation.Kind;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** One statement as an expression that javac resolves to the same member and the same types. */
final class Expressions {
    private final Statement statement;
    private final Call call;
    private final List<Type> types;
    private final List<String> texts;
    private final Names names;

    /** There is a text for each input, and a static type for each that is no literal. */
    Expressions(Statement statement, List<Type> types, List<String> texts, Names names) {
        this.statement = statement;
        call = statement.call();
        this.types = types;
        this.texts = texts;
        this.names = names;
    }

    /** Whether it keeps its type when it is written as that input of the user. */
    static boolean canInline(Statement made, List<Type> types, Statement user, int position) {
        if (Callbacks.isCallback(made)) {
            Operation operation = user.operation();
            return made.operation().form().isLambda()
                    && operation.member() instanceof Executable
                    && !(position == 0 && operation.hasReceiver())
                    && user.call().parameters().get(position).equals(made.call().result())
                    && operation.variables().isEmpty()
                    && rivals(user.call(), List.of()).isEmpty();
        }
        return made.operation().kind() != Kind.METHOD || isInferable(made, types);
    }

    /** Whether the arguments alone give each type variable of the result its value. */
    private static boolean isInferable(Statement statement, List<Type> types) {
        Operation operation = statement.operation();
        List<Type> declared = operation.parameters();
        for (var variable : operation.variables()) {
            boolean isGiven = !operation.result().mentions(variable);
            for (int at = 0; at < declared.size(); at++) {
                if (!declared.get(at).mentions(variable)) continue;
                Type wanted = statement.call().parameters().get(at);
                Type given = types.get(at);
                if (statement.inputs().get(at) instanceof Input.Literal literal) {
                    given = literal.value() == null ? null : Type.of(literal.value().getClass());
                }
                if (given == null || !wanted.withoutWildcards().equals(given.asSuper(wanted.raw())))
                    return false;
                if (declared.get(at).variable() != null && !wanted.equals(given)) return false;
                isGiven = true;
            }
            if (!isGiven) return false;
        }
        return true;
    }

    /** With a target, such as a declared variable, javac infers the type arguments. */
    String text(boolean hasTarget) {
        Member member = call.operation().member();
        if (member == null) return value(hasTarget);
        if (!Modifier.isPublic(member.getModifiers())) names.require(call.home());
        if (member instanceof Constructor) return creation(hasTarget);
        boolean hasReceiver = call.operation().hasReceiver();
        String holder = hasReceiver ? receiver() : names.of(member.getDeclaringClass());
        String name = holder + "." + member.getName();
        return switch (call.operation().kind()) {
            case METHOD -> name + arguments(hasReceiver ? 1 : 0);
            case ASSIGNMENT -> name + " = " + texts.get(1);
            default -> name;
        };
    }

    private String receiver() {
        Member member = call.operation().member();
        // A subclass in another package does not inherit what is package-private.
        boolean isHidden =
                types.get(0) == null
                        || !Modifier.isPublic(member.getModifiers())
                                && !types.get(0).raw().getPackageName().equals(call.home());
        String text = isHidden ? cast(0) : texts.get(0);
        return text.startsWith("(") && !text.startsWith("((") ? "(" + text + ")" : text;
    }

    private String creation(boolean hasTarget) {
        Type type = call.result();
        Class<?> raw = call.operation().member().getDeclaringClass();
        String arguments = "";
        if (raw.getTypeParameters().length > 0) {
            boolean isClear = hasTarget || isInferable(statement, types);
            arguments = isClear ? "<>" : names.argumentsOf(type);
        }
        if (!Type.isInner(raw)) return "new " + names.of(raw) + arguments + arguments(0);
        names.require(call.home());
        String outer = texts.get(0).startsWith("(") ? "(" + texts.get(0) + ")" : texts.get(0);
        return outer + ".new " + raw.getSimpleName() + arguments + arguments(1);
    }

    private String arguments(int first) {
        Executable code = (Executable) call.operation().member();
        List<Class<?>> given = new ArrayList<>();
        for (int at = first; at < texts.size(); at++) given.add(classOf(at));
        boolean isAmbiguous = !rivals(call, given).isEmpty();
        List<String> parts = new ArrayList<>();
        for (int at = first; at < texts.size(); at++) {
            Class<?> own = given.get(at - first);
            boolean isSpread = code.isVarArgs() && at == texts.size() - 1 && own == null;
            boolean isExact = own == call.parameters().get(at).raw();
            parts.add(isSpread || isAmbiguous && !isExact ? cast(at) : texts.get(at));
        }
        return "(" + String.join(", ", parts) + ")";
    }

    /** The erased static type of an input. Null for null. */
    private Class<?> classOf(int at) {
        if (!(statement.inputs().get(at) instanceof Input.Literal literal)) {
            return types.get(at).raw();
        }
        return literal.value() == null ? null : unboxed(literal.value().getClass());
    }

    private static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    private String cast(int at) {
        String text = texts.get(at);
        return "("
                + names.of(call.parameters().get(at))
                + ") "
                + (text.startsWith("-") ? "(" + text + ")" : text);
    }

    /**
     * The overloads that might also take arguments of these classes, or of any if none are given.
     */
    private static List<Executable> rivals(Call call, List<Class<?>> given) {
        Executable code = (Executable) call.operation().member();
        Class<?> holder =
                call.operation().hasReceiver()
                        ? call.parameters().get(0).raw()
                        : code.getDeclaringClass();
        List<Member> members = new ArrayList<>(Members.declared(holder));
        if (!(code instanceof Constructor)) {
            members.addAll(Members.instanceMethods(holder));
            members.addAll(List.of(holder.getMethods()));
        }
        List<Executable> found = new ArrayList<>();
        for (Member each : members) {
            if (!(each instanceof Executable other)
                    || other.isSynthetic()
                    || !other.getName().equals(code.getName())
                    || other.getParameterCount() != code.getParameterCount()
                    || List.of(other.getParameterTypes())
                            .equals(List.of(code.getParameterTypes()))) {
                continue;
            }
            Class<?>[] taken = other.getParameterTypes();
            boolean fits = true;
            for (int at = 1; at <= given.size(); at++) {
                fits &= mayPass(given.get(given.size() - at), taken[taken.length - at]);
            }
            if (fits) found.add(other);
        }
        return found;
    }

    private static boolean mayPass(Class<?> given, Class<?> taken) {
        if (given == null) return !taken.isPrimitive();
        if (taken.isPrimitive()) return unboxed(given).isPrimitive();
        return taken.isAssignableFrom(MethodType.methodType(given).wrap().returnType());
    }

    private String subclass() {
        Operation parent = call.operation().parent();
        int count = ((Executable) parent.member()).getParameterCount();
        Call inherited = new Call(parent, call.parameters().subList(0, count), call.result());
        Statement first = new Statement(inherited, statement.inputs().subList(0, count));
        String arguments =
                new Expressions(first, types, texts.subList(0, count), names).arguments(0);
        return Callbacks.text(statement, arguments, texts.subList(count, texts.size()), names);
    }

    private String value(boolean hasTarget) {
        Type type = call.result();
        Form form = call.operation().form();
        String items = String.join(", ", texts);
        if (form == Form.CLASS) return names.of(type.arguments().get(0).raw()) + ".class";
        if (form == Form.CAST) return "(" + names.of(type) + ") " + items;
        if (form == Form.ARRAY) {
            String array = "new " + names.of(type.raw()) + " {" + items + "}";
            return type.arguments().isEmpty() || hasTarget
                    ? array
                    : "(" + names.of(type) + ") " + array;
        }
        if (form == Form.SUBCLASS) return subclass();
        if (form != Form.COLLECTION) return Callbacks.text(statement, "()", texts, names);
        boolean isClear = !texts.isEmpty();
        for (int at = 0; at < texts.size(); at++) {
            isClear &= classOf(at) == unboxed(call.parameters().get(at).raw());
            isClear &= call.parameters().get(at).arguments().isEmpty();
        }
        String arguments =
                type.isRaw() ? "" : hasTarget || isClear ? "<>" : names.argumentsOf(type);
        if (texts.size() == 1 && (classOf(0) == null || classOf(0).isArray())) {
            items = names.of(java.util.Collections.class) + ".singletonList(" + items + ")";
        } else if (!texts.isEmpty()) {
            items = names.of(java.util.Arrays.class) + ".asList(" + items + ")";
        }
        return "new " + names.of(type.raw()) + arguments + "(" + items + ")";
    }
}
