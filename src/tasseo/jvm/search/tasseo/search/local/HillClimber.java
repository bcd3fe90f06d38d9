package tasseo.search.local;

import tasseo.common.Json;
import tasseo.search.library.Library;
import tasseo.search.program.Editor;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Parser;
import tasseo.search.program.Syntax;
import tasseo.search.ranking.Findings;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Task;
import tasseo.search.util.Budget;
import tasseo.search.util.Resources;
import tasseo.search.util.Weighted;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The random half of the search, for code whose state is too tangled to deduce. It fills a sketch
 * and improves it by small edits, guided by how near its outputs come. It keeps the best program
 * for each set of examples passed, and often starts again from one of those.
 */
public final class HillClimber {
    private record Scored(Node program, double fitness, BitSet passed) {}

    private static final int LARGEST_PROGRAM = 50;
    private static final int MOST_ELITES = 24;

    /** Edits without progress, before a fresh program or an elite is given up. */
    private static final int FRESH_PATIENCE = 12;

    private static final int ELITE_PATIENCE = 60;

    /** In passed examples: what a unit of cost is worth, and how far downhill a step may go. */
    private static final double COST_WEIGHT = 0.012;

    private static final double TEMPERATURE = 0.06;

    private static final int MOST_TURNS = 20_000;

    private final Library library;
    private final Task task;
    private final Evaluator evaluator;
    private final Findings findings;
    private final Weighted<Syntax> sketches;
    private final Random random;
    private final ProgramGenerator generator;
    private final Editor editor;
    private final Mutator mutator;
    private final Interpreter interpreter = new Interpreter();

    /** The examples, smallest first, and the loop turns that each is allowed. */
    private final List<Integer> order = new ArrayList<>();

    private final int[] turns;
    private final Map<BitSet, Scored> elites = new LinkedHashMap<>();
    private Scored reported;
    private int cheapestSolution = Integer.MAX_VALUE;

    public HillClimber(Library library, Findings findings, Weighted<Syntax> sketches, long seed) {
        this.library = library;
        this.task = library.task;

        this.findings = findings;
        this.sketches = sketches;
        random = new Random(seed);
        generator = new ProgramGenerator(library, random);
        editor = task.editor();
        mutator = new Mutator(editor);
        turns = new int[task.examples.size()];
        for (int i = 0; i < turns.length; i++) {
            order.add(i);
            Task.Example example = task.examples.get(i);
            long likely = 20 + 3 * extent(example.arguments()) + extent(example.after().values());
            turns[i] = (int) Math.min(MOST_TURNS, likely);
        }
        order.sort(Comparator.comparingInt(i -> turns[i]));
        evaluator = new Evaluator(task, List.of(), turns[order.get(order.size() - 1)]);
    }

    /** The plain prior's sketches together with a guide's, which get most of the draws. */
    public static Weighted<Syntax> sketches(List<List<Object>> guided) {
        Weighted<Syntax> sketches = new Weighted<>();
        double prior = 0;
        for (String line : Resources.linesOf("/sketches.txt")) {
            double weight = Double.parseDouble(line.substring(0, line.indexOf(' ')));
            sketches.add(new Parser(line.substring(line.indexOf(' '))).body(), weight);
            prior += weight;
        }
        double total = 0;
        for (List<Object> sketch : guided) total += ((Number) sketch.get(1)).doubleValue();
        for (List<Object> sketch : guided) {
            try {
                Syntax body = new Parser(String.join(" ", Json.<String>list(sketch.get(0)))).body();
                sketches.add(body, 1.5 * prior * ((Number) sketch.get(1)).doubleValue() / total);
            } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
                continue; // a model may write what is not Java, or not the engine's part of it
            }
        }
        return sketches;
    }

    /** How many turns a loop over or up to a value might take. */
    private static long extent(Object value) {
        if (value instanceof Integer number) return Math.abs((long) number);
        List<?> elements = Values.elements(value);
        long extent = 0;
        for (Object element : elements == null ? List.of() : elements) {
            extent++;
            if (value instanceof Object[] || !(element instanceof Integer)) {
                extent += extent(element);
            }
        }
        return elements == null && !Values.isPlain(value) ? 30 : extent;
    }

    public void climb(Budget budget) {
        while (budget.hasLeft()) {
            boolean fresh = elites.isEmpty() || random.nextInt(10) < 8;
            Scored current =
                    fresh
                            ? score(
                                    SketchFiller.fill(
                                            sketches.draw(random),
                                            generator,
                                            random.nextBoolean() ? 0 : 0.25),
                                    -1,
                                    budget)
                            : elite();
            int patience = fresh ? FRESH_PATIENCE : ELITE_PATIENCE;
            double peak = current == null ? 0 : current.fitness;
            for (int left = patience; current != null && left > 0 && budget.hasLeft(); left--) {
                Node edited = mutator.mutate(current.program, generator);
                if (edited != null && random.nextInt(4) == 0) {
                    edited = mutator.mutate(edited, generator);
                }
                Scored next =
                        score(
                                edited,
                                current.fitness + TEMPERATURE * Math.log(random.nextDouble()),
                                budget);
                if (next == null) continue;
                current = next;
                if (current.fitness > peak + 0.1) left = ELITE_PATIENCE;
                peak = Math.max(peak, current.fitness);
            }
        }
        List<Scored> best = ranked();
        if (best.isEmpty() || best.get(0) == reported) return;
        reported = best.get(0);
        report(reported);
    }

    private List<Scored> ranked() {
        List<Scored> ranked = new ArrayList<>(elites.values());
        ranked.sort(Comparator.comparingDouble(scored -> -scored.fitness));
        return ranked;
    }

    private Scored elite() {
        double skewed = random.nextDouble() * random.nextDouble();
        return ranked().get((int) (skewed * elites.size()));
    }

    /** Null if the program is no program, or falls short of the threshold. */
    private Scored score(Node program, double threshold, Budget budget) {
        budget.spend(2500);
        if (program == null || program.size() > LARGEST_PROGRAM || !editor.isWellFormed(program)) {
            return null;
        }
        boolean changes =
                program.hasEffect()
                        || program.has(
                                node ->
                                        node.component instanceof Member member
                                                && member.distrusted);
        double fitness = order.size() - COST_WEIGHT * library.costOf(program);
        BitSet passed = new BitSet();
        for (int index : order) {
            Task.Example example = task.examples.get(index);
            interpreter.effort = 0;
            Evaluator.Outcome outcome =
                    Evaluator.run(interpreter, program, example.arguments(), turns[index], changes);
            budget.spend(interpreter.effort + (changes ? 500 : 100));
            if (task.accepts(example, outcome.returned(), outcome.arguments())) passed.set(index);
            else fitness -= 1 - 0.8 * nearness(example, outcome);
            if (fitness < threshold || interpreter.ranOutOfTurns() && passed.cardinality() < 2) {
                return null;
            }
        }
        Scored scored = new Scored(program, fitness, passed);
        if (passed.cardinality() == order.size()
                && library.costOf(program) < cheapestSolution + 3) {
            report(scored);
        }
        Scored rival = elites.get(passed);
        if (rival == null || fitness > rival.fitness) elites.put(passed, scored);
        if (elites.size() > MOST_ELITES) elites.remove(ranked().get(MOST_ELITES).passed);
        return scored;
    }

    private double nearness(Task.Example example, Evaluator.Outcome outcome) {
        if (outcome.returned() == Values.FAILURE) return 0;
        double total =
                task.result == Type.VOID
                        ? 0
                        : Values.similarity(example.returns(), outcome.returned());
        for (Map.Entry<Integer, Object> after : example.after().entrySet()) {
            total += Values.similarity(after.getValue(), outcome.arguments()[after.getKey()]);
        }
        return total / Math.max(1, example.after().size() + (task.result == Type.VOID ? 0 : 1));
    }

    private void report(Scored scored) {
        if (scored.passed.isEmpty()) return;
        Node program = mutator.shrink(scored.program, scored.passed, evaluator, library);
        int cost = library.costOf(program);
        if (scored.passed.cardinality() == order.size()) {
            cheapestSolution = Math.min(cheapestSolution, cost - 3);
        }
        findings.offer(program, cost, "sketch");
    }
}
