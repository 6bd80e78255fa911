"""Puts whatever a template shows into the page's language. Jinja escapes it afterwards."""

import os
import re
from string import Formatter

from jinja2 import Undefined
from markupsafe import Markup

from xlrules.app.desk import desk
from xlrules.jobs.common.terms import CellError, repaired_text, show
from xlrules.locale import Message, Translatable, spelled

_FILE_ENDING = re.compile(r"\.[A-Za-z]{3,7}\Z")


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


def _begins_with_a_file(value: object) -> bool:
    match value:
        case Message():
            for words, field, _, _ in Formatter().parse(value.template(desk().lang)):
                return not words and field is not None and _begins_with_a_file(value.fields[field])
        case [first, *_]:
            return _begins_with_a_file(first)
        case str():
            return bool(_FILE_ENDING.search(value))
    return False


def as_sentence(value: object) -> str:
    """Gives a message a capital, unless it begins with a file's name.

    A job's messages begin in lower case, since the terminal puts the place that they are about before them.
    """
    text = in_words(value)
    return text if _begins_with_a_file(value) else text[:1].upper() + text[1:]
