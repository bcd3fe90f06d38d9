"""The research pipeline: data sets, training and evaluation. It needs the `lab` extra."""

from typing import TYPE_CHECKING

from tasseo.exports import on_first_use

if TYPE_CHECKING:
    from tasseo.lab.contracts.evaluation import evaluate_contracts
    from tasseo.lab.contracts.labelling import label_contracts
    from tasseo.lab.contracts.training import train_contracts
    from tasseo.lab.corpus.code_contests import read_code_contests
    from tasseo.lab.corpus.contest import read_contest
    from tasseo.lab.corpus.label import Labelling, label_corpus
    from tasseo.lab.corpus.library import add_library
    from tasseo.lab.corpus.methods import read_methods
    from tasseo.lab.corpus.selection import Selection
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.lm.batches import Schedule
    from tasseo.lab.lm.evaluation import Trial, evaluate_lm
    from tasseo.lab.lm.examples import Curriculum, export_prompts
    from tasseo.lab.lm.recipe import FineTuning
    from tasseo.lab.lm.training import pretrain_base, train_lm
    from tasseo.lab.nullness.evaluation import evaluate_nullness
    from tasseo.lab.nullness.training import train_nullness
    from tasseo.lab.predictor.evaluation import evaluate_predictor
    from tasseo.lab.predictor.training import Training, train_predictor
    from tasseo.lab.proofs.coverage import evaluate_testgen
    from tasseo.lab.proofs.evaluation import evaluate_prover
    from tasseo.lab.sketches.corpus import build_idiom_set
    from tasseo.lab.sketches.github import build_github_set
    from tasseo.lab.sketches.masking import sketch_wellformedness
    from tasseo.lab.sketches.members import train_member_model
    from tasseo.lab.sketches.settings import SketchTraining
    from tasseo.lab.sketches.solutions import build_solution_sets
    from tasseo.lab.sketches.table import sketch_table
    from tasseo.lab.sketches.tasks import build_tasks
    from tasseo.lab.sketches.training import train_sketch_model
    from tasseo.lab.synthesis import evaluate_synthesis, select_tasks

__all__ = [
    "Corpus",
    "Curriculum",
    "FineTuning",
    "Labelling",
    "Schedule",
    "Selection",
    "SketchTraining",
    "Training",
    "Trial",
    "add_library",
    "build_github_set",
    "build_idiom_set",
    "build_solution_sets",
    "build_tasks",
    "evaluate_contracts",
    "evaluate_lm",
    "evaluate_nullness",
    "evaluate_predictor",
    "evaluate_prover",
    "evaluate_synthesis",
    "evaluate_testgen",
    "export_prompts",
    "label_contracts",
    "label_corpus",
    "pretrain_base",
    "read_code_contests",
    "read_contest",
    "read_methods",
    "select_tasks",
    "sketch_table",
    "sketch_wellformedness",
    "train_contracts",
    "train_lm",
    "train_member_model",
    "train_nullness",
    "train_predictor",
    "train_sketch_model",
]

if not TYPE_CHECKING:
    __getattr__ = on_first_use(
        {
            "tasseo.lab.contracts.evaluation": ["evaluate_contracts"],
            "tasseo.lab.contracts.labelling": ["label_contracts"],
            "tasseo.lab.contracts.training": ["train_contracts"],
            "tasseo.lab.corpus.code_contests": ["read_code_contests"],
            "tasseo.lab.corpus.contest": ["read_contest"],
            "tasseo.lab.corpus.label": ["Labelling", "label_corpus"],
            "tasseo.lab.corpus.library": ["add_library"],
            "tasseo.lab.corpus.methods": ["read_methods"],
            "tasseo.lab.corpus.selection": ["Selection"],
            "tasseo.lab.corpus.store": ["Corpus"],
            "tasseo.lab.lm.batches": ["Schedule"],
            "tasseo.lab.lm.evaluation": ["Trial", "evaluate_lm"],
            "tasseo.lab.lm.examples": ["Curriculum", "export_prompts"],
            "tasseo.lab.lm.recipe": ["FineTuning"],
            "tasseo.lab.lm.training": ["pretrain_base", "train_lm"],
            "tasseo.lab.nullness.evaluation": ["evaluate_nullness"],
            "tasseo.lab.nullness.training": ["train_nullness"],
            "tasseo.lab.predictor.evaluation": ["evaluate_predictor"],
            "tasseo.lab.predictor.training": ["Training", "train_predictor"],
            "tasseo.lab.proofs.coverage": ["evaluate_testgen"],
            "tasseo.lab.proofs.evaluation": ["evaluate_prover"],
            "tasseo.lab.sketches.corpus": ["build_idiom_set"],
            "tasseo.lab.sketches.github": ["build_github_set"],
            "tasseo.lab.sketches.masking": ["sketch_wellformedness"],
            "tasseo.lab.sketches.members": ["train_member_model"],
            "tasseo.lab.sketches.settings": ["SketchTraining"],
            "tasseo.lab.sketches.solutions": ["build_solution_sets"],
            "tasseo.lab.sketches.table": ["sketch_table"],
            "tasseo.lab.sketches.tasks": ["build_tasks"],
            "tasseo.lab.sketches.training": ["train_sketch_model"],
            "tasseo.lab.synthesis": ["evaluate_synthesis", "select_tasks"],
        }
    )
