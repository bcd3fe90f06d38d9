"""Making the terms that `infer` proposes claims about."""

from __future__ import annotations

from dataclasses import replace

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.claims import NEGATED
from tasseo.invariants.terms import Sort, Term, constant, sort_of
from tasseo.java.model import BOOLEAN, INT, STRING, Class, Expr, Method, Type
from tasseo.java.subtypes import is_subclass, member_type, own_type
from tasseo.java.type_names import BOXES, TEXTS

NULL = constant(None)
_READS = ("field", "static", "size", "call", "element", "contents", "keys", *tree.BINDERS)


def is_a(type_: Type, name: str) -> bool:
    """Whether it is a subtype of the JDK's class of that name."""
    return not type_.is_primitive and is_subclass(type_, Type(name)) is True


def this(class_: Class) -> Term:
    """With its type variables, so that its members' types are known."""
    return replace(terms.this(class_, class_), type=own_type(class_))


def call(receiver: Term, name: str, type_: Type, *args: Term) -> Term:
    """A call of one of the JDK's methods."""
    return Term("call", type_, sort_of(type_), (receiver, *args), name, code=Expr("call", type_))


def function(class_name: str, name: str, type_: Type, *args: Term) -> Term:
    holder = Term("class", Type(class_name.rpartition(".")[2]), Sort.REFERENCE, name=class_name)
    return call(holder, name, type_, *args)


def observe(receiver: Term, method: Method, *args: Term) -> Term:
    """A call of one of the program's methods. The receiver of a static one is its class."""
    type_ = replace(member_type(receiver.type, method.owner, method.result), wildcard="")
    code = Expr("call", type_, method=method)
    return Term("call", type_, sort_of(type_), (receiver, *args), method.name, code=code)


def size(holder: Term) -> Term | None:
    """The length of a string, an array, a collection or a map."""
    type_ = holder.type
    if type_.dimensions or type_.is_among(TEXTS):
        return Term("size", INT, Sort.INTEGER, (holder,))
    is_sized = is_a(type_, "Collection") or is_a(type_, "Map")
    return call(holder, "size", INT) if is_sized else None


def is_size(term: Term) -> bool:
    return term.op == "size" or (term.op == "call" and term.name in ("size", "length"))


def contents(holder: Term, element: Type) -> Term:
    return Term("contents", element, sort_of(element), (holder,))


def unboxed(term: Term) -> Term:
    plain = term.type.unboxed
    return term if plain == term.type else Term("unboxed", plain, sort_of(plain), (term,))


def equal(left: Term, right: Term) -> Term:
    if left.sort is Sort.REFERENCE or left.sort is Sort.TEXT:
        return function("java.util.Objects", "equals", BOOLEAN, left, right)
    return tree.binary(left, "==", right)


def is_null(term: Term) -> Term:
    return tree.binary(term, "==", NULL)


def negation(term: Term) -> Term:
    if term.op == "!":
        return term.args[0]
    is_real = any(arg.type.unboxed.name in ("double", "float") for arg in term.args)
    if term.op in NEGATED and (not is_real or term.op in ("==", "!=")):
        return tree.binary(term.args[0], NEGATED[term.op], term.args[1])
    if term.op in ("&&", "||"):
        join = tree.any_of if term.op == "&&" else tree.all_of
        return join(*map(negation, tree.operands(term, term.op)))
    return tree.not_(term)


def is_steady(term: Term) -> bool:
    """Whether its value cannot change during a call, so that it needs no `\\old`."""
    if not all(map(is_steady, term.args)):
        return False
    if term.op in ("field", "static"):
        variable = term.variable
        is_record = variable and variable.owner and variable.owner.kind in ("record", "enum")
        return bool(is_record or (variable and "final" in variable.modifiers))
    if term.op == "size":
        return term.is_fixed_by_owner
    if term.op == "call":
        return all(_is_immutable(arg.type) or arg.op == "class" for arg in term.args)
    return term.op not in ("contents", "keys")


def _is_immutable(type_: Type, depth: int = 0) -> bool:
    if type_.is_primitive or type_ == STRING or type_.is_among(BOXES):
        return True
    class_ = None if type_.dimensions else type_.declaration or type_.library
    if class_ is None or depth > 3:
        return False
    if class_.is_library:
        return class_.package.startswith(("java.time", "java.math"))
    fields = [f for c in class_.ancestry() for f in c.fields.values() if f.role == "field"]
    is_fixed = class_.kind == "record" or all("final" in each.modifiers for each in fields)
    is_plain = is_fixed and all(_is_immutable(each.type, depth + 1) for each in fields)
    return is_plain and not class_.is_interface and "abstract" not in class_.modifiers


def on_entry(term: Term) -> Term:
    """The term with `\\old` around each part that the call may change."""
    if is_steady(term):
        return term
    if term.op in _READS or term.op in ("java", "unboxed"):
        return term.at_entry()
    return replace(term, args=tuple(map(on_entry, term.args)))


def plainer(term: Term) -> Term:
    """Without the calls such as `intValue()` that Java would make by itself."""
    is_numeric = term.op in (*tree.ARITHMETIC, "<", "<=", ">", ">=", "shift")
    is_mixed = term.op in ("==", "!=") and any(each.op != "unboxed" for each in term.args)
    args = [a.args[0] if a.op == "unboxed" and (is_numeric or is_mixed) else a for a in term.args]
    return replace(term, args=tuple(map(plainer, args))) if _has_box(term) else term


def _has_box(term: Term) -> bool:
    return any(each.op == "unboxed" for each in term.walk())


def weight(term: Term) -> float:
    """How much there is to read. A private field counts for more than an observer."""
    own = 0 if term.is_this or term.op in ("class", "contents", "unboxed") else 1
    return own + 0.3 * (term.op == "field") + sum(map(weight, term.args))
