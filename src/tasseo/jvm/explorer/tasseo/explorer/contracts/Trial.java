package tasseo.explorer.contracts;

import tasseo.common.Json;
import tasseo.explorer.contracts.Formula.Failure;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A claim at a site, and how it has fared. */
final class Trial {
    enum Verdict {
        SILENT,
        HELD,
        BROKEN
    }

    /** States are counted by hashing them into this many bits, which several JVMs can join. */
    private static final int STATE_BITS = 256;

    private static final List<String> INEQUALITIES = List.of("<", "<=", ">", ">=", "!=");

    final int id;
    final Formula premise; // null if the claim has no condition
    final Formula conclusion; // null for an exception contract
    final Formula[] oldParts;
    final boolean isStated; // by a person, so that to break it is a bug
    private final String place; // "exit", "throw", or "entry", which is judged at either
    private final String exception;
    private final BitSet states = new BitSet();
    long held;
    boolean isRefuted;
    boolean isExplained; // the visit that refuted it has been sampled
    boolean isUnreadable;

    Trial(Map<String, Object> json, List<Formula> formulas) {
        id = ((Number) json.get("id")).intValue();
        premise = json.get("if") instanceof Number at ? formulas.get(at.intValue()) : null;
        conclusion = json.get("then") instanceof Number at ? formulas.get(at.intValue()) : null;
        place = (String) json.get("at");
        oldParts = Formula.oldParts(premise, conclusion);
        isStated = json.containsKey("stated");
        exception = (String) json.get("exception");
    }

    boolean isPrecondition() {
        return isStated && exception == null && place.equals("entry");
    }

    Verdict test(Visit visit) {
        if (exception != null) {
            if (!Boolean.TRUE.equals(premise.outcome(visit))) return Verdict.SILENT;
            if (visit.thrown == null) return Verdict.BROKEN;
            return isPromised(visit.thrown) ? Verdict.HELD : Verdict.SILENT;
        }
        if (place.equals(visit.thrown == null ? "throw" : "exit")) return Verdict.SILENT;
        Object applies = premise == null ? true : premise.outcome(visit);
        if (applies.equals(false)) return Verdict.SILENT;
        Object truth = applies instanceof Failure ? applies : conclusion.outcome(visit);
        if (truth instanceof Failure failure && failure.thrown() instanceof Error error) {
            isUnreadable |= error instanceof Member.Missing;
            if (!(error instanceof AssertionError)) return Verdict.SILENT;
        }
        return Boolean.TRUE.equals(truth) ? Verdict.HELD : Verdict.BROKEN;
    }

    private boolean isPromised(Throwable thrown) {
        for (Class<?> each = thrown.getClass(); each != null; each = each.getSuperclass()) {
            if (each.getSimpleName().equals(exception)) return true;
        }
        return false;
    }

    /** Counts a visit at which it held, and gives the number of distinct states so far. */
    int support(Visit visit) {
        held++;
        states.set(Math.floorMod(visit.state, STATE_BITS));
        return states.cardinality();
    }

    /** How near an inequality came to failing, in powers of two, or -1 if the claim is none. */
    int slack(Visit visit) {
        if (conclusion == null || !INEQUALITIES.contains(conclusion.op)) {
            return -1;
        }
        Object left = conclusion.args[0].outcome(visit), right = conclusion.args[1].outcome(visit);
        if (left instanceof Boolean) return -1;
        double gap = Math.abs(Arithmetic.real(left) - Arithmetic.real(right));
        return gap < 1 ? 0 : Math.min(64, Math.getExponent(gap) + 1);
    }

    Object toJson() {
        BigInteger bits = BigInteger.ZERO;
        for (int at : states.stream().toArray()) bits = bits.setBit(at);
        return Json.of("id", id)
                .and("held", held)
                .and("states", bits)
                .and("refuted", isRefuted)
                .and("unreadable", isUnreadable);
    }
}
