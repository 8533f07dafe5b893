"""The three ways in which a record says what was printed on its sheet."""

import re
from collections.abc import Iterator
from random import Random
from zlib import crc32

from sheetkit.errors import SheetkitError
from sheetkit.files.record_context import RecordContext
from sheetkit.files.syntax.nodes import Node, text_of
from sheetkit.files.syntax.problems import Mistake
from sheetkit.galactic.dealing.design import Design
from sheetkit.language import listed
from sheetkit.messages import Message, WayOut
from sheetkit.paper.code import CodeError, encode, from_text, looks_like_code
from sheetkit.paper.pages import DigPage, kit_name

_SHORT_NAME = re.compile(r"(?:KIT )?(\w{4})[\s,/#-]+(?:SHEET |NO\.? ?)?(\d{1,5})", re.ASCII)
# A kit's name has none of these digits, so they were copied for the letters that they look like.
_LOOKALIKES = str.maketrans("018", "OIB")


def page_of(node: Node, context: RecordContext) -> DigPage:
    """By its code, or by the kit and number that are printed on it."""
    text = text_of(node, "the sheet's code")
    if not looks_like_code(text) and (short := _SHORT_NAME.fullmatch(" ".join(text.upper().split()))):
        return _of_kit(node, short[1].translate(_LOOKALIKES), int(short[2]), context)
    try:
        page = from_text(text)
    except CodeError as error:
        raise Mistake(node.place, error.message) from None
    if not isinstance(page, DigPage):
        raise Mistake(node.place, "this is the code of a Roll Sheet. A record needs that of the Dig Sheet.")
    return page


def page_of_layout(node: Node, context: RecordContext) -> DigPage:
    # Imported here, so that scanning a sheet never loads the layout reader.
    from sheetkit.files.finding import find_layout
    from sheetkit.files.layouts import load_layout
    from sheetkit.galactic.dealing.generator import deal_roll_sheet, deal_sheet

    try:
        design = load_layout(find_layout(text_of(node, "layout"), context.folder).absolute()).source
    except SheetkitError as error:
        raise Mistake(node.place, Message("this layout cannot be used: ", error.message)) from None
    if not isinstance(design, Design):
        raise Mistake(node.place, "this is a layout of GemPacked. Name the mine that was played.")
    if dealt := list(_dealt_parts(design)):
        advice = 'Type them in as they are on the paper, or give the "sheet" that sheetkit printed.'
        raise Mistake(node.place, f"this layout leaves its {listed(dealt)} to chance. {advice}")
    sheet = deal_sheet(design, deal_roll_sheet(design, Random(0)), Random(0))
    return DigPage(sheet, kit=crc32(encode(DigPage(sheet, 0, 1))), number=1)


def _of_kit(node: Node, kit: str, number: int, context: RecordContext) -> DigPage:
    known = list(context.pages)
    pages = [page for page in known if kit_name(page.kit) == kit]
    if not known:
        raise Mistake(
            node.place, Message(f"sheet {number} of kit {kit} needs its printed kit.", WayOut.NAME_KIT)
        )
    if not pages:
        given = listed(list(dict.fromkeys(kit_name(page.kit) for page in known)))
        raise Mistake(node.place, f"kit {kit} is not among those given: {given}. Check the sheet's top line.")
    if page := next((page for page in pages if page.number == number), None):
        return page
    raise Mistake(node.place, f"the PDF of kit {kit} has no sheet {number}. Give the one that has it too.")


def _dealt_parts(design: Design) -> Iterator[str]:
    from sheetkit.galactic.dealing.supply import any_blank

    blank = any_blank(design)
    if blank.free or design.dealt_boulders:
        yield "cells"
    if blank.slots:
        yield "bonuses"
    if any(len(pool.patterns) > pool.options for pool in (*design.blue, *design.white)):
        yield "Roll Sheet patterns"
