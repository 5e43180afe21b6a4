"""Scores what a chart draws against the true state of the run.

NAME.out is Massif's own file. NAME.truth has snapshots with trees that were asked of the same run,
through vgdb, at moments that Massif did not choose. Takes such files as arguments."""
import bisect
import json
import subprocess
import sys
from pathlib import Path

from support import CLI


def read_bands(path, *options):
    return json.loads(subprocess.check_output(
        [CLI, "bands", "--format=json", "--charge-to=my-code", *options, path]))


def find_drawn(outline, time):
    after = min(bisect.bisect_right(outline, time, key=lambda corner: corner["time"]),
                len(outline) - 1)
    left, right = outline[max(after - 1, 0)], outline[after]
    way = min((time - left["time"]) / max(right["time"] - left["time"], 1), 1)
    return [a + (b - a) * way for a, b in zip(left["bytes"], right["bytes"])]


def score(profile, truth):
    """As shares of the true area: the error of the top edge, the colour on bytes that its owner did
    not hold, and the hatching. Each true moment stands for the time that is nearest to it."""
    chart, true = read_bands(profile), read_bands(truth, "--bands=1000")
    rows = [row for row in true["rows"] if row["time"] <= chart["outline"][-1]["time"]]
    area = edge = colour = hatching = 0
    for before, row, after in zip([rows[0], *rows], rows, [*rows[1:], rows[-1]]):
        span = after["time"] - before["time"]
        held = {band["name"]: size for band, size in zip(true["bands"], row["bytes"])}
        drawn = find_drawn(chart["outline"], row["time"])
        area += span * sum(row["bytes"])
        edge += span * abs(sum(drawn) - sum(row["bytes"]))
        for band, size in zip(chart["bands"], drawn):
            colour += span * max(size - held.get(band["name"], 0), 0) * (band["kind"] == "owner")
            hatching += span * size * (band["kind"] == "not-sampled")
    return edge / area, colour / area, hatching / area


if __name__ == "__main__":
    scores = {Path(path).name: score(path, path.replace(".out", ".truth")) for path in sys.argv[1:]}
    scores["mean"] = [sum(column) / len(scores) for column in zip(*scores.values())]
    for name, shares in scores.items():
        print(f"{name:24}", *(f"{share:6.1%}" for share in shares))
