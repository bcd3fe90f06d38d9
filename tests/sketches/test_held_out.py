import pytest

from tasseo.lab.sketches.trials import problems_in

TASK = """\
signature: int twice(int n)
examples: ["1 -> 2"]
source: MBJP MBJP/7
"""


@pytest.mark.parametrize("name", ["tasks.yaml", "."])
def test_problems_are_read_from_whatever_holds_tasks(name, tmp_path):
    (tmp_path / "tasks.yaml").write_text(TASK)
    assert problems_in([tmp_path / name]) == {"MBJP/7"}
