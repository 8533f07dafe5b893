"""A replay's words."""

import sheetkit
from sheetkit.galactic.reports import step_outcome


def test_a_replay_tells_a_bonus_and_a_purchase_from_what_was_dug(root):
    (result,) = sheetkit.score(root / "examples/record.yaml").results
    assert (
        "any pattern by Uranium; collects Nebulite, Diamond; the bonus of column F gives Gold; "
        "the bonus of boulder E9 gives Diamond, Titanium; buys Stellarite"
    ) in map(step_outcome, result.replay)
