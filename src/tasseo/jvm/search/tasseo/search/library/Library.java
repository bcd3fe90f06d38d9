package tasseo.search.library;

import tasseo.search.program.Candidate;
import tasseo.search.program.Component;
import tasseo.search.program.Macro;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Snippet;
import tasseo.search.program.Update;
import tasseo.search.task.Samples;
import tasseo.search.task.Task;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The components and constants that one task may use, each with its cost. */
public final class Library {
    public record Entry(Component component, int cost) {}

    /**
     * A guard mostly compares its arguments as they are, and has few examples to rule out anything
     * else.
     */
    private static final int ARITHMETIC_IN_GUARD = 8;

    public final Task task;
    public final CostModel costModel;
    public final Samples samples;

    /** The types that values may have. */
    public final Set<Type> types;

    /** The components that give a value and change nothing, updates among them. */
    public final List<Entry> functions = new ArrayList<>();

    /** The components that change an argument. */
    public final List<Entry> actions = new ArrayList<>();

    public final List<Candidate> constants = new ArrayList<>();

    private final Map<Component, Integer> costs = new HashMap<>();

    /** Idioms that make a running value's next state from its last and an element. */
    public final List<Entry> accumulations = new ArrayList<>();

    /** The components that the method's name suggests. */
    public final Set<Component> suggested = new HashSet<>();

    final List<String> idiomTables;

    /**
     * @param name the method's name, whose words make some components cheaper
     * @param shifts what a guide adds to the costs, by key
     */
    public Library(Task task, String name, Map<String, Object> shifts, List<String> idiomTables) {
        this.idiomTables = idiomTables;
        this.task = task;
        samples = new Samples(task);
        costModel = new CostModel(name, Cues.in(samples), shifts);
        TypeUniverse universe = new TypeUniverse(task, samples);
        types = universe.types;
        constants.addAll(new Constants(task, costModel, universe.ownTypes).list());
        new ComponentLoader(this, universe).addAll();
    }

    /** The members that the search has stopped calling, and why. */
    public Map<String, String> dropped() {
        Map<String, String> dropped = new TreeMap<>();
        for (Component component : components()) {
            if (component instanceof Member member && member.fault != null)
                dropped.put(member.id(), member.fault);
        }
        return dropped;
    }

    Set<Component> components() {
        return costs.keySet();
    }

    /** The cost of a literal: that of a known constant, or else by its length. */
    public int costOfLiteral(Object value) {
        for (Candidate constant : constants) {
            if (constant.node().kind == Node.Kind.LITERAL && constant.node().value.equals(value)) {
                return constant.cost();
            }
        }
        return Constants.costOfUnknown(value);
    }

    public int costOf(Component component) {
        return costs.getOrDefault(component, component.name.equals("cast") ? 1 : 3);
    }

    /** The cost of a program that was not priced as it was built. */
    public int costOf(Node program) {
        int cost =
                switch (program.kind) {
                    case READ -> 2;
                    case LITERAL -> costOfLiteral(program.value);
                    case CALL -> costOf(program.component);
                    case BLOCK, RETURN -> 0;
                    case DECLARE, BREAK -> 2;
                    case ASSIGN -> 3;
                    default -> 4;
                };
        if (program.kind == Node.Kind.FOR) {
            return cost
                    + costOf(program.body())
                    + (costOf(program.initial())
                                    + costOf(program.condition())
                                    + costOf(program.step()))
                            / 3;
        }
        for (Node part : program.parts) cost += costOf(part);
        return cost;
    }

    /** Whether a text is punctuation that might stand between the parts of a string. */
    public static boolean isSeparator(String text) {
        return !text.isEmpty()
                && text.length() <= 2
                && text.chars().noneMatch(Character::isLetterOrDigit);
    }

    /** Offers a component, unless it is on offer already. */
    void add(Component component, int usual) {
        boolean computes =
                component.parameters.length > 0
                        && component.parameters[0].isNumber()
                        && (component.result != Type.BOOLEAN
                                || component instanceof Snippet
                                || component instanceof Macro macro
                                        && macro.template.has(node -> node.calls("%")));
        int cost = usual + (task.isGuard && computes ? ARITHMETIC_IN_GUARD : 0);
        if (costs.putIfAbsent(component, cost) != null) return;
        if (component.changes >= 0) {
            actions.add(new Entry(component, cost));
            Update update = new Update(component);
            costs.put(update, cost + 1);
            functions.add(new Entry(update, cost + 1));
        } else if (component.parameters.length > 0) {
            functions.add(new Entry(component, cost));
        } else {
            constants.add(new Candidate(component.of(), cost));
        }
    }
}
