"""The fixed vocabularies of Cyclopedia."""

from xlrules.rules.words import Word


class Pace(Word):
    RUNNING = "running"
    ENCOUNTER = "encounter"


class Action(Word):
    ATTACK = "attack"
    RUN = "run"
    WITHDRAW = "withdraw"
    RETREAT = "retreat"
    STAND_UP = "stand up"


class Unit(Word):
    LB = "lb", "libras", "pounds"
    KG = "kg", "kilos"
