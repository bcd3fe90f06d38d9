package tasseo.search.deduction;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Meets a goal by catching what a parser throws, on just the rows whose text it cannot read. */
final class Recovery {
    private static final int CATCH = 3;
    private static final int SCANNED = 3000;

    private final Solver solver;

    /** The terms that parse a text, and fail on some example. */
    private final List<Term> parsing = new ArrayList<>();

    Recovery(Solver solver) {
        this.solver = solver;
        Bank bank = solver.bank;
        if (bank.library.task.signature().stream().noneMatch(Recovery::holdsText)) return;
        for (Term term : bank.terms().subList(0, Math.min(bank.terms().size(), SCANNED))) {
            boolean fails = false;
            for (int row = 0; row < bank.scope.counted() && !fails; row++)
                fails = term.column.fails(row);
            if (fails && parseIn(term.node) != null) parsing.add(term);
        }
    }

    private static boolean holdsText(Type type) {
        return type == Type.STRING || type.arguments.stream().anyMatch(Recovery::holdsText);
    }

    private static Node parseIn(Node node) {
        return node.all().stream()
                .filter(part -> Nodes.thrownByParsing(part) != null)
                .findFirst()
                .orElse(null);
    }

    List<Candidate> solve(Goal goal, Budget budget) {
        List<Candidate> found = new ArrayList<>();
        for (Term term : parsing) {
            if (!budget.spend(100) || found.size() == 2) break;
            BitSet failing = new BitSet();
            for (int row : goal.rowList()) failing.set(row, term.column.fails(row));
            Goal rest = goal.on(Goal.without(goal.rows(), failing));
            if (failing.isEmpty() || rest.rows().isEmpty()) continue;
            Node parse = parseIn(term.node);
            boolean validates =
                    goal.type() == Type.BOOLEAN
                            && parse == term.node
                            && rest.isMetBy(Column.filled(Type.BOOLEAN, goal.wanted().size, true));
            if (!validates && !(goal.type().accepts(term.type()) && rest.isMetBy(term.column))
                    || !throwsOnlyThere(parse, failing)) continue;
            Goal caught = goal.on(failing);
            Candidate fallback = Solver.first(solver.directly(caught));
            if (fallback == null) continue;
            Node attempt = validates ? Node.routine(Node.literal(true), parse) : term.node;
            found.add(
                    new Candidate(
                            Node.recover(
                                    goal.type(),
                                    attempt,
                                    Nodes.thrownByParsing(parse),
                                    fallback.node()),
                            CATCH + term.cost + fallback.cost()));
        }
        return found;
    }

    /** Whether it is the parser that fails on these rows, and with its own exception. */
    private boolean throwsOnlyThere(Node parse, BitSet failing) {
        boolean takesNull = parse.calls("parseInt") || parse.calls("parseLong");
        for (Term text : solver.bank.terms(Type.STRING)) {
            if (text.node.equals(parse.first()))
                return failing.stream()
                        .allMatch(
                                row ->
                                        !text.column.fails(row)
                                                && (takesNull || text.column.get(row) != null));
        }
        return false;
    }
}
