"""Parsing a user's Java or JML, and checking that it is in scope and has no side effects."""

import re

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.invariants.expressions import FOLDS, QUANTIFIERS
from tasseo.invariants.term_reader import lacks_field, local_variable, sees_this
from tasseo.java import library
from tasseo.java.declarations import child_of
from tasseo.java.model import VOID, Type
from tasseo.java.points import AT_EXIT, Point
from tasseo.java.syntax import descendants, parse, parts_of, text_of

# Far more than a readable claim has, and few enough for the code that walks one to recurse.
MAX_DEPTH = 200

# Stand-ins for JML's words, which Java's grammar lacks.
OLD, RESULT, EXCEPTION = "$old", "$result", "$exception"
BINDING_CALLS = tuple(f"${word}" for word in (*QUANTIFIERS, *FOLDS))
FRAME, NOTHING = "$only_assigned", "\\nothing"
JML_CALLS = ("$implies", "$iff", FRAME, *BINDING_CALLS)
_JML_WORDS = {OLD, RESULT, EXCEPTION, "$nothing", FRAME, *BINDING_CALLS}

_SIDE_EFFECTS = ("assignment_expression", "update_expression", "class_body", "block")
# `add` and the like are left to the user's judgement, since a BigInteger's changes nothing.
_MUTATORS = library.TAKES | library.PUTS | {"push", "offer", "clear", "remove", "exit"}
_PACKAGE_ROOTS = frozenset({"java", "javax", "com", "org"})
# A string or a character, which a pattern must step over.
LITERAL = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_TOKEN = re.compile(rf"{LITERAL}|<=!=>|<==>|==>|<==|->|::|<\s*\?|\\?[\w$]+|\s+|.", re.DOTALL)
_LOOSEST_FIRST = (
    {separator: f"{{}}{separator}{{}}" for separator in (",", "->", "?", ":")},
    {"<==>": "$iff({}, {})", "<=!=>": "!$iff({}, {})"},
    {"==>": "$implies({}, {})"},
    {"<==": "$implies({1}, {0})"},
)
_DECLARATION = re.compile(r"(.+?[>\]]|[\w$.]+(?=\s))\s*([\w$]+(?:\s*,\s*[\w$]+)*)")
# Classes of `java.util` that a claim may name although its file does not import them.
_UTILITY = re.compile(
    rf"{LITERAL}|(?<![\w$.])(Objects|Arrays|Collections|Optional|(?:Array)?List|(?:Hash)?(?:Set|Map))"
    r"(?=\s*[.<(])"
)
# javac reads an escaped quote or line end before it looks for strings, and so would see other code.
_ESCAPED_DELIMITER = re.compile(r"(?<!\\)(\\\\)*\\u+00(0[aAdD]|2[27]|5[cC])")


class UnsupportedError(TasseoError):
    """The text may be right, but is in a part of JML that cannot be read."""


def as_plain_java(text: str) -> str:
    """The text with `\\old` and `\\result` turned into the identifiers `OLD` and `RESULT`."""
    return re.sub(
        rf"{LITERAL}|\\(old|result|exception)\b", lambda m: f"${m[1]}" if m[1] else m[0], text
    )


def as_calls(text: str) -> str:
    """The text with JML's arrows and quantifiers turned into the calls in `JML_CALLS`.

    `(\\forall int k; R; B)` becomes `($forall((int k) -> $parts(R, B)))`.
    """
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        if token in ("(", "["):
            groups.append([token])
        elif token in (")", "]") and len(groups) > 1:
            opening, *inside = groups.pop()
            groups[-1].append(f"{opening}{_without_jml(inside)}{token}")
        elif token != NOTHING or groups[-1][:1] != ["("]:
            groups[-1].append(FRAME if token == "\\only_assigned" else token)
    return _without_jml([token for group in groups for token in group])


def _without_jml(tokens: list[str]) -> str:
    """Tokens whose brackets have been dealt with, split at the operator that binds most loosely."""
    word = next((token for token in tokens if token.strip()), "")
    binders = [at for at, t in enumerate(tokens) if t[:1] == "\\" and f"${t[1:]}" in BINDING_CALLS]
    if binders and "".join(tokens[: binders[-1]]).strip():  # it reaches as far as it can
        return _without_jml([*tokens[: binders[-1]], f"({_without_jml(tokens[binders[-1] :])})"])
    if binders and ";" in tokens:
        first, end = tokens.index(word) + 1, tokens.index(";")
        declared = _DECLARATION.fullmatch("".join(tokens[first:end]).strip())
        type_, names = declared.groups() if declared else ("", "")
        variables = ", ".join(f"{type_} {name}" for name in names.split(","))
        parts = _without_jml(["," if token == ";" else token for token in tokens[end + 1 :]])
        return f"${word[1:]}(({variables}) -> $parts({parts}))"
    for operators in _LOOSEST_FIRST:
        if places := [at for at, token in enumerate(tokens) if token in operators]:
            at = places[0] if "==>" in operators else places[-1]  # only `==>` groups to the right
            left, right = _without_jml(tokens[:at]), _without_jml(tokens[at + 1 :])
            return operators[tokens[at]].format(left, right)
    return "".join(tokens)


def in_jml_words(text: str) -> str:
    """The text with Daikon's `return` and `orig` spelled as `\\result` and `\\old`."""
    words = {"return": "\\result", "orig": "\\old"}
    pattern = rf"{LITERAL}|(?<![\w$.])(return(?![\w$])|orig(?=\())"
    return re.sub(pattern, lambda match: words[match[1]] if match[1] else match[0], text)


def with_imports(text: str, point: Point) -> str:
    """The text with the full name for each everyday class that the point's file lacks."""

    def qualified(match: re.Match[str]) -> str:
        name, unit = match[1], point.unit
        if not name or name in unit.imports or "java.util" in unit.wildcards:
            return match[0]
        found = unit.find_type(name, point.owner, {})
        is_own = _is_value(name, point) or (found and (found.declaration or found.variable))
        return name if is_own else f"java.util.{name}"

    return _UTILITY.sub(qualified, text)


def expression_tree(text: str) -> Node:
    """The syntax tree of a Java expression, in which JML's words appear as `OLD` and `RESULT`."""
    plain = as_plain_java(text)
    root = parse(f"boolean b = ({plain}\n);".encode(errors="replace")).root_node
    nodes = list(descendants(root))
    whole = next((node for node in nodes if node.type == "parenthesized_expression"), None)
    is_whole = whole is not None and whole.byte_range == (len("boolean b = "), root.end_byte - 1)
    if root.has_error or whole is None or not is_whole or _ESCAPED_DELIMITER.search(plain):
        raise TasseoError("this is neither Daikon's notation nor a Java expression")
    if any(node.is_extra for node in nodes):
        raise TasseoError("an invariant cannot hold a comment")
    return parts_of(whole)[0]


def check_java(text: str, point: Point) -> Node:
    """The syntax tree, in which JML is spelled as calls. Raises `TasseoError` if it is no claim."""
    for token in _TOKEN.findall(text):
        if token[0] == "\\" and f"${token[1:]}" not in _JML_WORDS:
            raise UnsupportedError(f"`{token}` is not a supported JML keyword")
        if token in (*JML_CALLS, "$parts"):
            raise TasseoError(f"`{token}` is not in scope here")
    tree = expression_tree(as_calls(text))
    level = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.named_children]
    if level:
        raise TasseoError(f"nested deeper than the limit of {MAX_DEPTH} levels")
    nodes = list(descendants(tree))
    if any(node.type in _SIDE_EFFECTS or called(node) in _MUTATORS for node in nodes):
        raise TasseoError("an invariant must not have side effects")
    bound = declared_names(tree)
    for node in nodes:
        name = text_of(node)
        if name in (OLD, RESULT, EXCEPTION, FRAME) and node.type == "identifier":
            _check_jml_word(node, point)
        elif node.type == "this":
            _check_this(node, point)
        elif is_variable(node) and name not in bound and not _is_in_scope(name, point):
            raise TasseoError(f"`{name}` is not in scope here")
        elif called(node) == "$parts" and len(arguments_of(node)) not in (1, 2):
            raise TasseoError("a quantifier is written `(\\forall int k; RANGE; BODY)`")
    return tree


def _check_this(this: Node, point: Point) -> None:
    field = this.parent.child_by_field_name("field") if this.parent else None
    if not sees_this(point, point.owner.outer if field == this else None):
        raise TasseoError("there is no `this` here")
    own_type = Type(point.owner.name, declaration=point.owner)
    if field is not None and field != this and lacks_field(own_type, text_of(field)):
        raise TasseoError(f"this has no field `{text_of(field)}`")


def _check_jml_word(word: Node, point: Point) -> None:
    name, call = text_of(word), word.parent
    if point.kind not in AT_EXIT or point.method is None:
        raise TasseoError(f"`\\{name[1:]}` has a meaning only at an exit")
    if name == EXCEPTION and point.kind != "throw":
        raise TasseoError("`\\exception` has a meaning only at a throw point")
    if name in (FRAME, EXCEPTION):
        return
    if name == RESULT:
        if point.kind == "throw" or point.method.result == VOID:
            raise TasseoError("no result is here")
        return
    is_call = call is not None and call.type == "method_invocation" and call.children[0] == word
    if call is None or not is_call or called(call) != OLD or len(arguments_of(call)) != 1:
        raise TasseoError("`\\old` takes one expression in parentheses")
    if any(text_of(node) == RESULT for node in descendants(call)):
        raise TasseoError("the result has no `\\old`")
    if any(called(node) == FRAME for node in descendants(call)):
        raise TasseoError("`\\only_assigned` cannot stand inside `\\old`")


def values_in(text: str, point: Point) -> list[str]:
    """The parts of an expression whose values would tell why it is false, in order."""
    tree = expression_tree(text)
    bound = declared_names(tree)

    def is_telling(node: Node) -> bool:
        if node.type == "identifier":
            name = text_of(node)
            is_named = is_variable(node, any_case=True) and _is_value(name, point)
            return name in (RESULT, EXCEPTION) or is_named
        if node.type == "field_access":
            holder = child_of(node, "object")
            return holder.type == "this" or is_telling(holder)
        return node.type == "array_access" or called(node) is not None

    found = []
    pending = [tree]
    while pending:
        node = pending.pop()
        if is_telling(node) and bound.isdisjoint(map(text_of, descendants(node))):
            found.append(re.sub(r"\$(old|result|exception)\b", r"\\\1", text_of(node)))
        pending += reversed(node.named_children) if called(node) != OLD else ()
    return list(dict.fromkeys(found))


def is_variable(node: Node, any_case: bool = False) -> bool:
    """Whether this is a variable's name. Before a dot, a capital is taken to mean a class."""
    parent = node.parent
    if node.type != "identifier" or parent is None:
        return False
    if parent.type in ("field_access", "method_invocation", "method_reference"):
        name = text_of(node)
        is_first = parent.children[0] == node and parent.child_by_field_name("name") != node
        return is_first and (any_case or not (name[0].isupper() or name in _PACKAGE_ROOTS))
    return True


def called(node: Node) -> str | None:
    return text_of(child_of(node, "name")) if node.type == "method_invocation" else None


def arguments_of(node: Node) -> list[Node]:
    return parts_of(child_of(node, "arguments")) if called(node) else []


def declared_names(tree: Node) -> set[str]:
    """The names that the expression itself declares, in its lambdas and its patterns."""
    headers = [
        header
        for node in descendants(tree)
        if node.type in ("lambda_expression", "instanceof_expression")
        for field in ("parameters", "name", "pattern")
        if (header := node.child_by_field_name(field))
    ]
    return {text_of(each) for h in headers for each in descendants(h) if each.type == "identifier"}


def _is_value(name: str, point: Point) -> bool:
    if local_variable(name, point) is not None:
        return True
    for around in point.owner.outwards():
        if field := around.find_field(name):
            return field.role == "static" or sees_this(point, around)
    return False


def _is_in_scope(name: str, point: Point) -> bool:
    is_class = any(around.name == name for around in point.owner.outwards())
    return _is_value(name, point) or is_class or name in point.unit.static_imports
