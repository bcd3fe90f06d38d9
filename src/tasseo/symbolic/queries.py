"""Calls of queries: whatever else is known of one, it changes nothing and is a function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tasseo.analysis.queries import Query
from tasseo.analysis.regions import Region
from tasseo.java.model import Method
from tasseo.symbolic import functions
from tasseo.symbolic.functions import Operand
from tasseo.symbolic.machine import Machine, Raised
from tasseo.symbolic.memory import Value, region_sort, sort_of
from tasseo.symbolic.smt import FALSE, INT, REAL, Smt, and_, eq, implies, not_


def ask(
    m: Machine,
    query: Query,
    callee: Method,
    this: Smt,
    arguments: list[Smt],
    run: Callable[[], Smt],
) -> Smt:
    """Runs the call as any other, and then adds what its being a query tells."""
    is_query, before = m.allows(query.provisos), m.state
    if is_query == FALSE:
        return run()
    given = [(term, sort_of(p.type)) for term, p in zip(arguments, callee.parameters, strict=True)]
    receiver = [] if callee.is_static else [(this, INT)]
    operands = [*receiver, *given, *_versions(m, query)]
    first_write, first_raised = len(m.writes), len(m.raised or ())
    result = run()
    if m.facts.summaries.of(callee).is_open:  # and so the heap has been given up
        still, other = m.split(is_query)
        m.join(replace(still, heap=before.heap), other)
    # What it writes if it is a query, it writes on its way to an exception, which may be caught.
    is_odd = not_(and_(is_query, m.state.alive))
    m.writes[first_write:] = [w._replace(when=and_(w.when, is_odd)) for w in m.writes[first_write:]]
    is_known = and_(is_query, functions.has_no_zero(given))
    returns = functions.returns(m, callee, operands)
    is_result = functions.is_result(m, callee, operands, Value(result, callee.result))
    class_ = None if callee.result.dimensions or query.makes_objects else callee.result.declaration
    if class_ and not class_.is_interface:  # as a lambda's would be
        is_result = eq(result, functions.applied(m, callee, INT, operands))
    m.assume(implies(is_known, and_(returns, is_result)))
    if m.raised is not None and not m.has_errors:
        fails = implies(is_known, not_(returns))
        thrown = m.raised[first_raised:]
        m.raised[first_raised:] = [Raised(s.when(m.script, fails), kinds) for s, kinds in thrown]
    return result


def _versions(m: Machine, query: Query) -> list[Operand]:
    """The state that it may read. Final fields are part of that only while they are being set."""
    fields = (f for f in query.fields if m.is_building or not m.facts.usage.is_stable(f))
    regions = [*map(Region.of_field, fields), *query.containers]
    versions = [(m.state.heap[each].term, region_sort(each)) for each in regions]
    # Equal arrays of reals may differ in the sign of a zero, so only the very same one will do.
    return [(str(m.number(term)), INT) if REAL in sort else (term, sort) for term, sort in versions]
