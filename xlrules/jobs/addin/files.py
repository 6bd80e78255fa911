"""Plans the add-in, the extension, the script or a self-test, as a file that can be taken to any computer."""

from dataclasses import dataclass
from pathlib import Path

from xlrules.character.create import file_name, selftest
from xlrules.hosts import google, libreoffice, xlwings
from xlrules.hosts.google.build import build_script
from xlrules.hosts.libreoffice.build import build_extension
from xlrules.hosts.xlwings.build import build_addin
from xlrules.jobs.common.errors import BadRequest, about
from xlrules.locale import tr
from xlrules.store.changes import generating
from xlrules.store.proposal import Finding, Proposal

# A path that ends in one of these was meant as a file, not as a folder.
_SUFFIXES = (".gs", ".oxt", ".xlam", ".xlsm", ".xlsx")


@dataclass(frozen=True)
class BuildRequest:
    # A file, or a folder.
    out: Path
    # The language of the functions' help. The extension has both.
    lang: str
    # excel, libreoffice or google.
    host: str = "excel"


@dataclass(frozen=True)
class SelftestRequest:
    # A file, or a folder.
    out: Path
    edition: str
    # The language of its instructions.
    lang: str


def _proposal(out: Path, name: str, data: bytes) -> Proposal[Path]:
    suffix, given = Path(name).suffix, out.suffix.lower()
    if given != suffix and given in _SUFFIXES and not out.is_dir():
        problem = tr("this file must end in {suffix}: change its name, or the options", suffix=suffix)
        raise BadRequest(findings=[Finding(str(out), problem)])
    path = out if given == suffix else out / name
    with about(path):
        return Proposal(path, generating(path, data))


def built_for(host: str, lang: str) -> tuple[str, bytes]:
    """Gives the name and the contents of the file that brings the functions to a program."""
    if host == "google":
        return google.FILE_NAME, build_script(lang).encode()
    if host == "libreoffice":
        return libreoffice.FILE_NAME, build_extension()
    return xlwings.FILE_NAME, build_addin(lang)


def selftest_of(edition: str, lang: str) -> tuple[str, bytes]:
    """Gives the name and the contents of an edition's self-test."""
    return file_name(f"xlrules-selftest-{edition}", edition), selftest(edition, lang)


def plan_build(request: BuildRequest) -> Proposal[Path]:
    return _proposal(request.out, *built_for(request.host, request.lang))


def plan_selftest_file(request: SelftestRequest) -> Proposal[Path]:
    return _proposal(request.out, *selftest_of(request.edition, request.lang))
