"""What the tests of the two programs share."""
import atexit
import json
import os
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["MORAINE_BUILD"])
CLI = BUILD / "src/cli/moraine-cli"
SAMPLE = ROOT / "data/sample/service.massif"
FIXTURES = ROOT / "tests/fixtures"
PROFILES = os.environ.get("MORAINE_PROFILES")
CASES = ROOT / "tests/cases"
HEADER = "desc: (none)\ncmd: ./demo\ntime_unit: i\n"
HOSTILE = '=f<b>&amp;"q"\\ %n%s \x1b[31m \udcff|`;'


def snapshot(number, time, heap, tree=None):
    return (f"#-----------\nsnapshot={number}\n#-----------\ntime={time}\nmem_heap_B={heap}\n"
            f"mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree={'detailed' if tree else 'empty'}\n"
            f"{tree or ''}")


def flat(**owners):
    """The heap and the tree of a snapshot whose owners call malloc themselves."""
    heap = sum(owners.values())
    lines = [f" n0: {size} 0x1: {name} (a.c:1)\n" for name, size in owners.items()]
    return heap, f"n{len(lines)}: {heap} root\n" + "".join(lines)


def paths(*calls):
    """The heap and the tree of a snapshot. Each call is its bytes, then its frames from the
    allocator outward. A frame without an address gets one in the program."""
    def write(calls, depth):
        groups = {}
        for size, *frames in calls:
            if frames:
                groups.setdefault(frames[0], []).append((size, *frames[1:]))
        lines = []
        for frame, rest in groups.items():
            count, below = write(rest, depth + 1)
            address = f"0x{0x109000 + zlib.crc32(frame.encode()) % 0x4000:X}: "
            label = frame if frame.startswith(("0x", "in ")) else address + frame
            lines.append(f"{' ' * depth}n{count}: {sum(call[0] for call in rest)} {label}\n{below}")
        return len(lines), "".join(lines)

    heap = sum(call[0] for call in calls)
    count, text = write(calls, 1)
    return heap, f"n{count}: {heap} (heap allocation functions)\n{text}"


def run_of(*trees):
    """A profile of what flat() or paths() give."""
    return HEADER + "".join(snapshot(i, 100 * i, *tree) for i, tree in enumerate(trees))


DROWNED = run_of(*3 * [paths(
    (64 << 20, "mmap (mmap64.c:58)", "new_heap (arena.c:534)", "_int_new_arena (arena.c:744)"),
    (1 << 20, "mmap (mmap64.c:58)", "work (a.c:1)"))]).replace("(none)", "--pages-as-heap=yes")


def comb(depth):
    """A profile of recursion that allocates at every level."""
    spine = "".join(f"n2: {1000 * (depth - i + 1)} 0x1: f{i} (a.c:1)\n" for i in range(1, depth))
    teeth = "n0: 1000 0x2: main (a.c:2)\n" * depth
    return HEADER + snapshot(0, 0, 1000 * depth, f"n1: {1000 * depth} root\n{spine}{teeth}")


def make_lasting_folder():
    """A temporary folder for what several tests share."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, content, name="massif.out"):
        path = self.folder / name
        if isinstance(content, str):
            content = content.encode(errors="surrogateescape")
        path.write_bytes(content)
        return path

    def make_german_locale(self):
        """Returns the variables that select it."""
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"],
                       check=True)
        return {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}

    def cli(self, *arguments, status=0, **options):
        result = subprocess.run([CLI, *map(str, arguments)], capture_output=True, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def json(self, *arguments, **options):
        return json.loads(self.cli(*arguments, "--format=json", **options).stdout)

    def refused(self, cause, *arguments, **options):
        result = self.cli(*arguments, status=2, **options)
        self.assertRegex(result.stderr, rf"\Amoraine-cli: [^\n]*{cause}[^\n]*\n\Z")

    def read_pdf(self, path):
        return subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True)

    def owners(self, *arguments):
        summary = self.json("summary", *arguments)
        return {o["name"]: o["bytes"] for o in summary["owners"] if o["kind"] == "owner"}

    def assert_bands_add_up(self, path):
        totals = [row["total"] for row in self.json("snapshots", path)["snapshots"]]
        self.assertEqual([sum(row["bytes"]) for row in self.json("bands", path)["rows"]], totals)
