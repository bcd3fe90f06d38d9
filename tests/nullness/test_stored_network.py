import shutil

import pytest

from tasseo.errors import TasseoError
from tasseo.nullness import network as nullness
from tasseo.predictor import network as predictor


def test_a_model_of_another_kind_is_refused():
    with pytest.raises(TasseoError, match="not a model from `tasseo train nullness`"):
        nullness.Network.load(predictor.DEFAULT_MODEL)


@pytest.mark.parametrize("kind", [nullness, predictor])
def test_empty_weights_are_refused(kind, tmp_path):
    shutil.copy(kind.DEFAULT_MODEL / "model.json", tmp_path)
    (tmp_path / "weights.npz").touch()
    with pytest.raises(TasseoError, match="not a model from"):
        kind.Network.load(tmp_path)
