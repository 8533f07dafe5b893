"""A request of the wrong shape is refused in plain words."""

import json

from tests.web.conftest import TABLE


def test_each_cause_is_a_sentence_about_the_key(club):
    def error(address, body, method="PATCH"):
        content = body if isinstance(body, str) else json.dumps(body)
        answer = club.host.request(
            method, address, content=content, headers={"Content-Type": "application/json"}
        )
        assert answer.status_code == 422
        return answer.json()["error"]

    assert error(TABLE, {"name": "x" * 201}) == '"name" is too long: the limit is 200 characters.'
    assert error(TABLE, {"rolls": [[1, 7]]}) == 'Item 2 of item 1 of "rolls" must be at most 6.'
    assert error(TABLE, {"rolls": [None] * 10}) == '"rolls" has 10 items, and the limit is 9.'
    assert (
        error(TABLE, {"nmae": "", "rolls": 1})
        == '"rolls" must be a list. "nmae" is not known here, so leave it out.'
    )
    assert error(TABLE, "{") == "What was sent is not valid JSON."
    assert error(f"{TABLE}?version=new", {}) == '"version" must be a whole number.'
    names = {"layout": "galactic", "names": ["x" * 999]}
    assert error("/api/print/kits", names, "POST").startswith('Item 1 of "names" is too long')
