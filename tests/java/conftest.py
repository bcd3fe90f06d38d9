import pytest
from java.javac import Judge, modern_jdk

from tasseo.runtime.harness import Harness


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    with Harness(modern_jdk()) as harness:
        yield Judge(harness, tmp_path_factory.mktemp("javac"))
