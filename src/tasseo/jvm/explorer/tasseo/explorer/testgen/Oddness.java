package tasseo.explorer.testgen;

import tasseo.explorer.findings.Rules;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Statement;

import java.util.List;

/** How far a call is from what a person would write as a first example. */
enum Oddness {
    /** Values that differ and are neither 0, 1 nor empty, so that a wrong operator shows. */
    TYPICAL,
    LEGAL,
    /** A null that nothing allows, or a lambda that throws. */
    DOUBTFUL;

    private static final int MAX_TYPICAL = 10_000;

    static Oddness of(Statement statement, Object[] live, Rules rules) {
        Form form = statement.operation().form();
        List<Input> inputs = statement.inputs();
        boolean isTypical =
                statement.hasItems() ? inputs.size() >= 2 : form == null || !form.isStandIn();
        for (int at = 0; at < live.length; at++) {
            if (live[at] == null && !rules.allowsNull(statement.operation(), at)) return DOUBTFUL;
            if (inputs.get(at) instanceof Input.Literal literal && !(live[at] instanceof Boolean)) {
                isTypical &= isTypical(literal.value()) && inputs.indexOf(literal) == at;
            }
        }
        return form == Form.THROWING ? DOUBTFUL : isTypical ? TYPICAL : LEGAL;
    }

    private static boolean isTypical(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue() >= 2 && number.doubleValue() <= MAX_TYPICAL;
        }
        String text = value == null ? "" : value.toString();
        boolean isReadable = text.chars().allMatch(each -> each >= ' ' && each <= '~');
        return isReadable && !text.isBlank() && (text.length() > 1 || value instanceof Character);
    }
}
