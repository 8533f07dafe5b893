"""The `serve` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sheetkit.cli import CLEAN

DEFAULT_PORT = 8437


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="P", help="The port; 0 for any free one.")] = DEFAULT_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, by a QR code.")
    ] = False,
    data: Annotated[
        str | None, typer.Option(metavar="DIR", help="Where tables are kept. Default: your data folder.")
    ] = None,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="Which of this computer's addresses the QR code has.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", metavar="N", help="How many cores read photos. Default: up to 4."),
    ] = None,
) -> int:
    """Start the web app: score from phones, share a ranking, print and design."""
    from sheetkit.web import server

    server.serve(port, lan, Path(data) if data else None, address, jobs, context.obj.result, _qr_symbol)
    return CLEAN


def _qr_symbol(link: str) -> str:
    from rich.console import Console

    from sheetkit.web.qr import in_blocks

    symbol = in_blocks(link, colour=Console().color_system in ("standard", "256", "truecolor"))
    try:
        symbol.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return "This terminal cannot draw the QR code. The host's screen shows it, under Table."
    return symbol
