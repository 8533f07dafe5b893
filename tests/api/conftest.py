import pytest

from sheetkit.results import reader
from tests.api.photos import detection


@pytest.fixture
def stand_in_reader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reader, "read_file", lambda path, *_: map(detection, path.read_text().split()))
