import pytest

from tests.support.books import put, sheet_of
from tests.support.far_page import FarPage
from tests.support.mail import PARTY


@pytest.fixture(autouse=True)
def _two_characters():
    for name in ("Ana", "Gorp"):
        entries = {"pc_name": name, "pc_strength": 12, "pc_gold": 10, "pc_hp": 8, "pc_hp_max": 8}
        put(PARTY / f"{name}.xlsx", sheet_of(entries))


@pytest.fixture
def page(tmp_path_factory):
    return FarPage(tmp_path_factory.mktemp("page"))
