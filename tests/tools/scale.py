"""Times `xlrules recalc` on large workbooks, each at two sizes, to show how the time grows.

python -m tests.tools.scale
"""

import tempfile
from pathlib import Path

from tests.support.books import Saved, put
from tests.support.large import JOBS
from tests.tools.benchmark import MEASURED_RECALC, timed

_SIZES = {"running subtotals": 5000, "backward chain": 100_000}


def main() -> None:
    print("| Job | Size | Seconds | MB | Ten times the size | MB |\n| --- | ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as work:
        for name, job in JOBS.items():
            row = [name, f"{(size := _SIZES.get(name, 3000)):,}"]
            for data, address, expected in map(job, (size, 10 * size)):
                path = put(Path(work, "large.xlsx"), data)
                seconds, peak = timed([[*MEASURED_RECALC, str(path)]])
                assert Saved(path)[address] == expected
                row += [f"{seconds:.1f}", peak]
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
