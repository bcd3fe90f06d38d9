package tasseo.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The components and constants that one task may use, each with its cost. */
final class Library {
    record Entry(Component component, int cost) {}

    final Task task;
    final Prices prices;
    final Samples samples;

    /** The types that values may have. */
    final Set<Type> types;

    /** The components that give a value and change nothing, updates among them. */
    final List<Entry> functions = new ArrayList<>();

    /** The components that change an argument. */
    final List<Entry> actions = new ArrayList<>();

    final List<Priced> constants = new ArrayList<>();

    private final Map<Component, Integer> costs = new HashMap<>();

    Library(Task task, Prices prices) {
        this.task = task;
        this.prices = prices;
        samples = new Samples(task);
        Universe universe = new Universe(task);
        types = universe.types;
        constants.addAll(new Constants(task, prices, universe.ownTypes).list());
        new Stocking(this, universe).addAll();
    }

    /** The members that the search has stopped calling, and why. */
    Map<String, String> dropped() {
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
    int costOfLiteral(Object value) {
        for (Priced constant : constants) {
            if (constant.node().kind == Node.Kind.LITERAL && constant.node().value.equals(value)) {
                return constant.cost();
            }
        }
        return Constants.costOfUnknown(value);
    }

    int costOf(Component component) {
        return costs.getOrDefault(component, component.name.equals("cast") ? 1 : 3);
    }

    /** The cost of a program that was not priced as it was built. */
    int costOf(Node program) {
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
                    + costOf(program.last())
                    + (costOf(program.parts[0])
                                    + costOf(program.parts[1])
                                    + costOf(program.parts[2]))
                            / 3;
        }
        for (Node part : program.parts) cost += costOf(part);
        return cost;
    }

    /** Whether a text is punctuation that might stand between the parts of a string. */
    static boolean isSeparator(String text) {
        return !text.isEmpty()
                && text.length() <= 2
                && text.chars().noneMatch(Character::isLetterOrDigit);
    }

    /** Offers a component, unless it is on offer already. */
    void add(Component component, int cost) {
        if (costs.putIfAbsent(component, cost) != null) return;
        if (component.changes >= 0) {
            actions.add(new Entry(component, cost));
            Update update = new Update(component);
            costs.put(update, cost + 1);
            functions.add(new Entry(update, cost + 1));
        } else if (component.parameters.length > 0) {
            functions.add(new Entry(component, cost));
        } else {
            constants.add(new Priced(component.of(), cost));
        }
    }
}
