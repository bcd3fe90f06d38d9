"""Claims about loops that are just false, beside true ones that look the same."""

# ruff: noqa: E501 (a mark must stay on the line of its point)
from prover.marks import proved


def test_a_fold_depends_on_all_that_it_reads():
    proved(r"""
final class T {
    static final class Cell { int n; int n() { return n; } }
    static int before(int[] a) { //: exit yes \result == \old((\sum int k; 0 <= k && k < 1; a[k])) //: exit no \result == (\sum int k; 0 <= k && k < 1; a[k])
        return a[0]++;
    }
    static void bump(Cell[] a) { //: exit no (\sum int k; 0 <= k && k < 1; a[k].n()) == \old((\sum int k; 0 <= k && k < 1; a[k].n())) //: exit no (\sum int k; 0 <= k && k < 1; a[k].n) == \old((\sum int k; 0 <= k && k < 1; a[k].n))
        a[0].n++;
    }
    static long narrow(int[] a) { //: exit yes \result == (\sum int k; 0 <= k && k < a.length; (long) a[k]) //: exit no \result == (\sum int k; 0 <= k && k < a.length; a[k]) //: exit no \result == (\sum int k; 0 <= k && k <= a.length; (long) a[k])
        long s = 0;
        for (int x : a) s += x;
        return s;
    }
    static void other(int x, int y) { //: exit no (\sum int k; 0 <= k && k < 3; k * x) == (\sum int k; 0 <= k && k < 3; k * y) //: exit no (\sum int k; 0 <= k && k < 3; k - x) == (\sum int k; 0 <= k && k < 3; x - k)
    }
}""")


def test_an_exists_is_false_if_an_earlier_item_throws():
    proved(r"""
class T {
    static void f(int[] a, String s) { //: exit yes (\exists int k; 0 <= k && k < 9; a[k] == 7) //: exit no (\exists int k; -1 <= k && k < 9; a[k] == 7) //: exit no (\exists int k; 0 <= k && k < 9; 7 / a[k] == 1) //: exit no (\exists int k; 1 <= k && k < 1; true) //: exit no s.charAt(0) == s.charAt(0)
        a[2] = 7;
    }
}""")


def test_a_list_may_change_under_its_iterator():
    proved(r"""
import java.util.*;
class T {
    static int rounds(boolean drops) { //: exit no \result == 2
        List<Integer> xs = new ArrayList<>();
        xs.add(1); xs.add(2);
        int n = 0;
        for (int x : xs) { n++; if (drops) xs.remove(0); }
        return n;
    }
    static int given(List<Integer> xs) { //: exit no \result == xs.size()
        int n = 0;
        for (int x : xs) n++;
        return n;
    }
}""")


def test_algebra_minds_the_width_of_each_step():
    proved(r"""
class T {
    static long wide(int x, int y) { //: exit overflow \result == (long) x * y + x //: exit yes \result == x * y + x
        return x * (y + 1);
    }
    static int narrow(int x, int y) { //: exit no \result == x * y + x
        return (short) (x * y) + x;
    }
    static int rounded(int x, int y) { //: exit no 2 * \result == x * y //: exit yes 2 * \result + x * y % 2 == x * y
        return x * y / 2;
    }
    static boolean power(long n) { //: exit no \result ==> n > 0 && n <= 1L << 61 //: exit yes n == 1L << 62 ==> \result
        return n > 0 && (n & (n - 1)) == 0;
    }
}""")


def test_rows_of_a_matrix_may_come_to_be_one():
    proved(r"""
class T {
    static int f(boolean joins) { //: exit no \result == 1 //: exit yes joins || \result == 1
        int[][] m = new int[2][2];
        if (joins) m[1] = m[0];
        m[0][0] = 1;
        m[1][0] = 2;
        return m[0][0];
    }
}""")
