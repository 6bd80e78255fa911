"""Turns each remedy into the button that carries it out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request

from xlrules.app.desk import desk
from xlrules.app.replies import FORM, is_for_the_dialog
from xlrules.app.wording import in_words
from xlrules.jobs.common.terms import Finding
from xlrules.locale import Message, remedies, tr
from xlrules.locale.remedies import Remedy, remedies_in


class Button(NamedTuple):
    """A button that goes to a place, posts some fields to a path, or sets them in the form that is being typed."""

    label: Message
    go: str = ""
    post: str = ""
    fields: Mapping[str, Sequence[str]] = {}
    form: str = ""


def _again(label: Message, name: str, value: str, adds: bool = False) -> Button | None:
    """Makes a button that repeats this request with one more field. With `adds`, the field keeps its other values."""
    if request.method != "POST":
        return None
    field = {name: [*request.form.getlist(name), value] if adds else [value]}
    if is_for_the_dialog():
        return Button(label, post=request.path, fields=request.form.to_dict(flat=False) | field)
    return Button(label, fields=field, form=request.form[FORM])


def _button_for(remedy: Remedy, file: str) -> Button | None:
    """Makes a remedy's button. One that is a field of the form in front of the GM, such as a price, has none."""
    sheet = {"file": [file]} if file else {}
    match remedy:
        case remedies.Repair() if file:
            return Button(tr("Mend the sheet"), post="/repair", fields=sheet)
        case remedies.Update() if file:
            return Button(tr("Update the sheet"), post="/update", fields=sheet)
        case remedies.SetBox(key, value) if file:
            return Button(
                remedy.words, post="/set", fields=sheet | {"key": [in_words(key)], "value": [in_words(value)]}
            )
        case remedies.Undo():
            return Button(tr("Undo the last change"), post="/undo")
        case remedies.Collect():
            return Button(tr("Merge the copies"), go="/returned")
        case remedies.GiveRules() if file:
            return Button(tr("Give it the campaign's rules"), post="/rules/mend", fields=sheet)
        case remedies.GiveRules():
            return Button(tr("House rules"), go="/rules")
        case remedies.UpdateToMaster() | remedies.ChangeEdition():
            return Button(remedy.words, go="/rules/master")
        case remedies.MakeSheet() | remedies.UseAsTemplate() | remedies.UseAsRoster():
            return Button(remedy.words, go="/new")
        case remedies.Attach() | remedies.NameCells() | remedies.NameCell() | remedies.GiveUnit():
            return Button(tr("Choose its cells"), go=f"/own?{urlencode(sheet, doseq=True)}")
        case remedies.AwardExperience():
            return Button(remedy.words, go="/experience")
        case remedies.InstallAddin() | remedies.OpenSelftest():
            return Button(remedy.words, go="/send/addin")
        case remedies.Replace():
            return _again(tr("Replace it"), "force", "yes") or _button_for(remedies.Attach(), file)
        case remedies.RestoreAnyway():
            return _again(tr("Restore it all the same"), "force", "yes")
        case remedies.Skip():
            return _again(tr("Leave it as it is"), "skip", "yes")
        case remedies.ShareHidden():
            return _again(tr("Agree to share them"), "share_hidden", "yes")
        case remedies.LeaveOutSheet(left_out):
            return _again(tr("Go on without it"), "without", desk().key_of(left_out), adds=True)
        case remedies.ChooseGame(game) if game:
            return _again(remedy.words, "game", game)
    return None


def buttons_for(message: Message, file: str = "") -> list[Button]:
    """Lists the buttons for what a message offers, each once. `file` is the path that it is about."""
    buttons = (_button_for(remedy, desk().key_of(file)) for remedy in remedies_in(message))
    return list({button.label: button for button in buttons if button}.values())


class ShownFinding(NamedTuple):
    """One message about one file, however many of its cells it concerns."""

    file: str
    message: Message
    is_problem: bool
    cells: list[str | Message]


def remarks_of(findings: Iterable[Finding]) -> list[ShownFinding]:
    """Groups findings as the page shows them, the problems first."""
    remarks: dict[tuple[str, Message], ShownFinding] = {}
    for each in findings:
        remark = remarks.setdefault(
            (each.file, each.message), ShownFinding(each.file, each.message, each.is_problem, [])
        )
        if each.cell and each.cell not in remark.cells:
            remark.cells.append(each.cell)
    return sorted(remarks.values(), key=lambda remark: not remark.is_problem)
