package tasseo.search.strategy;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Operator;
import tasseo.search.program.Snippet;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * Tries each idiom on the method's own parameters. A bank builds in order of cost, so it would
 * reach a rare idiom of several parameters late or never.
 */
record IdiomStrategy(Blackboard board) implements Strategy {
    /** The dearest constant that may stand for a parameter that the method lacks. */
    private static final int CONSTANT = 5;

    /** For turning an array into a list or back, or a number into a wider one. */
    private static final int CONVERSION = 2;

    @Override
    public List<Runnable> jobs(Round round, double share) {
        if (board.goals.size() != 1) return List.of();
        List<Library.Entry> idioms = new ArrayList<>(board.library.functions);
        // Loading every idiom takes longer than an easy task's whole search.
        idioms.removeIf(
                idiom ->
                        !(idiom.component() instanceof Snippet)
                                || round.number() == 0 && !isSuggested(idiom));
        idioms.sort(Comparator.comparingInt(Library.Entry::cost));
        Budget budget = round.budget().portion(share);
        return List.of(board.job(job -> tryAll(idioms, budget, job)));
    }

    private boolean isSuggested(Library.Entry idiom) {
        return board.library.suggested.contains(idiom.component());
    }

    private void tryAll(List<Library.Entry> idioms, Budget budget, int job) {
        List<Term> arguments = new ArrayList<>();
        for (Term leaf : board.entry.leaves()) {
            if (leaf.cost <= CONSTANT) arguments.add(leaf);
            Node other = leaf.constant ? null : otherForm(leaf.node);
            if (other != null) arguments.add(board.entry.term(other, leaf.cost + CONVERSION, leaf));
        }
        for (Library.Entry idiom : idioms) {
            if (isSuggested(idiom) || converted(idiom.component().of()) != null)
                choose(idiom, arguments, new ArrayList<>(), budget, job);
        }
    }

    private static Node otherForm(Node value) {
        if (value.type == Type.INT) return Operator.convert(value, Type.LONG);
        if (value.type == Type.INT.array())
            return Snippet.call(
                    "Arrays.stream($0).boxed().toList()",
                    Type.of(List.class, Type.INT),
                    given -> Arrays.stream((int[]) given[0]).boxed().toList(),
                    value);
        if (value.type == Type.STRING.array()) return Members.call(Arrays.class, "asList", value);
        boolean holdsNumbers =
                value.type.is(Collection.class) && value.type.element().unboxed().isCommonNumber();
        return holdsNumbers ? Builtin.toArray(value, value.type.element().unboxed().array()) : null;
    }

    /** The value with the goal's type, or null if no plain conversion gives it that. */
    private Node converted(Node value) {
        Type wanted = board.goals.get(0).type();
        if (wanted.accepts(value.type)) return value;
        if (wanted.isCommonNumber() && value.type.isCommonNumber())
            return value.type.isFloating() ? null : Operator.convert(value, wanted);
        boolean collects =
                wanted.isArray()
                        && Builtin.canCollectInto(wanted)
                        && Type.of(List.class, wanted.element()).accepts(value.type);
        return collects ? Builtin.toArray(value, wanted) : null;
    }

    /** Gives the idiom as many of the parameters as it can take, each once, and then constants. */
    private void choose(
            Library.Entry idiom, List<Term> arguments, List<Term> chosen, Budget budget, int job) {
        Type[] types = idiom.component().parameters;
        if (chosen.size() == types.length) {
            weigh(idiom, chosen.toArray(new Term[0]), budget, job);
            return;
        }
        long constants = chosen.stream().filter(term -> term.constant).count();
        for (Term argument : arguments) {
            if (!types[chosen.size()].accepts(argument.type()) || !budget.spend(20)) continue;
            boolean allowed =
                    argument.constant
                            ? !chosen.isEmpty()
                                    && constants < types.length - board.task.parameters.size()
                            : chosen.stream().noneMatch(term -> sharesParameter(term, argument));
            if (!allowed) continue;
            chosen.add(argument);
            choose(idiom, arguments, chosen, budget, job);
            chosen.remove(chosen.size() - 1);
        }
    }

    private static boolean sharesParameter(Term one, Term other) {
        return one.node.has(node -> node.variable != null && other.node.mentions(node.variable));
    }

    /** A call that is right on most examples, or that the name suggests, is kept to be built on. */
    private void weigh(Library.Entry idiom, Term[] arguments, Budget budget, int job) {
        Node call =
                idiom.component()
                        .of(Arrays.stream(arguments).map(term -> term.node).toArray(Node[]::new));
        Node fitted = converted(call);
        int cost = idiom.cost() + Arrays.stream(arguments).mapToInt(term -> term.cost).sum();
        Term term =
                fitted == null || fitted == call
                        ? board.entry.term(call, cost, arguments)
                        : board.entry.term(fitted, cost + CONVERSION, arguments);
        budget.spend(
                (long) idiom.component().effort() * board.entry.rows()
                        + idiom.component().takeExtraEffort());
        Goal goal = board.goals.get(0);
        int right = fitted == null ? 0 : goal.rowsMetBy(term.column).cardinality();
        if (right == goal.rows().cardinality()) {
            board.accept(0, term.candidate(), job, "idiom");
        } else if (isSuggested(idiom)
                || 2 * right > goal.rows().cardinality() && goal.type() != Type.BOOLEAN) {
            board.export(job, List.of(term));
        }
    }
}
