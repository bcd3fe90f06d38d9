"""What a method's signature and Javadoc allow, require and announce. All of it is inherited."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from tasseo.findings.guards import is_guarded, is_refusing, throws_itself, tolerates_null
from tasseo.java.annotations import annotations_of, stated_nullness
from tasseo.java.declarations import formals_of
from tasseo.java.javadoc import Javadoc, javadoc_of
from tasseo.java.members import overridden
from tasseo.java.model import Method

_OUT_OF_RANGE = {"IndexOutOfBoundsException", "IllegalArgumentException"}
_EMPTY = {"NoSuchElementException"}
_STALE = {"ConcurrentModificationException"}
_REFUSED = {"UnsupportedOperationException", "ClassCastException", "IllegalArgumentException"}
# What the JDK's types document: the types, a pattern for their methods, and the exceptions.
_INHERITED = (
    ("Iterator ListIterator Enumeration", "next.*|previous", _EMPTY | _OUT_OF_RANGE),
    ("Iterator ListIterator", "remove|set|add", {"IllegalStateException"} | _REFUSED),
    ("Iterator ListIterator", "remove|set", _OUT_OF_RANGE),  # how one by index refuses the same
    ("Iterator ListIterator Spliterator", ".*", _STALE),
    ("Collection List Set Queue Deque SortedSet NavigableSet", ".*", _REFUSED),
    ("Map SortedMap NavigableMap", ".*", _REFUSED),
    ("Collection Queue Deque", "add.*|push", {"IllegalStateException"}),
    ("List", "get|set|add|addAll|remove|subList|listIterator", _OUT_OF_RANGE),
    ("List Queue Deque", "remove|element|pop|(get|remove)(First|Last)", _EMPTY),
    ("SortedSet SortedMap", "(first|last).*", _EMPTY),
    ("Collection List Set", "toArray", {"ArrayStoreException"}),
    ("Entry", ".*", {"IllegalStateException"} | _REFUSED),
    ("Comparable Comparator", "compare(To)?", {"ClassCastException"}),
    ("CharSequence Appendable", "charAt|subSequence|append", _OUT_OF_RANGE),
    ("InputStream OutputStream Reader Writer", "read|write|append|skip|mark", _OUT_OF_RANGE),
    ("Format DateFormat NumberFormat", "format", {"IllegalArgumentException"}),
)
# To declare one of these says nothing of any particular unchecked exception.
_VAGUE = {"Throwable", "Exception", "RuntimeException", "Error"}

_SENTENCE_END = re.compile(r"(?<=[.;])\s")
_NULL = re.compile(r"\bnull", re.IGNORECASE)
_NO_NULL = re.compile(
    r"\b(not|never|no|non|neither|nor|cannot|\w+n't)[- ]?((be|a|an|empty|or|contain) ){0,3}null"
    r"|null\b.{0,40}\b(not (allowed|permitted|supported|accepted|valid)|throw|cause|illegal"
    r"|invalid|reject|refus|exception|error)",
    re.IGNORECASE,
)
_REQUIREMENT = re.compile(
    r"\b(must|should|shall|ha(s|ve) to|(may|can) ?not be|assum\w+|expected to|precondition"
    r"|requires?|not \w+ until|undefined|unspecified|only (be )?(call|valid|use)\w*"
    r"|responsib\w+|no (bounds )?check\w*)\b",
    re.IGNORECASE,
)
# What follows one of these describes something, as in "how long the caller must wait".
_CLAUSE = re.compile(r"\b(how|whether|which|who|(?<!note )that)\b.*", re.IGNORECASE)
_ODD_INPUT = re.compile(
    r"\b(out(side| of)( the)? (range|bounds)|beyond|past the|(fewer|shorter|longer) than|at most"
    r"|up to|malformed|invalid|not a (valid|number|whole|integer)|not an integer"
    r"|cannot be (parsed|read)|(if|when) (the )?\w+ is (0|zero))\b",
    re.IGNORECASE,
)
_REFUSAL = re.compile(r"throw|exception|fail|reject|refus|error|check|validat", re.IGNORECASE)
_RANGE = re.compile(
    r"\b(non-?(empty|negative|zero)|not (empty|negative|zero)|positive|at (least|most)|between"
    r"|greater than|less than|same (length|size)|valid)\b|[<>]=? ?\d|\d ?(to|-|\.\.) ?\d",
    re.IGNORECASE,
)
_BREACH = re.compile(
    r"\b(violat|breaks? the|not (symmetric|transitive|reflexive|the inverse|(be )?parse)"
    r"|equal to (the )?null)",
    re.I,
)
_ENDLESS = re.compile(r"\b(infinite|endless|forever|indefinite|never (end|stop|return)|loop)", re.I)


def announces(method: Method, exception: Collection[str], has_null: bool) -> bool:
    """Whether the method says that it throws a class of these simple names.

    Where it has a `throw` for the class, that is what it speaks of. But ranges are often checked
    half by the method and half by the JDK.
    """
    names = {
        name
        for name in set(exception) - _VAGUE
        if name.endswith("OutOfBoundsException") or not throws_itself(method, name)
    }
    for each in (method, *overridden(method)):
        if each.owner.is_library:
            if names & _inherited(each):
                return True
            continue
        javadoc = javadoc_of(each.node)
        prose = [javadoc.description, *javadoc.parameters.values(), javadoc.result]
        said = [when for name, when in javadoc.throws if name in names]
        said += (s for text in prose for s in _SENTENCE_END.split(text) if _names_any(s, names))
        said += ("" for type_ in each.throws if not said and type_.name in names)
        if "NullPointerException" in names and not has_null:  # it speaks of a null that we gave
            said = [when for when in said if when and not _NULL.search(_without(when, names))]
        if said:
            return True
    return False


def promises_a_result_when_empty(method: Method) -> bool:
    said = (f"{each.description} {each.result}" for each in _javadocs(method))
    return any(re.search(r"\b(null|empty|none)\b", text) for text in said)


def promises_a_result_when_odd(method: Method) -> bool:
    """Whether it says what it does with an index out of range, malformed text or the like."""
    texts = (text for each in _javadocs(method) for text in (each.description, each.result))
    sentences = (each for text in texts for each in _SENTENCE_END.split(text))
    return bool(re.match("try[A-Z]", method.name)) or any(
        _ODD_INPUT.search(each) and not (_REFUSAL.search(each) or _asks(each)) for each in sentences
    )


def allows_null(method: Method, position: int) -> bool:
    """Whether an annotation, the Javadoc or the code itself accepts null for that parameter."""
    if method.parameters[position].type.is_primitive:
        return False
    said: list[str] = []
    for each in (method, *overridden(method)):
        if each.owner.is_library:
            continue
        declared = formals_of(each)[position:][:1]
        if stated_nullness(a for formal in declared for a in annotations_of(formal)):
            return True
        name, javadoc = each.parameters[position].name, _javadoc(each)
        if any(thrown == "NullPointerException" for thrown, _ in javadoc.throws):
            return False
        said += _about_null(name, javadoc.description)
        said += filter(_NULL.search, [javadoc.parameters.get(name, "")])
    of_class = javadoc_of(method.owner.node).description
    if said := said or _about_null(f"{method.parameters[position].name}s", of_class):
        return not any(map(_NO_NULL.search, said))
    return tolerates_null(method, method.parameters[position])


def asks_unchecked_of_arguments(method: Method) -> bool:
    """Whether prose restricts a parameter that the code does not check. We cannot read what to."""
    for each in (method, *overridden(method)):
        texts = {} if each.owner.is_library else _javadoc(each).parameters
        for own, documented in zip(method.parameters, each.parameters, strict=True):
            clauses = re.split(r"[,.;] ", texts.get(documented.name, ""))
            asks = any(_asks(each) or _RANGE.search(each) for each in clauses)
            if asks and not is_guarded(method, own):
                return True
    return False


def asks_unchecked_of_caller(method: Method) -> bool:
    """Whether its description sets a condition, as in "must not be empty", and it checks none."""
    sentences = (s for each in _javadocs(method) for s in _SENTENCE_END.split(each.description))
    return any(map(_asks, sentences)) and not is_refusing(method)


def may_be_endless(method: Method) -> bool:
    """Whether it, or its class, is said to go on for ever, as a cycling iterator is."""
    texts = [method.owner.name, javadoc_of(method.owner.node).description]
    texts += (f"{each.description} {each.result}" for each in _javadocs(method))
    return any(map(_ENDLESS.search, texts))


def admits_breach(method: Method) -> bool:
    """Whether it, or its class, is said to depart from a law."""
    texts = [each.description for each in (javadoc_of(method.owner.node), *_javadocs(method))]
    return any(map(_BREACH.search, texts))


def _about_null(name: str, text: str) -> list[str]:
    name = re.escape(name)
    about = rf"\bnull (\w+ )?{name}\b|\b{name}(,| which| that)* (is|(may|can) be) null\b"
    sentences = _SENTENCE_END.split(text) if _NULL.search(text) else []
    return [each for each in sentences if re.search(about, each, re.IGNORECASE)]


def _asks(sentence: str) -> bool:
    is_only_of_null = _NULL.search(sentence) and not re.search(r"\bempty\b", sentence)
    return bool(_REQUIREMENT.search(_CLAUSE.sub("", sentence))) and not is_only_of_null


def _javadocs(method: Method) -> Iterator[Javadoc]:
    return (_javadoc(each) for each in (method, *overridden(method)) if not each.owner.is_library)


def _javadoc(method: Method) -> Javadoc:
    own = javadoc_of(method.node)
    if method.kind == "constructor" and method.owner.kind == "record" and not own.parameters:
        return javadoc_of(method.owner.node)
    return own


def _inherited(method: Method) -> set[str]:
    rows = (row for row in _INHERITED if method.owner.name in row[0].split())
    return {
        name for _, pattern, names in rows if re.fullmatch(pattern, method.name) for name in names
    }


def _names_any(text: str, names: set[str]) -> bool:
    return not names.isdisjoint(re.findall(r"\w+", text))


def _without(text: str, names: set[str]) -> str:
    return " ".join(word for word in re.findall(r"\w+", text) if word not in names)
