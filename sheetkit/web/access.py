"""Who is asking: the host or a guest, and from which device."""

import hashlib
import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from fastapi import Depends, Request

from sheetkit.web.refusals import Kind, Refusal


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


@dataclass
class Access:
    """The two secrets are drawn apart, so neither follows from the other."""

    lan: bool
    secrets: dict[Role, str]
    guests_seen: set[str] = field(default_factory=set)

    def role_for(self, secret: str | None) -> Role | None:
        if not self.lan:
            return Role.HOST
        given = digest_of(secret or "")
        return next(
            (role for role in Role if secrets.compare_digest(given, digest_of(self.secrets[role]))), None
        )

    def cookie(self, purpose: str) -> str:
        """Cookies are shared among ports, so two servers on one computer must not use the same names."""
        return f"sheetkit-{purpose}-{digest_of(self.secrets[Role.HOST])[:6]}"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


async def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


CurrentVisitor = Annotated[Visitor, Depends(visitor_of)]


async def require_host(visitor: CurrentVisitor) -> None:
    if not visitor.is_host:
        raise Refusal(Kind.FORBIDDEN, "Only the host can do this. Ask whoever started sheetkit.")
