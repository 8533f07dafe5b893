"""schemathesis, on every route that OpenAPI lists. `--hypothesis-profile thorough` goes on for longer."""

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis.strategies import booleans, one_of

from tests.web.conftest import TABLE
from tests.web.standins import cards, sheet

# Of the profile's examples, as there are over thirty routes.
SHARE = 0.2


def fuzz(host, operation, statuses):
    modes = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=round(SHARE * settings().max_examples), phases=[Phase.generate])
    @given(one_of(*modes), booleans())
    def send(case, anywhere):
        # Random ids would seldom get past "not found".
        if "{table}" in operation.path and not anywhere:
            rows = host.get(TABLE).json()["ranking"] or host.upload(sheet(1), cards("nova"))["sheets"]
            case.path_parameters = {**case.path_parameters, "table": "current", "sheet": rows[0]["id"]}
        asked = requests.Request(**case.as_transport_kwargs(str(host.base_url))).prepare()
        headers = {name: value.encode("latin-1") for name, value in asked.headers.items()}
        answer = host.request(asked.method, asked.path_url, content=asked.body, headers=headers)
        assert answer.status_code < 500, answer.text
        assert answer.status_code < 400 or set(answer.json()) == {"error", "kind"}
        statuses.add(answer.status_code)

    send()


@pytest.mark.sweep
def test_no_route_gives_a_server_error(club):
    schema = schemathesis.openapi.from_dict(club.host.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert {"/api/tables/{table}/photos", "/api/design/check"} < {operation.path for operation in operations}
    statuses = set()
    for operation in operations:
        fuzz(club.host, operation, statuses)
    assert {200, 204, 404, 422} <= statuses
