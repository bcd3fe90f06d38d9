"""Tasseo says what is always true of Java code, and writes Java methods from examples.

The names in `__all__`, here and in `tasseo.lab`, are the public interface. The rest is private.
"""

from typing import TYPE_CHECKING

from tasseo.exports import on_first_use

if TYPE_CHECKING:
    from tasseo.api.annotate import AnnotatedFile, annotate
    from tasseo.api.check import check
    from tasseo.api.diff import diff
    from tasseo.api.doctor import doctor
    from tasseo.api.infer import infer
    from tasseo.api.mine import mine
    from tasseo.api.predict import predict, predict_source
    from tasseo.api.prove import prove
    from tasseo.api.sketch import sketch
    from tasseo.api.synth import synth
    from tasseo.api.testgen import GeneratedTests, testgen
    from tasseo.api.views import render_report
    from tasseo.differ.results import Change, Comparison
    from tasseo.errors import TasseoError
    from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
    from tasseo.sketches.decoding import Sketch
    from tasseo.synthesis.guide import Guide
    from tasseo.synthesis.result import Synthesis

__all__ = [
    "AnnotatedFile",
    "Change",
    "Comparison",
    "FileReport",
    "GeneratedTests",
    "Guide",
    "Invariant",
    "PointReport",
    "Report",
    "Sketch",
    "Synthesis",
    "TasseoError",
    "annotate",
    "check",
    "diff",
    "doctor",
    "infer",
    "mine",
    "predict",
    "predict_source",
    "prove",
    "render_report",
    "sketch",
    "synth",
    "testgen",
]

if not TYPE_CHECKING:
    __getattr__ = on_first_use(
        {
            "tasseo.api.annotate": ["AnnotatedFile", "annotate"],
            "tasseo.api.check": ["check"],
            "tasseo.api.diff": ["diff"],
            "tasseo.api.doctor": ["doctor"],
            "tasseo.api.infer": ["infer"],
            "tasseo.api.mine": ["mine"],
            "tasseo.api.predict": ["predict", "predict_source"],
            "tasseo.api.prove": ["prove"],
            "tasseo.api.sketch": ["sketch"],
            "tasseo.api.synth": ["synth"],
            "tasseo.api.testgen": ["GeneratedTests", "testgen"],
            "tasseo.api.views": ["render_report"],
            "tasseo.differ.results": ["Change", "Comparison"],
            "tasseo.errors": ["TasseoError"],
            "tasseo.invariants.report": ["FileReport", "Invariant", "PointReport", "Report"],
            "tasseo.sketches.decoding": ["Sketch"],
            "tasseo.synthesis.guide": ["Guide"],
            "tasseo.synthesis.result": ["Synthesis"],
        }
    )
