"""Makes the benchmark's inputs: two real profiles of several gigabytes, and synthetic ones."""
import mmap
import random
import re
import subprocess
from pathlib import Path

MASSIF = ["valgrind", "-q", "--tool=massif", "--threshold=0", "--detailed-freq=1", "--depth=60"]

# Maps pages from 4**7 call paths.
MAPPER = """
#include <sys/mman.h>
namespace store {
template <int Shard> struct Segment {
  static void descend(unsigned path, int depth) {
    if (depth == 0) mmap(0, 4096 * (1 + Shard), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    else if (path % 4 == 0) Segment<(Shard * 4 + 0) % 24>::descend(path / 4, depth - 1);
    else if (path % 4 == 1) Segment<(Shard * 4 + 1) % 24>::descend(path / 4, depth - 1);
    else if (path % 4 == 2) Segment<(Shard * 4 + 2) % 24>::descend(path / 4, depth - 1);
    else Segment<(Shard * 4 + 3) % 24>::descend(path / 4, depth - 1);
  }
};
}
void serve(unsigned request, int layers) {
  if (layers) serve(request, layers - 1);
  else store::Segment<0>::descend(request * 40503u % 16384, 7);
}
int main() { for (unsigned request = 0; request < 65536; request++) serve(request, 8); }
"""


# Some 10 million allocations, from 780,000 different stacks.
PARSER = """
import ast, glob, os, pickle
kept = []
for path in sorted(glob.glob(os.path.dirname(os.__file__) + "/*.py"))[:130]:
    tree = ast.parse(open(path, "rb").read())
    kept += [compile(tree, path, "exec"), ast.dump(tree), pickle.loads(pickle.dumps(tree.body[:9]))]
    ast.unparse(tree)
"""
PARSING = ["/usr/bin/python3", "-W", "ignore", "-c", PARSER]
LOOPING = ["/usr/bin/python3", "-c", "for _ in range(12): words = [str(i) for i in range(300000)]"]


def make_heaptrack(once: Path, cli: Path, program):
    """A real recording; and the same with its events ten times, from no other stacks."""
    often = once.with_stem(once.stem + "-10")
    if not once.exists():
        subprocess.run(["env", "PYTHONMALLOC=malloc", cli, "record", "--with=heaptrack", "-o", once,
                        "--", *program], check=True)
    if not often.exists():
        text, end = subprocess.check_output(["zstd", "-dc", once]).rsplit(b"\n\n", 1)
        events = subprocess.check_output(["grep", "-a", "^[-+c] "], input=text + b"\n")
        pieces = re.split(rb"\nc (\w+)", events)
        length = int(pieces[-2], 16)
        with subprocess.Popen(["zstd", "-qo", often], stdin=subprocess.PIPE) as packer:
            packer.stdin.write(text + b"\n")
            for round in range(1, 10):
                for i, piece in enumerate(pieces):
                    packer.stdin.write(b"\nc %x" % (round * length + int(piece, 16)) if i % 2
                                       else piece)
            packer.stdin.write(b"\n" + end)
    return once, often


def record(path, *command):
    partial = path.with_suffix(".part")
    subprocess.run([*MASSIF, f"--massif-out-file={partial}", *command], check=True,
                   cwd=path.parent, capture_output=True)
    partial.rename(path)


def make_real(folder: Path):
    heap, pages = folder / "heap.out", folder / "pages.out"
    if not heap.exists():
        (folder / "input.cpp").write_text("#include <string>\n#include <vector>\nint main() {}\n")
        record(heap, "--max-snapshots=200", "clang-tidy", "-checks=-*,misc-unused-parameters",
               "input.cpp", "--")
    if not pages.exists():
        subprocess.run(["g++", "-g", "-O0", "-xc++", "-", "-o", folder / "mapper"],
                       input=MAPPER.encode(), check=True)
        record(pages, "--pages-as-heap=yes", "--max-snapshots=400", "./mapper")
    return [heap, pages]


def make_repeated(path: Path, source: Path, times):
    """`source` with each snapshot so many times."""
    if path.exists():
        return path
    with open(source, "rb") as file, open(path.with_suffix(".part"), "wb") as out:
        text = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        marks = list(re.finditer(rb"\n#-+\nsnapshot=\d+", text))
        ends = [mark.start() for mark in marks[1:]] + [len(text) - 1]
        out.write(text[:marks[0].start()])
        for number in range(len(marks) * times):
            out.write(b"\n#-----------\nsnapshot=%d" % number)
            out.write(text[marks[number // times].end():ends[number // times]])
        out.write(b"\n")
    return path.with_suffix(".part").replace(path)


def make_synthetic(path: Path, snapshots, owners=12, callers=0, tree_every=10):
    """A wandering heap. Each tree has `owners` owners, each with `callers` callers."""
    pick = random.Random(1)
    sizes = [pick.randrange(500, 1500) for _ in range(owners)]
    below = "".join(f"  n0: 0 0x2: caller{i} (b.c:2)\n" for i in range(callers))
    below = below.replace(": 0 ", ": 1 ")
    with open(path, "w") as out:
        out.write("desc: (none)\ncmd: synthetic\ntime_unit: i\n")
        for number in range(snapshots):
            sizes[number % owners] = pick.randrange(500, 1500)
            has_tree = number % tree_every == 0
            out.write(f"#-----------\nsnapshot={number}\n#-----------\ntime={number * 1000}\n"
                      f"mem_heap_B={sum(sizes) + owners * callers}\nmem_heap_extra_B=64\n"
                      f"mem_stacks_B=0\nheap_tree={'detailed' if has_tree else 'empty'}\n")
            if has_tree:
                out.write(f"n{owners}: {sum(sizes) + owners * callers} root\n")
                out.writelines(f" n{callers}: {size + callers} 0x1: owner{i} (a.c:1)\n{below}"
                               for i, size in enumerate(sizes))
    return path
