from argparse import Namespace
from pathlib import Path

from xlrules.character.create import selftest
from xlrules.character.opening import open_character
from xlrules.cli.output import Failure, about, say, whole, wrote
from xlrules.hosts.xlwings import FILE_NAME, doctor
from xlrules.hosts.xlwings.build import build_addin
from xlrules.hosts.xlwings.install import ELSEWHERE, Profile, install, remove
from xlrules.layout.selftest import FAILURES
from xlrules.locale import tr
from xlrules.workbook.files import clear_leftovers, write_file


def _write(out: Path, name: str, data: bytes) -> int:
    path = out if out.suffix.lower() == Path(name).suffix else out / name
    clear_leftovers(path.parent)
    with about(path):
        write_file(path, data)
    wrote(path)
    return 0


def _doctor(profile: Profile | None) -> int:
    workbook = selftest("addin")
    in_python = open_character(workbook).named(FAILURES) == 0
    checks = [doctor.Check(tr("the self-test passes in Python"), in_python, tr("install xlrules again"))]
    if profile is None:
        checks.append(doctor.Check(tr("this is Windows"), False, ELSEWHERE))
    else:
        checks += doctor.check_setup(profile)
    in_excel = profile is not None and doctor.excel_is_installed()
    if profile and in_excel and profile.addin.exists():
        checks.append(doctor.check_in_excel(profile.addin, workbook))
    for check in checks:
        verdict = tr("ok") if check.passed else tr("FAIL")
        say(f"{verdict!s:4}  {check.what}")
        if not check.passed:
            say(check.fix, indent=6)
    if not in_excel:
        say(tr("Excel for Windows was not found, so nothing was tried in it."))
    return int(not all(check.passed for check in checks))


def run(options: Namespace) -> int:
    if options.action == "build":
        return _write(options.out, FILE_NAME, build_addin())
    if options.action == "selftest":
        suffix = ".xlsm" if options.edition == "xlwings" else ".xlsx"
        return _write(options.out, f"xlrules-selftest-{options.edition}{suffix}", selftest(options.edition))
    profile = Profile.current()
    if options.action == "doctor":
        return _doctor(profile)
    if profile is None:
        raise Failure(ELSEWHERE)
    with about(profile.addin):
        if options.action == "remove":
            say(tr("Removed the add-in and its settings.") if remove(profile) else tr("The add-in is not installed."))
        else:
            install(profile)
            say(tr("Installed {file}", file=whole(profile.addin)))
            say(tr("Restart Excel and type =SPEED(660;18). If it fails, run: xlrules addin doctor"))
    return 0
