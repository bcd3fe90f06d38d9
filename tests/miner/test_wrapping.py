import pytest

import tasseo

PROGRAM = """
import java.util.Random;
public class Main {
    static int sum(int a, int b) { return a + b; }
    static long gap(long a, long b) { return a - b; }
    static int odd(int n) { return 2 * n + 1; }
    static int clamped(int a, int b) { return (int) Math.min((long) a + b, Integer.MAX_VALUE); }
    public static void main(String[] args) {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            sum(random.nextInt(), random.nextInt());
            gap(random.nextLong(), random.nextLong());
            odd(round == 9 ? Integer.MAX_VALUE : random.nextInt(1000));
            clamped(round == 9 ? Integer.MAX_VALUE : random.nextInt(1000), 1 + random.nextInt(9));
        }
    }
}
"""


@pytest.fixture(scope="module")
def equations(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wrapping")
    (folder / "inputs").mkdir()
    (folder / "inputs" / "1").write_text("")
    (folder / "Main.java").write_text(PROGRAM)
    found = tasseo.mine(folder / "Main.java", inputs=folder / "inputs").invariants()
    return {point.method: each.text for _, point, each in found if each.text.endswith("== 0")}


def test_an_equation_that_holds_in_javas_arithmetic_survives_an_overflow(equations):
    assert equations["sum"] == "return - orig(a) - orig(b) == 0"
    assert equations["gap"] == "return - orig(a) + orig(b) == 0"
    assert equations["odd"] == "return - 2 * orig(n) - 1 == 0"


def test_one_that_fails_where_the_values_are_large_does_not(equations):
    assert "clamped" not in equations
