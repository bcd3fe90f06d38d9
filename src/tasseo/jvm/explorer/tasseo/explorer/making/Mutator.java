package tasseo.explorer.making;

import tasseo.explorer.model.Call;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Coverage.Miss;

import java.util.ArrayList;
import java.util.List;

/** Runs an earlier sequence again with a few changes. What a change loses is made anew. */
final class Mutator {
    private static final int MAX_ITEMS = 300;

    private enum Edit {
        INPUT,
        DELETE,
        INSERT,
        REPEAT,
        SWAP
    }

    private static final List<Edit> EDITS =
            List.of(
                    Edit.INPUT,
                    Edit.INPUT,
                    Edit.INPUT,
                    Edit.INPUT,
                    Edit.INPUT,
                    Edit.INPUT,
                    Edit.DELETE,
                    Edit.INSERT,
                    Edit.INSERT,
                    Edit.REPEAT,
                    Edit.SWAP);

    private final Dice dice;
    private final Ledger ledger;
    private final Values values;
    private final Steering steering;

    Mutator(Dice dice, Ledger ledger, Values values) {
        this.dice = dice;
        this.ledger = ledger;
        this.values = values;
        steering = new Steering(dice, values.producers, values.nulls > 0);
    }

    /** Gives the new number of the last statement, or -1. The miss may be null. */
    int replay(Trial trial, Sequence original, Miss miss) {
        Sequence steered =
                miss != null && dice.chance(0.5) ? steering.towards(miss, original) : null;
        Sequence old = steered != null ? steered : original;
        Edit[] edits = new Edit[old.size()];
        for (int count = dice.geometric(0.35, 5) + (steered != null ? 0 : 1); count > 0; count--) {
            int at = dice.chance(0.35) ? old.size() - 1 : dice.below(old.size());
            boolean isOnObject = old.get(at).operation().hasReceiver();
            edits[at] = isOnObject || dice.chance(0.2) ? dice.pick(EDITS) : Edit.INPUT;
            if (edits[at] == Edit.INPUT && old.get(at).inputs().size() == (isOnObject ? 1 : 0)) {
                edits[at] = isOnObject ? dice.chance(0.7) ? Edit.INSERT : Edit.REPEAT : Edit.DELETE;
            }
        }
        int[] numbers = new int[old.size()];
        for (int at = 0; at < old.size(); at++) {
            boolean isLast = at == old.size() - 1;
            boolean isDeleted = edits[at] == Edit.DELETE && !isLast || trial.isOver();
            Statement moved = isDeleted ? null : moved(trial, old.get(at), numbers);
            numbers[at] =
                    moved == null
                            ? -1
                            : edits[at] == null
                                    ? trial.add(moved)
                                    : edit(trial, moved, edits[at], isLast);
        }
        return numbers[old.size() - 1];
    }

    private Demand demand(Trial trial, Statement statement) {
        Words words =
                statement.operation().isOfProgram()
                        ? ledger.words(ledger.of(statement.operation()))
                        : trial.words;
        Object subject = statement.receiver() < 0 ? null : trial.valueOf(statement.receiver());
        return new Demand(0, words, subject);
    }

    /** With its variables renumbered, and others in the place of those that are gone. */
    private Statement moved(Trial trial, Statement old, int[] numbers) {
        for (int at = 0; at < old.inputs().size(); at++) {
            if (old.inputs().get(at) instanceof Input.Variable lost && numbers[lost.index()] < 0) {
                Type type = old.call().parameters().get(at);
                if (type.literalClass() != null) return null;
                numbers[lost.index()] =
                        values.object(trial, type, new Demand(1, trial.words, null));
            }
        }
        Statement moved = old.renumbered(numbers);
        // What took a lost variable's place may fit its first use only.
        for (int at = 0; moved != null && at < moved.inputs().size(); at++) {
            if (moved.inputs().get(at) instanceof Input.Variable used
                    && !trial.typeOf(used.index())
                            .isAssignableTo(old.call().parameters().get(at))) {
                return null;
            }
        }
        return moved;
    }

    private int edit(Trial trial, Statement statement, Edit edit, boolean isLast) {
        int receiver = statement.receiver();
        boolean isLive = receiver >= 0 && trial.valueOf(receiver) != null;
        switch (edit) {
            case INSERT -> {
                if (statement.inputs().isEmpty()) break;
                int position =
                        isLive && dice.chance(0.8) ? 0 : dice.below(statement.inputs().size());
                if (statement.inputs().get(position) instanceof Input.Variable used
                        && trial.objects.contains(used.index())) {
                    int prepared =
                            values.prepare(trial, used.index(), 1 + dice.geometric(0.4, 4), 0);
                    return trial.add(statement.with(position, new Input.Variable(prepared)));
                }
            }
            case REPEAT -> {
                boolean isVaried = dice.chance(0.6);
                for (int times = dice.chance(0.8) ? dice.between(1, 4) : dice.between(5, 40);
                        times > 0;
                        times--) {
                    int done =
                            isVaried && isLive
                                    ? values.call(trial, statement.call(), receiver, 0)
                                    : trial.add(statement);
                    if (done < 0) break;
                }
            }
            case SWAP -> {
                List<Call> menu = isLive ? values.menus.of(trial, receiver).all() : List.of();
                if (menu.isEmpty()) break;
                int result = values.call(trial, dice.pick(menu), receiver, 0);
                if (!isLast)
                    return result >= 0
                                    && trial.valueOf(result) != null
                                    && trial.typeOf(result)
                                            .isAssignableTo(statement.call().result())
                            ? result
                            : -1;
            }
            default -> {
                Statement changed =
                        statement.hasItems() && dice.chance(0.5)
                                ? resized(trial, statement)
                                : withOtherInput(trial, statement);
                return changed == null ? -1 : trial.add(changed);
            }
        }
        return trial.add(statement);
    }

    private Statement withOtherInput(Trial trial, Statement statement) {
        Form form = statement.operation().form();
        int first = statement.operation().hasReceiver() && dice.chance(0.9) ? 1 : 0;
        if (statement.inputs().size() <= first || form == Form.CAST || form == Form.RECORDING)
            return statement;
        int at = dice.between(first, statement.inputs().size() - 1);
        Type type = statement.call().parameters().get(at);
        List<String> domains = values.producers.domains(statement.operation());
        Demand demand = demand(trial, statement);
        Input other;
        if (domains != null && !domains.get(at).equals("*")) {
            other = values.within(trial, domains.get(at), type);
        } else if (statement.inputs().get(at) instanceof Input.Literal old
                && old.value() != null
                && dice.chance(0.85)) {
            other =
                    new Input.Literal(
                            values.scalars.changed(
                                    old.value(), trial, demand.words(), demand.subject()));
        } else if (at < statement.operation().firstArgument()) {
            int made = values.object(trial, type, demand);
            other = made < 0 ? null : new Input.Variable(made);
        } else {
            other = values.make(trial, type, demand);
        }
        return other == null ? null : statement.with(at, other);
    }

    private Statement resized(Trial trial, Statement statement) {
        Type result = statement.call().result();
        List<Input> items = new ArrayList<>(statement.inputs());
        Type item =
                !items.isEmpty()
                        ? statement.call().parameters().get(0)
                        : result.raw().isArray() ? result.element() : result.arguments().get(0);
        int from = dice.below(items.size() + 1);
        int to = Math.min(items.size(), from + 1 + dice.geometric(0.5, 8));
        int roll = dice.below(4);
        if (roll == 0 && (to - from < items.size() || statement.operation().form() != Form.TURNS)) {
            items.subList(from, to).clear();
        } else if (roll == 1 && items.size() < MAX_ITEMS) {
            items.addAll(from, List.copyOf(dice.chance(0.3) ? items : items.subList(from, to)));
        } else {
            Input made = values.make(trial, item, demand(trial, statement).deeper());
            if (made != null) items.add(from, made);
        }
        return statement.withItems(item, items);
    }
}
