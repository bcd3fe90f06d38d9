package tasseo.search.deduction;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Component;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Update;
import tasseo.search.program.Variable;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Fields;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Meets a goal for an object, or for a sequence of fixed length, one part at a time. */
final class Construction {
    /** Longer sequences are the work of loops. */
    private static final int MOST_ELEMENTS = 4;

    private static final int SWAP = 7;

    private final Solver solver;
    private final Goal goal;
    private final Type type;
    private final Budget budget;
    private final int firstRow;
    private final Map<List<Object>, Candidate> solvedParts = new HashMap<>();

    Construction(Solver solver, Goal goal, Budget budget) {
        this.solver = solver;
        this.goal = goal;
        this.budget = budget;
        type = goal.type();
        firstRow = goal.rows().nextSetBit(0);
    }

    List<Candidate> solve() {
        List<Candidate> found = new ArrayList<>();
        if (type.isArray() || type.is(List.class)) {
            found.add(fromElements());
            for (Term given : changeable()) {
                found.add(byStores(given));
                found.add(bySwap(given));
            }
        } else if (type.element() == null && Fields.partsOf(goal.wanted().get(firstRow)) != null) {
            for (Library.Entry entry : solver.library.functions) {
                if (entry.component() instanceof Member member
                        && !member.takesReceiver
                        && type.accepts(member.result)) {
                    found.add(construct(entry));
                }
            }
            if (goal.base() != null) found.add(bySetters());
        }
        found.removeIf(candidate -> candidate == null);
        return found;
    }

    private Candidate solvePart(Goal part) {
        return Solver.first(solver.solve(part, budget.portion(0.3)));
    }

    private Goal elementGoal(int index) {
        return goal.derive(
                type.element(), row -> Values.elements(goal.wanted().get(row)).get(index));
    }

    private Candidate fromElements() {
        int length = Values.sizeOf(goal.wanted().get(firstRow));
        for (int row : goal.rowList()) {
            if (Values.sizeOf(goal.wanted().get(row)) != length) return null;
        }
        if (length == 0 || length > MOST_ELEMENTS || goal.base() != null) return null;
        Node[] elements = new Node[length];
        int cost = 2;
        for (int i = 0; i < length; i++) {
            Candidate element = solvePart(elementGoal(i));
            if (element == null) return null;
            elements[i] = element.node();
            cost += element.cost() + 1;
        }
        Node whole =
                Builtin.sequenceOf(
                        type.isArray() ? type : Type.of(List.class, type.element()), elements);
        return new Candidate(type.accepts(whole.type) ? whole : Nodes.create(type, whole), cost);
    }

    /** The sequences at hand that have the goal's length on every row. */
    private List<Term> changeable() {
        List<Term> given =
                new ArrayList<>(
                        goal.base() != null ? List.of(goal.base()) : solver.bank.scope.leaves());
        given.removeIf(term -> term.type() != type);
        for (int row : goal.rowList()) {
            int length = Values.sizeOf(goal.wanted().get(row));
            given.removeIf(
                    term ->
                            Values.elements(term.column.get(row)) == null
                                    || Values.sizeOf(term.column.get(row)) != length);
        }
        return given;
    }

    private BitSet placesChanged(Term given, int row) {
        List<?> before = Values.elements(given.column.get(row));
        List<?> after = Values.elements(goal.wanted().get(row));
        BitSet places = new BitSet();
        for (int i = 0; i < before.size(); i++) {
            places.set(i, !Values.same(after.get(i), before.get(i)));
        }
        return places;
    }

    /** The given sequence after some statements, which get a copy unless it is meant to change. */
    private Node changed(Term given, Function<Node, List<Node>> statements) {
        if (goal.base() != null) {
            return Node.routine(given.node, Node.block(statements.apply(given.node)));
        }
        Variable copy = new Variable(type, "result");
        Node declaration = Node.declare(copy, Nodes.copyOf(given.node));
        return Node.routine(copy.read(), declaration, Node.block(statements.apply(copy.read())));
    }

    /** A given sequence with a few fixed places overwritten. */
    private Candidate byStores(Term given) {
        BitSet places = new BitSet();
        for (int row : goal.rowList()) places.or(placesChanged(given, row));
        if (places.isEmpty() || places.cardinality() > MOST_ELEMENTS) return null;
        for (int row : goal.rowList()) {
            if (Values.sizeOf(goal.wanted().get(row)) < places.length()) return null;
        }
        Map<Integer, Node> stored = new TreeMap<>();
        int cost = given.cost;
        for (int place : places.stream().toArray()) {
            Candidate element = solvePart(elementGoal(place));
            if (element == null) return null;
            stored.put(place, element.node());
            cost += element.cost() + 3;
        }
        return new Candidate(changed(given, subject -> stores(subject, stored)), cost);
    }

    private static List<Node> stores(Node subject, Map<Integer, Node> stored) {
        List<Node> statements = new ArrayList<>();
        stored.forEach(
                (place, value) ->
                        statements.add(Nodes.storeAt(subject, Node.literal(place), value)));
        return statements;
    }

    /** A given sequence with two elements exchanged. One index is looked up, the other solved. */
    private Candidate bySwap(Term given) {
        Map<Integer, BitSet> pairs = new HashMap<>();
        BitSet swapped = new BitSet();
        for (int row : goal.rowList()) {
            BitSet places = placesChanged(given, row);
            if (places.isEmpty()) continue;
            List<?> after = new ArrayList<>(Values.elements(given.column.get(row)));
            Collections.swap(after, places.nextSetBit(0), places.length() - 1);
            if (!Values.same(Values.elements(goal.wanted().get(row)), after)) return null;
            pairs.put(row, places);
            swapped.set(row);
        }
        if (pairs.isEmpty()) return null;
        for (Term one : solver.bank.terms(Type.INT)) {
            if (!swapped.stream().allMatch(row -> isAmong(one.column.get(row), pairs.get(row)))) {
                continue;
            }
            IntFunction<Object> partner =
                    row -> pairs.get(row).stream().sum() - (int) one.column.get(row);
            Candidate other = solvePart(goal.on(swapped).derive(Type.INT, partner));
            if (other == null) return null;
            Node whole = changed(given, subject -> swap(subject, one.node, other.node()));
            int usual = solver.library.costModel.of(SWAP, "swap", "swap", "exchange");
            return new Candidate(whole, usual + given.cost + one.cost + other.cost());
        }
        return null;
    }

    private static boolean isAmong(Object index, BitSet places) {
        return index instanceof Integer place && place >= 0 && places.get(place);
    }

    private List<Node> swap(Node subject, Node one, Node other) {
        Variable held = new Variable(type.element(), "held");
        return List.of(
                Node.declare(held, Nodes.elementAt(subject, one)),
                Nodes.storeAt(subject, one, Nodes.elementAt(subject, other)),
                Nodes.storeAt(subject, other, held.read()));
    }

    private Candidate construct(Library.Entry entry) {
        Component maker = entry.component();
        int[] places = placesOfArguments(maker, null);
        if (places == null || !goal.isMetBy(applyToParts(maker, null, places))) return null;
        return call(entry, null, places);
    }

    /** Calls setters, those that set most first, until the object is as it should be. */
    private Candidate bySetters() {
        List<Library.Entry> setters = new ArrayList<>(solver.library.functions);
        setters.removeIf(
                entry ->
                        !(entry.component() instanceof Update update
                                && update.change.changes == 0
                                && update.result.accepts(type)));
        setters.sort(
                Comparator.comparingInt(
                        entry -> entry.cost() - 2 * entry.component().parameters.length));
        Column current = goal.base().column;
        Candidate chain = goal.base().candidate();
        for (Library.Entry setter : setters) {
            int[] places = placesOfArguments(setter.component(), current.get(firstRow));
            Column next = places == null ? null : applyToParts(setter.component(), current, places);
            if (next == null || wrongParts(next) >= wrongParts(current)) continue;
            chain = call(setter, chain, places);
            current = next;
            if (chain == null || goal.isMetBy(current)) return chain;
        }
        return null;
    }

    private int wrongParts(Column column) {
        int wrong = 0;
        for (int row : goal.rowList()) {
            List<?> wanted = Fields.partsOf(goal.wanted().get(row));
            List<?> got =
                    Values.isPlain(column.get(row)) ? List.of() : Fields.partsOf(column.get(row));
            for (int i = 0; i < wanted.size(); i++) {
                wrong += i < got.size() && Values.same(wanted.get(i), got.get(i)) ? 0 : 1;
            }
        }
        return wrong;
    }

    /** Which part each argument becomes, found by a call with telltale values; null if unclear. */
    private int[] placesOfArguments(Component component, Object subject) {
        Type[] types = component.parameters;
        Object[] arguments = new Object[types.length];
        int first = subject == null ? 0 : 1;
        if (types.length == first) return null;
        arguments[0] = subject;
        for (int i = first; i < types.length; i++) {
            List<Object> samples = solver.library.samples.of(types[i]);
            if (samples.isEmpty()) return null;
            arguments[i] = telltale(types[i], i, samples);
        }
        Object made = component.apply(arguments);
        List<?> parts = Values.isPlain(made) ? null : Fields.partsOf(made);
        int[] places = new int[types.length];
        for (int i = first; i < types.length; i++) {
            places[i] = -1;
            for (int k = 0; parts != null && places[i] < 0 && k < parts.size(); k++) {
                if (Values.same(arguments[i], asType(types[i], parts.get(k)))) places[i] = k;
            }
            if (places[i] < 0) return null;
        }
        return places;
    }

    /** A value for the argument at a position, which other positions are unlikely to have. */
    private static Object telltale(Type type, int position, List<Object> samples) {
        if (type.isNumber()) return Nodes.number(type, 11 + 3 * position).value;
        if (type == Type.STRING) return "part " + position;
        if (type == Type.BOOLEAN) return true;
        return samples.get(position % samples.size());
    }

    private static Object asType(Type wanted, Object part) {
        return wanted.isNumber() && part instanceof Number
                ? Operator.convert(Node.literal(part), wanted).value
                : part;
    }

    private Goal partGoal(Type partType, int place) {
        return goal.derive(
                partType,
                row -> {
                    List<?> parts = Fields.partsOf(goal.wanted().get(row));
                    return place < parts.size()
                            ? asType(partType, parts.get(place))
                            : Values.FAILURE;
                });
    }

    private Column applyToParts(Component component, Column subject, int[] places) {
        Column[] arguments = new Column[places.length];
        for (int i = 0; i < places.length; i++) {
            arguments[i] =
                    i == 0 && subject != null
                            ? subject
                            : partGoal(component.parameters[i], places[i]).wanted();
        }
        return component.columnOf(goal.wanted().size, arguments);
    }

    private Candidate call(Library.Entry entry, Candidate subject, int[] places) {
        Node[] arguments = new Node[places.length];
        int cost = entry.cost();
        for (int i = 0; i < places.length; i++) {
            Type partType = entry.component().parameters[i];
            List<Object> key = List.of(partType, places[i]);
            boolean isSubject = i == 0 && subject != null;
            if (!isSubject && !solvedParts.containsKey(key)) {
                solvedParts.put(key, solvePart(partGoal(partType, places[i])));
            }
            Candidate argument = isSubject ? subject : solvedParts.get(key);
            if (argument == null) return null;
            arguments[i] = argument.node();
            cost += argument.cost();
        }
        return new Candidate(entry.component().of(arguments), cost);
    }
}
