"""Reading a compiled class, and comparing it with another."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from miner.mining import compiled, write

from tasseo.runtime.classfile import ClassFile
from tasseo.runtime.harness import Harness
from tasseo.runtime.jdk import find_jdk

CODE = """import java.util.function.*;
class A implements Cloneable {
    long n = 1L << 40;
    static void f(int x) { if (x > 0) g("a" + x, () -> x + 1, Math::abs); }
    static void g(String s, IntSupplier a, IntUnaryOperator b) {}
}"""


@pytest.fixture(scope="module")
def harness():
    with Harness(find_jdk()) as harness:
        yield harness


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    classes = compiled(tmp_path_factory.mktemp("a"), {"A.java": CODE}, "-g", "-parameters")
    return (classes / "A.class").read_bytes()


def test_the_members_and_the_builds_options_are_read(data):
    found = ClassFile.read(data)
    assert {"supertype java/lang/Cloneable", "field n J", "static method f (I)V"} < found.shape
    assert found.names_parameters and found.names_locals


@pytest.mark.parametrize(
    ("edit", "difference"),
    [
        (("f(int x) { ", "f(int x) {\n"), None),
        (("x > 0", "x >= 0"), "has other code in f"),
        (("x + 1", "x - 1"), "has other code in a lambda"),
        (('"a"', '"b"'), "has other code in f"),
        (("Math::abs", "Math::negateExact"), "has other code in f"),
        (("40", "41"), "has other code in <init>"),
        (("static void", "static synchronized void"), "has the static method f (I)V"),
    ],
)
def test_other_code_is_told_from_another_layout(data, harness, tmp_path, edit, difference):
    source = write(tmp_path, {"A.java": CODE.replace(*edit)}) / "A.java"
    assert not harness.compile([source], ["-d", str(tmp_path)])
    edited = ClassFile.read((tmp_path / "A.class").read_bytes())
    assert ClassFile.read(data).difference(edited) == difference


@settings(max_examples=300)
@given(st.sampled_from(range(1500)), st.integers(0, 4), st.binary(max_size=4))
def test_mangled_bytes_are_a_class_or_refused(data, start, length, noise):
    try:
        found = ClassFile.read(data[:start] + noise + data[start + length :])
    except ValueError as error:
        assert str(error) == "not a class file"
    else:
        assert (found.difference(ClassFile.read(data)) or "has ").startswith("has ")
