import pytest

from tasseo.findings.promises import allows_null, announces, asks_unchecked_of_caller
from tasseo.java.program import read_unit
from tasseo.java.source import Source


def method(code, about_class=""):
    unit = read_unit(Source("T.java", f"/** {about_class} */ class T {{ {code} }}"))
    return next(each for each in unit.methods if each.name == "f")


@pytest.mark.parametrize(
    ("code", "is_allowed"),
    [
        ("void f(String name) {}", False),
        ("void f(@Nullable String name) {}", True),
        ("void f(java.util.List<@Nullable String> name) {}", False),
        ("/** @param name who it is, may be {@code null} */ void f(String name) {}", True),
        ("/** @param name who it is, must not be null */ void f(String name) {}", False),
        ("/** @param name a non-null word */ void f(String name) {}", False),
        ("/** @param name who it is; null is not allowed */ void f(String name) {}", False),
        ("/** A null name stands for a guest. */ void f(String name) {}", True),
        ("/** The age for the name, or null. */ void f(String name) {}", False),
        ("void f(String name) { if (name == null) return; }", True),
        ("void f(String name) { if (name == null) throw new Error(); }", False),
    ],
)
def test_null_is_allowed_only_where_something_says_so(code, is_allowed):
    assert allows_null(method(code), 0) == is_allowed


def test_a_class_may_allow_null_for_all_its_methods():
    assert allows_null(method("void f(String value) {}", "Values may be null."), 0)
    assert not allows_null(method("void f(String value) {}", "Null values are rejected."), 0)


@pytest.mark.parametrize(
    ("code", "is_announced"),
    [
        ("/** @throws IllegalArgumentException if odd */ void f() {}", True),
        ("void f() throws NumberFormatException {}", True),
        ("void f() throws Exception {}", False),
        ("/** @throws IllegalStateException if shut */ void f() {}", False),
        ("void f() throws NumberFormatException { throw new NumberFormatException(); }", False),
    ],
)
def test_an_exception_is_announced_by_its_own_name_or_a_telling_superclass(code, is_announced):
    names = ["NumberFormatException", "IllegalArgumentException", "RuntimeException", "Exception"]
    assert announces(method(code), names, has_null=False) == is_announced


@pytest.mark.parametrize(
    ("sentence", "is_rule"),
    [
        ("The queue must not be empty.", True),
        ("The result is undefined before the first call.", True),
        ("The key must not be null.", False),
        ("Whether the caller should retry.", False),
        ("The seconds until it expires.", False),
    ],
)
def test_a_condition_in_words_is_told_from_a_description(sentence, is_rule):
    assert asks_unchecked_of_caller(method(f"/** {sentence} */ void f() {{}}")) == is_rule
