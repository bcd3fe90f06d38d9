package tasseo.explorer.making;

import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Coverage.Miss;
import tasseo.explorer.probes.Routine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fills a trial with calls: around one operation, or as a variation of an earlier sequence. */
public final class Maker {
    /**
     * @param nulls how often a reference is null
     * @param literals longs, doubles and strings, beside the program's own
     * @param disturbs whether collections that were passed or returned are changed afterwards, and
     *     listeners record their calls
     */
    public record Settings(
            double nulls, List<Object> literals, boolean disturbs, boolean isPackageOpen) {}

    private static final List<Type> THEMES =
            List.of(
                    Type.INTEGER,
                    Type.STRING,
                    Type.INTEGER,
                    Type.STRING,
                    Type.INTEGER,
                    Type.STRING,
                    Type.OBJECT);
    private static final double[] WILDNESS = {0, 0, 0, 0.03, 0.03, 0.1, 0.1, 0.4};
    private static final double[] TAMENESS = {0.05, 0.2, 0.4, 0.9};

    private final Catalogue catalogue;
    private final Dice dice;
    private final Ledger ledger;
    private final Values values;
    private final Mutator mutator;
    private final boolean isPackageOpen;
    private final Set<String> targets;
    private final Map<Operation, Call[]> calls = new HashMap<>();

    /** The targets are top-level classes. Objects of other classes get few calls. */
    public Maker(
            Catalogue catalogue, Dice dice, Ledger ledger, Settings settings, Set<String> targets) {
        this.catalogue = catalogue;
        this.dice = dice;
        this.ledger = ledger;
        isPackageOpen = settings.isPackageOpen();
        this.targets = targets;
        values = new Values(catalogue, dice, ledger, settings, targets);
        mutator = new Mutator(dice, ledger, values);
    }

    private int style(Trial trial, Operation focus) {
        int theme = dice.below(THEMES.size());
        trial.theme = THEMES.get(theme);
        trial.wildness = WILDNESS[dice.below(WILDNESS.length)];
        trial.tameness = TAMENESS[dice.below(TAMENESS.length)];
        trial.words = ledger.words(ledger.of(focus));
        if (focus.member() != null) {
            Class<?> owner = focus.member().getDeclaringClass();
            String own = owner.getPackageName();
            boolean isOpen = isPackageOpen && targets.contains(Routine.topLevel(owner.getName()));
            if (isOpen || own.isEmpty() || !focus.isPublic()) trial.home = own;
        }
        return theme;
    }

    private Call callOf(Operation operation, int theme) {
        Call[] known = calls.computeIfAbsent(operation, unused -> new Call[THEMES.size()]);
        if (known[theme] == null) {
            known[theme] = catalogue.instantiate(operation, null, THEMES.get(theme));
        }
        return known[theme];
    }

    /** Calls the operation, with some calls before it and some after. */
    public void compose(Trial trial, Operation focus, List<Operation> neighbours) {
        int theme = style(trial, focus);
        Call call = callOf(focus, theme);
        Ledger.Account account = ledger.of(focus);
        if (call == null) {
            account.obstacle = "no caller can write its parameter types or type arguments";
            return;
        }
        long before = account.calls;
        int subject = -1;
        if (focus.hasReceiver()) {
            subject =
                    values.create(
                            trial, call.parameters().get(0), new Demand(0, trial.words, null));
            if (subject >= 0 && dice.chance(0.08)) subject = fill(trial, subject);
            if (subject >= 0) subject = values.prepare(trial, subject, dice.geometric(0.7, 12), 0);
        }
        int result = subject < 0 && focus.hasReceiver() ? -1 : values.call(trial, call, subject, 0);
        if (account.calls == before && (trial.obstacle != null || account.obstacle == null)) {
            account.obstacle =
                    trial.obstacle != null
                            ? trial.obstacle
                            : "its receiver or an argument could not be made";
        }
        if (account.calls == before) return;
        if (!focus.hasReceiver() && !neighbours.isEmpty() && dice.chance(0.15)) {
            // Static methods may share state, or undo each other.
            for (int count = dice.between(1, 4); count > 0; count--) {
                Call other = callOf(dice.pick(neighbours), theme);
                if (other != null && trial.allows(other)) values.call(trial, other, -1, 0);
            }
        }
        walk(
                trial,
                subject,
                result,
                dice.chance(0.1) ? dice.between(10, 40) : dice.geometric(0.75, 10));
    }

    /** Goes on calling the subject, and the objects that it hands out. */
    private void walk(Trial trial, int start, int firstResult, int length) {
        int subject = start;
        int result = firstResult;
        for (int step = 0; step < length && !trial.isOver(); step++) {
            boolean isNew =
                    result >= 0
                            && !trial.objects.isEmpty()
                            && trial.objects.get(trial.objects.size() - 1) == result;
            if (isNew
                    && (subject < 0 || dice.chance(0.5))
                    && !values.menus.of(trial, result).all().isEmpty()) {
                subject = result;
            } else if (subject >= 0 && dice.chance(0.15)) {
                subject = start >= 0 && dice.chance(0.5) ? start : dice.pick(trial.objects);
            }
            if (subject < 0) return;
            List<Call> menu = values.menus.of(trial, subject).all();
            // Another class's object may still hold a target's, such as a function or an iterator.
            if (menu.isEmpty()
                    || !values.menus.of(trial, subject).isOnTarget() && dice.chance(0.4)) {
                subject = start;
                result = -1;
                continue;
            }
            Call call = dice.pick(menu);
            Call other = dice.pick(menu);
            if (ledger.of(other.operation()).work < ledger.of(call.operation()).work
                    && dice.chance(0.5)) call = other;
            result = values.call(trial, call, subject, 0);
        }
    }

    /** Repeats a few calls many times, in phases, which fills, evicts, wraps around and drains. */
    private int fill(Trial trial, int start) {
        int subject = start;
        for (int phase = dice.between(1, 4); phase > 0; phase--) {
            Menus.Menu menu = values.menus.of(trial, subject);
            if (menu.writers().isEmpty()) break;
            List<Call> few = new ArrayList<>();
            for (int count = dice.geometric(0.4, 3); count >= 0; count--) {
                few.add(dice.pick(dice.chance(0.85) ? menu.writers() : menu.all()));
            }
            trial.stride = dice.chance(0.4) ? 0 : dice.chance(0.8) ? 1 : -1;
            if (dice.chance(0.5)) trial.counter = trial.stride < 0 ? 40 : 0;
            int times =
                    dice.chance(0.7)
                            ? dice.between(3, 20)
                            : dice.chance(0.85) ? dice.between(20, 70) : dice.between(70, 280);
            for (int failures = 0;
                    times > 0 && failures < 4 && trial.execution.size() < Trial.MAX_STATEMENTS - 20;
                    times--) {
                trial.counter += trial.stride;
                int result = values.call(trial, dice.pick(few), subject, 0);
                failures = result < 0 ? failures + 1 : 0;
                if (Values.isSuccessor(trial, result, subject)) subject = result;
            }
        }
        trial.stride = 0;
        return subject;
    }

    /** Runs the sequence with a few changes, and perhaps goes on. The miss may be null. */
    public void vary(Trial trial, Sequence old, Miss miss) {
        var last = old.get(old.size() - 1);
        style(trial, last.operation());
        if (old.home() != null) trial.home = old.home();
        if (miss != null) {
            trial.words.learn(miss.left() instanceof String ? miss.left() : null);
            if (miss.left() != null) trial.words.learn(miss.right());
        }
        boolean isExtended = dice.chance(miss == null ? 0.4 : 0.1);
        int result =
                isExtended && dice.chance(0.5)
                        ? trial.splice(old)[old.size() - 1]
                        : mutator.replay(trial, old, miss);
        if (!isExtended || trial.execution.size() == 0) return;
        int receiver = trial.execution.statement(trial.execution.size() - 1).receiver();
        int subject = trial.objects.contains(receiver) ? receiver : -1;
        if (subject >= 0 && dice.chance(0.05)) subject = fill(trial, subject);
        walk(trial, subject, result, 1 + dice.geometric(0.7, 10));
    }

    /** Lets later trials start from what this statement made, and if it is notable, used. */
    public void remember(Trial trial, int at, boolean isNotable) {
        values.pool.offer(trial, at, isNotable);
        if (!isNotable) return;
        for (Input each : trial.execution.statement(at).inputs()) {
            if (each instanceof Input.Variable used) values.pool.offer(trial, used.index(), true);
        }
    }
}
