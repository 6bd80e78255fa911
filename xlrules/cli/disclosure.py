"""Tells the GM what players get from a master, and what stays behind."""

from pathlib import Path

from xlrules.cli.output import located, say, whole
from xlrules.jobs.common.terms import Disclosure
from xlrules.locale import tr


def print_disclosure(master: Path | None, disclosure: Disclosure) -> None:
    if disclosure.about_the_role:
        say(located(master, "", disclosure.about_the_role))
    hidden = [tr("{place}: {message}", place=whole(each.place), message=each.account) for each in disclosure.hidden]
    for heading, lines in (
        (tr("players get:"), disclosure.given),
        (tr("as you agreed, players get what is hidden here:"), hidden),
        (tr("these stay behind:"), disclosure.left_behind),
    ):
        if lines:
            say(located(master, "", heading))
        for line in lines:
            say(line, indent=2)
