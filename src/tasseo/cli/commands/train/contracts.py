from tasseo.cli.lab_options import CorpusFolder, Summary, print_summary
from tasseo.cli.training_options import ModelFolder


def command(output: ModelFolder, corpus: CorpusFolder = None, format: Summary = "text") -> None:
    """Train the model that judges which predicted contracts hold for ordinary code.

    Example: tasseo train contracts -o my-judge
    """
    from tasseo.lab.contracts.training import train_contracts
    from tasseo.lab.corpus.store import Corpus

    print_summary(train_contracts(Corpus(corpus), output), format)
