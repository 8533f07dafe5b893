import re

import pytest

import sheetkit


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
