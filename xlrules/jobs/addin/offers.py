"""The add-in's files and its setting up, each with the words that tell someone who is no programmer what it is for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from xlrules.browser import is_in_a_browser
from xlrules.hosts.libreoffice.office import Office
from xlrules.jobs.addin.files import built_for, selftest_of
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.sending import Parcel
from xlrules.locale import Message, tr, verbatim
from xlrules.workbook.limits import Refused


class OfferedFile(NamedTuple):
    title: Message
    # What it is for, and how to use it.
    use: Message
    # Gives its name and contents, in a language.
    make: Callable[[str], tuple[str, bytes]]


ADDINS = {
    "libreoffice": OfferedFile(
        tr("Extension for LibreOffice"),
        tr("Open it with LibreOffice 25.2 or later, agree to install it, and restart LibreOffice."),
        partial(built_for, "libreoffice"),
    ),
    "google": OfferedFile(
        tr("Script for Google Sheets"),
        tr(
            "Open it with a text editor and copy all of it. In Google Sheets choose Extensions > Apps Script, paste it "
            "and save. It has never been run there, so try its self-test first."
        ),
        partial(built_for, "google"),
    ),
    "excel": OfferedFile(
        tr("Add-in for Excel on Windows"),
        tr(
            "The file does nothing by itself: it needs xlrules on the same computer. There, open this page in the "
            "installed app, and install the add-in from it. It has never been run in Excel."
        ),
        partial(built_for, "excel"),
    ),
}
SELFTESTS = {
    "test-portable": OfferedFile(
        tr("Does my program calculate the sheets?"),
        tr("Open it in the program that a player uses. Its large cell says whether every result is right."),
        partial(selftest_of, "portable"),
    ),
    "test-addin": OfferedFile(
        tr("Does the add-in or the extension work?"),
        tr("Open it in Excel or LibreOffice after installing. The top line should count 0 failures."),
        partial(selftest_of, "addin"),
    ),
    "test-google": OfferedFile(
        tr("Does the script work?"),
        tr("Open it in Google Sheets, save it as a Google file and paste the script. Its large cell has the verdict."),
        partial(selftest_of, "google"),
    ),
    "test-lambda": OfferedFile(
        tr("Does my Excel take the lambda edition?"),
        tr("Open it in Excel 365 or 2024, with nothing installed. The top line should count 0 failures."),
        partial(selftest_of, "lambda"),
    ),
    "test-xlwings": OfferedFile(
        tr("Does my Excel take the xlwings edition?"),
        tr("Open it in Excel on Windows, with the add-in installed, and allow its macros. It should count 0 failures."),
        partial(selftest_of, "xlwings"),
    ),
}


def offered_file(id: str, lang: str) -> Parcel:
    if (offer := (ADDINS | SELFTESTS).get(id)) is None:
        raise BadRequest(tr("There is no such file to download."))
    return Parcel(*offer.make(lang))


class Installable(NamedTuple):
    """A program on this computer that can be given the functions."""

    name: Message
    # What installing and removing do, to be said beforehand.
    installing: Message
    removing: Message
    install: Callable[[], object]
    # Returns whether there was anything to remove.
    remove: Callable[[], bool]


def programs_here() -> dict[str, Installable]:
    """Finds the programs of this computer in which the functions can be installed. It starts none of them."""
    if is_in_a_browser():
        return {}
    from xlrules.jobs.addin import setup  # loads pyOpenVBA

    programs = {}
    if setup.excel_here().is_installed:
        programs["excel"] = Installable(
            verbatim("Excel"),
            tr(
                "This puts the add-in in the folder that Excel loads when it starts, and a small file of settings in "
                "your user's folder. No sheet is changed. Close Excel first."
            ),
            tr("This deletes the add-in and its settings. No sheet is changed. Close Excel first."),
            setup.install_for_excel,
            setup.remove_from_excel,
        )
    if Office.find():
        programs["libreoffice"] = Installable(
            verbatim("LibreOffice"),
            tr("This adds the xlrules extension to LibreOffice. No sheet is changed. Close LibreOffice first."),
            tr("This takes the xlrules extension out of LibreOffice. No sheet is changed. Close LibreOffice first."),
            setup.install_for_libreoffice,
            setup.remove_from_libreoffice,
        )
    return programs


def program_here(id: str) -> Installable:
    if (program := programs_here().get(id)) is None:
        raise BadRequest(tr("That program was not found on this computer."))
    return program


def set_up(id: str, is_removal: bool) -> Message:
    """Installs or removes the functions at once, and says what came of it."""
    program = program_here(id)
    try:
        if not is_removal:
            program.install()
            return tr(
                "Installed. Open {program} and type =SPEED(660;18) in a cell: it should give 120.", program=program.name
            )
        if program.remove():
            return tr("The functions were removed from {program}.", program=program.name)
    except Refused as refusal:
        raise Rejected(refusal.reason) from None
    return tr("{program} did not have the functions, so nothing was changed.", program=program.name)
