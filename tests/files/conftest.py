import pytest

from sheetkit.errors import SheetkitError


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file into the current folder, which is a fresh one, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def save(content, name="f.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def refusal(save):
    """The message with which a loader refuses this content."""

    def refusal(load, content):
        with pytest.raises(SheetkitError) as refused:
            load(save(content))
        return str(refused.value)

    return refusal
