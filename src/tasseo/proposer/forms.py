"""Forms: values as trees over the state on entry, kept as simple as a person would write them.

constant                  `ref` is the value; `note` is the expression that it came from
parameter, this, result   `ref` is the parameter
static, field             `ref` is the field, of `args[0]`
named                     a constant of the JDK: `ref` is its class and name
contents                  what the container `args[0]` holds
changed                   the contents `args[0]` after the method `ref`, given the other `args`
element, length           of the array `args[0]`
call                      `ref` is a `Callee`; `note` is the value that its body gives
now                       the read or call `args[0]`, made when the method has returned
new                       an object that the method made; `ref` tells it from others
optional                  of `args[0]`, by the factory `ref`
box, cast, instanceof     `ref` is the class that is tested
unknown                   what cannot be written; `ref` tells it from others
+ < && ! neg ?: concat    as in Java
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, product
from typing import Any, NamedTuple

from tasseo.analysis import immutables
from tasseo.invariants.claims import MIRRORED, NEGATED
from tasseo.java import literals
from tasseo.java.model import BOOLEAN, COMPARISONS, INT, NULL, UNKNOWN, Expr, Method, Type

# A larger value is no help to a reader, and is taken for unknown.
MAX_SIZE = 150
# Two conditions are compared by their truth tables if they have no more tests than this.
MAX_ATOMS = 8

_SIGNS = {"<": {-1}, "==": {0}, ">": {1}, "<=": {-1, 0}, ">=": {0, 1}, "!=": {-1, 1}}
_NEVER_NULL = ("new", "box", "concat", "optional", "this", "named")
_serials = count()


class Callee(NamedTuple):
    name: str
    holder: Type
    is_static: bool = False
    method: Method | None = None  # the program's own
    # The places that it reads and that had been written when it ran, with what they held.
    stamp: frozenset[tuple[Form, Form]] = frozenset()


@dataclass(slots=True, eq=False)
class Form:
    op: str
    type: Type
    args: tuple[Form, ...] = ()
    ref: Any = None
    note: Any = None  # no part of its identity
    size: int = field(init=False)
    is_opaque: bool = field(init=False)
    _key: tuple[object, ...] = field(init=False)
    _hash: int = field(init=False)
    opposite: Form | None = field(init=False, default=None)  # kept by `not_`

    def __post_init__(self) -> None:
        is_typed = self.op in ("constant", "cast")
        self._key = self.op, self.args, self.ref, self.type.name if is_typed else None
        self._hash = hash(self._key)
        self.size, self.is_opaque = 1, self.op == "unknown"
        for each in self.args:
            self.size += each.size
            self.is_opaque |= each.is_opaque

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self._hash == other._hash and self._key == other._key

    def walk(self) -> Iterator[Form]:
        yield self
        for each in self.args:
            yield from each.walk()

    def has(self, *ops: str) -> bool:
        return any(each.op in ops for each in self.walk())

    @property
    def leaves(self) -> list[Form]:
        """The different values among which it chooses."""
        if self.op != "?:":
            return [self]
        return list(dict.fromkeys(self.args[1].leaves + self.args[2].leaves))

    def substituted(self, others: Mapping[Form, Form]) -> Form:
        if self in others:
            return others[self]
        args = tuple(each.substituted(others) for each in self.args)
        return self if args == self.args else replace(self, args=args)


def constant(value: object, type_: Type, source: Expr | None = None) -> Form:
    return Form("constant", type_, ref=value, note=source)


TRUE, FALSE, NONE = constant(True, BOOLEAN), constant(False, BOOLEAN), constant(None, NULL)
ZERO, ONE = constant(0, INT), constant(1, INT)


def serial() -> int:
    return next(_serials)


def unknown(type_: Type = UNKNOWN) -> Form:
    return Form("unknown", type_, ref=serial())


def make(op: str, type_: Type, *args: Form, ref: object = None, note: object = None) -> Form:
    form = Form(op, type_, args, ref, note)
    return form if form.size <= MAX_SIZE else unknown(type_)


def call(type_: Type, receiver: Form, name: str, *args: Form) -> Form:
    """Of one of the JDK's methods."""
    return make("call", type_, receiver, *args, ref=Callee(name, receiver.type))


def now(read: Form) -> Form:
    return Form("now", read.type, (read,))


def is_enum_constant(form: Form) -> bool:
    return form.op == "static" and immutables.is_enum_constant(form.ref)


def is_fixed(form: Form) -> bool:
    return form.op == "constant" or is_enum_constant(form)


def _is_real(type_: Type) -> bool:
    return type_.name in ("float", "double")


def not_(test: Form) -> Form:
    test.opposite = test.opposite or _negated(test)
    return test.opposite


def _negated(test: Form) -> Form:
    op, args = test.op, test.args
    if op == "constant":
        return FALSE if test.ref else TRUE
    if op == "!":
        return args[0]
    if op in ("&&", "||"):
        return Form("||" if op == "&&" else "&&", BOOLEAN, tuple(map(not_, args)))
    if op == "?:":
        return Form(op, BOOLEAN, (args[0], not_(args[1]), not_(args[2])))
    if op in COMPARISONS and (op in ("==", "!=") or not _is_real(args[0].type)):  # NaN has no order
        return Form(NEGATED[op], BOOLEAN, args)
    return Form("!", BOOLEAN, (test,))


def parts(test: Form, op: str) -> tuple[Form, ...]:
    return test.args if test.op == op else (test,)


def _junction(op: str, tests: tuple[Form, ...]) -> Form:
    neutral, other = (TRUE, "||") if op == "&&" else (FALSE, "&&")
    kept: list[Form] = []
    known: dict[Form, bool] = {}
    for test in tests:
        for part in parts(given(test, known), op):
            if part == not_(neutral):
                return part
            is_absorbed = any(set(parts(each, other)) <= set(parts(part, other)) for each in kept)
            if kept and (both := _merged(kept[-1], part, op)):
                kept.pop()
                part = both
            if part != neutral and not is_absorbed:
                kept = [*(each for each in kept if not _is_settled(each, part, op)), part]
                learn(known, part, op == "&&")
    return make(op, BOOLEAN, *kept) if len(kept) > 1 else kept[0] if kept else neutral


def _merged(one: Form, other: Form, op: str) -> Form | None:
    """Two comparisons of the same integers as one, as `a >= b && a != b` is `a > b`."""
    if one.op not in _SIGNS or other.op not in _SIGNS or one.args != other.args:
        return None
    first, second = _SIGNS[one.op], _SIGNS[other.op]
    signs = first & second if op == "&&" else first | second
    found = next((each for each, own in _SIGNS.items() if own == signs), None)
    return Form(found, BOOLEAN, one.args) if found and one.args[0].type.is_integral else None


def _is_settled(earlier: Form, later: Form, op: str) -> bool:
    """Whether the later test makes the earlier needless, as `n == 3` does `n > 0` in an `&&`."""
    if op == "||":
        earlier, later = not_(earlier), not_(later)
    if later.op != "==" or earlier.op not in COMPARISONS or earlier.args[0] != later.args[0]:
        return False
    value, limit = later.args[1], earlier.args[1]
    return is_fixed(value) and is_fixed(limit) and compare(value, earlier.op, limit) == TRUE


def and_(*tests: Form) -> Form:
    return _junction("&&", tests)


def or_(*tests: Form) -> Form:
    return _junction("||", tests)


def learn(known: dict[Form, bool], test: Form, truth: bool) -> None:
    for part in parts(test, "&&" if truth else "||"):
        known[part], known[not_(part)] = truth, not truth
        if part.op == "instanceof" and truth:
            learn(known, compare(part.args[0], "!=", NONE), True)


def given(form: Form, known: Mapping[Form, bool]) -> Form:
    """The form, less the tests at its top that are already decided."""
    if not known:
        return form
    if form in known:
        return TRUE if known[form] else FALSE
    if form.op not in ("&&", "||", "?:"):
        return form
    args = tuple(given(each, known) for each in form.args)
    if args == form.args:
        return form
    return choose(*args) if form.op == "?:" else _junction(form.op, args)


def choose(test: Form, then: Form, otherwise: Form) -> Form:
    """`test ? then : otherwise`, in which the branches of `&&` and `||` are put together again."""
    if test.op == "constant":
        return then if test.ref else otherwise
    if then.op in ("?:", "&&", "||") or otherwise.op in ("?:", "&&", "||") or test == then:
        when_true: dict[Form, bool] = {}
        when_false: dict[Form, bool] = {}
        learn(when_true, test, True)
        learn(when_false, test, False)
        then, otherwise = given(then, when_true), given(otherwise, when_false)
    if then == otherwise:
        return then
    if test.op in ("==", "!=") and NONE in test.args and {then, otherwise} == set(test.args):
        return otherwise if test.op == "==" else then  # as in `x == null ? null : x`
    if BOOLEAN in (then.type, otherwise.type):
        return _choose_truth(test, then, otherwise)
    for outer, inner, other in ((test, then, otherwise), (not_(test), otherwise, then)):
        if inner.op == "?:" and other in inner.args[1:]:
            is_last = inner.args[2] == other
            both = and_(outer, inner.args[0] if is_last else not_(inner.args[0]))
            arm = inner.args[1 if is_last else 2]
            return choose(both, arm, other) if inner is then else choose(not_(both), other, arm)
    if then.op == otherwise.op == "?:" and then.args[1:] == otherwise.args[1:]:
        return choose(choose(test, then.args[0], otherwise.args[0]), *then.args[1:])
    if test.op == "!":
        test, then, otherwise = test.args[0], otherwise, then
    type_ = otherwise.type if then.type in (NULL, UNKNOWN) else then.type
    return make("?:", type_, test, then, otherwise)


def _choose_truth(test: Form, then: Form, otherwise: Form) -> Form:
    if then.op == "constant":
        return or_(test, otherwise) if then.ref else and_(not_(test), otherwise)
    if otherwise.op == "constant":
        return or_(not_(test), then) if otherwise.ref else and_(test, then)
    for op in ("&&", "||"):  # a common end, as `c` is in `a ? c : b && c`
        one, other = parts(then, op), parts(otherwise, op)
        if one[-1] == other[-1]:
            rest = choose(test, _junction(op, one[:-1]), _junction(op, other[:-1]))
            return _junction(op, (rest, one[-1]))
    return make("?:", BOOLEAN, test, then, otherwise)


def mapped(value: Form, change: Callable[[Form], Form]) -> Form:
    """The change, made to each of the values among which it chooses."""
    if value.op != "?:":
        return change(value)
    return choose(value.args[0], mapped(value.args[1], change), mapped(value.args[2], change))


def reaching(value: Form, is_wanted: Callable[[Form], bool]) -> Form:
    """When it chooses one of the wanted values."""
    return mapped(value, lambda leaf: TRUE if is_wanted(leaf) else FALSE)


def surely(test: Form) -> Form:
    """A condition that implies the test, and has nothing unknown in it."""
    if not test.is_opaque:
        return test
    if test.op in ("&&", "||"):
        return _junction(test.op, tuple(map(surely, test.args)))
    if test.op != "?:":
        return FALSE
    first, then, otherwise = test.args[0], surely(test.args[1]), surely(test.args[2])
    return and_(then, otherwise) if first.is_opaque else choose(first, then, otherwise)


def compare(left: Form, op: str, right: Form) -> Form:
    if is_fixed(left) and not is_fixed(right):
        left, op, right = right, MIRRORED[op], left
    if is_fixed(left) and is_fixed(right):
        if op in ("==", "!=") and not _is_real(left.type):
            return TRUE if (left.ref == right.ref) == (op == "==") else FALSE
        return _folded(op, BOOLEAN, left, right)
    is_count = left.op == "length" or (left.op == "call" and left.ref.name in ("size", "length"))
    is_of_jdk = not getattr(left.ref, "method", None)
    if is_count and is_of_jdk and right == ZERO and op in ("<", "<=", ">="):
        return {"<": FALSE, ">=": TRUE}.get(op) or make("==", BOOLEAN, left, ZERO)
    is_object = left.op in _NEVER_NULL or is_enum_constant(left) or _is_computed_by_jdk(left)
    if (is_object and right == NONE) or (left.op == "new" and not right.is_opaque):
        return TRUE if (left == right) == (op == "==") else FALSE
    if right.type == BOOLEAN and right.op == "constant":
        return left if right.ref == (op == "==") else not_(left)
    if left == right and not _is_real(left.type):
        return TRUE if op in ("==", "<=", ">=") else FALSE
    is_decided = any(is_fixed(each) or each.op in _NEVER_NULL for each in left.leaves)
    if left.op == "?:" and is_fixed(right) and is_decided:
        return mapped(left, lambda leaf: compare(leaf, op, right))
    return make(op, BOOLEAN, left, right)


def _is_computed_by_jdk(value: Form) -> bool:
    """As `a.add(b)` and `text.trim()` are, which is never null."""
    is_of_jdk = value.op == "call" and value.ref.method is None
    return is_of_jdk and immutables.is_immutable(value.ref.holder)


def _folded(op: str, type_: Type, *args: Form) -> Form:
    value = literals.fold(op, type_, tuple(Expr("literal", e.type, value=e.ref) for e in args))
    return make(op, type_, *args) if value is None else constant(value, type_)


def operate(op: str, type_: Type, *args: Form) -> Form:
    """Java's arithmetic, and its `&`, `|` and `^`."""
    if all(each.op == "constant" for each in args):
        return _folded(op, type_, *args)
    first, last = args[0], args[-1]
    if type_.is_integral and op in ("+", "-"):
        if first.op == "constant" and first.ref == 0 and op == "+":
            return last
        if last.op == "constant":
            return _shifted(first, last.ref if op == "+" else -last.ref, last)
    return make(op, type_, *args)


def _shifted(base: Form, offset: int, written: Form) -> Form:
    type_ = written.type
    if base.op in ("+", "-") and base.args[1].op == "constant" and base.type == type_:
        offset += base.args[1].ref if base.op == "+" else -base.args[1].ref
        base = base.args[0]
    offset = literals.wrap(offset, type_)
    if offset == 0:
        return base
    if literals.wrap(-offset, type_) == offset:  # the least value, which has no magnitude
        return make("+", type_, base, constant(offset, type_))
    size = written if written.ref == abs(offset) else constant(abs(offset), type_)
    return make("+" if offset > 0 else "-", type_, base, size)


def cast(value: Form, type_: Type) -> Form:
    """To a primitive type, from another or from a box."""
    if value.op == "box":
        value = value.args[0]
    if value.type == type_:
        return value
    if value.op == "constant" and (folded := literals.convert(value.ref, type_)) is not None:
        return constant(folded, type_, value.note)
    if value.op == "?:" and all(each.op in ("constant", "box") for each in value.leaves):
        return mapped(value, lambda leaf: cast(leaf, type_))
    return make("cast", type_, value)


def is_equivalent(one: Form, other: Form) -> bool:
    """Whether two conditions agree however their tests come out."""
    atoms: list[Form] = []

    def truth(test: Form, values: tuple[bool, ...]) -> bool:
        if test.op in ("&&", "||"):
            return (all if test.op == "&&" else any)(truth(each, values) for each in test.args)
        if test.op == "?:":
            return truth(test.args[1 if truth(test.args[0], values) else 2], values)
        if test.op == "constant":
            return bool(test.ref)
        return values[atoms.index(test)] if test in atoms else not values[atoms.index(not_(test))]

    pending = [one, other]
    for test in pending:
        if test.op in ("&&", "||", "?:"):
            pending += test.args
        elif test.op != "constant" and test not in atoms and not_(test) not in atoms:
            atoms.append(test)
    if len(atoms) > MAX_ATOMS:
        return one == other
    rows = product((True, False), repeat=len(atoms))
    return all(truth(one, each) == truth(other, each) for each in rows)
