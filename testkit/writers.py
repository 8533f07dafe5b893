"""Real people's handwriting, from a file of pen strokes."""

import gzip
import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from testkit.synthetic.strokes import Glyph, Hand, normalised

Writer = Mapping[str, Sequence[Glyph]]


def load_writers(path: Path, sources: Collection[str]) -> list[Writer]:
    """`path` is gzipped JSON, one glyph a line: `label`, `writer`, `source` and `strokes` of [x, y]."""
    writers: dict[str, dict[str, list[Glyph]]] = defaultdict(lambda: defaultdict(list))
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            glyph = json.loads(line)
            if glyph["source"] in sources:
                strokes = [
                    np.array(points * 2 if len(points) == 1 else points, float) for points in glyph["strokes"]
                ]
                writers[glyph["writer"]][glyph["label"]].append(normalised(strokes))
    return [dict(writers[name]) for name in sorted(writers)]


def hand_of(writers: Sequence[Writer], random: Generator) -> Hand:
    """One of the writers. A character that they never wrote is always taken from one other."""
    glyphs: dict[str, Sequence[Glyph]] = {}
    for index in random.permutation(len(writers)):
        glyphs = {**writers[index], **glyphs}
    return lambda label, random: glyphs[label][int(random.integers(len(glyphs[label])))]
