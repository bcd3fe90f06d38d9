"""Giving every target method a `Reach`, under the name that `name_of` gives it."""

from collections.abc import Mapping

from tasseo.explorer.build import Build
from tasseo.explorer.names import name_of, without_packages
from tasseo.explorer.results import Reach
from tasseo.java.syntax import line_of


def account_for_all(methods: dict[str, Reach], build: Build, untold: Mapping[str, str]) -> None:
    """Adds the methods that no search reported, and renames those that the JVM names otherwise.

    `untold` says, by class or method, why its search gave no answer.
    """
    told = {without_packages(name): name for name in methods}
    for unit in (*build.units, *build.left_out):
        broken = "its file does not compile" if unit in build.left_out else None
        for class_ in (each for each in unit.classes if not each.is_local):
            for method in (each for each in class_.methods if each.kind != "initializer"):
                is_unsure = any(each.type.is_unseen for each in method.parameters)
                if not (is_unsure or broken or untold) or (name := name_of(method)) in methods:
                    continue
                if other := told.pop(without_packages(name), None):
                    methods[name] = methods.pop(other)
                    methods[name].name = name
                elif reason := broken or untold.get(name) or untold.get(class_.top.binary_name):
                    line = line_of(method.node)
                    methods[name] = Reach(name, line, "public" in method.modifiers, reason=reason)
