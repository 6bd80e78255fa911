"""Finding the last run among a folder's backups."""

from tests.support.books import put
from xlrules.store.backups import Backup, Run, last_backups_under


def backed_up(run_folder, name, started):
    backup = Backup(run_folder / name, Run(started, "set"), "old", "new", ".xlsx", [])
    put(backup.record, backup.as_record())
    return backup


def test_runs_of_an_older_release_may_share_the_folder_of_their_second(tmp_path):
    shared = tmp_path / "xlrules-backups/2026-12-31_222335"
    backed_up(shared, "Ana.xlsx", 1)
    backed_up(shared.with_name(f"{shared.name}-2"), "Ana.xlsx", 2)
    last = backed_up(shared, "Bea.xlsx", 3)
    assert last_backups_under(tmp_path) == [last]


def test_the_versions_that_a_cloud_drive_hides_in_the_folder_are_not_undone(tmp_path):
    own = backed_up(tmp_path / "north/xlrules-backups/2026-12-31_222335", "Ana.xlsx", 1)
    backed_up(tmp_path / ".stversions/xlrules-backups/2026-12-31_222336", "Ana.xlsx", 10**9)
    assert last_backups_under(tmp_path) == [own]
