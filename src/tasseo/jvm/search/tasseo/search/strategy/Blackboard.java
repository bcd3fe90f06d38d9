package tasseo.search.strategy;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.loop.IterationSpaces;
import tasseo.search.loop.LoopSearch;
import tasseo.search.program.Candidate;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Lowering;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Variable;
import tasseo.search.ranking.Findings;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Task;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Fields;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * What the deductive strategies share: the goals, the answers to each, and the loops that later
 * jobs may build on. The result, and each argument that must change, is a goal of its own.
 */
final class Blackboard {
    /** The share of a round's work that goes to choosing its loops. */
    private static final double SEED = 0.01;

    /** How many of the last round's folds, such as a sum or a maximum, a loop's body may use. */
    private static final int CARRIED_FOLDS = 8;

    final Library library;
    final Task task;
    final Scope entry;
    final List<Goal> goals = new ArrayList<>();
    private final Findings findings;

    /** By goal, then by the job that found them, so that the order of jobs does not matter. */
    private final List<Map<Integer, List<Candidate>>> answers = new ArrayList<>();

    private final Map<Integer, List<Term>> exports = new ConcurrentSkipListMap<>();
    private int jobs;

    Blackboard(Library library, Evaluator evaluator, Findings findings) {
        this.library = library;
        this.task = library.task;

        this.findings = findings;
        int padding = Math.min(evaluator.probes.size(), Math.max(3, 9 - task.examples.size()));
        entry = Scope.entry(library, evaluator.probes.subList(0, padding));
        for (Variable parameter : task.parameters) {
            if (task.changes(parameter)) addChangeGoals(parameter);
        }
        BitSet all = new BitSet();
        all.set(0, task.examples.size());
        if (task.result != Type.VOID) {
            goals.add(
                    Goal.of(
                            task.result,
                            entry.rows(),
                            all,
                            row -> task.examples.get(row).returns()));
        }
        for (int i = 0; i < goals.size(); i++) answers.add(new ConcurrentSkipListMap<>());
    }

    private void addChangeGoals(Variable parameter) {
        BitSet rows = new BitSet();
        for (int row = 0; row < task.examples.size(); row++) {
            rows.set(row, task.examples.get(row).after().get(parameter.slot) != null);
        }
        Goal whole =
                Goal.of(
                        parameter.type,
                        entry.rows(),
                        rows,
                        row -> task.examples.get(row).after().get(parameter.slot));
        Term base = entry.leaves().get(parameter.slot);
        int before = goals.size();
        // An object that lays its arrays or lists open is changed through them.
        for (Library.Entry getter : library.functions) {
            if (!(getter.component() instanceof Member member
                    && member.target instanceof Field field)) {
                continue;
            }
            if (!member.result.isContainer() || member.parameters[0] != parameter.type) continue;
            Term part = entry.term(member.of(base.node), 2, base);
            Column wanted =
                    whole.derive(member.result, row -> Fields.read(field, whole.wanted().get(row)))
                            .wanted();
            Goal goal = new Goal(wanted, rows, part);
            if (!goal.isMetBy(part.column)) goals.add(goal);
        }
        if (goals.size() == before && !rows.isEmpty()) {
            goals.add(new Goal(whole.wanted(), rows, base));
        }
    }

    /** Begins a round: lists its loops, and forgets those of the last. */
    Round begin(Budget round, int number) {
        List<Term> carried = exported();
        carried.removeIf(fold -> !fold.type().isNumber() || fold.cost > 7);
        carried.replaceAll(fold -> fold.costing(fold.cost + 1));
        Scope scope = entry.with(carried.subList(0, Math.min(carried.size(), CARRIED_FOLDS)));
        exports.clear();
        Bank seed =
                new Bank(
                        library,
                        scope,
                        round.of(
                                Math.max(
                                        1_000_000,
                                        Math.min(20_000_000, round.portion(SEED).limit()))));

        return new Round(
                number,
                round,
                new IterationSpaces(seed, LoopSearch.MOST_ROWS, false).list(goals, 5 + 5 * number));
    }

    /** A job under the next number, by which what it finds is filed. */
    Runnable job(java.util.function.IntConsumer work) {
        int number = jobs++;
        return () -> work.accept(number);
    }

    /** Keeps loops for the jobs of a later stage to build on. */
    void export(int job, List<Term> loops) {
        exports.computeIfAbsent(job, unused -> new ArrayList<>()).addAll(loops);
    }

    List<Term> exported() {
        List<Term> terms = new ArrayList<>();
        exports.values().forEach(terms::addAll);
        terms.sort(Comparator.comparingInt(term -> term.cost));
        return terms;
    }

    Solver smallSolver(Budget budget) {
        return new Solver(new Bank(library, entry, budget.of(150_000)));
    }

    /** Runs loops that meet a goal on most rows. One that misses some is kept, to be guarded. */
    void weigh(int index, List<Candidate> candidates, Budget budget, int job, String strategy) {
        Goal goal = goals.get(index);
        Interpreter interpreter = new Interpreter();
        for (Candidate candidate : candidates) {
            if (interpreter.effort > budget.limit() / 2 || !budget.hasLeft()) return;
            Node program = Lowering.lower(Node.exit(candidate.node()), task.parameters);
            Column column = Column.filled(candidate.node().type, entry.rows(), Values.FAILURE);
            for (int row = 0; row < task.examples.size(); row++) {
                column.set(
                        row,
                        Evaluator.run(
                                        interpreter,
                                        program,
                                        task.examples.get(row).arguments(),
                                        Limits.MOST_TURNS,
                                        true)
                                .returned());
                if (interpreter.ranOutOfTurns()) break;
            }
            if (goal.isMetBy(column)) {
                accept(index, candidate, job, strategy);
            } else {
                export(
                        job,
                        List.of(new Term(candidate.node(), candidate.cost(), column, false, true)));
            }
        }
    }

    void accept(int index, Candidate answer, int job, String strategy) {
        answers.get(index).computeIfAbsent(job, unused -> new ArrayList<>()).add(answer);
        if (goals.size() == 1) offer(List.of(answer), strategy);
    }

    /** Puts the best answers to several goals together. Call it between jobs. */
    void combine() {
        List<List<Candidate>> choices = new ArrayList<>();
        for (Map<Integer, List<Candidate>> byJob : answers) {
            List<Candidate> all = new ArrayList<>();
            byJob.values().forEach(all::addAll);
            choices.add(Candidate.cheapest(all, Solver.ALTERNATIVES));
        }
        if (goals.size() < 2 || choices.stream().anyMatch(List::isEmpty)) return;
        for (int varied = 0; varied < goals.size(); varied++) {
            for (Candidate alternative : choices.get(varied)) {
                List<Candidate> parts = new ArrayList<>();
                for (List<Candidate> choice : choices) parts.add(choice.get(0));
                parts.set(varied, alternative);
                offer(parts, "composition");
            }
        }
    }

    /** Offers the method that one answer to each goal makes. */
    void offer(List<Candidate> parts, String strategy) {
        List<Node> changes = new ArrayList<>();
        int cost = 0;
        for (int i = 0; i < parts.size(); i++) {
            if (goals.get(i).base() == null) continue;
            changes.add(Lowering.inPlace(goals.get(i).base().node, parts.get(i).node()));
            cost += parts.get(i).cost();
        }
        if (changes.contains(null)) return;
        Node changing = Node.block(changes);
        if (task.result == Type.VOID) {
            findings.offer(changing, cost, strategy);
            return;
        }
        Candidate result = parts.get(parts.size() - 1);
        findings.offer(
                Node.block(changing, Node.exit(result.node())), cost + result.cost(), strategy);
        if (changes.isEmpty()) return;
        Variable held = new Variable(task.result, "result");
        findings.offer(
                Node.block(Node.declare(held, result.node()), changing, Node.exit(held.read())),
                cost + result.cost() + 1,
                strategy);
        for (Variable parameter : task.parameters) {
            if (task.result.accepts(parameter.type)) {
                findings.offer(
                        Node.block(changing, Node.exit(parameter.read())), cost + 2, strategy);
            }
        }
    }
}
