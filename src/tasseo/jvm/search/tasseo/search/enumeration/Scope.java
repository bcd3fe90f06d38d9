package tasseo.search.enumeration;

import tasseo.search.library.Library;
import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Column;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A place in a program, as a table. Each row is one visit to the place, and each leaf is something
 * that can be read there. The first {@code counted} rows come from the examples; the others come
 * from probes, and keep apart expressions that agree on the examples by chance.
 */
public record Scope(int rows, int counted, List<Term> leaves) {
    private static final int MADE_UP_ROWS = 14;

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

    /**
     * Made-up numbers for some state and the parameters, on which steps and tests that differ can
     * be told apart.
     */
    public static Scope madeUp(Library library, List<Variable> states) {
        Random random = new Random(0);
        List<Term> leaves = new ArrayList<>();
        List<Variable> variables = new ArrayList<>(states);
        for (Variable parameter : library.task.parameters) {
            if (parameter.type.isNumber()) variables.add(parameter);
        }
        for (Variable variable : variables) {
            Column column = new Column(variable.type, MADE_UP_ROWS);
            for (int row = 0; row < MADE_UP_ROWS; row++) {
                column.set(row, Nodes.number(variable.type, madeUpNumber(row, random)).value);
            }
            boolean state = states.contains(variable);
            leaves.add(new Term(variable.read(), state ? 1 : 2, column, false, state));
        }
        for (Candidate constant : library.constants) {
            leaves.add(Term.of(constant.node(), constant.cost(), MADE_UP_ROWS));
        }
        return new Scope(MADE_UP_ROWS, MADE_UP_ROWS, leaves);
    }

    /** Ones first, then small numbers that often meet, and then larger ones of either sign. */
    private static int madeUpNumber(int row, Random random) {
        if (row < 3) return 1;
        return row < 8 ? random.nextInt(4) : random.nextInt(140) - 20;
    }
}
