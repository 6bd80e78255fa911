"""The tab that sets each check's expected value beside the live one, and marks it."""

from collections.abc import Sequence

from xlrules.formula.terms import quote
from xlrules.layout.form import Fixed, Form, Result
from xlrules.layout.format import Named
from xlrules.layout.plan import Plan
from xlrules.layout.probes.probe import Probe, ProbeGroup, mark, mark_error
from xlrules.locale import tr
from xlrules.rules.values import CellError

TITLE = tr("Checks")
# The names of three columns, from the first heading to the last check. A mark is 1 for right and 0 for wrong.
HARMS, RESULTS, MARKS = "check_harms", "check_results", "check_marks"
_LETTERS_IN_A_LINE, _LINE_HEIGHT = 58, 13


def live_name(number: int) -> str:
    return f"check_{number}_live"


def _row(form: Form, number: int, probe: Probe, sound: dict[str, int]) -> None:
    """Adds a check. `sound` has, for each rule, the number of a check in which it must give a value."""
    plan, live, expected = form.plan, live_name(number), probe.expected
    if isinstance(expected, CellError):
        marking, expected = mark_error(live, f"check_{sound[probe.function]}_mark"), plan.text(tr("an error"))
    else:
        marking = mark(live, f"C{form.next_row}", isinstance(expected, str))
    form.hidden(f"check_{number}_mark", marking)
    verdict = f"IF(check_{number}_mark=1,{plan.say(tr('ok'))},{plan.say(tr('FAILED'))})"
    harm, shown = plan.text(probe.harm), probe.shown or probe.formula.replace("_xlfn.", "")
    form.row(
        Fixed(harm, "screen_list"),
        Fixed(shown, "source"),
        Fixed(expected, "cell"),
        Result(live, probe.formula, "cell"),
        Result(f"check_{number}_verdict", verdict, "cell"),
        height=_LINE_HEIGHT * (len(harm) // _LETTERS_IN_A_LINE + 1) + 3,
    )


def lay_out(form: Form, groups: Sequence[ProbeGroup]) -> None:
    """Lays out the checks, which are numbered from 1 across the groups."""
    plan, page = form.plan, form.page
    form.title(TITLE)
    form.headers(tr("What goes wrong if it fails"), tr("Formula"), tr("Expected"), tr("Live"), tr("Verdict"))
    form.freeze()
    top, first = form.next_row, 1
    sound: dict[str, int] = {}
    for group in groups:
        form.heading(group.title)
        numbered = list(enumerate(group.probes, first))
        sound |= {each.function: at for at, each in reversed(numbered) if not isinstance(each.expected, CellError)}
        for number, probe in numbered:
            _row(form, number, probe, sound)
        first += len(numbered)
    for name, column in ((HARMS, 1), (RESULTS, 4), (MARKS, min(page.hidden_columns))):
        plan.name(name, Named(page.area(top, column, form.next_row - top)))
    failed = quote(plan.text(tr("FAILED")))
    page.highlights.append((page.area(top, 1, form.next_row - top, form.width), f"$E{top}={failed}", "bad"))


def start(plan: Plan) -> Form:
    page = plan.page(TITLE, [56, 62, 16, 16, 10])
    page.landscape, page.pages_down = True, 0
    return Form(plan, page)
