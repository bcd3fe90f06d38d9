"""What a proposal rests on, in words from which the judge learns how far to trust it."""

from __future__ import annotations

from collections.abc import Iterator

from tasseo.java.model import COMPARISONS, STRING, Method, Type
from tasseo.proposer.forms import Form


def of_forms(*forms: Form) -> set[str]:
    return {sign for form in forms for each in form.walk() for sign in _of_node(each)}


def is_overridable(method: Method) -> bool:
    is_closed = {"private", "static", "final"} & method.modifiers
    return method.kind == "method" and not is_closed and "final" not in method.owner.modifiers


def sort_of(type_: Type) -> str:
    if type_.dimensions:
        return "array"
    if type_.is_primitive or type_ == STRING or type_.name in ("null", "void"):
        return type_.name
    return "own class" if type_.declaration and not type_.declaration.is_library else "object"


def _of_node(form: Form) -> Iterator[str]:
    if form.op in COMPARISONS:
        left, right = form.args
        yield f"{form.op} of {sort_of(left.type)}"
        yield f"{left.op} {form.op} {right.op}"
    elif form.op == "call" and (method := form.ref.method):
        yield "asks an open method" if is_overridable(method) else "asks a closed method"
        yield f"asks for {sort_of(form.type)}"
        if form.ref.stamp:
            yield "asks after a write"
        if form.note is not None and form.note.has("new"):
            yield "asks for a new object"
        if form.note is None or form.note.is_opaque:
            yield "asks for what is unknown"
    elif form.op == "call":
        yield f"asks {form.ref.name}"
        yield f"asks the JDK for {sort_of(form.type)}"
    elif form.op in ("field", "static"):
        modifiers = form.ref.modifiers & {"final", "private", "volatile", "transient"}
        yield " ".join([*sorted(modifiers), form.op])
        yield f"{form.op} of {form.args[0].op if form.args else 'class'}"
    else:
        yield f"{form.op} {sort_of(form.type)}"
