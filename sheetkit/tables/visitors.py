"""Who is at a table: the host or a guest, and from which device."""

import hashlib
import secrets
from dataclasses import dataclass
from enum import StrEnum

from sheetkit.tables.refusals import ForbiddenError


class Role(StrEnum):
    HOST = "host"
    GUEST = "guest"


@dataclass(frozen=True)
class Visitor:
    role: Role
    # A digest of the device's cookie, so that the database holds nothing to pose as a guest with.
    device: str

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

    def require_host(self) -> None:
        if not self.is_host:
            raise ForbiddenError("Only the host can do this. Ask whoever started sheetkit.")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
