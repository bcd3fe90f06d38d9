"""Choosing the slots to mark: the model's best guesses, and whatever must follow from them."""

from __future__ import annotations

import re
from collections import defaultdict

import numpy as np

from tasseo.nullness.evidence import Evidence, Tie
from tasseo.nullness.network import Inputs, Network
from tasseo.nullness.slots import Slot

# A framework fills such a field in before anything reads it.
_INJECTED = re.compile(r"@(Inject\w*|Autowired|Resource|Value|Mock\w*|Spy|Captor|Persistence\w+)")
_IN_A_CHECK = re.compile(r"in a (check|assert|require|verify|ensure|validate|not|non|has|is)")


def nullable_slots(evidence: Evidence, network: Network) -> list[Slot]:
    """Those that have no annotation yet. With them annotated, a second run would add nothing."""
    slots = evidence.slots
    if not slots:
        return []
    stated = [slot.stated for slot in slots]
    settled = np.array([np.nan if each is None else each for each in stated], np.float32)
    is_barred = settled == 0
    for number, clues in enumerate(evidence.clues):
        if stated[number] is None and (_is_excluded(clues) or _is_refused(clues)):
            settled[number], is_barred[number] = 0, _is_excluded(clues)
    inputs, consequences = Inputs(evidence, network.vocabulary), _consequences(evidence)
    chosen = [n for n, clues in enumerate(evidence.clues) if stated[n] or is_certain(clues)]
    while True:
        for number in chosen:
            if not is_barred[number]:
                settled[number] = 1
                chosen += consequences.pop(number, ())
        beliefs = network.believe(inputs, settled)[-1]
        chosen = np.flatnonzero(np.isnan(settled) & (beliefs >= network.threshold)).tolist()
        if not chosen:
            return [slot for n, slot in enumerate(slots) if settled[n] == 1 and not stated[n]]


def is_certain(clues: set[str]) -> bool:
    is_lookup = "overrides a lookup" in clues and "rejects null" not in clues
    return is_lookup or "given null" in clues or "overrides Object.equals#1" in clues


def _is_excluded(clues: set[str]) -> bool:
    """A parameter that the method always refuses is no place for null, whatever a caller does."""
    is_injected = any(map(_INJECTED.fullmatch, clues)) and "given null" not in clues
    return is_injected or ({"rejects null", "dereferenced"} <= clues and "tested" not in clues)


def _is_refused(clues: set[str]) -> bool:
    """One that makes the method throw is never a guess, unless that is what the method is for."""
    return "rejects null" in clues and not any(map(_IN_A_CHECK.fullmatch, clues))


def _consequences(evidence: Evidence) -> dict[int, list[int]]:
    """For each slot, those that the rules of overriding make nullable if it is."""
    found = defaultdict(list)
    for tie, kind in ((Tie.OVERRIDING, "parameter"), (Tie.OVERRIDDEN, "result")):
        for own, other in evidence.ties[tie]:
            if evidence.slots[other].kind == kind:
                found[own].append(other)
    return found
