"""Reads the master that a request names. One that is unfit rejects the job before any sheet is read."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from xlrules.disk.files import read_file
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.master.loading import BadMaster, read_master
from xlrules.jobs.common.master.moving import Wanted, master_for
from xlrules.locale import tr
from xlrules.locale.remedies import ShareHidden
from xlrules.store.proposal import Finding
from xlrules.template.handout.disclosure import Disclosure
from xlrules.template.master import Master
from xlrules.workbook.limits import Refused


class MasterRefused(Rejected):
    """The rejection of a job because of its master. The findings are all about the master."""


class NotAgreed(MasterRefused):
    """The sheets need hidden cells of the master, which the findings list, and the GM has not agreed to share them."""

    def __init__(self, path: Path, disclosure: Disclosure) -> None:
        reason = tr(
            "no file was changed: players' sheets need these hidden things, and any player could read them. Delete "
            "them from the master, or what needs them; or if they are no secret, {remedy}",
            remedy=ShareHidden(),
        )
        super().__init__(reason, [Finding(str(path), each.account, each.place) for each in disclosure.hidden])
        self.disclosure = disclosure


@contextlib.contextmanager
def _about_master(path: Path) -> Iterator[None]:
    try:
        yield
    except (Refused, BadMaster) as bad:
        findings = [Finding.of(path, each) for each in (bad.problems if isinstance(bad, BadMaster) else [bad])]
        raise MasterRefused(tr("the master was refused, and no file was changed"), findings) from None


def _check_agreed(path: Path, master: Master, share_hidden: bool) -> None:
    if master.disclosure.hidden and not share_hidden:
        raise NotAgreed(path, master.disclosure)


def load_master(path: Path, share_hidden: bool = False) -> Master:
    """Reads a master for its rules. Any that the GM has hidden are given out only if the GM has agreed."""
    with _about_master(path):
        master = replace(read_master(read_file(path)), path=path)
    _check_agreed(path, master, share_hidden)
    return master


def load_template(path: Path, lang: str | None, edition: str | None, share_hidden: bool) -> tuple[Wanted, Master]:
    """Reads a master as players may get it. The hidden cells that it needs are given out only if the GM has agreed."""
    with _about_master(path):
        wanted = Wanted(read_file(path), lang, edition, path)
        master = master_for(wanted)
    _check_agreed(path, master, share_hidden)
    return wanted, master
