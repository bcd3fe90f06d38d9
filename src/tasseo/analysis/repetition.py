"""What a loop that runs unseen code most likely changes, and the provisos for that."""

from __future__ import annotations

from dataclasses import replace

from tasseo.analysis.callees import Running
from tasseo.analysis.facts import Facts
from tasseo.analysis.jdk_calls import JdkCall
from tasseo.analysis.summaries import Effects
from tasseo.ir import graph as ir
from tasseo.java.model import Method


def likely_effects(facts: Facts, home: Method, loop: ir.Loop) -> tuple[Effects, set[str]] | None:
    """None if it may run unseen code whatever is granted."""
    blocks, provisos, assumed = list(ir.blocks(loop)), set[str](), Effects()
    doubtful: set[ir.Instruction] = set()
    for step in ir.instructions(loop):
        if not isinstance(step, Running):
            continue
        callees = facts.resolver.callees(step, home.owner)
        if callees is None and (reading := facts.provisos.reading(step)):
            callees, provisos = reading.callees, provisos | reading.provisos
        elif isinstance(callees, JdkCall):
            continue
        if callees is None:
            return None
        doubtful.add(step)
        assumed.locals.update(filter(None, [step.result]))
        if isinstance(callees, JdkCall):
            assumed.regions.update(facts.escapes.written_by(callees))
            assumed.disturbs |= bool(callees.disturbed)
            continue
        for callee in callees:
            if not facts.summaries.of(callee).is_open:
                assumed.include(facts.summaries.of(callee), ())
            # A query may write on its way to an exception, after which the loop must not go on.
            elif (query := facts.queries.of(callee)) and not any(e.handlers for e in blocks):
                provisos |= query.provisos
            else:
                return None
    effects = facts.summaries.of_code(home, (_without(each, doubtful) for each in blocks))
    effects.include(assumed, ())
    effects.locals |= assumed.locals
    return effects, provisos


def _without(block: ir.Block, steps: set[ir.Instruction]) -> ir.Block:
    copy = replace(block, instructions=[each for each in block.instructions if each not in steps])
    copy.exit = block.exit
    return copy
