package tasseo.search;

import static tasseo.search.Units.expect;

import tasseo.search.enumeration.Term;
import tasseo.search.value.Type;

import java.util.HashSet;
import java.util.Set;

public final class DeductionTest {
    public void aBankKeepsOneTermForEachColumnInOrderOfCost() {
        Set<Long> columns = new HashSet<>();
        int cost = 0;
        for (Term term :
                new Fixture("int f(int a; int b)", "1, 2 -> 3", "7, -4 -> 0")
                        .bank(500_000)
                        .terms(Type.INT)) {
            expect(true, columns.add(term.column.fingerprint()));
            expect(true, term.constant || term.cost >= cost);
            cost = term.constant ? cost : term.cost;
        }
        expect(true, columns.size() > 100);
    }

    public void aLineIsFittedToTheGoal() {
        expect(
                "return n * 37 + 11;",
                new Fixture("int f(int n)", "1 -> 48", "2 -> 85", "10 -> 381", "-3 -> -100")
                        .deduce());
    }

    public void textIsPutTogetherFromPieces() {
        expect(
                "return \"<\" + a + \"|\" + b + \">\";",
                new Fixture(
                                "String f(String a; String b)",
                                "'x', 'yy' -> '<x|yy>'",
                                "'pq', 'r' -> '<pq|r>'")
                        .deduce());
    }

    public void theMethodsNameMakesAComponentCheaper() {
        expect(true, costOfMaximumIn("longestWord") < costOfMaximumIn("f"));
    }

    private static int costOfMaximumIn(String name) {
        Fixture fixture = new Fixture("int " + name + "(int n)", "1 -> 2");
        return fixture.library.costModel.of(5, "fold:max", "max");
    }
}
