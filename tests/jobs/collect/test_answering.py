"""What a view needs in which the GM picks answers, thinks again, and sees which files are done with."""

from tests.jobs.collect.conftest import ANA, SHEET
from tests.support.books import Saved, put, sheet_of, zipped
from tests.support.breadth import sampled
from tests.support.jobs import plan, plan_and_commit
from tests.support.mail import PARTY, gm_sets, played, preferences
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.collect.telling import answers_for_all, passages_of
from xlrules.merge.divergence import Verdict

pytestmark = sampled(tests=1)


def planned(*files, **request):
    return plan(plan_collect, CollectRequest(list(map(str, files)), **request), PARTY).result


def verdicts(collecting):
    return {each.question.key: each.verdict for each in collecting.asked}


def ids(collecting):
    return {each.question.key: each.question.id for each in collecting.asked}


def clashing(saturday):
    """The GM gave Ana 50 gold and a class, while she spent 20 and chose another."""
    gm_sets("gold=150", "class=guerrero")
    return put("in/Ana.xlsx", played(saturday, gold=80, **{"class": "ladrón"}))


def test_an_answer_goes_to_the_question_with_its_id_and_stays_on_the_list(saturday):
    copy = clashing(saturday)
    collecting = planned(copy, answers={ids(planned(copy))["gold"]: Verdict.BOTH})
    assert verdicts(collecting) == {"gold": Verdict.BOTH, "class": None}
    assert [each.key for each in collecting.questions] == ["class"]


def test_namesakes_and_names_with_signs_have_questions_of_their_own():
    files = {"A.gold=gm.xlsx": 1, "A.xlsx": 2}
    for file in files:
        put(PARTY / file, sheet_of({"pc_name": file.removesuffix(".xlsx")}))
    gm_sets("gold=100")
    copies = [put(f"in/{file}", played((PARTY / file).read_bytes(), gold=gold)) for file, gold in files.items()]
    gm_sets("gold=150")
    by_name = {each.name: each.id for each in planned(*copies).questions}
    answers = {by_name["A.gold=gm"]: Verdict.PLAYER, by_name["A"]: Verdict.GM}
    plan_and_commit(plan_collect, CollectRequest(list(map(str, copies)), answers=answers), PARTY)
    assert [Saved(PARTY / file)["pc_gold"] for file in files] == [1, 150]


def test_an_answer_does_not_outlive_its_figures(saturday):
    copy = clashing(saturday)
    answers = {ids(planned(copy))["gold"]: Verdict.GM}
    gm_sets("gold=200")
    assert verdicts(planned(copy, answers=answers))["gold"] is None


def test_an_answer_for_all_is_offered_if_it_settles_several(saturday):
    """Two classes cannot be added up, so "both" would settle only the gold."""
    collecting = planned(clashing(saturday))
    both = list(ids(collecting).values())
    assert answers_for_all(collecting.asked) == {Verdict.GM: both, Verdict.PLAYER: both}


def test_who_a_copy_is_cannot_be_said_for_all(saturday):
    collecting = planned(*(put(f"in/master {number}.xlsx", played(saturday, gold=number)) for number in (1, 2)))
    assert len(collecting.questions) == 2
    assert answers_for_all(collecting.asked) == {}


def test_who_a_copy_was_taken_for_is_shown_only_beside_other_questions():
    put(SHEET, sheet_of({**ANA, "pc_gold": 5}))
    assert planned(put("in/same.xlsx", played(SHEET.read_bytes()))).asked == []
    other = put("in/other.xlsx", sheet_of({**ANA, "pc_gold": 9}))
    assert verdicts(planned(other)) == {"": Verdict.SAME, "gold": None}
    [report] = planned(other, answers={ids(planned(other))[""]: Verdict.NEW}).reports[1:]
    assert report.detail.joins


def test_a_file_is_spent_unless_something_in_it_still_waits(saturday):
    ana, eva, bea = clashing(saturday), sheet_of({"pc_name": "Eva"}), sheet_of({"pc_name": "Bea"})
    alone, notes = put("in/Eva.xlsx", eva), put("in/notes.txt", b"hello")
    with_notes = put("in/a.zip", zipped({"Bea.xlsx": bea, "notes.txt": b"hello"}))
    with_ana = put("in/b.zip", zipped({"Eva.xlsx": eva, "Ana.xlsx": ana.read_bytes()}))
    with_damage = put("in/c.zip", zipped({"Eva.xlsx": eva, "cut.xlsx": bea[:999]}))
    files = ana, alone, notes, with_notes, with_ana, with_damage
    assert set(planned(*files).spent) == {alone, with_notes}
    assert set(planned(*files, preferences=preferences("gm")).spent) == {ana, alone, with_notes, with_ana}


def test_the_changes_are_told_by_who_made_them(saturday):
    gm_sets("hp=3")
    [report] = planned(put("in/Ana.xlsx", played(saturday, gold=80))).reports
    told = {
        str(heading): [str(line).partition(": ")[2] for line in lines]
        for heading, lines, _ in passages_of(report.detail.taken[0])
    }
    assert told == {"The player changed:": ["100 -> 80"], "It had missed:": ["8 -> 3"]}
