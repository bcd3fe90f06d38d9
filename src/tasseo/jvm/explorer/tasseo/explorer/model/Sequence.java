package tasseo.explorer.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Statements, each of which may use the results of those before it. */
public record Sequence(List<Statement> statements) {
    public int size() {
        return statements.size();
    }

    public Statement get(int at) {
        return statements.get(at);
    }

    public Sequence plus(Statement last) {
        List<Statement> longer = new ArrayList<>(statements);
        longer.add(last);
        return new Sequence(longer);
    }

    public Sequence prefix(int size) {
        return new Sequence(List.copyOf(statements.subList(0, size)));
    }

    public Sequence with(int at, Statement other) {
        List<Statement> changed = new ArrayList<>(statements);
        changed.set(at, other);
        return new Sequence(changed);
    }

    /** The statements that are wanted, less those that need one that is not. */
    public Sequence keeping(IntPredicate isWanted) {
        List<Statement> kept = new ArrayList<>();
        int[] numbers = new int[size()];
        for (int at = 0; at < size(); at++) {
            Statement moved = isWanted.test(at) ? get(at).renumbered(numbers) : null;
            numbers[at] = moved == null ? -1 : kept.size();
            if (moved != null) kept.add(moved);
        }
        return new Sequence(kept);
    }

    /** Whether null is passed anywhere, also as an item of a collection or a stand-in's result. */
    public boolean hasNull() {
        for (Statement statement : statements) {
            for (Input input : statement.inputs()) {
                if (input instanceof Input.Literal literal && literal.value() == null) return true;
            }
        }
        return false;
    }

    /** The only package in which the sequence can be written, or null if it can be anywhere. */
    public String home() {
        for (Statement each : statements) {
            if (each.call().home() != null) return each.call().home();
        }
        return null;
    }

    public Object toJson() {
        return statements.stream().map(Statement::toJson).toList();
    }
}
