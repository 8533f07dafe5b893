"""What each network is shown in a step, and what its mistakes cost."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED
from sheetkit.galactic.reader.network import (
    ALLOWED,
    CHARACTERS,
    CLASSES,
    CROP_PX,
    DOT,
    LINE,
    LOOKS,
    PLAIN_LOOKS,
    SHADED,
)
from training.characters import CharacterWriter
from training.fitting import BATCH, any_rows, colours_first, tinted
from training.networks import network_input
from training.samples import KINDS, Samples

# Whether a field is marked at all decides the score, so that has its own loss.
_MARKS = [*map(PLAIN_LOOKS.index, (SHADED, MARKED, CROSSED_OFF, DOT, LINE)), LOOKS - 1]
_MEASURE_WEIGHTS = (0.2, 1, 1, 0.5)
_TURNED_CROPS, _LEAST_NEED = BATCH // 4, 0.12

_STORED_CLOSE_UPS = BATCH // 8
# Beyond this turn, in radians, the network need only tell the turn.
_READABLE = 0.5
_TURN_WEIGHT, _SHAPE_WEIGHT, _SHAPE_SHARPNESS = 0.3, 0.03, 10


class FieldLesson:
    def __init__(self, samples: Samples) -> None:
        self._crops, self._kinds = torch.from_numpy(samples.crops), torch.from_numpy(samples.kinds)
        self._looks = torch.from_numpy(samples.classes).clamp(max=LOOKS - 1)
        self._measures = torch.from_numpy(samples.measures)
        allowed = [ALLOWED.get(kind, np.ones(len(CLASSES), bool)) for kind in KINDS]
        self._allowed = torch.from_numpy(
            np.array([[*row[: LOOKS - 1], row[LOOKS - 1 :].any()] for row in allowed])
        )
        self._groups = torch.from_numpy(
            np.array([_MARKS[0] if look in _MARKS else look for look in range(LOOKS)])
        )
        self._weights = torch.tensor(_MEASURE_WEIGHTS)
        self._needs, self._random = torch.ones(len(self._looks)), Random(0)

    def __call__(self, network: nn.Module) -> Tensor:
        rows = torch.multinomial(self._needs, BATCH, replacement=True)
        truth, (crops, measures) = self._looks[rows], self._varied(rows)
        output = network(network_input(crops))
        # A blank field of any kind teaches that nothing at all is there, which helps the rare kinds.
        allowed = self._allowed[self._kinds[rows]] | (truth == CLASSES.index(BLANK))[:, None]
        log_chances = functional.log_softmax(output[:, :LOOKS].masked_fill(~allowed, -1e4), dim=1)
        in_group = self._groups[None, :] == self._groups[truth][:, None]
        group_loss = -log_chances.masked_fill(~in_group, -1e4).logsumexp(dim=1)
        errors = functional.smooth_l1_loss(
            output[:, LOOKS:], measures.nan_to_num(), beta=0.1, reduction="none"
        )
        measure_loss = (errors * ~measures.isnan() * self._weights).sum(dim=1)
        losses = torch.stack(
            [functional.nll_loss(log_chances, truth, reduction="none"), group_loss, measure_loss]
        )
        # Crops that are learnt come less often, and then count for the rest.
        counts = self._needs.mean() / self._needs[rows]
        self._needs[rows] = (_LEAST_NEED + losses.detach().sum(dim=0)).clamp(max=1)
        return (losses * counts).mean(dim=1)

    def _varied(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Shifted by up to a pixel, and some turned or mirrored, so that no crop comes back the same."""
        crops, measures = tinted(colours_first(self._crops[rows])), self._measures[rows]
        right, down = (self._random.randint(-1, 1) for _ in range(2))
        crops = functional.pad(crops, (1, 1, 1, 1), "replicate")
        crops = crops[..., 1 - down : 1 - down + CROP_PX, 1 - right : 1 - right + CROP_PX]
        measures[:, 1] += right * 2 / CROP_PX
        measures[:, 2] += down * 2 / CROP_PX
        some, places = crops[:_TURNED_CROPS], measures[:_TURNED_CROPS, 1:3]
        if self._random.random() < 0.7:
            some[:], places[:] = some.transpose(2, 3).clone(), places.flip(1)
        for axis in (axis for axis in range(2) if self._random.random() < 0.5):
            some[:] = some.flip(3 - axis)
            places[:, axis] *= -1
        return crops, measures


class HandwritingLesson:
    """Fresh characters, in pairs by one hand, and some from whole pages."""

    def __init__(self, writer: CharacterWriter, stored: Samples) -> None:
        self._writer = writer
        self._crops, self._characters = (
            torch.from_numpy(stored.crops),
            torch.from_numpy(stored.classes - len(PLAIN_LOOKS)),
        )

    def __call__(self, network: nn.Module) -> Tensor:
        fresh, labels, turns = self._writer.close_ups((BATCH - _STORED_CLOSE_UPS) // 2)
        rows = any_rows(self._crops, _STORED_CLOSE_UPS)
        crops = tinted(torch.cat([fresh, colours_first(self._crops[rows])]))
        truth, turns = torch.cat([labels, self._characters[rows]]), functional.pad(turns, (0, len(rows)))
        scores, directions, shapes = network(network_input(crops)).tensor_split(
            [len(CHARACTERS), len(CHARACTERS) + 2], 1
        )
        is_readable = turns.abs() < _READABLE
        losses = [
            (functional.cross_entropy(scores, truth, reduction="none") * is_readable).mean(),
            _TURN_WEIGHT * functional.mse_loss(directions, torch.stack([turns.cos(), turns.sin()], dim=1)),
            _SHAPE_WEIGHT * _pairing_loss(shapes[: len(fresh)], is_readable[: len(fresh)]),
        ]
        return torch.stack(losses)


def _pairing_loss(shapes: Tensor, is_readable: Tensor) -> Tensor:
    """Each shape in the first half should be most like its partner in the second."""
    first, second = functional.normalize(shapes, dim=1).chunk(2)
    partners = torch.arange(len(first))
    losses = functional.cross_entropy(_SHAPE_SHARPNESS * first @ second.T, partners, reduction="none")
    return (losses * is_readable.view(2, -1).all(dim=0)).mean()
