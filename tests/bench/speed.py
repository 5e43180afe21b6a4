"""Times Moraine beside other tools in one run, and prints ratios and peak memory.

MORAINE_BIG names a folder that has heap.out and pages.out, or in which to make them.
It needs 40 GB.
MORAINE_QUICK=1 leaves out ms_print and massif-visualizer, which take minutes.
"""
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from inputs import LOOPING, PARSING, make_heaptrack, make_real, make_repeated, make_synthetic

BUILD = Path(os.environ["MORAINE_BUILD"])
CLI = BUILD / "src/cli/moraine-cli"
WINDOW = BUILD / "tests/bench/bench-window"
SAMPLE = Path(__file__).resolve().parents[2] / "data/sample/service.massif"
FOLDER = Path(os.environ.get("MORAINE_BIG", BUILD / "big")).resolve()
QUICK = bool(os.environ.get("MORAINE_QUICK"))
N_TURNS = 15  # a recorder adds less than two runs of one program differ
os.environ.update(GSETTINGS_SCHEMA_DIR=str(BUILD / "src/app"), GTK_A11Y="none",
                  XDG_CACHE_HOME=str(FOLDER))


def measure(*command, runs=5):
    """The best of some runs in seconds, and the peak memory in MiB."""
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        # Through time(1): a child of this script would inherit its peak.
        report = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL,
                                stderr=subprocess.PIPE, check=True).stderr
        best = min(best, time.perf_counter() - start)
    return best, int(report.split()[-1]) / 1024


def measure_in_turns(program, *recorders):
    """The best time of each recorder on the program. They take turns, as the machine drifts."""
    turns = [[measure(*recorder, *program, runs=1)[0] for recorder in recorders]
             for _ in range(N_TURNS)]
    return map(min, zip(*turns))


def measure_until_idle(*command):
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    start, used = time.perf_counter(), -1
    while True:
        time.sleep(1)
        before, used = used, int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])
        if used - before < 2 and before >= 0:
            process.terminate()
            return time.perf_counter() - start - 1, os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def use_window(*arguments):
    lines = subprocess.check_output(["time", "-o", "/dev/null", WINDOW, *arguments], text=True)
    return {name: float(figure) for name, figure in map(str.split, lines.splitlines())}


def show(name, seconds, unit=None, unit_name="wc -l", memory=None):
    ratio = f"{seconds / unit:8.2f} × {unit_name}" if unit else ""
    print(f"  {name:42}{seconds:8.3f} s{ratio:20}" + (f"{memory:7.0f} MiB" if memory else ""),
          flush=True)


def bench_file(path, sample):
    print(f"{path.name}, {path.stat().st_size / 1e9:.1f} GB")
    cat, wc = measure("cat", path)[0], measure("wc", "-l", path)[0]
    show("cat", cat, wc)
    show("wc -l", wc, wc)
    for way in "any-code", "my-code":
        seconds, memory = measure(CLI, "bands", path, "--charge-to", way)
        show(f"moraine-cli bands, {way}", seconds, wc, memory=memory)

    window = use_window(path)
    show("window: open, beyond the sample", window["open"] - sample["open"], wc,
         memory=window["mebibytes"] - sample["mebibytes"])
    for step in "regroup", "split", "history", "top-down-history", "search":
        show(f"window: {step}, provisional", window[step + "-first"], wc)
        show(f"window: {step}, exact", window[step], wc)
    for step in "select", "select-slowest":
        show(f"window: {step}", window[step])

    printing, memory = measure(CLI, "print", path, runs=2)
    show("moraine-cli print", printing, wc, memory=memory)
    if not QUICK:
        seconds, memory = measure("ms_print", path, runs=1)
        show("ms_print", seconds, printing, "print", memory)
        if shutil.which("massif-visualizer"):
            seconds, memory = measure_until_idle("massif-visualizer", path)
            show("massif-visualizer", seconds, wc, memory=memory)

    packed, unpacked = path.with_suffix(".zst"), path.with_suffix(".unpacked")
    if not packed.exists():
        subprocess.run(["zstd", "-qT0", path, "-o", packed], check=True)
    zstd = measure("zstd", "-qdf", packed, "-o", unpacked, runs=3)[0]
    unpacked.unlink()
    seconds, memory = measure(CLI, "bands", packed, runs=3)
    show("moraine-cli bands, zstd", seconds, zstd, "zstd -d", memory)


def forget(path):
    """Empties the system's cache of the file."""
    with open(path) as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    return path


def bench_cold(path):
    print(f"{path.name}, {path.stat().st_size / 1e9:.1f} GB, from a cold cache")
    sample = min(use_window(SAMPLE, "usable")["usable"] for _ in range(3))
    cat = measure("cat", forget(path), runs=1)[0]
    show("cat", cat)
    usable = sorted(use_window(forget(path), "usable")["usable"] for _ in range(3))[1]
    show("window: usable, beyond the sample", usable - sample, cat, "cat")


def bench_growth():
    shapes = {
        "bytes (many trees)": lambda n: dict(snapshots=10 * n, callers=20000, tree_every=1),
        "snapshots": lambda n: dict(snapshots=100000 * n),
        "distinct owners": lambda n: dict(snapshots=10, owners=20000 * n, tree_every=1),
        "children of one node (one tree)": lambda n: dict(snapshots=1, owners=1,
                                                          callers=500000 * n),
    }
    print("Ten times as many, with moraine-cli summary, or for one tree, tree")
    for name, shape in shapes.items():
        small, large = (measure(CLI, "tree" if "one tree" in name else "summary",
                                make_synthetic(FOLDER / "synthetic", **shape(n)),
                                runs=3) for n in (1, 10))
        show(f"{name}, from {small[1]:.0f} MiB", large[0], small[0], "before", large[1])


def bench_recording():
    output = FOLDER / "recording.out"
    commands = [("valgrind", "-q", "--tool=massif", "--detailed-freq=1", "--threshold=0.1",
                 "--depth=60", "--max-snapshots=200", "--fullpath-after=",
                 f"--massif-out-file={output}"),
                (CLI, "record", "-o", output, "--"),
                (CLI, "record", "--interval=0.01", "-o", output, "--")]
    alone, usual, often = measure_in_turns(LOOPING, *commands)
    print("Recording Python")
    show("moraine-cli record", usual, alone, "Massif alone")
    show("the same, with the shortest interval", often, alone, "Massif alone")

    os.environ["PYTHONMALLOC"] = "malloc"
    for name, program in ("many stacks", PARSING), ("one loop", LOOPING):
        theirs, ours = measure_in_turns(program, ("heaptrack", "-o", output),
                                        (CLI, "record", "--with=heaptrack", "-o", output, "--"))
        show(f"record --with=heaptrack, {name}", ours, theirs, "heaptrack")
    del os.environ["PYTHONMALLOC"]


def bench_heaptrack(name, program, sample):
    once, often = make_heaptrack(FOLDER / name, CLI, program)
    summary = json.loads(subprocess.check_output([CLI, "summary", "--format=json", once]))
    print(f"{once.name}, {summary['allocations']:,} allocations")
    theirs, memory = measure("heaptrack_print", once, runs=3)
    show("heaptrack_print", theirs, memory=memory)
    for row, path in ("moraine-cli summary", once), ("the same, ten times the events", often):
        seconds, memory = measure(CLI, "summary", path, runs=3)
        show(row, seconds, theirs, "heaptrack_print", memory)
    window = use_window(once)
    for step in "usable", "open":
        show(f"window: {step}, beyond the sample", window[step] - sample[step])
    for step in ("select", "select-slowest", "allocations", "temporary", "allocated", "bytes",
                 "split", "history", "search"):
        show(f"window: {step}", window[step])


def main():
    FOLDER.mkdir(exist_ok=True)
    paths = make_real(FOLDER)
    sample = use_window(SAMPLE)
    print("Frames of a zoom at 1920×1080, drawn in software")
    show("the sample", sample["frame"], memory=sample["mebibytes"])
    for count in 1000, 1000000:
        path = make_synthetic(FOLDER / "synthetic", count, tree_every=count // 100)
        window = use_window(path)
        show(f"{count:,} snapshots", window["frame"])
        show(f"{count:,} snapshots, two charts", window["compared-frame"])
    bench_growth()
    bench_recording()
    bench_heaptrack("parser.zst", PARSING, sample)
    bench_heaptrack("loop.zst", LOOPING, sample)
    for path in paths:
        bench_file(path, sample)
    for path in *paths, make_repeated(FOLDER / "huge.out", paths[1], 8):
        bench_cold(path)
    both = sum(measure(CLI, "snapshots", path, runs=3)[0] for path in paths)
    print("Both files")
    show("moraine-cli diff", measure(CLI, "diff", *paths, runs=3)[0], both, "opening both")


if __name__ == "__main__":
    main()
