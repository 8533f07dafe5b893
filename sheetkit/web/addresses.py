"""This computer's addresses, from its list of interfaces. No packet is sent to find them."""

import socket
import time
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

LOOPBACK = "127.0.0.1"
ADVICE = (
    "Put the phones on the same Wi-Fi as this computer, and turn off any VPN.",
    "Let sheetkit (Python) through this computer's firewall, for private networks.",
    "A guest Wi-Fi, as in a café or hotel, keeps its devices apart. Use the main network.",
    "Or turn on a phone's hotspot, and join it with this computer and the others. It needs no internet.",
)
# Interfaces of containers, virtual machines and tunnels, which a phone at the table seldom reaches.
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "lxc", "lxd", "cni",
    "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "bridge",
)  # fmt: skip
_WIRELESS = ("wl", "wi-fi", "wifi", "en0")
# A host who turns to a hotspot gets a new address while we run.
_REFRESH_S = 2


@dataclass(frozen=True)
class Address:
    ip: str
    interface: str


def own_addresses() -> list[Address]:
    """Without loopback, and the one that a phone most likely reaches first."""
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    found = [
        Address(entry.address, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name not in down and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def link_to(ip: str, port: int, secret: str | None = None) -> str:
    return f"http://{ip}:{port}/" + (f"?key={secret}" if secret else "")


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, name = IPv4Address(address.ip), address.interface.lower()
    return (
        name.startswith(_VIRTUAL),
        ip.is_link_local,
        not ip.is_private,
        not name.startswith(_WIRELESS),
        not address.ip.startswith("192.168."),
    )


class OwnNames:
    """What a Host header may call this computer."""

    def __init__(self, lan: bool) -> None:
        self._lan = lan
        self._names = {"localhost", LOOPBACK, "[::1]"}
        self._addresses: set[str] = set()
        self._next_look = 0.0
        if lan:
            self._names.add(f"{socket.gethostname().lower().partition('.')[0]}.local")

    def __contains__(self, name: str) -> bool:
        if name in self._names:
            return True
        if self._lan and time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _REFRESH_S
            self._addresses = {address.ip for address in own_addresses()}
        return name in self._addresses
