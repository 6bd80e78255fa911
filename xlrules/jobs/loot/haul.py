"""Reads coins as people write them: 2000 mo, 3.000 de plata and 50 gp."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from xlrules.games import GAMES
from xlrules.games.keys import COIN_WORDS
from xlrules.jobs.common.errors import BadRequest
from xlrules.locale import tr
from xlrules.rules.text import words_of
from xlrules.rules.values import VALUE, RuleError, show
from xlrules.rules.words import Coin

MOST_COINS = 999_999_999
# Coins are whole, so three digits after a point, a comma or a space can only be thousands.
_NUMBER = re.compile(r"((?<![\d.])[1-9]\d{0,2}(?:[.,\s]\d{3})+(?!\d)|\d+)")
_FILLER = re.compile("de|en|y|e|of|in|and|(moneda|pieza|coin|piece)s?")
_BETWEEN = re.compile(r"[\s,;+.]*(?:[^\W\d_][\s,;+.]*)*")
_JOINT = re.compile(r"[;+]|,(?!\d)|\b(?:and|y)\b", re.IGNORECASE)
_BESIDE_PLATINUM = {"gp", "sp", "cp", "ep", "mp", "plata"}
_PIEZAS = {"po", "pc", "pe", "ppt"}


class BadCoins(BadRequest):
    """The coins of a haul cannot be read, or are not the game's."""


def _unreadable(typed: str) -> RuleError:
    return RuleError(
        VALUE, tr('{text} is not an amount of coins: give whole numbers, as "2000 gp, 3000 sp"', text=show(typed))
    )


def _coin_called(words: list[str]) -> Coin | None:
    word = " ".join(words)
    return Coin.find(word) or next((coin for coin, short in COIN_WORDS.items() if word.replace(" ", "") in short), None)


def _metal_words(text: str) -> list[str]:
    return [word for word in words_of(text) if not _FILLER.fullmatch(word)]


def is_coins(typed: str) -> bool:
    """Whether a text has only numbers and the names of coins, and so is not meant as a thing."""
    before, *rest = _NUMBER.split(typed)
    names = map(_metal_words, rest[1::2])
    return bool(rest) and not words_of(before) and all(not words or _coin_called(words) for words in names)


def thing_among(typed: str) -> str | None:
    """Finds the first part of some coins that has words which name no coin."""
    for part in _JOINT.split(typed):
        if any(words and not _coin_called(words) for words in map(_metal_words, _NUMBER.split(part)[::2])):
            return part.strip()
    return None


def _metal(words: list[str]) -> Coin:
    if coin := _coin_called(words):
        return coin
    raise RuleError(VALUE, tr("{text} is no coin: give pp, gp, ep, sp or cp, or the metal", text=show(" ".join(words))))


def _may_be_silver(words: set[str], lang: str) -> bool:
    """Tells whether pp is in doubt. In Spanish, pp is also piezas de plata."""
    return bool(words & _PIEZAS) or (lang == "es" and not words & _BESIDE_PLATINUM)


def read_coins(typed: str, lang: str) -> dict[Coin, int]:
    """Reads a haul's coins, as typed in `lang`. A bare number is gold."""
    before, *rest = _NUMBER.split(typed)
    numbers, texts = rest[::2], rest[1::2]
    if before.strip() or not numbers or not all(map(_BETWEEN.fullmatch, texts)):
        raise _unreadable(typed)
    names = list(map(_metal_words, texts))
    if len(names) > 1 and not all(names):
        raise _unreadable(typed)
    if ["pp"] in names and _may_be_silver({word for words in names for word in words}, lang):
        raise RuleError(VALUE, tr("pp may be silver or platinum: write the metal out"))
    coins: Counter[Coin] = Counter()
    for number, words in zip(numbers, names, strict=True):
        digits = re.sub(r"\D", "", number).lstrip("0")
        coins[_metal(words) if words else Coin.GOLD] += int(digits[: len(str(MOST_COINS)) + 1] or 0)
    if coins.total() > MOST_COINS:
        raise RuleError(VALUE, tr("that is too many coins: give at most {most}", most=MOST_COINS))
    return {coin: coins[coin] for coin in Coin if coins[coin]}


def check_metals(coins: Iterable[Coin], known: Container[Coin], game: str) -> None:
    if foreign := [coin for coin in coins if coin not in known]:
        problem = tr(
            "{game} has no coins of {metals}: give their worth in another metal", game=GAMES[game].name, metals=foreign
        )
        raise BadCoins(problem)
