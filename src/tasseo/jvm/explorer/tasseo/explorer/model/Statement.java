package tasseo.explorer.model;

import tasseo.common.Json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A call, with an input for each of its parameters. */
public record Statement(Call call, List<Input> inputs) {
    public Operation operation() {
        return call.operation();
    }

    /** The number of the statement that made the receiver, or -1 if no statement did. */
    public int receiver() {
        return operation().hasReceiver() && inputs.get(0) instanceof Input.Variable made
                ? made.index()
                : -1;
    }

    public Statement with(int position, Input input) {
        List<Input> changed = new ArrayList<>(inputs);
        changed.set(position, input);
        return new Statement(call, changed);
    }

    /** Whether the inputs are all alike, so that there may be more or fewer. */
    public boolean hasItems() {
        Form form = operation().form();
        return form == Form.ARRAY || form == Form.COLLECTION || form == Form.TURNS;
    }

    public Statement withItems(Type item, List<Input> items) {
        List<Type> types = Collections.nCopies(items.size(), item);
        return new Statement(new Call(operation(), types, call.result()), items);
    }

    /** With each variable renumbered, or null if one of them is now negative. */
    public Statement renumbered(int[] numbers) {
        List<Input> moved = inputs;
        for (int at = 0; at < inputs.size(); at++) {
            if (inputs.get(at) instanceof Input.Variable old
                    && numbers[old.index()] != old.index()) {
                if (numbers[old.index()] < 0) return null;
                if (moved == inputs) moved = new ArrayList<>(inputs);
                moved.set(at, new Input.Variable(numbers[old.index()]));
            }
        }
        return moved == inputs ? this : new Statement(call, moved);
    }

    Map<String, Object> toJson() {
        return Json.of("operation", operation().name())
                .and("parameters", call.parameters().stream().map(Type::toJson).toList())
                .and("result", call.result().toJson())
                .and("inputs", inputs.stream().map(Input::toJson).toList());
    }
}
