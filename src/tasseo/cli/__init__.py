"""The `tasseo` command: a thin shell over the public functions."""

import atexit
import gc
import logging
import os
import sys

from tasseo.cli.app import command_line
from tasseo.cli.terminal import StderrHandler, print_error
from tasseo.errors import TasseoError

# The analyses make millions of small objects, and at Python's usual pace collecting them takes a
# good part of the time.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000

# The optional libraries, and the extra that brings each.
_EXTRAS = {
    **dict.fromkeys(("distributed", "matplotlib", "pyarrow", "scipy"), "lab"),
    "torch": "torch",
}


def _skip_last_collection() -> None:
    """It would only take time. But Triton, which PyTorch loads, reports what is left as leaks."""
    if "triton" not in sys.modules:
        gc.freeze()


def main() -> None:
    # Our matrices are small: starting BLAS's threads costs more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(_skip_last_collection)
    logger = logging.getLogger("tasseo")
    logger.addHandler(StderrHandler())
    logger.setLevel(logging.INFO)
    try:
        command_line()(prog_name="tasseo")
    except TasseoError as error:
        print_error(str(error))
        sys.exit(2)
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(2)
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        print_error(f"This needs {error.name}. In Tasseo's folder, run: pip install '.[{extra}]'")
        sys.exit(2)
