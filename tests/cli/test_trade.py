"""What `trade` and `award` print."""

from tests.support.breadth import always, sampled
from tests.support.evening import loot, rows, sheet

pytestmark = sampled(tests=2)


def test_trade_tells_the_change_the_speed_and_each_cell(xlrules):
    sheet("Bea", ("anvil", None, 370), "2 torches", gold=12)
    outcome = xlrules("trade", "p", "--pay", "20 cp", "--use", "2 torches")
    assert outcome.status == 0
    assert "Bea pays 20 copper (hands over 1 gold, and gets 8 silver back)." in outcome.text
    assert "Bea now moves at 120' (90' before)." in outcome.text
    assert 'cleared; it held "2 torches"' in outcome.text


def test_a_check_writes_nothing(xlrules):
    sheet("Bea", "torch")
    assert xlrules("trade", "p", "--use", "torch", "--check").status == 1
    assert rows("Bea") == ["torch"]


def test_json_has_both_sides_of_a_gift_and_party_tells_what_is_still_owed(xlrules):
    sheet("Ana", gold=100)
    sheet("Bea")
    loot("0", gifts=["gem of 100 gp=Ana"])
    giver, receiver = xlrules("trade", "p/Ana.xlsx", "--give", "20 gp", "--to", "Bea", "--json").json["trades"]
    assert giver.keys() == {"file", "name", "deeds", "speed_before", "speed_after", "owed"}
    assert (giver["owed"], receiver["owed"]) == (-30, 30)
    assert "The party owes: Bea 30 gp." in xlrules("party", "p").text


def test_a_refusal_claims_no_deed(xlrules):
    sheet("Bea", gold=1)
    outcome = xlrules("trade", "p", "--buy", "dagger", "--json")
    assert outcome.status == 1
    assert outcome.json["trades"] == []


@always
def test_awards_json_has_the_points_before_and_after_the_bonus(xlrules):
    sheet("Ana", strength=16, **{"class": "fighter"})
    [award] = xlrules("award", "p", "250", "--json").json["awards"]
    assert (award["points"], award["experience_bonus"], award["experience"]) == (250, 0.1, 275)
