"""Times the app beside `xlrules party`, on the same filled sheets.

    python -m tests.tools.benchmark_app [--sheets 8 80] [--rounds 5]

Each round runs `xlrules party` as a whole process, and then starts the app and asks it as its page does, with no
browser. A ratio is the app's time over that of `xlrules party` in the same round, so below 1 the app is faster.
"""

import argparse
import compileall
import contextlib
import http.client
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import xlrules
from tests.support.books import put, recalculated
from tests.tools.benchmark import filled_sheet, ratio, timed

XLRULES = [sys.executable, "-m", "xlrules"]
GAME, LANGUAGE = "cyclopedia", "es"
THINGS = "espada\n3 antorchas"
HAULS = ["900 gp", "950 gp, 300 sp", "2500 gp", "120 gp, 4000 cp", "75 gp"]


class Page:
    """Asks an app that this benchmark has started."""

    def __init__(self, address: str, pid: int) -> None:
        self.address, self._address, self._pid = address, urlsplit(address), pid
        # The longest that any one answer took, which is how long the bar stood still.
        self.longest_wait = 0.0

    def _ask_once(self, path: str, fields: dict[str, str] | None) -> tuple[int, str]:
        host, start = self._address.netloc, time.perf_counter()
        headers = {"Origin": f"http://{host}", "Content-Type": "application/x-www-form-urlencoded"}
        with contextlib.closing(http.client.HTTPConnection(host)) as connection:
            method = "POST" if fields else "GET"
            connection.request(method, self._address.path + path, fields and urlencode(fields), headers)
            response = connection.getresponse()
            answer = response.status, response.read().decode()
        self.longest_wait = max(self.longest_wait, time.perf_counter() - start)
        return answer

    def seconds_for(self, path: str, fields: dict[str, str] | None = None, expected: str = "") -> float:
        """Asks until the job ends. It stops if the answer lacks what is expected, since a refusal is quick."""
        start, status, text = time.perf_counter(), 202, ""
        while status == 202:
            status, text = self._ask_once(path, fields)
        if status != 200 or expected not in text:
            raise SystemExit(f"{path} answered {status}, without {expected!r}\n{text}")
        return time.perf_counter() - start

    def peak_memory(self) -> str:
        """Only Linux tells it of a process that is still running."""
        status = Path(f"/proc/{self._pid}/status")
        found = re.search(r"VmHWM:\s*(\d+)", status.read_text(encoding="utf-8")) if status.exists() else None
        return f"{int(found[1]) // 2**10} MB" if found else "unknown"


@contextlib.contextmanager
def running_app(party: Path, home: Path) -> Iterator[Page]:
    """Starts the app with its settings in a folder of their own, so that it forgets none of the user's campaigns."""
    settings = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
    environment = os.environ | settings | {"PYTHONUNBUFFERED": "1"}
    command = [*XLRULES, "app", str(party), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Page(next(line.strip() for line in process.stdout if line.startswith("http")), process.pid)
        finally:
            process.terminate()


def one_round(party: Path, work: Path, times: dict[str, list[float]], notes: dict[str, str]) -> None:
    seconds, output = timed([*XLRULES, "party", str(party), "--out", str(work / "screen.xlsx")])
    times["xlrules party"].append(seconds)
    name, start = re.findall(r"Character \d+", output)[0], time.perf_counter()
    with running_app(party, work) as page:
        for path in ("", "page.css", "static/page.js", "home"):
            page.seconds_for(path)
        page.seconds_for("party", expected=name)
        times["the party, from the start"].append(time.perf_counter() - start)
        times["the party again"].append(page.seconds_for("party", expected=name))
        page.seconds_for("treasure")
        hauls = [{"coins": coins, "things": THINGS, "_into": "shares"} for coins in HAULS]
        times["a changed haul"].append(statistics.median(page.seconds_for("treasure/draft", h, name) for h in hauls))
        notes["peak memory, with the sheets open"] = page.peak_memory()
        times["its preview, with every sheet typed"].append(page.seconds_for("treasure/share", hauls[0], "/apply"))
        notes["peak memory, after that preview"] = page.peak_memory()
        times["the longest wait for one answer"].append(page.longest_wait)


def measure(sheets: int, rounds: int, work: Path) -> None:
    party, times, notes = work / f"party of {sheets}", defaultdict(list), {}
    for number in range(sheets):
        put(party / f"{number}.xlsx", recalculated(filled_sheet(GAME, LANGUAGE, random.Random(number))))
    for _ in range(rounds):
        one_round(party, work, times, notes)
    print(f"{sheets} sheets; medians of {rounds} rounds, and each time over that of xlrules party, with its range")
    for name, own in times.items():
        print(f"{name:40}{statistics.median(own):6.2f} s  {ratio(own, times['xlrules party'])}")
    for name, note in notes.items():
        print(f"{name:40}{note:>8}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=int, nargs="+", default=[8, 80], help="the size of each party")
    parser.add_argument("--rounds", type=int, default=5, help="how often everything is timed")
    options = parser.parse_args()
    compileall.compile_dir(Path(xlrules.__file__).parent, quiet=1)  # as installing it does
    with tempfile.TemporaryDirectory() as temporary:
        for sheets in options.sheets:
            measure(sheets, options.rounds, Path(temporary))


if __name__ == "__main__":
    main()
