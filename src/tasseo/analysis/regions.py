"""The heap, split into parts that no write can reach two of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tasseo.java.model import OBJECT, Type, Variable


@dataclass(frozen=True, slots=True)
class Region:
    """One field of all objects, or the elements or the sizes of some arrays and collections."""

    kind: Literal["static", "field", "elements", "size"]
    key: object  # the field, or what tells these containers from all others
    type: Type  # of what it holds; `Object` for every reference

    @classmethod
    def of_field(cls, field: Variable) -> Region:
        return cls("static" if field.role == "static" else "field", field, erased(field.type))


def erased(type_: Type) -> Type:
    return type_ if type_.is_primitive else OBJECT
