"""What no formula can see: a few cells for the reader to try."""

from typing import NamedTuple

from xlrules.layout import validation
from xlrules.layout.form import YES_NO, Fixed, Form, Highlight, Input, Result
from xlrules.layout.plan import Bounds, PickList, Plan
from xlrules.layout.probes.probe import mark
from xlrules.locale import Message, tr

# The names of two cells that hold 1 or 0: whether the setting was changed, and whether the call then failed to follow.
TRIED, STALE = "fresh_tried", "fresh_stale"


class Freshness(NamedTuple):
    """A call that depends on a setting which it does not take as an argument, and on which no case depends."""

    setting: str
    call: str
    # The same result, with no function of ours.
    plain: str


def _question(form: Form, name: str, question: Message, check: Bounds | PickList | Highlight) -> None:
    page, highlight = form.page, check if isinstance(check, Highlight) else None
    if not isinstance(check, Highlight):
        page.validations.append((page.area(form.next_row, 2), check))
    page.validations.append((page.area(form.next_row, 3), validation.for_input(YES_NO, form.plan.lang)))
    answer = Input(f"{name}_answer", question)
    form.row(Fixed(question, "screen_list"), Input(name, question, highlight=highlight), answer, height=32)


def lay_out(form: Form) -> None:
    text = form.plan.text
    form.heading(tr("Four things to try by hand"))
    form.row(Fixed(tr("The verdict does not count these. A “no” spoils a help in typing, but no result."), "reason"))
    form.headers("", tr("Try here"), tr("Yes or no?"))
    bounds = Bounds("MIN(sample_score)", "MAX(sample_score)", True, text(tr("This cell takes only 3 to 18.")))
    names = PickList("sample_name", text(tr("Pick from the list, or type a name that the catalogue has.")), loose=True)
    _question(form, "hand_bounds", tr("Type 18, and then 19. Is the 18 accepted, and the 19 refused?"), bounds)
    _question(form, "hand_list", tr("Click the cell and open its list. Does it offer “antorcha”?"), names)
    _question(form, "hand_loose", tr("Type “piano”, which is not in the list. Does it stay in the cell?"), names)
    _question(form, "hand_colour", tr("Type an x. Does the cell turn red?"), Highlight('hand_colour="x"'))


def lay_out_freshness(form: Form, rules: Plan, freshness: Freshness) -> None:
    """Asks the reader to change a setting. `rules` is the plan that has the rules tab, in its own language."""
    say, name = form.plan.say, f"rule_{freshness.setting}"
    area, shipped = rules.names[name].area, rules.ruleset.defaults().settings[freshness.setting]
    form.hidden("fresh_call", freshness.call)
    form.hidden("fresh_plain", freshness.plain)
    form.hidden(TRIED, f"IF(ISNUMBER({name}),IF({name}={shipped},0,1),0)")
    form.hidden(STALE, f"IF({TRIED}=1,1-{mark('fresh_call', 'fresh_plain', is_text=False)},0)")
    form.heading(tr("Do the functions follow a change of rules?"))
    instruction = tr(
        "On the {tab} tab, type 2 in {cell} (“{label}”), and come back. From then on the verdict counts this too.",
        tab=rules.pages[area.tab].title,
        cell=area.a1(),
        label=rules.names[name].label,
    )
    state = f"IF({TRIED}=1,IF({STALE}=0,{say(tr('ok'))},{say(tr('FAILED'))}),{say(tr('not tried yet'))})"
    result = Result("out_freshness", state, columns=2, highlight=Highlight(f"{STALE}=1"))
    form.row(Fixed(instruction, "screen_list"), result, height=44)
