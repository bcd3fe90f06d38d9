package tasseo.explorer.model;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What a statement does. Its name is the same in every class loader and every version. */
public final class Operation {
    public enum Kind {
        CONSTRUCTOR,
        METHOD,
        FIELD,
        ASSIGNMENT,
        /** One of the {@link Form}s, which are no member of any class. */
        VALUE
    }

    private final String name;
    private final Kind kind;
    private final Member member;
    private final Form form;
    private final boolean isOfProgram;
    private final boolean hasReceiver;
    private Operation parent;

    Operation(Form form) {
        this(form.label, Kind.VALUE, null, form, false);
    }

    Operation(String name, Kind kind, Member member, Form form, boolean isOfProgram) {
        this.name = name;
        this.kind = kind;
        this.member = member;
        this.form = form;
        this.isOfProgram = isOfProgram;
        hasReceiver =
                member != null
                        && kind != Kind.CONSTRUCTOR
                        && !Modifier.isStatic(member.getModifiers());
    }

    /** Makes an anonymous subclass with that constructor of an abstract class. */
    Operation(Operation parent) {
        this(Form.SUBCLASS.label + parent.name, Kind.VALUE, null, Form.SUBCLASS, false);
        this.parent = parent;
    }

    /** Null unless the form is {@code SUBCLASS}. */
    public Operation parent() {
        return parent;
    }

    /** As in {@code p.C#m(int,java.lang.String[])}, {@code p.C#<init>()} and {@code p.C#FIELD}. */
    public static String nameOf(Member member) {
        String owner = member.getDeclaringClass().getName();
        if (!(member instanceof Executable code)) return owner + "#" + member.getName();
        String name = code instanceof Method ? code.getName() : "<init>";
        StringJoiner text = new StringJoiner(",", owner + "#" + name + "(", ")");
        for (Class<?> each : code.getParameterTypes()) text.add(each.getTypeName());
        return text.toString();
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** Of a class loader in which no code runs. Null for a {@code VALUE}. */
    public Member member() {
        return member;
    }

    /** Null unless this is a {@code VALUE}. */
    public Form form() {
        return form;
    }

    public boolean isOfProgram() {
        return isOfProgram;
    }

    /** Then the receiver is input 0. */
    public boolean hasReceiver() {
        return hasReceiver;
    }

    /** The first input that is an argument. A receiver or an outer object comes before it. */
    public int firstArgument() {
        boolean hasOuter = kind == Kind.CONSTRUCTOR && Type.isInner(member.getDeclaringClass());
        return hasReceiver || hasOuter ? 1 : 0;
    }

    public boolean isPublic() {
        return member == null
                || Modifier.isPublic(member.getModifiers())
                        && Access.home(member.getDeclaringClass()) == null;
    }

    /**
     * The variables that a call chooses: a generic method's, or a constructor's and its class's.
     */
    public List<TypeVariable<?>> variables() {
        List<TypeVariable<?>> variables = new ArrayList<>();
        if (member instanceof Constructor<?> constructor) {
            variables.addAll(Type.variablesOf(constructor.getDeclaringClass()));
        }
        if (member instanceof Executable code) variables.addAll(List.of(code.getTypeParameters()));
        return variables;
    }

    /** As declared, with type variables. The receiver or the outer object comes first. */
    public List<Type> parameters() {
        List<Type> types = new ArrayList<>();
        Class<?> owner = member.getDeclaringClass();
        if (hasReceiver()) types.add(Type.generic(owner));
        if (kind == Kind.ASSIGNMENT) types.add(Type.of(((Field) member).getGenericType()));
        if (member instanceof Executable code) {
            for (var each : code.getGenericParameterTypes()) types.add(Type.of(each));
            if (kind == Kind.CONSTRUCTOR && Type.isInner(owner)) {
                if (types.size() == code.getParameterCount()) types.remove(0);
                types.add(0, Type.generic(owner.getEnclosingClass()));
            }
        }
        return types;
    }

    public Type result() {
        return switch (kind) {
            case CONSTRUCTOR -> Type.generic(member.getDeclaringClass());
            case METHOD -> Type.of(((Method) member).getGenericReturnType());
            case FIELD -> Type.of(((Field) member).getGenericType());
            default -> Type.VOID;
        };
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return name;
    }
}
