"""What JSpecify's and Bean Validation's annotations say of a value, as Java conditions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from tasseo.java.annotations import annotations_of, possible_names, simple_name
from tasseo.java.declarations import Unit, child_of
from tasseo.java.model import Type
from tasseo.java.syntax import descendants, line_of, parse, parts_of, text_of
from tasseo.java.type_names import TEXTS

_JSPECIFY = ("org.jspecify.annotations.", "org.jspecify.nullness.")
_VALIDATION = ("jakarta.validation.constraints.", "javax.validation.constraints.")
_SIGNS = {"Positive": ">", "PositiveOrZero": ">=", "Negative": "<", "NegativeOrZero": "<="}
_LIMITS = {"Min": ">=", "Max": "<=", "DecimalMin": ">=", "DecimalMax": "<="}
_BIG = frozenset({"BigDecimal", "BigInteger"})


class Constraint(NamedTuple):
    text: str
    line: int
    is_implied: bool = False  # by `@NullMarked`, and not written on the declaration itself


def may_have_constraints(unit: Unit) -> bool:
    text = unit.source.text
    return "jspecify" in text or "validation.constraints" in text or _is_package_marked(unit)


def constraints(declaration: Node, value: str, type_: Type, unit: Unit) -> Iterator[Constraint]:
    """Those of a parameter, a field, or a method's result. `value` is how a claim names it."""
    annotations = annotations_of(declaration)
    for annotation in annotations:
        name = _name_in(_VALIDATION, annotation, unit)
        arguments = _arguments(annotation)
        if name and "groups" not in arguments:  # which apply only when a caller asks for them
            for text in _conditions(name, arguments, value, type_):
                yield Constraint(text, line_of(annotation))
    if type_.is_primitive:
        return
    # Before an array type, a type annotation speaks of the elements.
    nullness = _on_type(declaration) + ([] if type_.dimensions else annotations)
    written = [each for each in nullness if _name_in(_JSPECIFY, each, unit) == "NonNull"]
    is_nullable = any(simple_name(each) == "Nullable" for each in nullness)
    if written:
        yield Constraint(f"{value} != null", line_of(written[0]))
    elif (
        not is_nullable
        and (type_.dimensions or not type_.variable)
        and _is_marked(declaration, unit)
    ):
        yield Constraint(f"{value} != null", line_of(declaration), is_implied=True)


def _on_type(declaration: Node) -> list[Node]:
    """The annotations in `String @Nullable []` and `Map.@Nullable Entry`, but not in `<...>`."""
    found, type_ = [], declaration.child_by_field_name("type")
    while type_ is not None:
        dimensions = type_.child_by_field_name("dimensions")
        for each in (dimensions or type_).children:
            if each.type == "[":
                break
            if each.type.endswith("annotation"):
                found.append(each)
        type_ = parts_of(type_)[0] if type_.type == "generic_type" else None
    return found


def _name_in(packages: tuple[str, ...], annotation: Node, unit: Unit) -> str | None:
    is_theirs = any(name.startswith(packages) for name in possible_names(annotation, unit))
    return simple_name(annotation) if is_theirs else None


def _arguments(annotation: Node) -> dict[str, str]:
    holder = annotation.child_by_field_name("arguments")
    found = {}
    for each in parts_of(holder) if holder else ():
        key, value = "value", each
        if each.type == "element_value_pair":
            key, value = text_of(child_of(each, "key")), child_of(each, "value")
        found[key] = " ".join(text_of(value).splitlines())
    return found


def _conditions(name: str, arguments: dict[str, str], value: str, type_: Type) -> Iterator[str]:
    """All but three of Bean Validation's constraints let a null pass."""
    is_text = type_.is_among(TEXTS) or type_.name == "CharSequence"
    size = f"{value}.{'length' if type_.dimensions else 'length()' if is_text else 'size()'}"
    unless_null = "" if type_.is_primitive else f"{value} == null || "
    if name in ("NotNull", "Null") and not type_.is_primitive:
        yield f"{value} {'=' if name == 'Null' else '!'}= null"
    elif name == "NotEmpty":
        yield f"{value} != null && {size} > 0"
    elif name == "NotBlank":
        text = value if type_.name == "String" else f"{value}.toString()"
        yield f"{value} != null && !{text}.trim().isEmpty()"
    elif name in ("AssertTrue", "AssertFalse"):
        yield f"{unless_null}{'!' * (name == 'AssertFalse')}{value}"
    elif name == "Size":
        ends = ((op, arguments.get(end)) for end, op in (("min", ">="), ("max", "<=")))
        yield from (f"{unless_null}{size} {op} {limit}" for op, limit in ends if limit)
    elif name == "Pattern" and "flags" not in arguments and "regexp" in arguments:
        yield f"{unless_null}java.util.regex.Pattern.matches({arguments['regexp']}, {value})"
    elif name in _SIGNS and not is_text:
        yield f"{unless_null}{value}{'.signum()' * type_.is_among(_BIG)} {_SIGNS[name]} 0"
    elif name in _LIMITS and "value" in arguments:
        op = _LIMITS[name][: 1 if arguments.get("inclusive") == "false" else 2]
        if type_.unboxed.is_primitive and not name.startswith("Decimal"):
            yield f"{unless_null}{value} {op} {arguments['value']}"
        else:
            big = "new java.math.BigDecimal"
            number = value if type_.name == "BigDecimal" else f"{big}(String.valueOf({value}))"
            yield f"{unless_null}{number}.compareTo({big}({arguments['value']})) {op} 0"


def _is_marked(declaration: Node, unit: Unit) -> bool:
    """Whether the nearest `@NullMarked` or `@NullUnmarked` around it is the former."""
    around: Node | None = declaration
    while around is not None:
        for each in annotations_of(around) if around.type.endswith("_declaration") else ():
            if (name := _name_in(_JSPECIFY, each, unit)) in ("NullMarked", "NullUnmarked"):
                return name == "NullMarked"
        around = around.parent
    return _is_package_marked(unit)


def _is_package_marked(unit: Unit) -> bool:
    folders = Path(unit.source.path).absolute().parents
    depth = len(unit.package.split(".")) if unit.package else 0
    files = [folders[0] / "package-info.java"] if folders else []
    files += [folders[depth] / "module-info.java"] if 0 < depth < len(folders) else []
    for file in files:
        with suppress(OSError):
            if (marks := _marks_in(file, file.stat().st_mtime_ns)) & {"NullMarked", "NullUnmarked"}:
                return "NullMarked" in marks
    return False


@lru_cache(maxsize=64)
def _marks_in(file: Path, version: int) -> set[str]:
    root = parse(file.read_bytes()).root_node
    return {simple_name(node) for node in descendants(root) if node.type == "marker_annotation"}
