package tasseo.search;

import static tasseo.search.Units.expect;

import tasseo.search.util.Budget;
import tasseo.search.util.LongTable;
import tasseo.search.value.Copies;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;

public final class ValueTest {
    public void setsMatchInAnyOrderAndListsDoNot() {
        expect(
                true,
                Values.same(
                        new LinkedHashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1))));
        expect(false, Values.same(List.of(1, 2), List.of(2, 1)));
    }

    public void doublesMatchAsPeopleRoundThem() {
        expect(true, Values.same(0.33333, 1.0 / 3));
        expect(false, Values.same(0.333, 1.0 / 3));
    }

    public void aCopySharesNothingThatCanChange() {
        List<int[]> original = List.of(new int[] {1});
        ((int[]) ((List<?>) Copies.of(original)).get(0))[0] = 2;
        expect(1, original.get(0)[0]);
    }

    public void genericTypesAreInvariant() {
        Type strings = Type.of(List.class, Type.STRING);
        expect(true, strings.accepts(Type.of(ArrayList.class, Type.STRING)));
        expect(false, strings.accepts(Type.of(ArrayList.class, Type.INT)));
    }

    public void theFingerprintTableAgreesWithAHashMap() {
        Random random = new Random(1);
        LongTable<Integer> table = new LongTable<>();
        Map<Long, Integer> model = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            long key = Values.mix(0, random.nextInt(5000));
            expect(model.putIfAbsent(key, i) == null, table.putIfAbsent(key, i));
            expect(model.get(key), table.get(key));
        }
    }

    public void cancellingABudgetEndsItsPortions() {
        Budget whole = new Budget(100);
        Budget part = whole.portion(0.5).portion(0.5);
        expect(true, part.spend(24));
        whole.cancel();
        expect(false, part.hasLeft());
    }
}
