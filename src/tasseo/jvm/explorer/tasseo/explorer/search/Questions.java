package tasseo.explorer.search;

import tasseo.common.Json;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.probes.Sites;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code explorer/solving.py} is asked about the branches that resist.
 *
 * <p>Each question starts from the sequence that came nearest. The solver gets the state of the
 * last call's receiver, and chooses other arguments for that call.
 */
final class Questions {
    private static final int MAX_QUESTIONS = 24;

    private final List<Sequence> sequences = new ArrayList<>();
    private final Map<List<Object>, Map<String, Object>> asked = new LinkedHashMap<>();

    Questions(List<Campaign.Frontier> frontiers, Executor executor) {
        for (Campaign.Frontier each : frontiers) {
            Routine.Branch branch = Sites.branch(each.miss.branch());
            Statement last = each.sequence.get(each.sequence.size() - 1);
            boolean isNumeric = each.miss.left() instanceof Number && !branch.isHidden();
            if (!isNumeric || !hasUnknowns(last) || asked.size() == MAX_QUESTIONS) continue;
            Map<String, Object> fields = fields(each.sequence, executor);
            var question =
                    asked.computeIfAbsent(
                            List.of(last.operation(), fields),
                            unused -> question(each.sequence, fields));
            Json.list(question.get("places"))
                    .add(List.of(branch.routine().topLevel(), branch.line()));
        }
    }

    private static boolean hasUnknowns(Statement call) {
        for (Type each : call.call().parameters()) {
            Class<?> raw = each.raw().isArray() ? each.raw().componentType() : each.raw();
            if (raw.isPrimitive() || each.raw() == String.class)
                return call.operation().isOfProgram();
        }
        return false;
    }

    private Map<String, Object> question(Sequence sequence, Map<String, Object> fields) {
        var operation = sequence.get(sequence.size() - 1).operation();
        sequences.add(sequence);
        return Json.of("number", sequences.size() - 1)
                .and("class", operation.member().getDeclaringClass().getNestHost().getName())
                .and("operation", operation.name())
                .and("fields", fields)
                .and("places", new ArrayList<>());
    }

    /** The receiver's whole numbers and booleans, just before the last call. */
    private static Map<String, Object> fields(Sequence sequence, Executor executor) {
        Map<String, Object> fields = new LinkedHashMap<>();
        int made = sequence.get(sequence.size() - 1).receiver();
        if (made < 0) return fields;
        Execution before = executor.run(sequence.prefix(sequence.size() - 1));
        Object receiver = before.outcome(made).value();
        if (receiver == null) return fields;
        for (Class<?> owner : Members.supertypes(receiver.getClass())) {
            if (!executor.program().declares(owner.getName())) continue;
            for (Member each : Members.declared(owner)) {
                if (!(each instanceof Field field
                        && field.getType().isPrimitive()
                        && field.trySetAccessible())) continue;
                try {
                    Object value = field.get(receiver);
                    if (value instanceof Character letter) value = (int) letter;
                    if (!(value instanceof Double || value instanceof Float))
                        fields.putIfAbsent(field.getName(), value);
                } catch (IllegalAccessException impossible) {
                    throw new AssertionError(impossible);
                }
            }
        }
        return fields;
    }

    List<Object> toJson() {
        return List.copyOf(asked.values());
    }

    /** The question's sequence, with the solution's arguments in its last call. */
    Sequence solved(Map<String, Object> solution) {
        Sequence old = sequences.get(((Number) solution.get("number")).intValue());
        Statement last = old.get(old.size() - 1);
        Sequence before = old.prefix(old.size() - 1);
        List<Object> arguments = Json.list(solution.get("arguments"));
        int at = last.inputs().size() - arguments.size();
        for (Object argument : arguments) {
            if (argument instanceof Map<?, ?> array) {
                Type type = last.call().parameters().get(at);
                List<Input> items =
                        Json.list(array.get("items")).stream().map(Input::fromJson).toList();
                Call call =
                        new Call(
                                Form.ARRAY.operation(),
                                Collections.nCopies(items.size(), type.element()),
                                type);
                last = last.with(at, new Input.Variable(before.size()));
                before = before.plus(new Statement(call, items));
            } else if (argument != null) {
                last = last.with(at, Input.fromJson(argument));
            }
            at++;
        }
        return before.plus(last);
    }
}
