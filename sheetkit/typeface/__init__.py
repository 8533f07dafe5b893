"""Three faces of Roboto 2.138, unchanged. Copyright 2011 Google Inc., under the Apache License 2.0."""

from pathlib import Path


def face_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.ttf")
