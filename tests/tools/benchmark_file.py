"""Times the app as one file beside the installed app, both in Chromium, on the same filled sheets.

    python -m tests.tools.benchmark_file xlrules.html [--sheets 8] [--rounds 3]

Each step is timed from the GM's click to the drawn answer. A ratio is the file's time over the installed app's in the
same round. The file works in a real folder.
"""

import argparse
import compileall
import contextlib
import random
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import xlrules
from tests.support.books import put, recalculated
from tests.support.browser import LAPTOP, Visitor, chromium
from tests.support.onefile import opened
from tests.tools.benchmark import filled_sheet, ratio
from tests.tools.benchmark_app import GAME, HAULS, LANGUAGE, running_app

Times = dict[str, list[float]]
START = "from the start to the party"


@contextlib.contextmanager
def timing(times: Times, step: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    times[step].append(time.perf_counter() - start)


def play(gm: Visitor, times: Times) -> None:
    gm.go("/treasure")
    gm.type("Coins", HAULS[0])
    with timing(times, "a changed haul"):
        gm.type("Coins", HAULS[1])
    with timing(times, "its preview"):
        gm.click("Share it out")
    with timing(times, "applying it"):
        gm.apply()
    gm.go("/rules")
    with timing(times, "a house rule, tried and previewed"):
        gm.type("cn per Strength point", "50")
        gm.click("Apply to every sheet…")
    with timing(times, "applying that"):
        gm.apply()
    gm.go("/new")
    gm.page.locator("[name=names]").fill("Ana\nBea")
    with timing(times, "two new sheets"):
        gm.click("Show the new sheets")
        gm.apply()


def with_the_installed_app(browser, party: Path, times: Times) -> None:
    with browser.new_context(viewport=LAPTOP) as context, contextlib.ExitStack() as running:
        gm = Visitor(context.new_page())
        with timing(times, START):
            gm.open(running.enter_context(running_app(party, party.parent)).address)
            gm.page.wait_for_selector(".members")
        gm.speak("en")
        play(gm, times)


def with_the_file(browser, file: Path, party: Path, times: Times) -> None:
    with opened(browser, file) as gm:
        gm.page.goto("about:blank")
        with timing(times, START):
            with timing(times, "until Start is shown"):
                gm.open(file.as_uri())
            gm.pick(party)
            gm.page.wait_for_selector(".members")
        play(gm, times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="what xlrules app --save wrote")
    parser.add_argument("--sheets", type=int, default=8, help="the size of the party")
    parser.add_argument("--rounds", type=int, default=3, help="how often everything is timed")
    options = parser.parse_args()
    compileall.compile_dir(Path(xlrules.__file__).parent, quiet=1)  # as installing it does
    installed, in_the_file = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as work, chromium() as browser:
        for number in range(options.sheets):
            put(
                Path(work, "sheets", f"{number}.xlsx"),
                recalculated(filled_sheet(GAME, LANGUAGE, random.Random(number))),
            )
        for number in range(options.rounds):
            first, second = (
                shutil.copytree(Path(work, "sheets"), Path(work, f"{number}{each}", "party")) for each in "ab"
            )
            with_the_installed_app(browser, first, installed)
            with_the_file(browser, options.file.resolve(), second, in_the_file)
    print(f"{options.file.stat().st_size / 1e6:.1f} MB; {options.sheets} sheets; medians of {options.rounds} rounds")
    print(f"{'':36}{'installed':>10}{'one file':>10}")
    for step, own in in_the_file.items():
        native = installed.get(step)
        beside = f"{statistics.median(native):8.2f} s" if native else ""
        print(f"{step:36}{beside:10}{statistics.median(own):8.2f} s  {ratio(own, native) if native else ''}")


if __name__ == "__main__":
    main()
