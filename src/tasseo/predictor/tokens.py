"""Numbers, expressions and abstract values, in the few words that the model knows them by."""

from functools import lru_cache

from tasseo.java.model import Expr
from tasseo.predictor.analysis.values import ANY_SPAN, Span, Value


def bucket(number: float) -> str:
    """Small numbers as they are, since bounds and options are made of them; others by size."""
    if -2 <= number <= 4:
        return str(int(number)) if number == int(number) else "fraction"
    size = abs(number)
    scale = "ten" if size < 16 else "hundred" if size < 1e3 else "large" if size < 1e30 else "any"
    return scale if number > 0 else f"-{scale}"


def shape(expression: Expr) -> str:
    if isinstance(expression.value, int | float):
        return bucket(expression.value)
    if expression.op == "call":
        return f"{expression.name}()"
    return "null" if expression.op == "literal" and expression.value is None else expression.op


def magnitude(count: int) -> int:
    return count.bit_length()


def value_features(prefix: str, value: Value) -> tuple[str, ...]:
    return _described(prefix, value.span, len(value.options or ()), value.tags)


@lru_cache(4096)
def _described(prefix: str, span: Span, options: int, tags: frozenset[str]) -> tuple[str, ...]:
    width = [f"{prefix} width {bucket(span[1] - span[0])}"] if span != ANY_SPAN else []
    origins = [f"{prefix} from {tag}" for tag in sorted(tags)]
    return *origins, *span_features(prefix, span), *width, f"{prefix} options {options}"


@lru_cache(4096)
def span_features(prefix: str, span: Span) -> tuple[str, ...]:
    if span == ANY_SPAN:
        return ()
    return f"{prefix} >= {bucket(span[0])}", f"{prefix} <= {bucket(span[1])}"
