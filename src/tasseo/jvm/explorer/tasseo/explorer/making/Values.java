package tasseo.explorer.making;

import tasseo.explorer.making.Producers.Producer;
import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds or makes a value of any type, and makes calls with such values. */
final class Values {
    private static final int MAX_DEPTH = 5;
    private static final int TRIES = 3;

    /** For a parameter such as {@code Object} or {@code Number}. */
    private static final List<Type> LITERAL_TYPES =
            List.of(
                    Type.STRING,
                    Type.INTEGER,
                    Type.STRING,
                    Type.INTEGER,
                    Type.of(Long.class),
                    Type.of(Double.class),
                    Type.of(Boolean.class),
                    Type.of(Character.class),
                    Type.of(Float.class),
                    Type.of(Short.class),
                    Type.of(Byte.class));

    private static final List<Class<?>> OTHER_CLASSES =
            List.of(
                    Object.class,
                    int[].class,
                    String[].class,
                    List.class,
                    java.util.Map.class,
                    java.time.DayOfWeek.class,
                    StringBuilder.class,
                    java.math.BigDecimal.class,
                    java.math.BigInteger.class,
                    IllegalStateException.class);

    private final Catalogue catalogue;
    private final Dice dice;
    private final Ledger ledger;
    final double nulls;
    final boolean disturbs;
    private final Containers containers;
    private final StandIns standIns;
    private final List<Class<?>> classes;
    final Producers producers;
    final Scalars scalars;
    final Pool pool;
    final Menus menus;

    Values(
            Catalogue catalogue,
            Dice dice,
            Ledger ledger,
            Maker.Settings settings,
            Set<String> targets) {
        this.catalogue = catalogue;
        this.dice = dice;
        this.ledger = ledger;
        nulls = settings.nulls();
        disturbs = settings.disturbs();
        containers = new Containers(catalogue, dice, this);
        standIns = new StandIns(catalogue, dice, this);
        classes = List.copyOf(catalogue.classes());
        producers = new Producers(catalogue);
        scalars = new Scalars(dice, settings.literals());
        pool = new Pool(catalogue, dice);
        menus = new Menus(catalogue, ledger, settings.disturbs(), targets);
    }

    /**
     * Makes the call on that variable, or with -1 on an object of its own. Gives its number or -1.
     */
    int call(Trial trial, Call call, int receiver, int depth) {
        return call(trial, call, receiver, depth, null);
    }

    private int call(Trial trial, Call call, int given, int depth, List<String> domains) {
        Ledger.Account account = ledger.of(call.operation());
        if (trial.isOver() || ledger.isBarred(account)) return -1;
        List<Type> parameters = call.parameters();
        List<Input> inputs = new ArrayList<>(parameters.size());
        Words words = ledger.words(account);
        Object subject = null;
        if (call.operation().firstArgument() > 0) {
            int receiver =
                    given >= 0
                            ? given
                            : object(trial, parameters.get(0), new Demand(depth + 1, words, null));
            if (receiver < 0) return -1;
            inputs.add(new Input.Variable(receiver));
            subject = trial.valueOf(receiver);
        }
        Demand demand = new Demand(depth, words, subject);
        // The pickier an operation, the more it pays to start from arguments that it has accepted.
        Statement accepted =
                account.returns * 3 < account.calls && account.returns > 0 && dice.chance(0.5)
                        ? dice.pick(account.successes)
                        : null;
        double wildness = trial.wildness;
        if (ledger.isWasteful(account)) trial.wildness = 0;
        else if (depth > 0) trial.wildness /= 2;
        for (int at = inputs.size(); at < parameters.size(); at++) {
            Input made;
            if (domains != null && !domains.get(at).equals("*")) {
                made = within(trial, domains.get(at), parameters.get(at));
            } else if (accepted != null
                    && accepted.inputs().get(at) instanceof Input.Literal old
                    && accepted.call().parameters().get(at).equals(parameters.get(at))
                    && dice.chance(0.75)) {
                made = old;
            } else {
                made = argument(trial, call, at, inputs, demand);
            }
            if (made == null) break;
            if (made instanceof Input.Literal literal && at + 1 < parameters.size())
                trial.remember(literal.value());
            inputs.add(made);
        }
        trial.wildness = wildness;
        return inputs.size() < parameters.size() ? -1 : trial.add(new Statement(call, inputs));
    }

    private Input argument(Trial trial, Call call, int at, List<Input> earlier, Demand demand) {
        Type type = call.parameters().get(at);
        int other = at == 0 ? -1 : dice.below(at);
        if (other >= 0
                && type.literalClass() == null
                && earlier.get(other) instanceof Input.Variable first) {
            boolean isEquals = call.operation().name().endsWith("#equals(java.lang.Object)");
            boolean isLike =
                    type.equals(call.parameters().get(other))
                            || type.raw() != Object.class
                                    && trial.typeOf(first.index()).isAssignableTo(type);
            if (isEquals ? dice.chance(0.7) : isLike && dice.chance(0.25)) {
                int peer = peer(trial, first.index(), demand);
                if (peer >= 0 && trial.typeOf(peer).isAssignableTo(type))
                    return new Input.Variable(peer);
            }
        }
        Input made = make(trial, type, demand);
        // The method may not even look at what cannot be made.
        if (made == null && nulls > 0 && demand.depth() == 0 && !trial.isOver() && dice.chance(0.3))
            return Input.NULL;
        return made;
    }

    /** An object like that one: made in the same way, or nearly so, or only of the same type. */
    private int peer(Trial trial, int variable, Demand demand) {
        if (dice.chance(0.25) || trial.execution.size() > 40) {
            return create(trial, trial.typeOf(variable), demand.deeper());
        }
        Pool.Recipe recipe = trial.recipe(variable);
        var sequence = recipe.sequence();
        int at = dice.below(sequence.size());
        Statement old = sequence.get(at);
        if (dice.chance(0.6)
                && !old.inputs().isEmpty()
                && producers.domains(old.operation()) == null) {
            int position = dice.below(old.inputs().size());
            if (old.inputs().get(position) instanceof Input.Literal literal
                    && literal.value() != null) {
                Object other = scalars.changed(literal.value(), trial, demand.words(), null);
                sequence = sequence.with(at, old.with(position, new Input.Literal(other)));
            }
        }
        int made = trial.splice(sequence)[recipe.variable()];
        return made >= 0 && trial.valueOf(made) != null ? made : -1;
    }

    /** An input that one of {@code jdk-values.txt}'s words allows. */
    Input within(Trial trial, String domain, Type type) {
        if (domain.equals("-")) {
            int empty =
                    trial.add(
                            new Statement(
                                    new Call(Form.ARRAY.operation(), List.of(), type), List.of()));
            return empty < 0 ? null : new Input.Variable(empty);
        }
        int dots = domain.indexOf("..");
        if (dots > 0 && type.raw().isPrimitive()) {
            int value =
                    dice.between(
                            Integer.parseInt(domain, 0, dots, 10),
                            Integer.parseInt(domain, dots + 2, domain.length(), 10));
            return new Input.Literal(Numbers.as(type.literalClass(), value));
        }
        String choice = dice.pick(List.of(domain.split("\\|")));
        return new Input.Literal(
                type.raw().isPrimitive()
                        ? Numbers.as(type.literalClass(), Long.valueOf(choice))
                        : choice);
    }

    /** Null if none can be made; the trial then knows the obstacle. */
    Input make(Trial trial, Type type, Demand demand) {
        Class<?> raw = type.raw();
        if (raw == Void.class || !raw.isPrimitive() && trial.stride == 0 && dice.chance(nulls))
            return Input.NULL;
        if (type.literalClass() != null) {
            Object value =
                    scalars.make(type.literalClass(), trial, demand.words(), demand.subject());
            if (value instanceof String && demand.depth() == 0 && dice.chance(0.01))
                return copyOf(trial, value);
            return new Input.Literal(value);
        }
        boolean isGeneral = raw.isAssignableFrom(String.class) || raw == Number.class;
        if (isGeneral) {
            Object met = dice.chance(0.3) ? scalars.met(trial, demand.subject()) : null;
            if (raw.isInstance(met) && Type.of(met.getClass()).isAssignableTo(type))
                return new Input.Literal(met);
            Type chosen = specific(trial, type, demand);
            if (chosen != null) return make(trial, chosen, demand);
        }
        int made = object(trial, type, demand);
        return made < 0 ? null : new Input.Variable(made);
    }

    /** A string that is equal to the literal, but not the same object. */
    private Input copyOf(Trial trial, Object text) {
        var copy = catalogue.operation("java.lang.String#<init>(java.lang.String)");
        Call call = new Call(copy, List.of(Type.STRING), Type.STRING);
        int made = trial.add(new Statement(call, List.of(new Input.Literal(text))));
        return made < 0 ? null : new Input.Variable(made);
    }

    /** What to pass for a supertype of the literals. Null stands for any object that fits. */
    private Type specific(Trial trial, Type general, Demand demand) {
        int roll = dice.below(100);
        Type chosen = null;
        if (roll < 18 && !demand.words().types.isEmpty() && demand.depth() < 3) {
            chosen = themed(catalogue.load(dice.pick(demand.words().types)), general, trial);
        } else if (roll < 24 && demand.depth() < 3) {
            chosen = themed(dice.pick(OTHER_CLASSES), general, trial);
        } else if (roll < 36 && demand.depth() < 3) {
            return null;
        }
        if (chosen != null && chosen.raw() != general.raw()) return chosen;
        if (roll < 85 && trial.theme.literalClass() != null && trial.theme.isAssignableTo(general))
            return trial.theme;
        for (int tries = 0; tries < LITERAL_TYPES.size(); tries++) {
            chosen = dice.pick(LITERAL_TYPES);
            if (chosen.isAssignableTo(general)) return chosen;
        }
        return Type.STRING.isAssignableTo(general) ? Type.STRING : null;
    }

    private Type themed(Class<?> raw, Type general, Trial trial) {
        boolean isUsable =
                raw != null && general.raw().isAssignableFrom(raw) && Access.isNameable(raw);
        if (!isUsable || Access.home(raw) != null && !Access.home(raw).equals(trial.home))
            return null;
        return raw.isArray() ? Type.of(raw) : catalogue.subtype(raw, general, trial.theme);
    }

    /** The variable of an object of that type, old or new; or -1. */
    int object(Trial trial, Type type, Demand demand) {
        boolean mustReuse = demand.depth() >= MAX_DEPTH - 1;
        int old = mustReuse || trial.stride == 0 && dice.chance(0.45) ? existing(trial, type) : -1;
        if (old >= 0) return old;
        int made = create(trial, type, demand);
        return made >= 0 ? made : existing(trial, type);
    }

    int existing(Trial trial, Type type) {
        int count = trial.objects.size();
        int start = count == 0 ? 0 : dice.below(count);
        for (int at = 0; at < count; at++) {
            int each = trial.objects.get((start + at) % count);
            if (trial.typeOf(each).isAssignableTo(type)) return each;
        }
        return -1;
    }

    /** The variable of a new object of that type; or -1. */
    int create(Trial trial, Type type, Demand demand) {
        if (trial.isOver() || demand.depth() > MAX_DEPTH) return -1;
        Class<?> raw = type.raw();
        if (raw == Class.class) return classLiteral(trial, type, demand);
        boolean isOfJdk = raw.isArray() || raw.getClassLoader() == null;
        int made = -1;
        if (isOfJdk && (raw.isArray() || dice.chance(0.92)))
            made = containers.make(trial, type, demand);
        if (made < 0
                && dice.chance(standIns.isFunctional(trial, type) ? isOfJdk ? 0.9 : 0.5 : 0.05)) {
            made = standIns.make(trial, type, demand);
        }
        if (made < 0
                && dice.chance(
                        isOfJdk && raw != Object.class ? 0.1 : demand.depth() > 2 ? 0.7 : 0.35)) {
            made = pool.make(trial, type);
        }
        for (int tries = demand.depth() > 2 ? 1 : TRIES;
                made < 0 && tries > 0 && !raw.isArray();
                tries--) {
            made = produce(trial, type, demand);
        }
        if (made < 0) made = pool.make(trial, type);
        return made >= 0 ? made : standIns.make(trial, type, demand);
    }

    private int produce(Trial trial, Type type, Demand demand) {
        if (type.raw() == Object.class) {
            Call call = new Call(catalogue.operation("java.lang.Object#<init>()"), List.of(), type);
            return trial.add(new Statement(call, List.of()));
        }
        Producer producer = choose(trial, producers.of(type, trial.theme), demand.depth());
        if (producer == null) {
            trial.obstacle =
                    "no constructor or method that a caller can use gives a "
                            + type.raw().getName();
            return -1;
        }
        Call call = producer.call();
        int receiver = -1;
        if (call.operation().hasReceiver() && producer.domains == null) {
            receiver = object(trial, call.parameters().get(0), demand.deeper());
            if (receiver < 0) return -1;
            if (demand.depth() < 3)
                receiver = prepare(trial, receiver, dice.geometric(0.7, 8), demand.depth() + 1);
        }
        int made = call(trial, call, receiver, demand.depth() + 1, producer.domains);
        if (made < 0 || trial.valueOf(made) == null) return -1;
        boolean hasState = call.operation().isOfProgram() && demand.depth() < 2;
        return hasState && dice.chance(0.3)
                ? prepare(trial, made, dice.between(1, 4), demand.depth() + 1)
                : made;
    }

    private Producer choose(Trial trial, Producers.Choice choice, int depth) {
        Producer best = null;
        double bestScore = 0;
        int seen = 0;
        for (int tries = 0; !choice.isEmpty() && tries < 16 && seen < 2; tries++) {
            int roll = dice.below(100);
            // The JDK's own values are quicker to make than those from somewhere in the program.
            if (!choice.own().isEmpty()
                    && !choice.own().get(0).operation.isOfProgram()
                    && dice.chance(0.9)) roll = 0;
            List<Producer> from =
                    roll < 65 ? choice.own() : roll < 88 ? choice.others() : choice.indirect();
            if (from.isEmpty()) from = !choice.own().isEmpty() ? choice.own() : choice.others();
            if (from.isEmpty()) from = choice.indirect();
            Producer each = dice.pick(from);
            if (each.call() == null || !trial.allows(each.call())) continue;
            Ledger.Account account = ledger.of(each.operation);
            double score = (account.returns + 1.0) / (account.calls + 1.0);
            if (depth > 1) score /= 1 + each.call().parameters().size();
            if (score > bestScore) {
                best = each;
                bestScore = score;
            }
            // A second candidate is only for when the first looks doubtful.
            seen += dice.chance(score) ? 2 : 1;
        }
        return best;
    }

    /** Makes some calls that change the object, and gives its variable or that of its successor. */
    int prepare(Trial trial, int variable, int count, int depth) {
        int current = variable;
        for (int made = 0; made < count && !trial.isOver(); made++) {
            Menus.Menu menu = menus.of(trial, current);
            List<Call> calls =
                    menu.writers().isEmpty() || dice.chance(0.15) ? menu.all() : menu.writers();
            if (calls.isEmpty()) break;
            int result = call(trial, dice.pick(calls), current, depth);
            if (isSuccessor(trial, result, current)) current = result;
        }
        return current;
    }

    /** Whether the result is another object that can take the variable's place. */
    static boolean isSuccessor(Trial trial, int result, int variable) {
        return result >= 0
                && trial.valueOf(result) != null
                && trial.valueOf(result) != trial.valueOf(variable)
                && trial.typeOf(result).isAssignableTo(trial.typeOf(variable));
    }

    private int classLiteral(Trial trial, Type wanted, Demand demand) {
        Type argument = wanted.arguments().isEmpty() ? null : wanted.arguments().get(0);
        for (int tries = 0; tries < 8; tries++) {
            int roll = dice.below(4);
            Class<?> raw =
                    roll == 0
                            ? dice.pick(classes)
                            : roll == 1 ? dice.pick(OTHER_CLASSES) : dice.pick(LITERAL_TYPES).raw();
            if (argument != null && (argument.variance() == Type.Variance.EXACT || tries == 7))
                raw = argument.raw();
            Call call =
                    new Call(
                            Form.CLASS.operation(),
                            List.of(),
                            Type.of(Class.class, List.of(Type.of(raw))));
            if (Access.isNameable(raw)
                    && trial.allows(call)
                    && call.result().isAssignableTo(wanted)) {
                return trial.add(new Statement(call, List.of()));
            }
        }
        trial.obstacle = "no class literal is a " + wanted;
        return -1;
    }
}
