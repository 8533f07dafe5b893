"""A package that is only there because another one needs it can vanish with any update."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported(folder):
    names = set()
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


@pytest.fixture(scope="module")
def packages_of():
    return packages_distributions()


@pytest.mark.parametrize(
    ("folder", "extra", "ours"),
    [
        ("sheetkit", None, {"sheetkit"}),
        ("testkit", "dev", {"sheetkit", "testkit"}),
        ("tests", "dev", {"sheetkit", "testkit", "tests"}),
    ],
)
def test_all_that_is_imported_is_declared(root, packages_of, folder, extra, ours):
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(plain, project["dependencies"] + project["optional-dependencies"].get(extra, [])))
    others = imported(root / folder) - ours
    assert {name for name in others if declared.isdisjoint(map(plain, packages_of.get(name, [])))} == set()
