"""The app as with --lan, without a socket. Its workers are real, and are started once."""

from collections.abc import Iterator

import pytest
from fastapi.testclient import TestClient

from sheetkit.web.access import Role
from sheetkit.web.app import create_app


@pytest.fixture(scope="package")
def host(tmp_path_factory) -> Iterator[TestClient]:
    app = create_app(tmp_path_factory.mktemp("data"), lan=True)
    headers = {"Authorization": f"Bearer {app.state.door.secrets[Role.HOST]}"}
    with TestClient(app, base_url="http://localhost", headers=headers) as client:
        yield client


@pytest.fixture
def as_guest(host) -> dict[str, str]:
    """Headers that make a request a guest's."""
    return {"Authorization": f"Bearer {host.app.state.door.secrets[Role.GUEST]}"}
