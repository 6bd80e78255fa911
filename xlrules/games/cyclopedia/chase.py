"""A chase: everyone runs for themselves, at full speed until they are exhausted."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.games.cyclopedia.adventurer import Adventurer
from xlrules.games.cyclopedia.movement import run_rounds, speed
from xlrules.games.marks import legend_of
from xlrules.games.outcome import Omen, RaceChart, RaceLane, SceneOutcome, named
from xlrules.games.scenes import Scene, Stage
from xlrules.layout.play_tab import AVERAGE_SCORE
from xlrules.locale import Message, joined, tr, tr_count
from xlrules.rules.arguments import Number

_MOST_ROUNDS = 1000
_AT_LEAST_ONE = Number(least=1)


class _Pursuit(NamedTuple):
    speed: float
    head_start: float
    rounds: int


class _Runner(NamedTuple):
    who: Adventurer
    # For how many rounds they keep up their speed, and their speed after that.
    fresh_rounds: float
    tired_speed: float
    # Whether `fresh_rounds` is that of an average Constitution, for want of their own.
    is_average: bool


def _runner(stage: Stage[Adventurer], who: Adventurer) -> _Runner:
    rounds = run_rounds(stage.rules, AVERAGE_SCORE) if who.rounds is None else who.rounds
    is_riding = who.mount is not None and who.mount.ridden
    return _Runner(who, rounds, who.speed if is_riding else min(who.speed, who.encounter), who.rounds is None)


def _leads(runner: _Runner, pursuit: _Pursuit) -> list[float]:
    leads = [pursuit.head_start]
    while leads[-1] > 0 and len(leads) <= pursuit.rounds:
        feet = runner.who.speed if len(leads) <= runner.fresh_rounds else runner.tired_speed
        leads.append(max(0, leads[-1] + feet - pursuit.speed))
    return leads


def _tires(runner: _Runner, last_round: int) -> bool:
    return runner.tired_speed < runner.who.speed and last_round > runner.fresh_rounds


def _working(runner: _Runner, pursuit: _Pursuit, last_round: int, is_caught: bool) -> Iterator[Message]:
    who, mount = runner.who, runner.who.pacing_mount
    feet = joined([tr("{speed}'", speed=who.speed), who.marks.sign("speed")], "")
    if mount and mount.ridden:
        yield tr("Rides ({mount}) at {speed} a round.", mount=mount.name, speed=feet)
    elif mount:
        yield tr("Leads a slower mount ({mount}), at {speed} a round.", mount=mount.name, speed=feet)
    elif who.exhausted:
        yield tr("Is exhausted already, and runs at only {speed} a round.", speed=feet)
    else:
        load = who.marks.on(who.load, "load") or 0
        yield tr("Runs at {speed} a round, with a load of {load} cn.", speed=feet, load=load)
    if who.speed < pursuit.speed:
        yield tr("The pursuers gain {feet}' each round.", feet=pursuit.speed - who.speed)
    if _tires(runner, last_round):
        yield tr(
            "Is exhausted after round {round}, and slows to {speed}'.",
            round=runner.fresh_rounds,
            speed=runner.tired_speed,
        )
    if _tires(runner, last_round) and runner.is_average:
        yield tr("The sheet has no Constitution, so {score} stands in for it.", score=AVERAGE_SCORE)
    if is_caught and who.to_shed:
        yield tr("Would go faster with {cn} cn less.", cn=who.to_shed)


def _lane(runner: _Runner, pursuit: _Pursuit) -> tuple[RaceLane, str]:
    """Gives someone's lane, and the signs of its verdict."""
    who, leads = runner.who, _leads(runner, pursuit)
    last_round, is_caught = len(leads) - 1, leads[-1] == 0
    sign = "~" if runner.is_average and _tires(runner, last_round) else who.marks.sign("speed", "load")
    if is_caught:
        verdict, omen = tr("Caught in round {round}", round=last_round), Omen.BAD
    else:
        verdict, omen = tr("Gets away, {feet}' ahead", feet=leads[-1]), Omen.GOOD
    working = list(_working(runner, pursuit, last_round, is_caught))
    return RaceLane(who.label, leads, joined([verdict, sign], ""), omen, working), sign


def _ask(stage: Stage[Adventurer]) -> _Pursuit:
    """By default the pursuers carry nothing, have an average Constitution, and are a round's run behind."""
    unloaded, average = speed(stage.rules, 0), run_rounds(stage.rules, AVERAGE_SCORE)
    stage.heading(tr("The pursuers"))
    feet = stage.number("speed", tr("Their speed (feet a round)"), _AT_LEAST_ONE, unloaded)
    head_start = stage.number("head_start", tr("The party's head start (feet)"), _AT_LEAST_ONE, max(1, unloaded))
    usual = max(1, min(average, _MOST_ROUNDS))
    rounds = stage.number("rounds", tr("Rounds before they give up"), _AT_LEAST_ONE, usual, _MOST_ROUNDS)
    return _Pursuit(feet, head_start, int(rounds))


def _verdict(caught: list[RaceLane]) -> Iterator[Message]:
    if not caught:
        yield tr("Everyone gets away.")
        return
    soonest = caught[0].last_round
    first = [lane.name for lane in caught if lane.last_round == soonest]
    yield tr_count(
        "{names} is caught in round {round}.",
        "{names} are caught in round {round}.",
        count=len(first),
        names=named(first),
        round=soonest,
    )
    if later := len(caught) - len(first):
        yield tr_count("{count} more is caught later.", "{count} more are caught later.", count=later)


def _play(stage: Stage[Adventurer]) -> SceneOutcome:
    pursuit = _ask(stage)
    raced = [_lane(_runner(stage, who), pursuit) for who in stage.cast]
    lanes = sorted((lane for lane, _ in raced), key=lambda lane: (lane.leads[-1], lane.last_round))
    verdict = list(_verdict([lane for lane in lanes if lane.omen is Omen.BAD]))
    notes = [tr("Nobody waits for anyone, and no mount tires."), *legend_of("".join(sign for _, sign in raced))]
    return SceneOutcome(verdict, [RaceChart(tr("Each one's lead, round by round"), pursuit.rounds, lanes)], notes)


CHASE = Scene("chase", tr("A chase"), tr("The party runs. See who is caught, and in which round."), _play)
