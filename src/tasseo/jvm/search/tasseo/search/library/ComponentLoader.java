package tasseo.search.library;

import tasseo.search.program.AllowList;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Component;
import tasseo.search.program.Effects;
import tasseo.search.program.Macro;
import tasseo.search.program.MapCalls;
import tasseo.search.program.Member;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Ordering;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Optionals;
import tasseo.search.value.Temporals;
import tasseo.search.value.Type;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Fills a library: from the component table first, and then by reflection. */
final class ComponentLoader {
    /** An unlisted member of an everyday class that the user named, or did not. */
    private static final int NAMED = 8;

    private static final int UNLISTED = 12;

    /** For leaving the types of the signature, as in turning a number into a string. */
    private static final int DETOUR = 4;

    /** For what is seldom meant in such a task, and fits a few examples by chance. */
    private static final int OUT_OF_PLACE = 3;

    private final Library library;
    private final TypeUniverse universe;
    private final Task task;
    private final CostModel costModel;
    private final Set<Type> types;
    private final Set<Type> ownTypes;

    /** The members that are on offer already, so that reflection does not add them again. */
    private final Set<Object> listed = new HashSet<>();

    ComponentLoader(Library library, TypeUniverse universe) {
        this.library = library;
        this.universe = universe;
        task = library.task;
        costModel = library.costModel;
        types = universe.types;
        ownTypes = universe.ownTypes;
    }

    void addAll() {
        addTableLines();
        for (Member member : universe.foreign) addMember(member, universe.costOf(member));
        addUnlistedMembers();
        for (Type type : ownTypes) addBuiltins(type);
        for (Type element : universe.elementTypes()) addOrderings(element.unboxed());
        for (String table : library.idiomTables) addIdioms(IdiomTable.named(table));
        for (Candidate guess : new RegexGuesses(task).list())
            addSnippet((Snippet) guess.node().component, guess.cost(), List.of());
        for (DatePatterns.Reading reading : universe.dates)
            addSnippet(reading.parser(), reading.cost(), List.of("parse"));
    }

    private void addIdioms(List<IdiomTable.Idiom> idioms) {
        Set<String> names = new HashSet<>(List.of("Collection"));
        Set<Type> arguments = new LinkedHashSet<>();
        for (Type type : types) {
            names.add(type.raw.getSimpleName().replace("[]", ""));
            if (type.is(Map.class)) names.add("Map");
            if (type.is(Optional.class)) arguments.add(Optionals.contentOf(type));
        }
        for (Type element : universe.elementTypes()) arguments.add(element.boxed());
        for (Variable parameter : task.parameters) {
            if (!parameter.declared.primitive) arguments.add(parameter.declared);
        }
        for (IdiomTable.Idiom idiom : idioms) {
            if (idiom.mayFit(names)) idiom.instantiate(arguments, universe, this::addSnippet);
        }
    }

    private void addSnippet(Snippet snippet, int usual, List<String> words) {
        List<String> members = Snippet.membersIn(snippet.name);
        boolean excluded =
                task.excluded.stream()
                        .anyMatch(id -> members.contains(id.substring(id.lastIndexOf('.') + 1)));
        boolean needless =
                !library.samples.hasNull && snippet.name.matches(".*([=!]= null|onNull).*");
        if (excluded
                || needless
                || !universe.available(snippet.parameters)
                || !universe.available(snippet.result)) return;
        if (words.equals(List.of("accumulates"))) {
            library.accumulations.add(new Library.Entry(snippet, usual));
            return;
        }
        boolean detour = !ownTypes.contains(snippet.result) && !snippet.result.isContainer();
        boolean foreign =
                !snippet.parameters[0].isContainer() && !ownTypes.contains(snippet.parameters[0]);
        int discount = costModel.discountOnIdiom(words, task.parameters);
        library.add(
                snippet,
                costModel.ofIdiom(usual, discount, words, members)
                        + (detour || foreign ? DETOUR / 2 : 0));
        if (discount > 0) library.suggested.add(snippet);
    }

    private void addTableLines() {
        Map<String, List<Map<String, Type>>> bindings =
                new HashMap<>(Map.of("", List.of(Map.of())));
        for (String variable : List.of("N", "I", "E", "K")) {
            bindings.put(variable, new ArrayList<>());
        }
        for (Type number : List.of(Type.INT, Type.LONG, Type.DOUBLE)) {
            bindings.get("N").add(Map.of("N", number));
            if (number != Type.DOUBLE) bindings.get("I").add(Map.of("I", number));
        }
        for (Type element : universe.elementTypes()) bindings.get("E").add(Map.of("E", element));
        for (Type type : types) {
            if (type.is(Map.class)) {
                bindings.get("K")
                        .add(Map.of("K", type.element(), "V", type.argumentAs(Map.class, 1)));
            }
        }
        for (ComponentTable.Line line : ComponentTable.LINES) {
            for (Map<String, Type> binding : bindings.get(line.variable)) addLine(line, binding);
        }
        for (Candidate constant : List.copyOf(library.constants)) {
            if (constant.node().value instanceof String text && Library.isSeparator(text)) {
                addSplits(text, constant.cost());
            }
        }
    }

    /** split takes a regular expression, so each separator has its own macros, suitably escaped. */
    private void addSplits(String separator, int cost) {
        Node text = new Variable(Type.STRING, null, 0).read();
        Node pattern = Node.literal(RegexGuesses.escaped(separator));
        Node split = Members.call(text, "split", pattern);
        if (isExcluded((Member) split.component)) return;
        library.add(
                new Macro(split, Type.STRING),
                costModel.of(cost + 1, split, separator.equals(" ") ? List.of("word") : List.of()));
        library.add(
                new Macro(Members.call(text, "split", pattern, Node.literal(-1)), Type.STRING),
                costModel.of(cost + 4, split, List.of()));
        // In a few examples the second field may also be the last, and then the name decides.
        if (costModel.nameWords.contains("last")) return;
        for (Node field : List.of(Node.ZERO, Node.ONE))
            library.add(
                    new Macro(Builtin.index(split, field), Type.STRING),
                    costModel.of(cost + 2, split, List.of()));
    }

    private void addLine(ComponentTable.Line line, Map<String, Type> binding) {
        Type[] parameters = line.parameters(binding);
        if (!universe.available(parameters)) return;
        Node template = line.template(parameters, binding);
        if (template == null
                || template.has(
                        node -> node.component instanceof Member member && isExcluded(member))) {
            return;
        }
        if (template.component instanceof Member member
                && member.isConstructor()
                && member.result.isContainer()) {
            template = Nodes.seenAs(declared(member.result), template);
        }
        boolean direct = template.parts.length == parameters.length;
        for (int i = 0; direct && i < parameters.length; i++) {
            direct =
                    template.parts[i].kind == Node.Kind.READ
                            && template.parts[i].variable.slot == i;
        }
        Type result = template.type;
        if (result != Type.VOID
                && !universe.available(result)
                && result != Type.LONG
                && !result.is(Collection.class)) {
            return;
        }
        if (result == Type.LONG && !types.contains(result)) return;
        boolean detour = result != Type.VOID && !ownTypes.contains(result) && !result.isContainer();
        for (Type parameter : parameters) detour &= ownTypes.contains(parameter);
        if (template.component instanceof Member member) {
            listed.add(keyOf(member));
        }
        Component component = direct ? template.component : new Macro(template, parameters);
        boolean suggested = costModel.suggests(template, line.words);
        int cost = costModel.of(line.cost, template, line.words) + (detour ? DETOUR : 0);
        library.add(component, cost + (!suggested && isOutOfPlace(template) ? OUT_OF_PLACE : 0));
        if (suggested) library.suggested.add(component);
    }

    /** The greatest of some texts, or a test of divisibility in a task without whole numbers. */
    private boolean isOutOfPlace(Node template) {
        if (template.calls("max") || template.calls("min")) return template.type == Type.STRING;
        return template.type == Type.BOOLEAN
                && template.has(node -> node.calls("%"))
                && task.parameters.stream().noneMatch(given -> holdsWholeNumbers(given.type));
    }

    private static boolean holdsWholeNumbers(Type type) {
        return type.unboxed().isNumber() && !type.unboxed().isFloating()
                || !TypeUniverse.isEveryday(type.raw)
                        && !type.is(BigDecimal.class)
                        && !Temporals.includes(type.raw)
                || type.isArray() && holdsWholeNumbers(type.element())
                || type.arguments.stream().anyMatch(ComponentLoader::holdsWholeNumbers);
    }

    /** The type to declare a new collection with: the signature's own, or else its interface. */
    private Type declared(Type created) {
        if (task.signature().contains(created)) return created;
        Class<?> general =
                created.is(List.class) ? List.class : created.is(Set.class) ? Set.class : Map.class;
        return created.is(general) ? created.as(general) : created;
    }

    private void addUnlistedMembers() {
        Map<Type, Integer> owners = new LinkedHashMap<>();
        for (Type type : ownTypes) {
            if (TypeUniverse.isEveryday(type.raw)
                    && !type.isArray()
                    && type != Type.OBJECT
                    && type != Type.BOOLEAN) {
                owners.put(type.boxed(), UNLISTED);
            }
        }
        if (ownTypes.contains(Type.DOUBLE)) owners.put(Type.of(Math.class), UNLISTED);
        for (Class<?> named : task.classes) {
            boolean inTable = named == ArrayList.class || named == HashSet.class;
            if (!TypeUniverse.isEveryday(named) || inTable) continue;
            if (named.getTypeParameters().length == 0) owners.put(Type.of(named), NAMED);
            if (named.getTypeParameters().length != 1) continue;
            for (Type element : universe.elementTypes()) {
                types.add(Type.of(named, element));
                owners.put(Type.of(named, element), NAMED - 2);
            }
        }
        for (Type owner : owners.keySet()) {
            for (Member member : Members.allOf(owner, universe.elementTypes())) {
                if (addsSomething(owner, member)) addMember(member, owners.get(owner));
            }
        }
    }

    /** Whether a member of an everyday class does what neither the table nor an operator does. */
    private boolean addsSomething(Type owner, Member member) {
        List<Type> parameters = List.of(member.parameters);
        boolean isStaticMethod =
                !member.takesReceiver && !member.isConstructor() && !member.isField();
        if (owner.unboxed().primitive && !isStaticMethod) return false;
        if (parameters.isEmpty()) return member.isConstructor() && types.contains(member.result);
        if (listed.contains(keyOf(member))) return false;
        if (parameters.contains(Type.OBJECT) && !ownTypes.contains(Type.OBJECT)) return false;
        return member.result == Type.VOID || types.contains(member.result);
    }

    /** The same for a method of List and the method of Collection that it overrides. */
    private static String keyOf(Member member) {
        return member.name + member.parameters.length + member.parameters[0].element();
    }

    private void addMember(Member member, int cost) {
        if (!universe.available(member.parameters)
                || isExcluded(member)
                || member.result == Type.OBJECT && !ownTypes.contains(Type.OBJECT)) {
            return;
        }
        if (member.result != Type.VOID
                && (!AllowList.allows(member.result.raw)
                        || member.result.primitive
                                && !types.contains(member.result)
                                && member.result != Type.LONG)) {
            return;
        }
        if (member.target instanceof Executable code && throwsChecked(code)
                || ((AnnotatedElement) member.target).isAnnotationPresent(Deprecated.class)) {
            return;
        }
        if (member.target instanceof Constructor<?>
                && member.owner.isMemberClass()
                && !Modifier.isStatic(member.owner.getModifiers())) {
            return;
        }
        if (isInherited(member)) return;
        if (!TypeUniverse.isEveryday(member.owner)) Effects.observe(member, library.samples::of);
        if (member.result == Type.VOID && member.changes < 0) return;
        Node template = member.of(new Node[0]);
        library.add(member, costModel.of(cost, template, List.of()));
        if (costModel.suggests(template, List.of())) library.suggested.add(member);
    }

    /** Whether the same method is already on offer for a more general receiver. */
    private boolean isInherited(Member member) {
        if (member.isConstructor()) return false;
        Class<?> declarer = member.target.getDeclaringClass();
        if (!member.takesReceiver) return declarer != member.owner && !listed.add(member.target);
        for (Component known : library.components()) {
            if (known instanceof Member other
                    && other.takesReceiver
                    && other.name.equals(member.name)
                    && other.result == member.result
                    && other.parameters[0].accepts(member.parameters[0])
                    && java.util.Arrays.equals(
                            other.parameters,
                            1,
                            other.parameters.length,
                            member.parameters,
                            1,
                            member.parameters.length)) {
                return true;
            }
        }
        return false;
    }

    private static boolean throwsChecked(Executable code) {
        for (Class<?> thrown : code.getExceptionTypes()) {
            if (!RuntimeException.class.isAssignableFrom(thrown)) return true;
        }
        return false;
    }

    private boolean isExcluded(Member member) {
        Set<String> excluded = task.excluded;
        return !excluded.isEmpty()
                && (excluded.contains(member.id())
                        || excluded.contains(member.owner.getName() + "." + member.name)
                        || excluded.contains(member.owner.getSimpleName() + "." + member.name));
    }

    private void addBuiltins(Type type) {
        Node value = new Variable(type, null, 0).read();
        if (library.samples.hasNull && type != Type.BOOLEAN) {
            library.add(Builtin.nullTest(value, true).component, 2);
            library.add(Builtin.nullTest(value, false).component, 2);
        }
        if (type.is(Map.class) && task.signature().contains(type)) addFiling(value);
        if (type == Type.OBJECT || type.raw.isEnum()) {
            library.add(Members.call(java.util.Objects.class, "equals", value, value).component, 3);
        }
        if (type.isArray() && Builtin.canCollectInto(type)) {
            library.add(
                    Builtin.toArray(
                                    new Variable(Type.of(Collection.class, type.element()), null)
                                            .read(),
                                    type)
                            .component,
                    3);
        }
        if (type.isNumber() && !type.isCommonNumber()) {
            library.add(Operator.cast(type.isFloating() ? Type.DOUBLE : Type.INT, type), 1);
        }
    }

    /** Adding to the total, or to the group, that a map has under a key. */
    private void addFiling(Node map) {
        Type values = map.type.argumentAs(Map.class, 1).unboxed();
        Node key = new Variable(map.type.element(), null, 1).read();
        if (values.isCommonNumber()) {
            Node amount = new Variable(values, null, 2).read();
            library.add(
                    MapCalls.merge(
                                    map,
                                    key,
                                    amount,
                                    values.boxed() + "::sum",
                                    new Operator(Sign.PLUS, values)::apply)
                            .component,
                    5);
        } else if (values.is(Collection.class) && Nodes.create(values) != null) {
            library.add(
                    MapCalls.addToGroup(map, key, new Variable(values.element(), null, 2).read())
                            .component,
                    5);
        }
    }

    private void addOrderings(Type element) {
        Type list = Type.of(List.class, element);
        if (!types.contains(list) || !ownTypes.contains(element)) return;
        int cost = costModel.of(5, "sort", "sort", "order", "descending");
        if (element.boxed().is(Comparable.class)) {
            library.add(new Ordering(list, null, true), cost + 1);
        }
        for (Library.Entry entry : List.copyOf(library.functions)) {
            if (!(entry.component() instanceof Member key)
                    || entry.cost() > TypeUniverse.GETTER
                    || !Ordering.canOrder(key, element)) {
                continue;
            }
            library.add(new Ordering(list, key, false), cost + entry.cost());
            library.add(new Ordering(list, key, true), cost + entry.cost() + 2);
        }
    }
}
