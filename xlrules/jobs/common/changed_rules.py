"""Names the rules that a master changes in the sheets, whether it gives them only its rules or all of itself."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol, TypeVar

from xlrules.jobs.common.report import Report
from xlrules.locale import Message, first_few

_CHANGES_IN_THE_HISTORY = 3


class _ChangesRules(Protocol):
    @property
    def labelled_rule_changes(self) -> Sequence[Message]: ...


Account = TypeVar("Account", bound=_ChangesRules)


def changed_rules(reports: Sequence[Report[Account]]) -> dict[Message, list[str]]:
    """Lists each change of a rule once, with the files that it reaches."""
    files = defaultdict(list)
    for report in reports:
        for change in report.detail.labelled_rule_changes if report.detail else ():
            files[change].append(report.file)
    return files


def changed_rules_in_short(lang: str, reports: Sequence[Report[Account]]) -> str:
    changes = list(changed_rules(reports))
    return first_few(changes, _CHANGES_IN_THE_HISTORY).text(lang) if changes else ""
