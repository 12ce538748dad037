"""Time to read a test command's output of 100 kB of boards, and of 1 MB."""

from functools import partial
from itertools import count

from benchmarks.measuring import best_times
from coderetreat.system.commands import plain_text
from coderetreat.watch.evidence import gather
from coderetreat.watch.runner_output import Tally

# Each row has its own number, in dead and live cells, because equal rows are read only once.
ROWS = {
    "hashes": "# {}\n",
    "dots": ".{}\n",
    "spaces": " " * 900 + "{}\n",
    "letters": "O{}\n",
    "ok": "ok {}\n",
    "dashes": "--- {}\n",
    "numbered": "Generation 1 {}\n",
    "crosses": "✖ {}\n",
    "wide rows": "# . " * 240 + "{}\n",
    "one line": "# {}",
}
CELLS = str.maketrans("01", ".O")
EVERY_RUNNER = "node --test jest vitest mocha jasmine rspec mvn gradle go test cargo test"


def main() -> None:
    for name, row in ROWS.items():
        small, large = (partial(_read, _flood(row, size)) for size in (100_000, 1_000_000))
        seconds = best_times({"small": small, "large": large}, repeats=3)
        ratio = seconds["large"] / seconds["small"]
        print(f"{name:10} {seconds['small']:6.3f} s -> {seconds['large']:6.3f} s ({ratio:4.1f}x)")


def _flood(row: str, size: int) -> str:
    rows = (row.format(f"{number:016b}".translate(CELLS)) for number in count())
    return "".join(next(rows) for _ in range(size // len(row.format("." * 16))))


def _read(output: str) -> None:
    gather(EVERY_RUNNER, plain_text(output), 1, Tally())
