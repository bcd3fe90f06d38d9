"""The terms of a claim that have no quantifier, as values in a symbolic state."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Protocol

from tasseo.analysis.immutables import is_enum, is_immutable
from tasseo.analysis.jdk_calls import is_collection, is_container
from tasseo.analysis.provisos import CUSTOM_COLLECTIONS
from tasseo.analysis.regions import Region
from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import Sort, Term, unshift
from tasseo.java.literals import promoted
from tasseo.java.model import BOOLEAN, COMPARISONS, LONG, STRING, UNKNOWN, Expr, Method, Type
from tasseo.java.type_names import BOXES, LISTS
from tasseo.prover.folds import OPERATORS, Fold
from tasseo.symbolic import floats, functions, integers
from tasseo.symbolic.jdk_models import view_from_elsewhere
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import State, Value, sort_of
from tasseo.symbolic.operations import is_instance
from tasseo.symbolic.smt import (
    BOOL,
    FALSE,
    INT,
    NO_OVERFLOW,
    TRUE,
    Smt,
    and_,
    array_of,
    eq,
    exists,
    implies,
    ite,
    le,
    lt,
    minus,
    not_,
    number,
    or_,
    relate,
    within,
)

_EXACT = {"+": integers.add, "-": integers.subtract, "*": integers.multiply}


class UnreadableError(Exception):
    """The claim speaks of something that has no model."""


@dataclass(frozen=True, slots=True)
class Scene:
    """Where a claim is read. Parameters at an exit, and all that is `orig`, are those `before`."""

    method: Method
    now: State
    before: State
    this: Smt
    result: Smt | None = None
    # Whether the claim's own arithmetic counts when we ask what holds unless there is overflow.
    # A guess's must not, or it would rule out runs in which nothing of the program's overflows.
    is_watched: bool = False


class Observer(Protocol):
    def __call__(
        self, call: Expr, operands: list[Value], scene: Scene, state: State
    ) -> tuple[Value, State, Smt]:
        """Its value, the state in which it returns, and when it throws. Or `UnreadableError`."""


@dataclass(frozen=True, slots=True)
class Run:
    """The elements of a sequence: those of a container from `first` up to `stop`."""

    first: Smt
    stop: Smt
    at: Callable[[Smt], Smt] = lambda index: index
    has_value: Callable[[Smt], Smt] = lambda index: TRUE  # as an empty box has not
    content: Smt = ""


class Context:
    """What the claims of one method share."""

    def __init__(self, machine: Machine, observe: Observer) -> None:
        self.m, self.script, self.observe = machine, machine.script, observe
        # Java's `x + 1` wraps, and a trace's does not. What is proved must be true either way.
        self.is_as_java = self.script.fresh(BOOL)
        self.script.know(self.is_as_java, implies(NO_OVERFLOW, not_(self.is_as_java)))


def _summands(term: Term) -> list[Term]:
    is_joined = term.op == "+" and term.type == STRING
    if not (is_joined or is_immutable(term.type)):
        raise UnreadableError  # its `toString` may do anything
    return [each for arg in term.args for each in _summands(arg)] if is_joined else [term]


def region_of(m: Machine, contents: Term) -> Region:
    return m.escapes.elements(contents.args[0].variable, contents.args[0].type)


@dataclass(slots=True)
class Values:
    """Evaluates terms that have no quantifier."""

    context: Context
    scene: Scene
    bound: dict[Term, Smt]
    needs: list[Smt] = field(default_factory=list)  # for nothing to throw
    facts: list[Smt] = field(default_factory=list)  # about the results of calls

    def truth(self, term: Term) -> Smt:
        try:
            return self._as(term, BOOLEAN)
        except UnreadableError:
            self.needs.append(self.context.script.fresh(BOOL))
            return self.context.script.fresh(BOOL)

    def _only_if(self, condition: Smt, evaluate: Callable[[], Smt]) -> Smt:
        outer, self.needs, first = self.needs, [], len(self.facts)
        try:
            return evaluate()
        finally:
            self.facts[first:] = [implies(and_(*outer, condition), f) for f in self.facts[first:]]
            self.needs = outer + [implies(condition, n) for n in self.needs if n != condition]

    def of(self, term: Term) -> Smt:
        m, script, op, args = self.context.m, self.context.script, term.op, term.args
        variable = term.variable
        if term.type == UNKNOWN and (term.code is not None or op not in ("element", "bound")):
            raise UnreadableError
        if op in COMPARISONS or op == "same":
            return script.define(BOOL, self._compare(term))
        if op == "+" and term.type == STRING:
            return functions.concatenated(m, [Value(self.of(e), e.type) for e in _summands(term)])
        if op in tree.ARITHMETIC or op in ("neg", "~"):
            return self._arithmetic(term)
        match op:
            case "&&" | "||" | "==>":
                left = self.truth(args[0])
                goes_on = not_(left) if op == "||" else left
                right = self._only_if(goes_on, lambda: self.truth(args[1]))
                return and_(left, right) if op == "&&" else implies(goes_on, right)
            case "<==>":
                return eq(self.truth(args[0]), self.truth(args[1]))
            case "!":
                return not_(self.truth(args[0]))
            case "?:":
                test = self.truth(args[0])
                then = self._only_if(test, lambda: self._as(args[1], term.type))
                otherwise = self._only_if(not_(test), lambda: self._as(args[2], term.type))
                return script.define(sort_of(term.type), ite(test, then, otherwise))
            case "cast":
                value = self._as(args[0], term.type)
                is_whole = term.type.is_integral and args[0].type.unboxed.is_integral
                return integers.narrow(script, value, term.type) if is_whole else value
            case "instanceof" if term.code and term.code.pattern and term.code.pattern.type:
                tested = self._reference(args[0])
                return and_(exists(tested.term), is_instance(m, tested, term.code.pattern.type))
            case "downcast":
                tested = self._reference(args[0])
                self.needs.append(implies(exists(tested.term), is_instance(m, tested, term.type)))
                return tested.term
            case "java" if term.code and (constant := functions.jdk_constant(m, term.code)):
                return constant.term
            case "unknown":
                return script.fresh(BOOL)
            case "missing":
                return not_(exists(self.of(args[0])))
            case "in range":
                return self._is_in_range(args[0])
            case "constant":
                value = m.constant(term.value, term.type).term
                return m.text(value) if term.sort is Sort.TEXT else value
            case "bound" if term.code is None:
                return self.bound[term]
            case "bound":  # an index at which a quantifier is spelled out may be any integer
                index, (low, high) = self.bound[term], integers.range_of(term.type)
                return script.define(INT, ite(le(number(low), index, number(high)), index, "0"))
            case "variable":
                return self._variable(term)
            case "static" | "field" if variable is not None:
                owner = self._owner(term) if args else "0"
                if variable.constant is not None:
                    return m.constant(variable.constant, variable.type).term
                return m.read(self._state(term), Region.of_field(variable), owner)
            case "text":
                return m.text(self._owner(term))
            case "unboxed":
                return m.unbox(self._owner(term), term.type)
            case "size":
                return self._size(term)
            case "count":
                run = self.run(args[0])
                return minus(run.stop, run.first)
            case "element":
                run, index = self.run(args[0]), self._exact(args[1])
                self.needs += [within("0", index, run.stop), run.has_value(index)]
                return run.at(index)
            case "shift":
                exact = self._exact(term)
                wrapped = integers.narrow(script, exact, promoted(term.type))
                return script.define(INT, ite(self.context.is_as_java, wrapped, exact))
            case "min" | "max" if args[0].type.is_primitive:
                return self._extreme(term, self.run(args[0]))
            case "sum" if args[0].type.is_primitive and args[0].type != LONG:
                return self._sum(self.run(args[0]))
            case "fold" if (
                term.name in OPERATORS and term.type.is_integral and args[1].op == "range"
            ):
                return self._fold(term)
            case "call" if term.code is not None:
                return self._call(term, term.code)
        raise UnreadableError

    def _reference(self, term: Term) -> Value:
        if term.type.is_primitive or is_container(term.type):  # whose region its variable tells
            raise UnreadableError
        return Value(self.of(term), term.type)

    def _as(self, term: Term, target: Type) -> Smt:
        """The value after unboxing and promotion."""
        m, source, value = self.context.m, term.type.unboxed, self.of(term)
        if not target.is_primitive and target != UNKNOWN and not term.type.is_primitive:
            return value
        are_primitive = source.is_primitive and target.is_primitive
        if not are_primitive or (source == BOOLEAN) != (target == BOOLEAN):
            raise UnreadableError
        if term.type.is_among(BOXES) and term.sort is Sort.REFERENCE:
            self.needs.append(exists(value))
            value = m.unbox(value, source)
        if source.is_integral and term.op not in ("shift", "count") and term not in self.bound:
            m.script.note_bounds(value, *integers.range_of(source))
        if source == target or (source.is_integral and target.is_integral):
            return value
        if source.is_integral:
            return floats.from_integer(m.script, value, source, target)
        if target.is_integral:
            return floats.to_integer(m.script, value, target)
        return floats.convert(m.script, value, source, target)

    def _exact(self, term: Term) -> Smt:
        """An integer whose arithmetic does not wrap, but for that in a user's own expression."""
        script, op = self.context.script, term.op
        if op == "bound":
            return self.bound[term]
        if op == "shift":
            base, offset = unshift(term)
            return integers.add(script, self._exact(base), number(offset))
        if term.code is not None or op not in (*_EXACT, "neg", "cast"):
            return self._as(term, LONG)
        operands = [self._exact(arg) for arg in term.args]
        if op == "neg":
            return integers.subtract(script, "0", *operands)
        return operands[0] if op == "cast" else _EXACT[op](script, *operands)

    def _arithmetic(self, term: Term) -> Smt:
        script, op, type_ = self.context.script, term.op, term.type
        if not type_.is_primitive:
            raise UnreadableError
        a = self._as(term.args[0], type_)
        if op in ("neg", "~") and not type_.is_integral:
            return floats.negate(script, a)
        if op in ("neg", "~"):
            op, a, b = "-", number(0 if op == "neg" else -1), a
        else:
            b = self._as(term.args[1], LONG if op in tree.SHIFTS else type_)
        if type_ == BOOLEAN:
            return {"&": and_(a, b), "|": or_(a, b), "^": not_(eq(a, b))}[op]
        if not type_.is_integral:
            return floats.operate(script, op, a, b, type_)
        if op in ("/", "%"):
            self.needs.append(not_(eq(b, "0")))
        watched = self.scene.now.alive if self.scene.is_watched and not self.bound else FALSE
        return integers.operate(script, op, a, b, type_, watched)

    def _compare(self, term: Term) -> Smt:
        m, op, (left, right) = self.context.m, term.op.replace("same", "=="), term.args
        if term.name == "exact":
            gap = integers.subtract(m.script, self._exact(left), self._exact(right))
            self.needs.append(le(number(1 - 2**32), gap, number(2**32 - 1)))  # else Java's may be 0
            return eq(gap, "0")
        if left.op == "text" and isinstance(right.value, str):
            same = m.same_text(self._owner(left), m.literal(right.value))
            return same if op == "==" else not_(same)
        if op in ("==", "!=") and {left.sort, right.sort} <= {Sort.REFERENCE, Sort.TEXT}:
            return relate(self.of(left), op, self.of(right))
        type_ = BOOLEAN if left.type.unboxed == BOOLEAN else promoted(left.type, right.type)
        a, b = self._as(left, type_), self._as(right, type_)
        if type_.is_integral or type_ == BOOLEAN:
            return relate(a, op, b)
        if term.op != "same":
            return floats.compare(m.script, a, op, b)
        # Our reals do not tell 0.0 from -0.0.
        return TRUE if a == b else and_(eq(a, b), m.script.fresh(BOOL))

    def _state(self, term: Term) -> State:
        return self.scene.before if term.old else self.scene.now

    def _owner(self, term: Term) -> Smt:
        owner = self.of(term.args[0])
        if not term.args[0].is_this:
            self.needs.append(exists(owner))
        return owner

    def _variable(self, term: Term) -> Smt:
        m, scene, variable = self.context.m, self.scene, term.variable
        if variable is not None and variable.constant is not None:
            return m.constant(variable.constant, variable.type).term
        if variable is not None:
            found = self._state(term).locals.get(variable)
        elif term.name == "return":
            found = scene.result
        else:
            found = m.enclosing(scene.this, scene.method.owner, term.type.declaration)
        if found is None:
            raise UnreadableError
        return found

    def _call(self, term: Term, call: Expr) -> Smt:
        parts = term.args[len(term.args) - len(call.operands) :]
        if term.name == "charAt" and parts[0].type == STRING and parts[1].type.is_integral:
            # Quantifiers read so many letters that it pays not to run the call.
            m, text, index = self.context.m, self.of(parts[0]), self.of(parts[1])
            self.needs += [exists(text), within("0", index, m.length(text))]
            return m.char_at(text, index)
        if any(part.op == "?:" and is_container(part.type) for part in parts):
            raise UnreadableError  # which region holds a container is told by its variable
        operands = [Value("0" if x.op == "class" else self.of(x), x.type) for x in parts]
        value, after, throws = self.context.observe(call, operands, self.scene, self._state(term))
        if value.type != term.type:
            raise UnreadableError
        self.facts.append(implies(and_(*self.needs), or_(after.alive, throws)))
        if call.method and call.type.declaration and not (term.old or is_enum(call.type)):
            now = replace(self.scene.now, heap=after.heap, clock=after.clock)
            self.scene = replace(self.scene, now=now)  # which has the object that it may have made
        self.needs.append(not_(throws))
        return value.term

    def _made_as(self, holder: Term) -> str | None:
        m = self.context.m
        if holder.name == "return" and holder.variable is None:
            returns = self.scene.method.returns
            returned = [jump.value and m.facts.usage.makers(jump.value) for jump in returns]
            makers = None if None in returned else [e for some in returned for e in some or ()]
        else:
            makers = m.facts.usage.makers_of(holder.variable) if holder.variable else None
        return m.facts.jdk.made_as(makers, holder.type)

    def _container(self, view: Term) -> tuple[Smt, State]:
        """The array or collection that is looked into, and the state in which to read it."""
        m, holder, owner = self.context.m, view.args[0], self._owner(view)
        if holder.type.dimensions or self._made_as(holder):
            return owner, self._state(view)
        if not (m.proviso and is_collection(holder.type)) or m.escapes.group(holder.variable):
            raise UnreadableError
        stand_in, state = view_from_elsewhere(m, self._state(view), owner)
        is_plain, fresh = m.allows([CUSTOM_COLLECTIONS]), m.script.fresh
        self.needs.append(or_(is_plain, fresh(BOOL)))
        return m.script.define(INT, ite(is_plain, stand_in, fresh(INT))), state

    def _size(self, view: Term) -> Smt:
        m, holder = self.context.m, view.args[0]
        if holder.type.dimensions or holder.type == STRING:
            return m.length(self._owner(view))
        owner, state = self._container(view)
        return m.read(state, m.escapes.size(holder.variable), owner)

    def run(self, term: Term) -> Run:
        if term.op == "range":
            first, stop = map(self._exact, term.args)
            if any(end.type == LONG for end in term.args):  # an `int` may not reach as far
                low, high = integers.range_of(term.type)
                self.needs += [le(number(low), first), le(stop, number(high + 1))]
            return Run(first, stop)
        if term.op == "slice":
            ends = self._exact(tree.start(term)), self._exact(tree.stop(term))
            return replace(self.run(term.args[0]), first=ends[0], stop=ends[1])
        m, holder = self.context.m, term.args[0]
        if term.op != "contents" or holder.op == "?:":
            raise UnreadableError
        if not holder.type.dimensions and (self._made_as(holder) or holder.type.name) not in LISTS:
            raise UnreadableError
        (owner, state), region = self._container(term), region_of(m, term)
        is_boxed = term.type != term.type.unboxed and term.sort is not Sort.REFERENCE

        def at(index: Smt) -> Smt:
            item = m.read(state, region, owner, index)
            if term.sort is Sort.TEXT:
                return m.text(item)
            return m.unbox(item, term.type.unboxed) if is_boxed else item

        def has_value(index: Smt) -> Smt:
            return exists(m.read(state, region, owner, index)) if is_boxed else TRUE

        return Run("0", self._size(term), at, has_value, m.cell(state, region, owner))

    def _is_in_range(self, term: Term) -> Smt:
        size = self.run(term.args[0]).stop
        if term.op == "element":
            return within("0", self._exact(term.args[1]), size)
        part = self.run(term)
        return le("0", part.first, part.stop, size)

    def _fold(self, term: Term) -> Smt:
        variable, domain, body = term.args

        def at(index: Smt) -> tuple[Smt, Smt, Smt]:
            values = Values(self.context, self.scene, self.bound | {variable: index})
            value = values._as(body, BOOLEAN if term.name == "num_of" else term.type)
            return value, and_(*values.needs), and_(self.scene.now.alive, *values.facts)

        def read(part: Term) -> list[Smt]:
            apart = Values(self.context, self.scene, self.bound)
            run = apart.run(part) if part.is_sequence else None
            return [run.content, run.stop] if run else [apart.of(part)]

        run, fold = self.run(domain), Fold(self.context.m, term, read, self._state)
        if not fold.is_function:
            raise UnreadableError
        value, is_defined = fold.over(run.first, run.stop, at)
        self.needs.append(is_defined)
        return value

    def _extreme(self, term: Term, run: Run) -> Smt:
        m, sorts = self.context.m, f"{array_of(INT)} {INT} {INT}"
        where = m.script.apply(f"{term.op}_at", INT, run.content, run.first, run.stop, sorts=sorts)
        best, op = run.at(where), "<=" if term.op == "max" else ">="
        region = region_of(m, tree.whole(term.args[0]))
        bounded = m.universal(
            [region], run.first, run.stop, lambda at: relate(run.at(at), op, best)
        )
        is_found = and_(within(run.first, where, run.stop), bounded)
        m.script.know(where, implies(lt(run.first, run.stop), is_found))
        self.needs.append(lt(run.first, run.stop))
        return best

    def _sum(self, run: Run) -> Smt:
        script = self.context.script

        def total(stop: Smt) -> Smt:
            sorts = f"{array_of(INT)} {INT} {INT}"
            found = script.apply("sum", INT, run.content, run.first, stop, sorts=sorts)
            # This is what shows that a `long` cannot overflow while it adds up `int`s.
            most = f"(* {2**31} {minus(stop, run.first)})"
            is_bounded = le(f"(- {most})", found, most)
            return script.know(found, ite(le(stop, run.first), eq(found, "0"), is_bounded))

        whole, last = total(run.stop), minus(run.stop, "1")
        unfolded = implies(le(run.first, last), eq(whole, f"(+ {total(last)} {run.at(last)})"))
        return script.note_bounds(script.know(whole, unfolded), -(2**63), 2**63)
