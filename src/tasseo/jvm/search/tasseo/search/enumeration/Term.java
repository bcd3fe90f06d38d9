package tasseo.search.enumeration;

import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.value.Column;
import tasseo.search.value.Type;

import java.util.BitSet;

/** An expression with its cost and its value on every row of a scope. */
public final class Term {
    public final Node node;
    public final int cost;
    public final Column column;

    /** Whether it reads no variable at all. */
    public final boolean constant;

    /** Whether it reads a variable of the innermost loop. */
    public final boolean varies;

    private BitSet notTrue;
    private BitSet notFalse;

    public Term(Node node, int cost, Column column, boolean constant, boolean varies) {
        this.node = node;
        this.cost = cost;
        this.column = column;
        this.constant = constant;
        this.varies = varies;
    }

    /** The term for an expression whose leaves are literals and the given terms. */
    public static Term of(Node node, int cost, int rows, Term... known) {
        boolean varies = false;
        for (Term term : known) varies |= term.varies;
        return new Term(node, cost, evaluate(node, rows, known), known.length == 0, varies);
    }

    private static Column evaluate(Node node, int rows, Term[] known) {
        for (Term term : known) {
            if (term.node == node) return term.column;
        }
        if (node.kind == Node.Kind.LITERAL) return Column.filled(node.type, rows, node.value);
        Column[] parts = new Column[node.parts.length];
        for (int i = 0; i < parts.length; i++) parts[i] = evaluate(node.parts[i], rows, known);
        return node.component.columnOf(rows, parts);
    }

    public Type type() {
        return node.type;
    }

    public Candidate candidate() {
        return new Candidate(node, cost);
    }

    public Term costing(int other) {
        return new Term(node, other, column, constant, varies);
    }

    /** This term inside a loop, whose row i belongs to the row {@code owners[i]} of this scope. */
    public Term lift(int[] owners) {
        return new Term(node, cost, column.select(owners), constant, false);
    }

    /** For a condition, the rows on which it has the other value or fails. */
    BitSet rowsUnless(boolean value) {
        if (notTrue == null) {
            notTrue = new BitSet(column.size);
            notFalse = new BitSet(column.size);
            for (int row = 0; row < column.size; row++) {
                if (column.bits[row] != 1) notTrue.set(row);
                if (column.bits[row] != 0) notFalse.set(row);
            }
        }
        return value ? notTrue : notFalse;
    }

    /** Whether a condition has the value on all these rows. */
    public boolean isOn(BitSet rows, boolean value) {
        return !rows.intersects(rowsUnless(value));
    }

    /** Those of the rows on which a condition has the value. */
    public BitSet among(BitSet rows, boolean value) {
        return Goal.without(rows, rowsUnless(value));
    }
}
