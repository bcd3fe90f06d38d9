"""Reading the outline of a compiled class."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from miner.mining import compiled

from tasseo.runtime.classfile import ClassFile

CODE = "class A implements Cloneable { long n = 1L << 40; static void f(int x) { } }"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    classes = compiled(tmp_path_factory.mktemp("a"), {"A.java": CODE}, "-g", "-parameters")
    return (classes / "A.class").read_bytes()


def test_the_members_and_the_builds_options_are_read(data):
    found = ClassFile.read(data)
    assert {"supertype java/lang/Cloneable", "field n J", "static method f (I)V"} < found.shape
    assert found.names_parameters and found.names_locals


@settings(max_examples=300)
@given(st.sampled_from(range(450)), st.integers(0, 4), st.binary(max_size=4))
def test_mangled_bytes_are_a_class_or_refused(data, start, length, noise):
    try:
        found = ClassFile.read(data[:start] + noise + data[start + length :])
    except ValueError as error:
        assert str(error) == "not a class file"
    else:
        assert all(
            each.split()[0] in ("supertype", "static", "field", "method") for each in found.shape
        )
