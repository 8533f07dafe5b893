import inspect
import re
from dataclasses import fields

import pytest

import sheetkit
from sheetkit import options


def test_every_public_name_loads_and_is_documented(root):
    manual = (root / "docs" / "python.md").read_text(encoding="utf-8")
    for name in sheetkit.__all__:
        assert getattr(sheetkit, name).__name__ == name
        assert f"`{name}" in manual


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="nope"):
        sheetkit.nope  # noqa: B018


def test_the_manuals_example_prints_what_it_says(root, tmp_path, monkeypatch, capsys):
    manual = (root / "docs" / "python.md").read_text(encoding="utf-8")
    example, output = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", manual, re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out == output


@pytest.mark.parametrize(
    ("function", "model"),
    [
        ("print_kit", options.PrintOptions),
        ("scan", options.ScanOptions),
        ("score", options.ScoreOptions),
        ("standings", options.StandingsOptions),
        ("coach", options.CoachOptions),
    ],
)
def test_a_function_spells_out_its_commands_options(function, model):
    _, *parameters = inspect.signature(getattr(sheetkit, function)).parameters.values()
    keywords = {each.name: each.default for each in parameters if each.name != "progress"}
    assert keywords == {each.name: each.default for each in fields(model)}
