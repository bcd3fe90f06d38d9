package tasseo.explorer.search;

import tasseo.common.Json;
import tasseo.explorer.making.Ledger;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Operation;
import tasseo.explorer.probes.Routine;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How far a search got in each of its target methods, and what stood in its way. */
final class Reaches {
    private Reaches() {}

    static List<Object> of(Search search, Catalogue catalogue) {
        List<Object> methods = new ArrayList<>();
        for (Routine each : search.scope.targets) {
            if (!each.isSynthetic() && !each.name.endsWith("#<clinit>()"))
                methods.add(of(each, search, catalogue));
        }
        return methods;
    }

    private static Map<String, Object> of(Routine routine, Search search, Catalogue catalogue) {
        List<Object> branches = new ArrayList<>();
        for (Routine part : search.scope.withLambdas(routine)) {
            for (Routine.Branch each : part.branches) {
                if (each.isHidden()) continue;
                int line = each.id() == part.entry() ? part.line() : each.line();
                branches.add(List.of(each.id(), line, search.coverage.isCovered(each.id())));
            }
        }
        Class<?> owner = catalogue.load(routine.owner);
        Operation operation = catalogue.operation(routine.name);
        Ledger.Account account = operation == null ? null : search.ledger.of(operation);
        boolean isOffered =
                operation != null
                        && (catalogue.operationsOf(owner).contains(operation) || account.calls > 0);
        long calls = search.coverage.calls(routine.entry());
        boolean isForbidden =
                account != null && account.forbidden > 0 && account.forbidden == account.calls;
        String reason = null;
        if (isForbidden) reason = "it " + account.attempt;
        else if (owner == null || Members.declared(owner).isEmpty())
            reason = "its class needs one that is not on the classpath";
        else if (!isOffered) reason = hidden(routine, owner);
        else if (account.obstacle != null) reason = account.obstacle;
        else if (account.calls > 0) reason = "every object that could be made overrides it";
        return Json.of("name", routine.name)
                .and("line", routine.line())
                .and("isPublic", isOffered && operation.isPublic())
                .and("calls", calls)
                .and("returns", account == null ? 0 : account.returns)
                .and("branches", branches)
                .and("attempt", account == null ? null : account.attempt)
                .and("reason", calls == 0 || isForbidden ? reason : null);
    }

    private static String hidden(Routine routine, Class<?> owner) {
        if (routine.name.contains("#<init>") && Modifier.isAbstract(owner.getModifiers())) {
            return "its class is abstract, and no subclass that could be made uses it";
        }
        return "it is not public, and no call led to it";
    }
}
