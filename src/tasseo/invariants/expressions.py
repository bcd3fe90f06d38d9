"""The operators, calls and quantifiers of the expression tree, whose leaves are in `terms`.

    + < && >>> ...    Java's binary operators, and JML's `==>` and `<==>`
    ! neg ~ cast ?:   as in Java; a cast is to `type`
    downcast          a cast to the class `type`, which `name` spells
    instanceof        of the class that `name` spells, and `code.pattern.type` is
    same              one object, equal texts, or numbers with the same bits
    call              of the pure method `name`; `args` are its receiver or `class`, then the rest
    forall, exists    `args` is (a `bound` variable, the sequence that it runs over, the body)
    fold              as those, for the `name` "sum", "product", "num_of", "min" or "max"
    frame             nothing that was reachable on entry has changed, but for the places in `args`
    range             the sequence of the integers from `args[0]` up to, but without, `args[1]`
    count             the length of a slice or of a matrix's cells
    missing           `args[0]` is null, so that what is read through it has no value
    in range          the indices of the element or slice `args[0]` are in range
    array             the sequence `args[0]` as a Java array of the primitive `name`, or of objects
    java              any other Java: `name` is its text, with `{}` for each of `args`
    unknown           a truth that no expression can state

A tree means what it would in Java: arithmetic wraps, `&&`, `||`, `==>` and the quantifiers stop
early, and a claim that throws is false. Four back ends give it that meaning: `evaluation` on
traces, `java_terms` in Java, `jml` in JML, and the prover's `formulas` in SMT.
"""

from collections.abc import Callable, Container, Iterable
from functools import reduce

from tasseo.invariants import terms
from tasseo.invariants.terms import OBSERVED, Sort, Term, constant, shift, sort_of
from tasseo.java.literals import promoted
from tasseo.java.model import BOOLEAN, COMPARISONS, INT, LONG, Type
from tasseo.java.type_names import BITS

CONNECTIVES = ("&&", "||", "==>", "<==>")
QUANTIFIERS = ("forall", "exists")
FOLDS = ("sum", "product", "num_of", "min", "max")
BINDERS = (*QUANTIFIERS, "fold")
SHIFTS = ("<<", ">>", ">>>")
ARITHMETIC = ("+", "-", "*", "/", "%", "&", "|", "^", *SHIFTS)


def _truth(op: str, *args: Term, name: str = "", old: bool = False) -> Term:
    return Term(op, BOOLEAN, Sort.BOOLEAN, args, name, old)


def unknown() -> Term:
    return _truth("unknown")


def binary(left: Term, op: str, right: Term) -> Term:
    if op in COMPARISONS or op in CONNECTIVES or op == "same":
        return _truth(op, left, right)
    type_ = promoted(left.type) if op in SHIFTS else promoted(left.type, right.type)
    return Term(op, type_, sort_of(type_), (left, right))


def equation(left: Term, right: Term) -> Term:
    """`left == right`, which counts as proved only if it holds without wrapping, too."""
    return _truth("==", left, right, name="exact")


def cast(term: Term, type_: Type) -> Term:
    return Term("cast", type_, sort_of(type_), (term,))


def negative(term: Term) -> Term:
    return Term("neg", promoted(term.type), term.sort, (term,))


def signed_sum(addends: list[tuple[int, Term]]) -> Term:
    """The terms added up from the left. One that comes with a negative number is subtracted."""
    (first_sign, first), *rest = addends
    total = negative(first) if first_sign < 0 else first
    for sign, addend in rest:
        total = binary(total, "-" if sign < 0 else "+", addend)
    return total


def not_(term: Term) -> Term:
    return _truth("!", term)


def all_of(*parts: Term) -> Term:
    return reduce(lambda rest, part: _truth("&&", part, rest), reversed(parts))


def any_of(*parts: Term) -> Term:
    return reduce(lambda rest, part: _truth("||", part, rest), reversed(parts))


def operands(term: Term, op: str) -> list[Term]:
    """The parts of a chain of `&&` or of `||`."""
    return [each for arg in term.args for each in operands(arg, op)] if term.op == op else [term]


def java(template: str, *args: Term) -> Term:
    return _truth("java", *args, name=template)


def array(sequence: Term, primitive: str) -> Term:
    return Term("array", sequence.type.array(), Sort.REFERENCE, (sequence,), primitive)


def quantified(op: str, variable: Term, domain: Term, body: Term) -> Term:
    return _truth(op, variable, domain, body)


def fold(name: str, variable: Term, domain: Term, body: Term) -> Term:
    """JML's `\\sum` and its kin. `\\num_of` is a `long`, and the others have the body's type."""
    type_ = LONG if name == "num_of" else promoted(body.type)
    return Term("fold", type_, sort_of(type_), (variable, domain, body), name)


def neutral(name: str, type_: Type) -> Term:
    """What a fold gives for an empty range."""
    if name not in ("min", "max"):
        return constant(int(name == "product"))
    half = 2 ** (BITS[type_.name] - 1)
    return constant(half - 1 if name == "min" else -half)


def conditional(test: Term, then: Term, otherwise: Term) -> Term:
    is_numeric = then.sort.is_number and otherwise.sort.is_number and then.type != otherwise.type
    type_ = promoted(then.type, otherwise.type) if is_numeric else then.type
    type_ = otherwise.type if then.text == "null" else type_
    return Term("?:", type_, sort_of(type_), (test, then, otherwise))


def frame(*places: Term) -> Term:
    """A place is a field, a parameter or `this`, and covers what was reachable from it too."""
    return _truth("frame", *places)


def free_variables(term: Term) -> set[Term]:
    """The quantified variables in the term whose quantifiers are outside it."""
    inner = term.walk()
    return {t for t in inner if t.op == "bound"} - {t.args[0] for t in inner if t.op in BINDERS}


def forall(domain: Term, body: Callable[[Term], Term], name: str = "k") -> Term:
    """Quantifiers inside one another need names of their own."""
    variable = Term("bound", domain.type, domain.sort, name=name)
    return quantified("forall", variable, domain, body(variable))


def exists(domain: Term, body: Callable[[Term], Term], name: str = "k") -> Term:
    return quantified("exists", *forall(domain, body, name).args)


def each(term: Term, test: Callable[[Term], Term]) -> Term:
    """The test of a single value, or of every element of a sequence."""
    return forall(term, test) if term.is_sequence else test(term)


def span(first: Term, stop: Term, type_: Type = INT) -> Term:
    return Term("range", type_, Sort.INTEGER, (first, stop))


def length(sequence: Term) -> Term:
    if sequence.op in ("contents", "keys"):
        return terms.size_of(sequence)
    type_ = promoted(INT, *(end.type for end in sequence.args[1:]))
    return Term("count", type_, Sort.INTEGER, (sequence,))


def whole(sequence: Term) -> Term:
    return sequence.args[0] if sequence.op == "slice" else sequence


def start(sequence: Term) -> Term:
    return sequence.args[1] if sequence.op == "slice" else constant(0)


def stop(sequence: Term) -> Term:
    """The index after the last."""
    has_last = sequence.op == "slice" and len(sequence.args) == 3
    return shift(sequence.args[2], 1) if has_last else length(whole(sequence))


def indices(sequence: Term, skipped: int = 0) -> Term:
    """A slice's indices are those that its elements have in the whole."""
    return span(shift(start(sequence), skipped), stop(sequence))


def at(sequence: Term, index: Term) -> Term:
    return terms.element(whole(sequence), index)


def offset(term: Term, op: str, amount: Term) -> Term:
    """`term + amount` or `term - amount`, without a needless zero."""
    if amount.text == "0":
        return term
    return amount if term.text == "0" and op == "+" else binary(term, op, amount)


def is_quantified(term: Term) -> bool:
    return any(inner.op in QUANTIFIERS for inner in term.walk())


def is_users(term: Term) -> bool:
    """Whether some of it was read from Java or JML, rather than made by a kind."""
    return any(inner.code is not None for inner in term.walk())


def _inside_out(outer: Iterable[Term]) -> Iterable[Term]:
    return (inner for term in outer for inner in reversed(term.walk()))


def in_range(outer: Iterable[Term], ops: Container[str] = ("element", "slice")) -> list[Term]:
    """Tests that the indices in the terms are in range, the innermost first."""
    found = dict.fromkeys(term for term in _inside_out(outer) if term.op in ops)
    return [_truth("in range", term) for term in found]


def excuses(outer: Iterable[Term], existing: Container[Term] = ()) -> list[Term]:
    """Tests for when a term has no value, as `p.f` has none when p is null, in a safe order.

    An invariant says nothing about such visits. Terms in `existing` are known to have a value.
    """
    found = []
    for term in _inside_out(outer):
        if not term.args or term in existing:
            continue
        if term.op in OBSERVED and not term.args[0].is_this:
            found.append(_truth("missing", term.args[0], old=term.old))
        elif term.op in ("min", "max"):
            found.append(binary(length(term.args[0]), "==", constant(0)))
    return list(dict.fromkeys(found))
