"""The solver, under a domain that finds which constants a method may return."""

from java.javac import read

from tasseo.ir import graph as ir
from tasseo.ir.fixpoint import solve
from tasseo.ir.lowering import lower
from tasseo.ir.values import Literal


class Constants:
    """A state is a set of pairs: a local's name, and a constant that it may hold."""

    def __init__(self):
        self.returned = {}

    def of(self, value, state):
        if isinstance(value, Literal):
            return {value.value}
        return {constant for name, constant in state if name == value.variable.name}

    def copy(self, state):
        return state

    def join(self, one, other):
        return one | other

    def execute(self, instruction, state):
        if not isinstance(instruction, ir.Assign):
            return state
        name, constants = instruction.target.variable.name, self.of(instruction.value, state)
        return {pair for pair in state if pair[0] != name} | {(name, each) for each in constants}

    def branch(self, branch, state):
        return state, state

    def leave(self, exit_, state):
        self.returned[exit_] = self.of(exit_.value, state)

    def catch(self, handler, state, earlier):
        return state | (earlier or set())

    def enter(self, loop, state):
        return state

    def widen(self, loop, head, back):
        return None if back is None or back <= head else head | back


def returned(body):
    (method,) = read(f"class A {{ int f(boolean p) {{ {body} }} }}").methods
    domain = Constants()
    solve(lower(method), domain, set())
    return list(domain.returned.values())


def test_a_loop_goes_round_until_nothing_changes():
    shift = "int a = 1, b = 2, c = 3, d = 4; while (p) { a = b; b = c; c = d; }"
    assert returned(f"{shift} return a;") == [{1, 2, 3, 4}]


def test_a_jump_out_of_an_inner_loop_reaches_the_outer_head():
    loops = "out: while (p) { a = b; do { b = 3; if (p) continue out; b = 2; } while (p); }"
    assert returned(f"int a = 1, b = 2; {loops} return a;") == [{1, 2, 3}]


def test_a_handler_sees_every_state_of_its_body_and_no_later_one():
    body = "try { a = 2; while (p) a = 3; a = 4; } catch (Error e) { return a; } a = 5; return a;"
    assert returned(f"int a = 1; {body}") == [{1, 2, 3, 4}, {5}]


def test_what_threw_does_not_reach_the_code_after_a_finally_block():
    body = "try { a = 2; f(p); a = 3; } finally { b = a; }"
    assert returned(f"int a = 1, b = 0; {body} return b;") == [{3}]
