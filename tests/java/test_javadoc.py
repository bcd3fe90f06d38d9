from tasseo.java.javadoc import Javadoc, javadoc_of
from tasseo.java.members import overridden
from tasseo.java.program import read_unit
from tasseo.java.source import Source

CODE = """import java.util.*;
abstract class Base<T> implements Iterator<T> {
  /**
   * Takes <em>one</em> item, if {@code n < size}.
   * <pre>@param fake take(null)</pre>
   * @param item what to take, may be
   *     {@code null}
   * @return n &gt; 0
   * @throws java.io.IOException if {@link #closed}
   */
  // A remark.
  abstract int take(T item, int n);
}
abstract class Words extends Base<String> {
  /// Takes a `word`.
  /// @exception IllegalStateException always
  @Override int take(String word, int n) { return 0; }
  /** Not the same. @param n any */ int take(int n) { return 0; }
  /* No Javadoc. */ public String next() { return ""; }
}
"""


def methods():
    return [m for class_ in read_unit(Source("Base.java", CODE)).classes for m in class_.methods]


def test_tags_are_read_as_plain_text():
    assert [javadoc_of(each.node) for each in methods()] == [
        Javadoc(
            "Takes one item, if n < size.",
            {"item": "what to take, may be null"},
            "n > 0",
            (("IOException", "if #closed"),),
        ),
        Javadoc("Takes a word.", throws=(("IllegalStateException", "always"),)),
        Javadoc("Not the same.", {"n": "any"}),
        Javadoc(),
    ]


def test_contracts_are_inherited_through_generics_and_from_the_jdk():
    owners = [[above.owner.name for above in overridden(each)] for each in methods()]
    assert owners == [[], ["Base"], [], ["Iterator"]]
