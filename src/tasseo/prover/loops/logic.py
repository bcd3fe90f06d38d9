"""Building and rewriting the trees of guesses, simplified as a person would write them.

Integers are taken not to wrap. Where that matters, a guess is wrong and its proof fails.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.claims import MIRRORED, NEGATED
from tasseo.invariants.polynomials import Polynomial, expression, polynomial
from tasseo.invariants.terms import Sort, Term, constant, sort_of
from tasseo.java.literals import RELATIONS
from tasseo.java.model import BOOLEAN, CHAR, COMPARISONS, INT, LONG, STRING, Expr, Type

TRUE, FALSE, ZERO = constant(True), constant(False), constant(0)
PLACES = ("variable", "static", "field", "size")

# The instances that a proof needs grow as a power of these.
MAX_BINDERS, MAX_NESTING = 3, 2
MAX_NODES = 100

_SUMS = ("+", "-", "*", "neg")
_BOUND_NAMES = "kjpq"


def symbol(name: str, number: int, type_: Type) -> Term:
    """A value that has no name in the code, such as what a loop leaves in a variable."""
    return Term("variable", type_, sort_of(type_), name=f"{name}#{number}")


def is_symbol(term: Term) -> bool:
    return term.op == "variable" and "#" in term.name


def is_witness(term: Term) -> bool:
    """Whether it is what a loop has left in an integer. Only those symbols have a name."""
    return is_symbol(term) and not term.name.startswith("#") and term.type.is_integral


def symbols(*outer: Term) -> list[Term]:
    return list(dict.fromkeys(filter(is_symbol, (each for term in outer for each in term.walk()))))


def is_name(term: Term) -> bool:
    return all(each.op in (*PLACES, "bound") for each in term.walk())


def mentions(term: Term, parts: Iterable[Term]) -> bool:
    return not set(parts).isdisjoint(term.walk())


def is_modest(term: Term) -> bool:
    """Whether it is simple enough to be worth a try."""
    binders = [each for each in term.walk() if each.op in tree.BINDERS]
    is_small = len(term.walk()) <= MAX_NODES and len(binders) <= MAX_BINDERS
    return is_small and _nesting(term) <= MAX_NESTING


def is_conditional(term: Term) -> bool:
    """Whether it has a quantified premise, such as that an array is sorted. Those are costly."""
    return any(each.op == "==>" and tree.is_quantified(each.args[0]) for each in term.walk())


def _nesting(term: Term) -> int:
    return (term.op in tree.BINDERS) + max(map(_nesting, term.args), default=0)


def size(holder: Term) -> Term:
    return Term("size", INT, Sort.INTEGER, (holder,))


def contents(holder: Term) -> Term:
    return Term("contents", holder.type.element, sort_of(holder.type.element), (holder,))


def element(holder: Term, index: Term) -> Term:
    return terms.element(contents(holder), index)


def indexed(term: Term) -> tuple[Term, Term] | None:
    """The array, list or string that the term is an item of, and the index."""
    if term.op == "element":
        return term.args[0].args[0], term.args[1]
    is_letter = term.op == "call" and term.name == "charAt" and term.args[0].type == STRING
    return (term.args[0], term.args[1]) if is_letter else None


def plus(term: Term, amount: int) -> Term:
    return expression(polynomial(term) + Polynomial.number(amount))


def gap(left: Term, right: Term) -> Polynomial[Term]:
    return polynomial(left) - polynomial(right)


def is_integer_test(term: Term) -> bool:
    return term.op in COMPARISONS and all(each.type.is_integral for each in term.args)


def is_linear(term: Term) -> bool:
    """Whether it only compares sums of variables, and so says nothing of any data."""
    if term.op in tree.CONNECTIVES:
        return all(map(is_linear, term.args))
    return is_integer_test(term) and _is_sum(gap(*term.args))


def _is_sum(value: Polynomial[Term]) -> bool:
    def is_simple(atom: Term) -> bool:
        is_share = atom.op in ("/", ">>", ">>>") and atom.args[1].op == "constant"
        return _is_sum(polynomial(atom.args[0])) if is_share else is_name(atom)

    return value.degree <= 1 and all(map(is_simple, value.atoms))


def slack(test: Term) -> Polynomial[Term] | None:
    """What is at least zero just when this order between integers holds."""
    if not is_integer_test(test) or test.op in ("==", "!="):
        return None
    difference = gap(*test.args).scaled(1 if test.op[0] == ">" else -1)
    return difference - Polynomial.number(1 if test.op in ("<", ">") else 0)


def entails(premise: Term, test: Term) -> bool:
    """Whether that is plain to see."""
    if test.op == "!=" and is_integer_test(test) and slack(premise) is not None:
        return any(entails(premise, tree.binary(test.args[0], op, test.args[1])) for op in "<>")
    given, wanted = slack(premise), slack(test)
    spare = None if given is None or wanted is None else (wanted - given).constant
    return premise == test or (spare is not None and spare >= 0)


def compare(left: Term, op: str, right: Term) -> Term:
    if left.op == "constant" and right.op != "constant":
        left, op, right = right, MIRRORED[op], left
    test = tree.binary(left, op, right)
    if left.sort is Sort.BOOLEAN and right.op == "constant":
        return left if right.value == (op == "==") else negated(left)
    if left == right and left.sort is not Sort.REAL:
        return constant(op in ("==", "<=", ">="))
    if not is_integer_test(test):
        is_unboxing = left.type.is_primitive != right.type.is_primitive
        return replace(test, code=Expr(op, BOOLEAN)) if is_unboxing else test  # as in source
    if (difference := gap(left, right).constant) is not None:
        return constant(bool(RELATIONS[op](difference, 0)))
    for outcome, room in ((TRUE, slack(test)), (FALSE, slack(negated(test)))):
        if room and min(room.values()) > 0 and all(each.op == "size" for each in room.atoms):
            return outcome
    if polynomial(left).keys() & polynomial(right).keys() and _is_plain(test):
        return compare(*_sides(gap(left, right), op))
    return test


def _sides(difference: Polynomial[Term], op: str) -> tuple[Term, str, Term]:
    gains = Polynomial({each: factor for each, factor in difference.items() if factor > 0})
    return expression(gains), op, expression(gains - difference)


def _is_plain(term: Term) -> bool:
    """Whether collecting its sums would lose no letter and no cast."""
    return not any(e.op == "cast" or (e.op == "constant" and e.type == CHAR) for e in term.walk())


def negated(term: Term) -> Term:
    op, args = term.op, term.args
    if op == "constant":
        return constant(not term.value)
    if op == "!":
        return args[0]
    if op in ("&&", "||"):
        return (any_of if op == "&&" else all_of)(*map(negated, args))
    if op == "==>":
        return all_of(args[0], negated(args[1]))
    if op in tree.QUANTIFIERS:
        other = "exists" if op == "forall" else "forall"
        return tree.quantified(other, args[0], args[1], negated(args[2]))
    if op in ("==", "!=") or (op in COMPARISONS and all(a.type.unboxed.is_integral for a in args)):
        return replace(term, op=NEGATED[op])
    return tree.not_(term)  # of doubles, `!(a < b)` is not `a >= b`


def _junction(op: str, neutral: Term, parts: Iterable[Term]) -> Term:
    kept = dict.fromkeys(each for part in parts for each in tree.operands(part, op))
    kept.pop(neutral, None)
    if negated(neutral) in kept:
        return negated(neutral)
    tests = [each for each in kept if each.op in COMPARISONS]
    for weak, strong in permutations(tests, 2):
        is_alike = weak in kept and strong in kept and set(weak.args) == set(strong.args)
        if is_alike and entails(strong, weak):
            del kept[weak if op == "&&" else strong]
    for test in (each for each in tests if op == "&&" and each.op == "<=" and each in kept):
        if (other := tree.binary(test.args[0], ">=", test.args[1])) in kept:
            del kept[test], kept[other]
            kept[compare(test.args[0], "==", test.args[1])] = None
    return (tree.all_of if op == "&&" else tree.any_of)(*kept) if kept else neutral


def all_of(*parts: Term) -> Term:
    return _junction("&&", TRUE, parts)


def any_of(*parts: Term) -> Term:
    return _junction("||", FALSE, parts)


def conjuncts(term: Term) -> list[Term]:
    return [each for each in tree.operands(term, "&&") if each != TRUE]


def implies(premise: Term, conclusion: Term) -> Term:
    if premise == conclusion:
        return TRUE
    if premise.op == "constant" or conclusion.op == "constant":
        return any_of(negated(premise), conclusion)
    if conclusion.op == "==>":
        premise, conclusion = all_of(premise, conclusion.args[0]), conclusion.args[1]
    return tree.binary(premise, "==>", conclusion)


def iff(left: Term, right: Term) -> Term:
    for one, other in ((left, right), (right, left)):
        if one.op == "constant":
            return other if one.value else negated(other)
    return tree.binary(left, "<==>", right)


def either(cases: Iterable[Sequence[Term]]) -> list[Term]:
    """The conjuncts of: all the tests of one of the cases hold."""
    left = [dict.fromkeys(case) for case in cases]
    opposite = {test: conjuncts(negated(test)) for case in left for test in case}
    is_changed = True
    while is_changed:
        is_changed = False
        for one, other in permutations(left, 2):
            extra = [test for test in one if test not in other]
            if not extra:
                left = [case for case in left if case is not other]
            elif len(extra) == 1 and other.keys() >= {*opposite[extra[0]]} != set():
                for each in opposite[extra[0]]:
                    del other[each]
            else:
                continue
            is_changed = True
            break
    if not left:
        return [FALSE]
    common = [test for test in left[0] if all(test in case for case in left)]
    rest = any_of(*(all_of(*(test for test in case if test not in common)) for case in left))
    return common + conjuncts(rest)


def quantified(op: str, first: Term, stop: Term, variable: Term, body: Term) -> Term:
    """A quantifier or a fold over the body's `variable`, from `first` up to but without `stop`."""
    count = gap(stop, first).constant
    is_fold = op in tree.FOLDS
    if (count is not None and count <= 0) or (body == constant(op == "forall") and not is_fold):
        return tree.neutral(op, INT) if is_fold else constant(op == "forall")
    if count == 1 and not is_fold:
        return rewritten(body, {variable: plus(first, 0)})
    inner = {each.name for each in body.walk() if each.op == "bound" and each != variable}
    name = next((each for each in _BOUND_NAMES if each not in inner), f"k{len(inner)}")
    type_ = LONG if variable.type == LONG else INT
    # With `code` it is read as a user's variable is, and so stays within its type.
    bound = Term("bound", type_, Sort.INTEGER, name=name, code=Expr("local", type_))
    domain = tree.span(_end(first), _end(stop), bound.type)
    binder = tree.fold if is_fold else tree.quantified
    return binder(op, bound, domain, rewritten(body, {variable: bound}))


def _end(term: Term) -> Term:
    """With its constant apart, so that `k < i + 1` is written `k <= i`, and nothing wraps."""
    value = polynomial(term)
    offset = value.get((), 0)
    return terms.shift(expression(value - Polynomial.number(offset)), offset)


def rebuilt(term: Term, args: Sequence[Term]) -> Term:
    """The same operation on other operands."""
    op = term.op
    if op in COMPARISONS:
        return compare(args[0], op, args[1])
    if op in tree.BINDERS and args[1].op == "range":
        op = term.name if op == "fold" else op
        return quantified(op, args[1].args[0], args[1].args[1], args[0], args[2])
    connectives: dict[str, Callable[..., Term]] = {
        "&&": all_of, "||": any_of, "==>": implies, "<==>": iff, "!": negated
    }  # fmt: skip
    if op in connectives:
        return connectives[op](*args)
    if op == "?:" and args[0].op == "constant":
        return args[1 if args[0].value else 2]
    if op in ("+", "*") and term.type.is_integral and args[0] == constant(int(op == "*")):
        return args[1]
    found = replace(term, args=tuple(args))
    return tidied(found) if op in (*_SUMS, "shift") and term.type.is_integral else found


def tidied(term: Term) -> Term:
    """A sum with its parts collected, unless that is longer or loses a letter or a cast."""
    if not _is_plain(term):
        return term
    collected = expression(polynomial(term))
    is_shorter = len(collected.walk()) <= len(term.walk()) or term.op == "shift"
    return collected if is_shorter else term


def rewritten(term: Term, changes: Mapping[Term, Term]) -> Term:
    """With each outermost part that has a change replaced, all at once."""
    if term in changes:
        return changes[term]
    if not term.args or not mentions(term, changes):
        return term
    return rebuilt(term, [rewritten(each, changes) for each in term.args])


def closed(facts: Sequence[Term]) -> list[Term]:
    """What the facts say without their symbols: that a witness exists, where it has a range."""
    left = list(facts)
    for each in sorted(symbols(*facts), key=lambda each: -int(each.name.rpartition("#")[2])):
        about = [fact for fact in left if mentions(fact, [each])]
        left = [fact for fact in left if fact not in about]
        if is_witness(each):
            left += conjuncts(_exists(each, about))
    return left


def _exists(witness: Term, facts: list[Term]) -> Term:
    ends: dict[int, Term] = {}
    for room in filter(None, map(slack, filter(is_linear, facts))):
        if (end := room.solved(witness)) is not None:
            ends.setdefault(room[witness,], expression(end))
    # That nothing before the witness was one adds nothing, once any witness will do.
    told = [
        each
        for each in facts
        if not is_linear(each) or each.op == "!=" or each.op in tree.CONNECTIVES
        if all(mentions(q.args[2], [witness]) for q in each.walk() if q.op in tree.BINDERS)
    ]
    if len(ends) < 2 or all(map(is_linear, told)):
        return TRUE
    return quantified("exists", ends[1], plus(ends[-1], 1), witness, all_of(*told))
