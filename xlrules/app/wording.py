"""Puts whatever a template shows into the page's language. Jinja escapes it afterwards."""

import os

from jinja2 import Undefined
from markupsafe import Markup

from xlrules.app.desk import desk
from xlrules.jobs.common.terms import CellError, repaired_text, show
from xlrules.locale import Translatable, spelled


def _without_folders(text: str) -> str:
    """Names files as the GM knows them: a job's messages have whole paths."""
    own = desk()
    for folder in filter(None, (own.folder, *(tray.folder for tray in own.trays.values()))):
        text = text.replace(f"{folder}{os.sep}", "")
    return text


def in_words(value: object) -> str:
    """Gives a message, a number or a list as text."""
    match value:
        case Markup():
            return value
        case None:
            return ""
        case bool() | CellError():
            return in_words(show(value))
        case str() | os.PathLike() | Undefined():  # an if with no else gives the last
            return repaired_text(str(value))
        case int() | float() | list() | tuple() | Translatable():
            return repaired_text(_without_folders(spelled(value, desk().lang))).replace(" -> ", " → ")
    return str(value)


def as_sentence(value: object) -> str:
    """Gives a message a capital. CSS would give it to the player's own text, in one that begins by quoting that."""
    text = in_words(value)
    return text[:1].upper() + text[1:]
