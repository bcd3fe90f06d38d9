package tasseo.explorer.model;

import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;

/** An operation with its type arguments chosen. The receiver is the first parameter. */
public final class Call {
    private final Operation operation;
    private final List<Type> parameters;
    private final Type result;
    private boolean isHomeKnown;
    private String home;

    public Call(Operation operation, List<Type> parameters, Type result) {
        this.operation = operation;
        this.parameters = parameters;
        this.result = result;
    }

    public Operation operation() {
        return operation;
    }

    public List<Type> parameters() {
        return parameters;
    }

    public Type result() {
        return result;
    }

    /** The only package in which this call can be written, or null if it can be anywhere. */
    public String home() {
        if (!isHomeKnown) {
            isHomeKnown = true;
            Member member = operation.member();
            if (member == null) {
                home = Access.home(result);
            } else if (!Modifier.isPublic(member.getModifiers())) {
                home = member.getDeclaringClass().getPackageName();
            } else if (operation.hasReceiver()) {
                home = Access.home(parameters.get(0));
            } else {
                home = Access.home(member.getDeclaringClass());
            }
        }
        return home;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Call that
                && operation == that.operation
                && result.equals(that.result)
                && parameters.equals(that.parameters);
    }

    @Override
    public int hashCode() {
        return operation.hashCode() * 31 + result.hashCode();
    }

    @Override
    public String toString() {
        return operation + " " + parameters + " -> " + result;
    }
}
