package tasseo.search.enumeration;

import tasseo.search.library.Library;
import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Column;

import java.util.ArrayList;
import java.util.List;

/**
 * A place in a program, as a table. Each row is one visit to the place, and each leaf is something
 * that can be read there. The first {@code counted} rows come from the examples; the others come
 * from probes, and keep apart expressions that agree on the examples by chance.
 */
public record Scope(int rows, int counted, List<Term> leaves) {
    /** The method's entry: one row for each example and each probe. */
    public static Scope entry(Library library, List<Object[]> probes) {
        Task task = library.task;
        List<Object[]> calls = new ArrayList<>();
        for (Task.Example example : task.examples) calls.add(example.arguments());
        calls.addAll(probes);
        List<Term> leaves = new ArrayList<>();
        for (Variable parameter : task.parameters) {
            Column column = new Column(parameter.type, calls.size());
            for (int row = 0; row < calls.size(); row++) {
                column.set(row, calls.get(row)[parameter.slot]);
            }
            leaves.add(new Term(parameter.read(), 2, column, false, true));
        }
        for (Candidate constant : library.constants) {
            leaves.add(Term.of(constant.node(), constant.cost(), calls.size()));
        }
        return new Scope(calls.size(), task.examples.size(), leaves);
    }

    public Scope with(List<Term> more) {
        List<Term> all = new ArrayList<>(leaves);
        all.addAll(more);
        return new Scope(rows, counted, all);
    }

    public Term term(Node node, int cost, Term... known) {
        return Term.of(node, cost, rows, known);
    }
}
