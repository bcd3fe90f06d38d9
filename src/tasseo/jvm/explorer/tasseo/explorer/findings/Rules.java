package tasseo.explorer.findings;

import tasseo.common.Json;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Operation;

import java.util.Map;
import java.util.Set;

/** What the sources say of how they may be called, as {@code findings/rules.py} has read it. */
public final class Rules {
    private final Map<String, Object> nullable;
    private final Set<String> internal;

    public Rules(Map<String, Object> settings) {
        nullable = Json.object(settings.get("nullable"));
        internal = Set.copyOf(Json.list(settings.get("internal")));
    }

    public boolean allowsNull(Operation operation, int input) {
        int position = operation.hasReceiver() ? input - 1 : input;
        return Json.<Number>list(nullable.get(operation.name())).stream()
                .anyMatch(each -> each.intValue() == position);
    }

    /** Whether the call goes behind the back of the code that keeps an object in order. */
    boolean isInternal(Call call) {
        return call.operation().kind() == Operation.Kind.ASSIGNMENT
                || (call.home() != null && internal.contains(call.operation().name()));
    }
}
