from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from xlrules.cli.output import say, whole, wrote
from xlrules.jobs.addin import setup
from xlrules.jobs.addin.files import BuildRequest, SelftestRequest, plan_build, plan_selftest_file
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.running import write_apart
from xlrules.jobs.common.terms import Proposal
from xlrules.locale import Message, tr

_FOR_LIBREOFFICE = tr("For LibreOffice, add --for libreoffice.")


def _not_on_windows(action: str) -> Message:
    return tr(
        "xlwings functions run only in Excel for Windows. For LibreOffice, run xlrules addin {action} "
        "--for libreoffice. For =SPEED(...) in Excel 365 or 2024, use the lambda edition (xlrules new "
        "NAME --edition lambda, or xlrules attach SHEET --edition lambda). The default portable sheets "
        "work in any spreadsheet program.",
        action=action,
    )


def _write(proposal: Proposal[Path], options: Namespace) -> None:
    for backup in write_apart(proposal, options.invocation).backups.values():
        say(tr("The file that it replaces is kept as {file}", file=whole(backup)))
    wrote(proposal.result)


def _build(options: Namespace) -> None:
    _write(plan_build(BuildRequest(options.out, options.invocation.lang, options.host)), options)


def _all_pass(checks: Iterable[setup.Check]) -> bool:
    """Tells whether all the checks pass, and prints each as it is made."""
    passed = True
    for check in checks:
        verdict = tr("ok", context="check") if check.passed else tr("FAIL")
        say(f"{verdict!s:4}  {check.what}")
        if not check.passed:
            say(check.fix, indent=6)
            passed = False
    return passed


def _excel_doctor(lang: str) -> int:
    passed, excel = _all_pass(setup.check_excel(lang, _not_on_windows("doctor"))), setup.excel_here()
    if not excel.is_installed:
        say(tr("Excel for Windows was not found, so nothing was tried in it."))
        if excel.is_windows:
            say(_FOR_LIBREOFFICE)
    return 0 if passed else 1


def _for_excel(options: Namespace) -> int:
    if options.action == "doctor":
        return _excel_doctor(options.invocation.lang)
    if options.action == "build":
        _build(options)
        if not setup.excel_here().is_windows:
            say(_FOR_LIBREOFFICE)
    elif options.action == "remove":
        was_there = setup.remove_from_excel()
        say(tr("Removed the add-in and its settings.") if was_there else tr("The add-in is not installed."))
    else:
        say(tr("Installed {file}", file=whole(setup.install_for_excel())))
        say(tr("Restart Excel and type =SPEED(660;18). If it fails, run: xlrules addin doctor"))
        if not setup.excel_here().is_installed:
            say(tr("Excel was not found. For LibreOffice, add --for libreoffice."))
    return 0


def _for_libreoffice(options: Namespace) -> int:
    if options.action == "doctor":
        return 0 if _all_pass(setup.check_libreoffice(options.invocation.lang)) else 1
    if options.action == "build":
        _build(options)
        say(tr("To install it, open it with LibreOffice."))
    elif options.action == "remove":
        say(tr("Removed the extension.") if setup.remove_from_libreoffice() else tr("The extension is not installed."))
    else:
        is_terminal_safe = setup.install_for_libreoffice()
        say(
            tr(
                "Installed the extension. Restart LibreOffice and type =SPEED(660;18). If it fails, run: "
                "xlrules addin doctor --for libreoffice"
            )
        )
        if not is_terminal_safe:
            say(tr("Open LibreOffice from the applications menu: started from this terminal, it may crash."))
    return 0


def _for_google(options: Namespace) -> int:
    if options.action != "build":
        raise BadRequest(
            tr(
                "for Google Sheets there is a script to paste in, and nothing to set up on this computer: run xlrules "
                "addin build --for google. To check it, run xlrules addin selftest --edition google"
            )
        )
    _build(options)
    say(
        tr(
            "Open it with a text editor, and copy all of it. In Google Sheets choose Extensions > Apps Script, paste "
            "it into an empty file, and save. Then type =SPEED(660;18)."
        )
    )
    say(tr("It has never been run in Google Sheets. To check it there: xlrules addin selftest --edition google"))
    return 0


_HOSTS = {"excel": _for_excel, "libreoffice": _for_libreoffice, "google": _for_google}


def run(options: Namespace) -> int:
    if options.action == "selftest":
        _write(plan_selftest_file(SelftestRequest(options.out, options.edition, options.invocation.lang)), options)
        return 0
    try:
        return _HOSTS[options.host](options)
    except setup.NotOnWindows:
        raise Rejected(_not_on_windows(options.action)) from None
