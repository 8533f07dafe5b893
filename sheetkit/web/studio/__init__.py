"""The routes behind the Print and Design screens, and the art and facts for entering a score by tapping."""

from fastapi import APIRouter

from sheetkit.web.studio import art, facts

router = APIRouter(prefix="/api")
for part in (art, facts):
    router.include_router(part.router)
