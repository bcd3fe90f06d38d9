"""Which types and members of the JDK an idiom may use.

The search runs an idiom on made-up arguments, so it must change nothing and read nothing but them.
"""

from functools import cache

from tasseo.java import platform
from tasseo.java.model import Class, Type
from tasseo.java.type_names import BOXES, PRIMITIVES

CONTAINERS = frozenset({"Collection", "List", "Map", "Optional", "Set"})

# The types of an idiom's parameters and result, beside arrays and containers of them.
VALUES = frozenset(
    {
        *PRIMITIVES,
        *BOXES,
        *("String", "BigDecimal", "BigInteger", "DayOfWeek", "Duration", "Instant", "LocalDate"),
        *("LocalDateTime", "LocalTime", "Month", "Period", "YearMonth"),
    }
)

# The classes whose members it may call. None reaches files, the network or other threads.
OWNERS = frozenset(
    {
        *(VALUES - PRIMITIVES),
        *CONTAINERS,
        *("Math", "CharSequence", "StringBuilder", "Arrays", "Collections", "Objects", "Entry"),
        *("ArrayList", "HashMap", "HashSet", "LinkedHashMap", "LinkedHashSet", "TreeMap"),
        *("TreeSet", "Comparator", "Function", "Predicate", "Collectors", "Stream", "IntStream"),
        *("LongStream", "DoubleStream", "OptionalInt", "OptionalLong", "OptionalDouble"),
        *("Pattern", "Matcher", "MatchResult", "RoundingMode", "MathContext", "ChronoUnit"),
        *("ChronoField", "TemporalAdjusters", "ZoneOffset", "ZonedDateTime", "OffsetDateTime"),
        *("Year", "Locale", "StandardCharsets", "Base64", "Encoder", "Decoder", "ByteBuffer"),
    }
)

PACKAGES = (
    *("math", "nio", "nio.charset", "time", "time.format", "time.temporal"),
    *("util", "util.function", "util.regex", "util.stream"),
)

# Their members that change an object, read a clock or a setting, never end, or say nothing.
_REFUSED = frozenset(
    {
        *("addAll", "clear", "compute", "computeIfAbsent", "computeIfPresent", "copy", "fill"),
        *("forEach", "getChars", "ifPresent", "merge", "peek", "put", "putAll", "putIfAbsent"),
        *("remove", "removeAll", "removeIf", "retainAll", "rotate", "set", "setAll", "shuffle"),
        *("sort", "swap", "getBoolean", "getDefault", "getInteger", "getLong", "now", "random"),
        *("systemDefault", "findAny", "generate", "iterate", "iterator", "parallel"),
        *("parallelStream", "allocateDirect", "getClass", "hash", "hashCode", "intern"),
        *("requireNonNull", "unmodifiableList", "unmodifiableMap", "unmodifiableSet"),
    }
)
_CHANGING_A_COLLECTION = frozenset({"add", "replace", "replaceAll", "reverse"})


def may_call(owner: str, name: str) -> bool:
    is_collection = owner in CONTAINERS or owner == "Collections"
    return (
        owner in OWNERS
        and name not in _REFUSED
        and not (is_collection and name in _CHANGING_A_COLLECTION)
    )


def may_call_on_any(name: str) -> bool:
    """For a receiver whose type is not known, as in a lambda."""
    return is_member(name) and name not in _REFUSED | (_CHANGING_A_COLLECTION - {"replace"})


def owner_of(type_: Type) -> str | None:
    return type_.name if type_.is_among(OWNERS) else None


@cache
def is_member(name: str) -> bool:
    """Whether one of the owners has a method of that name."""
    return name in ("getKey", "getValue") or any(each.declared(name) for each in _owners())


@cache
def _owners() -> list[Class]:
    return [class_ for name in OWNERS for class_ in platform.named(name)]
