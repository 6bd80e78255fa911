import pytest

from xlrules.jobs.common.differences import changes_between


def told(before, after):
    old, new = ({f"inv_item/{item}": [{"item": item}] for item in items} for items in (before, after))
    return [each.line.text("en") for each in changes_between(old, new, "cyclopedia", "en")]


@pytest.mark.parametrize(
    ("before", "after"),
    [("6 antorchas", "9 antorchas"), ("2 antorchas", "1 antorcha"), ("raciones (7 días)", "raciones (6 días)")],
)
def test_another_number_in_a_name_is_one_change(before, after):
    assert told([before], [after]) == [f'Item: "{before}" -> "{after}"']


def test_another_thing_is_two():
    assert told(["6 antorchas"], ["6 velas"]) == ["added 6 velas", "removed 6 antorchas"]
