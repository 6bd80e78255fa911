"""A workbook that sets every case's expected value beside the live one."""

from xlrules.games import RULESET
from xlrules.layout import rules_tab
from xlrules.layout.form import Form, Workings
from xlrules.layout.plan import Named, Plan
from xlrules.rules.values import CellError

FAILURES = "out_failures"

_ERROR_TYPES = {"#DIV/0!": 2, "#VALUE!": 3, "#NUM!": 6, "#N/A": 7}


def plan_selftest(edition: str) -> Plan:
    # The expected words are Spanish, and so must the rules be.
    plan = Plan(rules_tab.BOTH_GAMES, "es", edition)
    form = Form(plan, plan.page("Self-test", [58, 14, 14, 10]), Workings(plan), width=4)
    every = RULESET.cases
    form.title("xlrules self-test")
    form.label(1, f"Failures, of {len(every)} cases. Empty or not 0: run xlrules addin doctor.", "row_label")
    form.cell(2, FAILURES, f'{len(every)}-COUNTIF(case_verdicts,"ok")')
    form.skip(height=24)
    form.page.frozen_rows = form.row
    form.headers("Formula", "Expected", "Live", "Verdict")
    plan.name("case_verdicts", Named(form.page.area(form.row, 4, len(every))))
    form.page.highlights.append((plan.names["case_verdicts"].area, f'D{form.row}<>"ok"', "bad"))
    for number, (formula, expected) in enumerate(every, 1):
        live, cell = f"case_{number}_live", f"B{form.row}"
        form.page.put(form.row, 1, formula, "cell_text")
        form.page.put(form.row, 2, str(expected) if isinstance(expected, CellError) else expected, "cell")
        form.cell(3, live, formula, "cell")
        if isinstance(expected, CellError):
            right = f"ERROR.TYPE({live})={_ERROR_TYPES[expected.code]}"
        else:
            right = f"{live}={cell}"
        form.cell(4, f"case_{number}_verdict", f'IF(IFERROR({right},FALSE),"ok","FAILED")', "cell")
        form.skip()
    rules_tab.lay_out(plan, RULESET.defaults("es"))
    return plan
