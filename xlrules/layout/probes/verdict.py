"""The one cell that says whether every check is right, and the advice under it."""

from xlrules.formula.terms import quote
from xlrules.layout.form import Fixed, Form, Highlight, Result
from xlrules.layout.probes import checks_tab
from xlrules.layout.probes.by_hand import STALE, TRIED
from xlrules.layout.probes.checks_tab import HARMS, MARKS, RESULTS
from xlrules.layout.probes.probe import UNKNOWN_FUNCTION, mark
from xlrules.layout.selftest import FAILURES
from xlrules.locale import tr

VERDICT, ADVICE = "out_verdict", "out_advice"
# What Google Sheets shows while a script runs, in English and in Spanish.
_LOADING = ("Loading*", "Cargando*")


def _count(form: Form, checks: int, has_script: bool) -> None:
    """Adds the count of failures. Whatever did not earn its mark is one, and so is a check that was never run."""
    # A program that marks these wrong answers as right cannot be believed about the rest.
    wrong = [mark("sample_zero", "1", False), mark("sample_word", '"DAGA"', True), mark("sample_error", "0", False)]
    form.hidden("verdict_control", "+".join(wrong))
    form.hidden("verdict_total", f"{checks}+{TRIED}" if has_script else str(checks))
    failures = f"{checks}-SUM({MARKS})" + (f"+{STALE}" if has_script else "")
    form.hidden(FAILURES, f"IF(verdict_control=0,{failures},verdict_total)")


def _script_advice(form: Form, first_call: str, otherwise: str) -> str:
    say = form.plan.say
    missing = tr(
        "The script is missing. Paste xlrules.gs under Extensions > Apps Script, save it, and reload this page."
    )
    loading = tr("The script has not answered. If cells say “Loading...”, wait a moment, or reload this page.")
    stale = tr("The functions did not follow the changed rule. If this stays, results go stale when a rule changes.")
    waiting = "+".join(f"COUNTIF({RESULTS},{quote(text)})" for text in _LOADING)
    answered = f"IF({waiting}>0,{say(loading)},IF({FAILURES}={STALE},{say(stale)},{otherwise}))"
    unanswered = f"IF(ERROR.TYPE({first_call})={UNKNOWN_FUNCTION},{say(missing)},{say(loading)})"
    return f"IF(ISERROR({first_call}),{unanswered},{answered})"


def _advice(form: Form, first_call: str) -> str:
    say = form.plan.say
    # The lookup may be the very thing that fails.
    harm = f'IFERROR(INDEX({HARMS},MATCH(0,{MARKS},0)),"?")'
    failed = say(tr("See the red rows of the {tab} tab. The first: {harm}", tab=checks_tab.TITLE, harm=harm))
    passed = tr("This program calculates all that the sheets ask of it.")
    if first_call:
        failed = _script_advice(form, first_call, failed)
        # An add-in or the extension answers the same calls.
        passed = tr("{passed} That speaks for the script only if this is Google Sheets.", passed=passed)
    return f"IF({FAILURES}=0,{say(passed)},{failed})"


def lay_out(form: Form, checks: int, first_call: str = "") -> None:
    """Lays out the verdict. Where a script is tried, `first_call` is a cell in which it must give a value."""
    say, width = form.plan.say, form.width
    _count(form, checks, bool(first_call))
    right = say(tr("All {total} right", total="verdict_total"))
    wrong = say(tr("{failures} of {total} wrong", failures=FAILURES, total="verdict_total"))
    unknown = say(tr("Not calculated"))
    counted = f"IF({FAILURES}=verdict_total,{unknown},IF({FAILURES}=0,{right},{wrong}))"
    verdict = f"IF(ISNUMBER({FAILURES}),{counted},{unknown})"
    form.row(height=8)
    form.row(Result(VERDICT, verdict, "tile", columns=width, highlight=Highlight(f"{VERDICT}<>{right}")), height=64)
    form.row(Result(ADVICE, _advice(form, first_call), "line", columns=width), height=48)
    # No formula can say this, since it is for when none is calculated.
    empty = tr(
        "If the large cell is empty, or shows 0 or an error, nothing was calculated. "
        "Open the file in a spreadsheet program, not in a preview, and enable editing."
    )
    form.row(Fixed(empty, "note", columns=width), height=30)
