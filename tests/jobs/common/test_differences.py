import pytest

from xlrules.jobs.common.differences import changes_between


def told(before, after):
    old, new = ({f"inventory/{item}": [{"item": item}] for item in items} for items in (before, after))
    return [each.line.text("en") for each in changes_between(old, new, "cyclopedia", "en")]


@pytest.mark.parametrize(
    ("before", "after"),
    [("6 antorchas", "9 antorchas"), ("2 antorchas", "1 antorcha"), ("raciones (7 días)", "raciones (6 días)")],
)
def test_another_number_in_a_name_is_one_change(before, after):
    assert told([before], [after]) == [f'Item: "{before}" -> "{after}"']


def test_another_thing_is_two():
    assert told(["6 antorchas"], ["6 velas"]) == ["added 6 velas", "removed 6 antorchas"]


@pytest.mark.parametrize(
    ("game", "key", "line"),
    [
        ("cyclopedia", "inventory/daga", "added daga"),
        ("cyclopedia", "gear_1/daga", "added daga"),
        ("cyclopedia", "attacks/daga", "added daga (weapon)"),
        ("cyclopedia", "spells/luz", "added luz (spell)"),
        ("cyclopedia", "pc_pets/gato", "added gato (pets)"),
        ("sombra", "skills/sigilo", "added sigilo (skill)"),
        ("sombra", "blows/14", "added 14 (damage)"),
    ],
)
def test_a_row_says_what_it_is_unless_it_is_carried(game, key, line):
    [change] = changes_between({}, {key: [{"item": key.partition("/")[2]}]}, game, "en")
    assert change.line.text("en") == line


def test_a_home_made_sheets_boxes_go_by_plain_labels():
    changes = changes_between({}, {"pc_weight": 633, "pc_armour_class": 5, "pc_level": 2}, "cyclopedia", "en")
    assert {each.key: each.label for each in changes} == {
        "weight": "Total weight",
        "armour_class": "Armour class",
        "level": "Level",
    }
