"""Calls into the JDK as forms: what they give, what they change, and when they throw."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tree_sitter import Node

from tasseo.analysis.immutables import is_class_of, is_enum, is_function, is_immutable
from tasseo.analysis.jdk_calls import is_collection
from tasseo.analysis.provisos import is_comparison
from tasseo.java import library
from tasseo.java.declarations import child_of
from tasseo.java.jdk_table import parsed_clause
from tasseo.java.model import BOOLEAN, COMPARISONS, INT, UNKNOWN, VOID, Expr, Type
from tasseo.java.syntax import parts_of, text_of
from tasseo.java.type_names import LISTS, MAPS, SETS
from tasseo.proposer import forms
from tasseo.proposer.forms import FALSE, NONE, ONE, TRUE, ZERO, Callee, Form, choose, make, unknown
from tasseo.proposer.state import CONTENTS, State, place_of

_OPTIONALS = frozenset({"Optional", "OptionalInt", "OptionalLong", "OptionalDouble"})
# The calls that leave their operands as they are, though we cannot say what they give.
_READERS = frozenset(
    {"stream", "values", "keySet", "entrySet", "subList", "toString", "hashCode", "equals"}
    | {"compareTo", "compare", "clone", "toArray", "containsValue", "containsAll"}
)
# What a call that takes an element out gives, by the observer that would have shown it.
_TAKEN = {
    "poll": "peek",
    "pop": "peek",
    "pollFirst": "peekFirst",
    "pollLast": "peekLast",
    "removeFirst": "getFirst",
    "removeLast": "getLast",
}


def is_keyed(type_: Type) -> bool:
    return type_.is_among(SETS) or type_.is_among(MAPS)


def failures(
    state: State, call: Expr, this: Form | None, args: list[Form]
) -> Iterator[tuple[Type, Form]]:
    """The exceptions for which the JDK's table has a condition."""
    row = library.lookup(call)
    if row is None:
        return
    names = dict(zip(row.parameter_names, args, strict=False))
    if this:
        names["this"] = names["old"] = this
    for exception, when in row.throws:
        yield Type(exception), _clause(state, parsed_clause(when), names)


def _clause(state: State, node: Node, names: Mapping[str, Form]) -> Form:
    parts, text = parts_of(node), text_of(node)
    if text in names or text == "null" or text.isdigit():
        return names.get(text) or (NONE if text == "null" else forms.constant(int(text), INT))
    if node.type == "binary_expression":
        op = child_of(node, "operator").type
        left, right = (_clause(state, each, names) for each in parts)
        if op in COMPARISONS:
            return forms.compare(left, op, right)
        if op == "||":
            return forms.or_(left, right)
    elif text.endswith((".size()", ".length()")) and text_of(parts[0]) in names:
        owner = names[text_of(parts[0])]
        return size(state, owner) if "size" in text else _function(INT, owner, "length")
    return unknown(BOOLEAN)


def run(state: State, call: Expr, this: Form | None, args: list[Form]) -> Form:
    """Makes a call that is not into the program's own code, and gives its result."""
    row, type_, name = library.lookup(call), call.type, call.name
    holder = library.holder(call)
    if call.op == "new":
        return _create(state, call, args)
    if row and (kept := row.clauses.get("returns", [""])[0]) in row.parameter_names:
        return args[row.parameter_names.index(kept)]
    if holder.is_among(_OPTIONALS) and (found := _optional(call, this, args)):
        return found
    if this is not None and row and is_collection(holder) and "open" not in row:
        if "writes" not in row:
            return observe(state, type_, this, name, *args)
        return _change(state, call, this, args)
    if name == "merge" and this is not None and holder.is_among(MAPS) and _adds(call):
        key, step = args[0], forms.cast(args[1], type_.unboxed)
        zero = make("box", type_, forms.cast(ZERO, step.type))
        before = forms.cast(observe(state, type_, this, "getOrDefault", key, zero), step.type)
        total = make("box", type_, forms.operate("+", step.type, before, step))
        state.change(this, "put", key, total)
        return total
    if is_function(call) or is_comparison(call) or is_class_of(call):
        if this is not None:
            return _function(type_, this, name, *args)
        return make("call", type_, *args, ref=Callee(name, holder, is_static=True))
    if name == "copyOf" and is_collection(holder) and args:
        return _copy(state, type_, args[0])
    if row and "fresh" in row and type_.dimensions:
        is_sized = name == "copyOf"
        made = Form("new", type_, ref=forms.serial(), note=args[1] if is_sized else None)
        state.write(CONTENTS, made, unknown())
        return made
    if row and row.writes:
        state.write(CONTENTS, args[row.writes - 1], unknown())
    elif this is not None and name not in _READERS and (row is None or "writes" in row):
        disturb(state, this)
    # A static method that gives no value, as `Collections.addAll`, is called for its effect.
    is_action = this is None and row is None and type_ in (VOID, BOOLEAN) and name not in _READERS
    if call.library is None or is_action:
        disturb(state, *args)
    return unknown(type_)


def disturb(state: State, *objects: Form) -> None:
    """Code that we do not follow may change these."""
    for each in objects:
        is_named = not each.is_opaque and each.op not in ("constant", "box", "optional")
        if is_named and not (is_immutable(each.type) or is_enum(each.type)):
            state.write(CONTENTS, each, unknown())


def _adds(merge: Expr) -> bool:
    is_whole = len(merge.args) == 3 and merge.type.unboxed.is_integral
    function = merge.args[-1] if is_whole else merge
    return function.op == "unknown" and function.name == "sum" and not function.candidates


def _function(type_: Type, this: Form, name: str, *args: Form) -> Form:
    if this.op == "constant" and isinstance(this.ref, str) and name == "length":
        return forms.constant(len(this.ref), INT)
    return forms.call(type_, this, name, *args)


def _create(state: State, call: Expr, args: list[Form]) -> Form:
    if is_collection(call.type) and args and is_collection(args[0].type):
        return _copy(state, call.type, args[0])
    made = Form("new", call.type, ref=forms.serial())
    is_empty = is_collection(call.type) and not any(is_collection(each.type) for each in args)
    state.write(CONTENTS, made, unknown())
    if is_empty and not any(each.type == UNKNOWN for each in args):
        state.change(made, "clear")
    return made


def _copy(state: State, type_: Type, original: Form) -> Form:
    made = Form("new", type_, ref=forms.serial())
    state.write(CONTENTS, made, unknown())
    if not is_keyed(type_) or is_keyed(original.type):
        state.change(made, "copy", size(state, original))
    return made


def _optional(call: Expr, this: Form | None, args: list[Form]) -> Form | None:
    name, type_ = call.name, call.type
    if this is None:
        is_factory = name in ("of", "ofNullable", "empty")
        return make("optional", type_, *args, ref=name) if is_factory else None
    if name not in ("isPresent", "isEmpty", "get", "orElse", "getAsInt", "getAsLong"):
        return None

    def of(each: Form) -> Form:
        if each.op != "optional":
            return forms.call(type_, each, name, *args)
        item = each.args[0] if each.args else NONE
        is_there = TRUE if each.ref == "of" else forms.compare(item, "!=", NONE)
        answers = {"isPresent": is_there, "isEmpty": forms.not_(is_there)}
        return choose(is_there, item, args[0]) if args else answers.get(name, item)

    return forms.mapped(this, of)


def size(state: State, container: Form) -> Form:
    return observe(state, INT, container, "size")


def observe(state: State, type_: Type, container: Form, name: str, *args: Form) -> Form:
    place, contents = place_of(CONTENTS, container), state.read(CONTENTS, container)
    told = told_by(contents, type_, container, name, args)
    if contents == place or not told.is_opaque:
        return told
    callee = Callee(name, container.type, stamp=frozenset({(place, contents)}))
    return make("call", type_, container, *args, ref=callee, note=told)


def told_by(
    contents: Form, type_: Type, container: Form, name: str, args: tuple[Form, ...]
) -> Form:
    """What an observer gives, in terms of the state on entry."""
    if contents.op == "?:":
        return forms.mapped(contents, lambda each: told_by(each, type_, container, name, args))
    if contents.op == "contents":
        return forms.call(type_, contents.args[0], name, *args)
    if contents.op != "changed":
        return unknown(type_)
    (earlier, *given), how = contents.args, contents.ref
    if name == "isEmpty":
        return forms.compare(told_by(contents, INT, container, "size", ()), "==", ZERO)
    if name == "size":
        if how in ("clear", "copy"):
            return given[0] if given else ZERO
        before = told_by(earlier, INT, container, name, args)
        is_empty = told_by(earlier, BOOLEAN, container, "isEmpty", ())
        fewer = forms.operate("-", INT, before, ONE)
        if how == "set":
            return before
        if how.startswith("poll"):
            return choose(is_empty, ZERO, fewer)
        if how in library.TAKES or (how == "remove" and all(e.type.is_integral for e in given)):
            return fewer
        if how in library.ADDS and not is_keyed(container.type):
            return forms.operate("+", INT, before, ONE)
    elif is_keyed(container.type) and given and args[:1] == (given[0],):
        if name in ("contains", "containsKey"):
            return FALSE if how == "remove" else TRUE
        if name == "get" and how in ("put", "remove"):
            return given[1] if how == "put" else NONE
    return unknown(type_)


def _change(state: State, call: Expr, this: Form, args: list[Form]) -> Form:
    name, type_, holder = call.name, call.type, library.holder(call)
    result = unknown(type_)
    if holder.is_among(MAPS) and args:
        result = observe(state, type_, this, "get", args[0])
    elif holder.is_among(SETS) and args:
        result = observe(state, BOOLEAN, this, "contains", args[0])
        result = forms.not_(result) if name == "add" else result
    elif holder.is_among(LISTS) and name in ("remove", "set") and args and args[0].type.is_integral:
        result = observe(state, type_, this, "get", args[0])
    elif name in _TAKEN and not holder.is_among(SETS):
        result = observe(state, type_, this, _TAKEN[name])
    elif name in library.ADDS and type_ == BOOLEAN:
        result = TRUE
    before = state.read(CONTENTS, this)
    state.change(this, "put" if name == "putIfAbsent" else name, *args)
    if name == "putIfAbsent":
        after = state.read(CONTENTS, this)
        state.write(CONTENTS, this, choose(forms.compare(result, "==", NONE), after, before))
    return result
