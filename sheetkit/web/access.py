"""Tells the host from a guest by the secret that a request has."""

import secrets
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from sheetkit.tables.visitors import Role, Visitor, digest_of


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


async def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


CurrentVisitor = Annotated[Visitor, Depends(visitor_of)]


async def require_host(visitor: CurrentVisitor) -> None:
    visitor.require_host()
