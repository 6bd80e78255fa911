"""A master, today's built-in sheet or only their values are sent to the party, with one account of it."""

from pathlib import Path

import pytest

from tests.jobs.house_rules.steps import moves
from tests.support.books import SUPERMAZAS, Saved, first_release, put, typed_in
from tests.support.breadth import sampled
from tests.support.jobs import plan, plan_and_commit
from tests.support.updating import saved_master
from xlrules.character.create import fill
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.house_rules.sending import Delivery, SendingRequest, plan_sending, remarks_on

pytestmark = [sampled(tests=1), pytest.mark.usefixtures("party")]
SHEET = Path("p/Supermazas.xlsx")


def sent(delivery, **options):
    return plan_and_commit(plan_sending, SendingRequest(delivery, **options), "p").proposal


@pytest.mark.parametrize("delivery", [Delivery.RULES, Delivery.TEMPLATE])
def test_a_master_tells_which_rules_change_and_whose_figures_move(delivery):
    master = put("master.xlsx", fill(saved_master(), {"rule_cn_per_bonus": 50}))
    sending = sent(delivery, master=master).result
    assert [each.text("en") for each in sending.rule_changes] == ["cn per Strength point: 100 -> 50"]
    assert moves(sending.movements)["Supermazas"]["Load"] == ("360", "510")
    assert ("pc_fall" in Saved(SHEET).names) == (delivery is Delivery.TEMPLATE)
    assert bool(sending.not_copied) == (delivery is Delivery.RULES)


def test_one_sheet_is_updated_and_told_its_new_name():
    put(SHEET, first_release(SUPERMAZAS))
    [report] = sent(Delivery.BUILT_IN, file=str(SHEET), edition="xlwings").result.reports
    assert "Supermazas.xlsm" in remarks_on(report)[-1].lines[0].text("en")
    assert Saved("p/Supermazas.xlsm")["out_running"] == 120
    assert Path("p/Putamierdus.xlsx").exists()


def test_values_are_saved_again():
    put(SHEET, typed_in(SUPERMAZAS))
    sent(Delivery.VALUES)
    assert Saved(SHEET)["out_load"] == 360


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (SendingRequest(Delivery.RULES), "choose a master"),
        (SendingRequest(Delivery.BUILT_IN, lang="fr"), "their lists"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(wrong, said):
    with pytest.raises(BadRequest, match=said):
        plan(plan_sending, wrong, "p")
