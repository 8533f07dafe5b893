"""The routes that say who is asking, and how phones join."""

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from sheetkit.tables.database import put_setting, secret_name
from sheetkit.tables.visitors import Role, new_secret
from sheetkit.web.access import Access, CurrentVisitor, require_host
from sheetkit.web.addresses import ADVICE, link_to, own_addresses
from sheetkit.web.qr import modules_of

router = APIRouter(prefix="/api", tags=["joining"])


class Me(BaseModel):
    role: Role
    lan: bool = Field(description="Whether phones can join.")


class Link(BaseModel):
    address: str
    interface: str
    url: str
    qr: list[str] = Field(description="The QR symbol's rows, with 1 for a dark module.")


class Invitation(BaseModel):
    links: list[Link] = Field(description="One for each address, the likeliest first. None without --lan.")
    guests: int = Field(description="The devices that have got through since the start.")
    advice: list[str] = Field(description="What to try when none does.")


@router.get("/me")
async def who_is_asking(request: Request, visitor: CurrentVisitor) -> Me:
    return Me(role=visitor.role, lan=request.app.state.access.lan)


@router.get("/invitation", dependencies=[Depends(require_host)])
async def get_invitation(request: Request, role: Role = Role.GUEST) -> Invitation:
    """The links by which a phone joins in that role. For the host only."""
    access: Access = request.app.state.access
    addresses = own_addresses() if access.lan else []
    links = [
        Link(address=address.ip, interface=address.interface, url=url, qr=modules_of(url))
        for address in sorted(addresses, key=lambda address: address.ip != request.app.state.address)
        for url in [link_to(address.ip, request.scope["server"][1], access.secrets[role])]
    ]
    return Invitation(links=links, guests=len(access.guests_seen), advice=list(ADVICE))


@router.post("/invitation", dependencies=[Depends(require_host)])
async def renew_invitation(request: Request) -> Invitation:
    """Draws a new secret for the guests, who must all scan again. For the host only."""
    access: Access = request.app.state.access
    secret = new_secret()
    await request.app.state.database.run(put_setting, secret_name(Role.GUEST), secret)
    access.secrets[Role.GUEST] = secret
    access.guests_seen.clear()
    return await get_invitation(request)
