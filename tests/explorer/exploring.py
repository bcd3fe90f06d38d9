"""Explores Java that a test holds, with an oracle that reports how each call ends."""

from pathlib import Path

from tasseo.explorer.build import compile_build
from tasseo.java.program import Program
from tasseo.java.source import find_sources
from tasseo.runtime.compiling import Rewriting

ORACLES = {"Endings": {}}
_ORACLE = """
import java.util.Map;
import tasseo.explorer.running.*;
public class Endings implements Oracle {
    public Endings(Program program, Map<String, Object> settings) {}
    public void after(Execution execution, int at) {
        var operation = execution.statement(at).operation();
        Outcome outcome = execution.outcome(at);
        if (!operation.isOfProgram() || execution.sequence().hasNull()) return;
        String name = operation.name().replaceAll(".*[.](?=.*#)|\\\\(.*", "");
        String ending = outcome.ending() == Outcome.Ending.THREW
                ? outcome.thrown().getClass().getSimpleName() : outcome.ending().name();
        execution.fail(Failure.of(name + " " + ending, Map.of()));
    }
}
"""


def subject(name):
    return (Path(__file__).with_name("subjects") / f"{name}.java").read_text()


def units_in(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.java").write_text(text)
    paths = find_sources(folder)
    program = Program(paths)
    return [program.unit(path) for path in paths]


def built(folder, **files):
    """A rewriting puts the explorer on the classpath, which the oracle needs."""
    units = units_in(folder, Endings=_ORACLE, **files)
    return compile_build(units, (), Rewriting([], lambda unit: unit.source.text))
