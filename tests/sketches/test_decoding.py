import math
from collections import Counter

import numpy as np
import pytest

from tasseo.api.sketch import sketch
from tasseo.lab.sketches.wellformed import fault_in
from tasseo.sketches.decoding import Decoder
from tasseo.sketches.model import HINT_BUCKETS, SKETCH_WEIGHTS, SketchModel, save_weights
from tasseo.sketches.signature import parse_signature
from tasseo.sketches.tokens import END

SIGNATURES = [
    "List f(String[] a, String[] b)",
    "double f(Widget w, String s)",
    "void f(Set<Widget> all, Widget w, int n)",
    "Object f(boolean b, Object o)",
    "short[][] f()",
]


@pytest.fixture(scope="module")
def bundled():
    return SketchModel.load()


def random_arrays(vocabulary):
    size, rng = len(vocabulary.tokens), np.random.default_rng(0)
    shapes = {
        "tokens.weight": (size, 4),
        "hints.weight": (HINT_BUCKETS, 4),
        "lstm.weight_ih_l0": (20, 28),
        "lstm.weight_hh_l0": (20, 5),
        "lstm.bias_ih_l0": (20,),
        "lstm.bias_hh_l0": (20,),
        "output.weight": (size, 5),
        "output.bias": (size,),
    }
    return {name: rng.standard_normal(shape, np.float32) for name, shape in shapes.items()}


def save_fixed_model(folder, vocabulary, chances):
    """A model that gives these tokens these chances at every step, and the others none."""
    arrays = random_arrays(vocabulary)
    arrays["output.weight"] *= 0
    arrays["output.bias"][:] = [
        math.log(chances[token]) if token in chances else -10_000 for token in vocabulary.tokens
    ]
    save_weights(folder / SKETCH_WEIGHTS, {"tokens": vocabulary.tokens}, arrays)


@pytest.fixture(scope="module")
def untrained(bundled):
    """A small model with random weights, which knows nothing that could help the mask."""
    return SketchModel(bundled.vocabulary, random_arrays(bundled.vocabulary))


@pytest.mark.parametrize("header", SIGNATURES)
def test_the_mask_makes_even_an_untrained_model_well_formed(untrained, header):
    signature = parse_signature(header)
    decoder = Decoder(untrained, signature)
    sketches = decoder.sample(3, np.random.default_rng(1)) + decoder.search(3)
    assert {fault_in(signature, one.tokens) for one in sketches} == {None}


def test_no_sample_is_forced_down_a_path_that_the_model_would_never_take(bundled):
    decoder = Decoder(bundled, parse_signature(SIGNATURES[0]))
    for one in decoder.sample(30, np.random.default_rng(0), 0.7):
        assert math.log(one.probability) / (len(one.tokens) + 1) > -2, str(one)


def test_without_the_mask_it_is_not(untrained):
    signature = parse_signature(SIGNATURES[0])
    sketches = Decoder(untrained, signature, masked=False).sample(5, np.random.default_rng(1))
    assert all(fault_in(signature, one.tokens) for one in sketches)


def test_a_beam_finds_distinct_sketches_as_likely_as_the_commonest_sample(bundled):
    decoder = Decoder(bundled, parse_signature("int f(int a, int b)"))
    best, count = Counter(decoder.sample(100, np.random.default_rng(0), 0.3)).most_common(1)[0]
    assert count > 100 * best.probability  # cooling favours the likely ones
    beam = decoder.search(8)
    assert len(set(beam)) == 8
    assert beam == sorted(beam, key=lambda one: -one.probability)
    assert beam[0].probability >= best.probability * 0.999
    assert sum(one.probability for one in beam) < 1


@pytest.mark.parametrize("header", [*SIGNATURES, "void f()"])
@pytest.mark.parametrize("beam", [False, True])
def test_there_are_as_many_sketches_as_were_asked_for(header, beam, caplog):
    sketches = sketch(header, 50, seed=0, beam=beam)
    assert len(set(sketches)) == len(sketches) == 50
    assert not any(fault_in(parse_signature(header), one.tokens) for one in sketches)
    assert not caplog.text


@pytest.mark.parametrize("beam", [False, True])
def test_a_model_that_runs_out_of_sketches_says_so(bundled, tmp_path, beam, caplog):
    known = ("return", "arg1", "<BooleanLiteral>", ";", END)
    save_fixed_model(tmp_path, bundled.vocabulary, dict.fromkeys(known, 0.2))
    sketches = sketch("boolean f(boolean b)", 5, seed=0, beam=beam, model=tmp_path)
    assert set(map(str, sketches)) == {"return arg1;", "return <BooleanLiteral>;"}
    assert "asked for 5 sketches, but the model could finish only 2" in caplog.text


def test_a_sample_without_repeats_follows_the_model_s_chances(bundled, tmp_path):
    save_fixed_model(tmp_path, bundled.vocabulary, {END: 0.6, "return": 0.3, ";": 0.1})
    decoder = Decoder(SketchModel.load(tmp_path), parse_signature("void f()"), masked=False)
    rng, runs = np.random.default_rng(0), 400
    pairs = Counter(
        tuple(one.tokens for one in decoder.sample_distinct(2, rng)) for _ in range(runs)
    )
    for token, chance in [("return", 0.3 * 0.6), (";", 0.1 * 0.6)]:
        in_either_order = 0.6 * chance / (1 - 0.6) + chance * 0.6 / (1 - chance)
        assert pairs[(), (token,)] / runs == pytest.approx(in_either_order, abs=0.06)
