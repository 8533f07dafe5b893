"""The routes behind the Print and Design screens, and the art and facts for entering a score by tapping."""

from fastapi import APIRouter

from sheetkit.web.studio import art, balancing, designing, facts, printing

router = APIRouter(prefix="/api")
for part in (art, facts, printing, designing, balancing):
    router.include_router(part.router)
