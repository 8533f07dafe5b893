"""The layouts that a game's folder keeps."""

import pytest

import sheetkit
from sheetkit.api.scan_folder import write_files
from sheetkit.documents.layout_files import built_in_layouts
from sheetkit.results.saved_games import layout_files, load_saved_game


def test_every_layout_comes_back_as_it_was_and_can_be_kept_again(tmp_path, root):
    paths = [*built_in_layouts().values(), root / "examples" / "sunken-treasure" / "sunken-treasure.yaml"]
    layouts = list(map(sheetkit.load_layout, paths))
    write_files(tmp_path, files := layout_files(layouts))
    kept = load_saved_game(tmp_path).settings.layouts
    assert [(each.name, each.source, set(each.art)) for each in kept] == [
        (each.name, each.source, set(each.art)) for each in layouts
    ]
    assert layout_files(kept) == files


@pytest.mark.parametrize(
    "text", ["{", "[[]]", '[[{"text": "game: gempacked\\nextends: ../x.yaml", "files": {}}]]']
)
def test_damaged_layouts_are_named(text):
    with pytest.raises(sheetkit.SheetkitError, match="saved/layouts is damaged"):
        load_saved_game({"saved/layouts/layouts.json": text.encode()})
