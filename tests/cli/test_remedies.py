"""The command line words each remedy as something to type."""

import re

import pytest

from xlrules.cli.remedies import command_for, with_commands
from xlrules.locale import remedies, tr
from xlrules.locale.remedies import Remedy

# Each other kind of remedy is made without fields.
WITH_FIELDS = {
    remedies.NameCell: [remedies.NameCell("gold")],
    remedies.SetBox: [remedies.SetBox("level"), remedies.SetBox("level", 3)],
    remedies.ChooseGame: [remedies.ChooseGame(), remedies.ChooseGame("sombra")],
    remedies.GiveUnit: [remedies.GiveUnit(), remedies.GiveUnit("lb")],
    remedies.Undo: [remedies.Undo("party")],
    remedies.Collect: [remedies.Collect("party"), remedies.Collect("party", "in")],
    remedies.ListAsThing: [remedies.ListAsThing("a gem")],
    remedies.GiveAnswer: [remedies.GiveAnswer("Ana", "gold", (tr("gm"), tr("player")))],
    remedies.UseAsRoster: [remedies.UseAsRoster("list.csv")],
    remedies.LeaveOutSheet: [remedies.LeaveOutSheet("Ana.xlsx")],
    remedies.InstallAddin: [remedies.InstallAddin(), remedies.InstallAddin(for_libreoffice=True)],
}
REMEDIES = [remedy for kind in Remedy.__subclasses__() for remedy in WITH_FIELDS.get(kind) or [kind()]]


def to_type(text):
    """Finds the commands and the flags in a sentence."""
    return re.findall(r"xlrules [a-z]+|--[a-z]+", text)


@pytest.mark.parametrize("remedy", REMEDIES, ids=repr)
def test_every_remedy_has_the_same_command_in_both_languages(remedy):
    english, spanish = (command_for(remedy).text(lang) for lang in ("en", "es"))
    assert to_type(english)
    assert to_type(spanish) == to_type(english)
    assert spanish != english


def test_a_remedy_is_worded_however_deep_in_a_message():
    message = tr("{cell}: {problem}", cell="B4", problem=[remedies.NameCell("intelligence"), remedies.WriteCopies()])
    assert (
        str(with_commands(message)) == "B4: give its cell with xlrules attach PATH --cell intelligence=B6, give --out"
    )
