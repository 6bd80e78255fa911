import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, put, sheet_of


@pytest.fixture
def party():
    """Supermazas carries 360 cn after his Strength, just within the first band. Gorp plays the other game."""
    put("p/Supermazas.xlsx", sheet_of(SUPERMAZAS))
    put("p/Putamierdus.xlsx", sheet_of(PUTAMIERDUS, lang="en"))
    put("p/Gorp.xlsx", sheet_of({**GORP, "pc_nights": 5}, "sombra"))
