"""A model opens, and says the same, when Tasseo has learnt or dropped a kind of claim since."""

import json

import numpy as np
import pytest

from tasseo.errors import TasseoError
from tasseo.invariants.claims import KINDS
from tasseo.predictor.lm.settings import SETTINGS_FILE, Settings, Style
from tasseo.predictor.network import DEFAULT_MODEL, LINKS, NOTE_WIDTH, SLOTS, Network
from tasseo.predictor.slots import SLOT_NAMES


def stored_with(slots, folder):
    """The bundled model as a release with these slots would have saved it."""
    network = Network.load(DEFAULT_MODEL)
    columns = [SLOT_NAMES.index(name) if name in SLOT_NAMES else 1 for name in slots]
    heads = [head * SLOTS + column for head in range(2) for column in columns]
    notes = [link * (SLOTS + 1) + row for link in range(LINKS) for row in [*columns, SLOTS]]
    weights = network.weights
    weights["notes"] = weights["notes"][[*notes, *range(LINKS * (SLOTS + 1), NOTE_WIDTH)]]
    weights["output"] = weights["output"][:, heads]
    weights["output bias"] = weights["output bias"][heads]
    network.save(folder)
    settings = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(settings | {"slots": slots}))
    return folder


def test_slots_are_found_by_name(tmp_path):
    new = SLOT_NAMES.index("divisible")
    slots = ["since dropped", *(name for name in reversed(SLOT_NAMES) if name != "divisible")]
    whole, older = Network.load(DEFAULT_MODEL), Network.load(stored_with(slots, tmp_path))
    random = np.random.default_rng(0)
    mixed = random.random((5, len(whole.weights["middle"])), np.float32) / 10
    notes = random.random((5, NOTE_WIDTH), np.float32) / 10
    known_notes = notes.copy()
    known_notes[:, [link * (SLOTS + 1) + new for link in range(LINKS)]] = 0
    for wanted, found in zip(
        whole.score(mixed, known_notes), older.score(mixed, notes), strict=True
    ):
        wanted[:, new] = 0
        assert wanted.max() > 0.01
        np.testing.assert_allclose(found, wanted, atol=1e-5)


def test_weights_that_do_not_fit_their_slots_are_refused(tmp_path):
    file = stored_with(SLOT_NAMES[:5], tmp_path) / "model.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"slots": SLOT_NAMES[:-1]}))
    with pytest.raises(TasseoError, match="not a model"):
        Network.load(tmp_path)


def test_a_language_model_keeps_its_order_and_has_newer_kinds_last(tmp_path):
    Settings(None, Style(order=KINDS[::-1])).save(tmp_path)
    stored = json.loads((tmp_path / SETTINGS_FILE).read_text())
    first = stored["style"]["order"].pop(0)
    (tmp_path / SETTINGS_FILE).write_text(json.dumps(stored))
    assert Settings.load(tmp_path).style.order == (*KINDS[-2::-1], first)
