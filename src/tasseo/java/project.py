from tasseo.java.program import Program as Project
from tasseo.java.program import read_unit, report_unreadable, syntax_warnings

__all__ = ["Project", "read_unit", "report_unreadable", "syntax_warnings"]
