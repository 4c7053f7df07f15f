"""The bot's own character file."""

import json
import re

from bot.rules.character import Sheet

FORMAT = 1


def export(sheet: Sheet) -> bytes:
    fields = sheet.model_dump(mode="json", include=set(Sheet.model_fields))
    return json.dumps({"format": FORMAT, **fields}, indent=2, ensure_ascii=False).encode()


def file_name(name: str, suffix: str) -> str:
    return (re.sub(r"[\W_]+", "-", name).strip("-").lower()[:60] or "exalted") + suffix
