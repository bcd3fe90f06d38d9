package tasseo.explorer.diff;

import tasseo.common.Json;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.running.Execution;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds the edits that a difference needs, among all those that its sequence has run. */
final class Blame {
    /**
     * @param causes the edits in the call after which the versions first differ
     * @param later those that only later calls run
     */
    record Verdict(List<String> causes, List<String> later) {}

    private final Version old;
    private final Version now;

    /** The {@code parts} are its method and lambdas, and the {@code callers} may lead to them. */
    private record Edit(String name, List<String> parts, List<String> callers) {}

    /** Those that call others come first. */
    private final List<Edit> edits = new ArrayList<>();

    Blame(Version old, Version now, List<Map<String, Object>> told) {
        this.old = old;
        this.now = now;
        for (Map<String, Object> each : told) {
            String name = (String) each.get("name");
            edits.add(new Edit(name, Json.list(each.get("parts")), Json.list(each.get("callers"))));
        }
    }

    Verdict of(Question question, Kind kind, Execution e) {
        List<List<String>> entered = new ArrayList<>();
        for (int at = 0; at < e.size(); at++) entered.add(entered(e, at));
        List<String> all = entered.stream().flatMap(List::stream).distinct().toList();
        List<String> inSteps = mayEnter(question.steps());
        if (all.size() <= 1 && all.containsAll(inSteps)) return new Verdict(all, List.of());
        BitSet kept = new BitSet();
        kept.set(0, e.size());
        for (String edit : all) {
            BitSet fewer = (BitSet) kept.clone();
            BitSet asked = askedAbout(question, e);
            for (int at = 0; at < e.size(); at++) {
                boolean isOrphan = !fewer.equals(kept) && needsAnyBut(fewer, e, at);
                if (!asked.get(at) && (isOrphan || entered.get(at).contains(edit))) fewer.clear(at);
            }
            if (!fewer.equals(kept) && differs(question, kind, e.sequence(), fewer)) kept = fewer;
        }
        var needed = new ArrayList<>(kept.stream().mapToObj(entered::get).toList());
        needed.add(inSteps);
        int origin = origin(e.sequence().keeping(kept::get), needed);
        List<String> later = new ArrayList<>();
        for (List<String> some : needed.subList(origin + 1, needed.size())) later.addAll(some);
        later.removeAll(needed.get(origin));
        return new Verdict(needed.get(origin), later.stream().distinct().toList());
    }

    private List<String> entered(Execution e, int at) {
        return named(edit -> edit.parts.stream().anyMatch(each -> e.hasEntered(at, each)));
    }

    /** Steps run without probes, so this goes by who may call whom. */
    private List<String> mayEnter(List<Step> steps) {
        return named(edit -> steps.stream().anyMatch(each -> edit.callers.contains(each.method())));
    }

    private List<String> named(Predicate<Edit> test) {
        return edits.stream().filter(test).map(Edit::name).toList();
    }

    /** The statements that the question names, and those that make their inputs. */
    private static BitSet askedAbout(Question question, Execution e) {
        BitSet asked = new BitSet();
        asked.set(question.statement());
        if (question.emptied() >= 0) asked.set(question.emptied());
        for (int at = asked.length() - 1; at >= 0; at = asked.previousSetBit(at - 1)) {
            for (Input each : e.statement(at).inputs()) {
                if (each instanceof Input.Variable variable) asked.set(variable.index());
            }
        }
        return asked;
    }

    private static boolean needsAnyBut(BitSet kept, Execution e, int at) {
        return e.statement(at).inputs().stream()
                .anyMatch(each -> each instanceof Input.Variable used && !kept.get(used.index()));
    }

    private boolean differs(Question question, Kind kind, Sequence whole, BitSet kept) {
        int statement = kept.get(0, question.statement()).cardinality();
        int emptied = question.emptied() < 0 ? -1 : kept.get(0, question.emptied()).cardinality();
        Question moved = new Question(question.subject(), statement, question.steps(), emptied);
        Sequence part = whole.keeping(kept::get);
        return old.ask(moved, part).differenceFrom(now.ask(moved, part)) == kind;
    }

    /** Of the statements that run an edit, the first after which the state differs, or the last. */
    private int origin(Sequence sequence, List<List<String>> entered) {
        int last = entered.size() - 1;
        while (last > 0 && entered.get(last).isEmpty()) last--;
        try (Execution before = old.start();
                Execution after = now.start()) {
            for (int at = 0; at < last; at++) {
                before.run(sequence.get(at));
                after.run(sequence.get(at));
                if (entered.get(at).isEmpty()) continue;
                String field = State.difference(before, after, now.program);
                if (field != null && !field.equals(State.LAYOUT)) return at;
            }
        }
        return last;
    }
}
