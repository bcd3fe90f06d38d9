"""YAML that leaves the meaning of its plain scalars to `scalars.typed`."""

import re
from functools import cache
from typing import Any

import yaml

from tasseo.errors import TasseoError
from tasseo.synthesis.scalars import Bare


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 (the library's own attribute)


_Loader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"(~|null|)\Z"), None)
_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"<<\Z"), ["<"])
_Loader.add_implicit_resolver("!bare", re.compile(""), None)
_Loader.add_constructor("!bare", lambda loader, node: Bare(node.value))


def read_yaml(text: str, most_values: int) -> Any:
    @cache
    def values_in(node: yaml.Node) -> int:
        if isinstance(node, yaml.MappingNode):
            _refuse_repeated_keys(node)
            return 1 + sum(values_in(key) + values_in(value) for key, value in node.value)
        return 1 + sum(map(values_in, node.value if isinstance(node, yaml.SequenceNode) else ()))

    try:
        # Aliases of aliases let a few lines stand for billions of values.
        if values_in(yaml.compose(text, _Loader)) > most_values:
            raise TasseoError(f"It holds more than the limit of {most_values:,} values.")
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise TasseoError(str(error)) from None
    except (AttributeError, LookupError):
        raise TasseoError("A value does not fit its tag, such as !!bool.") from None


def _refuse_repeated_keys(mapping: yaml.MappingNode) -> None:
    """The library would keep the last, and lose the others without a word."""
    seen = set()
    for key, _ in mapping.value:
        if isinstance(key, yaml.ScalarNode) and key.value != "<<":
            if key.value in seen:
                raise TasseoError(f"Line {key.start_mark.line + 1} repeats the key {key.value!r}.")
            seen.add(key.value)
