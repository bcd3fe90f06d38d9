"""No run refutes a proof, and a prover that is wrong would be caught."""

import pytest

from tasseo.java.calls import targets
from tasseo.lab.proofs.evaluation import attack_random_classes, attack_random_programs


def attacked(*seeds):
    return attack_random_programs(range(*seeds), lambda done, total: None)["runs"]


def test_proofs_about_random_programs_survive_their_runs():
    runs = attacked(2, 4)
    assert runs["false_proofs"] == []
    assert runs["reached"] > 10


def test_the_contracts_of_a_random_class_survive_its_runs():
    runs = attack_random_classes(range(1), lambda done, total: None)["runs"]
    assert runs["false_proofs"] == []
    assert runs["reached"] > 20


@pytest.mark.parametrize(
    ("seed", "function", "fault"),
    [
        (2, "symbolic.machine.Machine.havoc", lambda machine, effects: None),
        (3, "symbolic.integers.narrow", lambda script, exact, type_, watched=None: exact),
        (3, "symbolic.executor.divide", lambda kinds, caught: (frozenset(), kinds)),
        (3, "analysis.dispatch.calls.targets", lambda call: (targets(call) or [])[:1]),
    ],
)
def test_a_faulty_prover_is_caught(monkeypatch, seed, function, fault):
    monkeypatch.setattr(f"tasseo.{function}", fault)
    assert attacked(seed, seed + 1)["false_proofs"]
