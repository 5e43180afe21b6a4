"""A program whose allocations are known, and its recordings by heaptrack's own programs."""
import functools
import os
import shutil
import subprocess
from pathlib import Path

from support import make_lasting_folder

SOURCE = r"""
#include <stdio.h>
#include <stdlib.h>
#include <thread>
#include <unistd.h>

void *volatile kept;
void *load_table() { return malloc(1000000); }
void scratch() { free(kept = malloc(64)); }
inline __attribute__((always_inline)) void lose() { kept = new char[1000]; }
void work() {
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < CHURN; i++) scratch();
    lose();
    usleep(3000);
  }
}
int main(int argc, char **argv) {
  void *table = load_table();
  std::thread(work).join();
  puts("done");
  if (argc > 1) _exit(0);
  free(table);
}
"""


def build(folder, churn):
    (folder / "shop.cpp").write_text(SOURCE)
    subprocess.run(["g++", "-g", "-pthread", f"-DCHURN={churn}", folder / "shop.cpp", "-o",
                    folder / "shop"], check=True)
    return folder / "shop"


@functools.cache
def record(churn=50, *arguments):
    """The recording, as plain text. The raw one is beside it."""
    folder = make_lasting_folder()
    home = Path(shutil.which("heaptrack")).resolve().parents[1] / "lib/heaptrack"
    subprocess.run([build(folder, churn), *arguments], check=True, stdout=subprocess.PIPE,
                   env={**os.environ, "LD_PRELOAD": home / "libheaptrack_preload.so",
                        "DUMP_HEAPTRACK_OUTPUT": folder / "raw"})
    with open(folder / "raw") as raw, open(folder / "heaptrack.shop", "w") as out:
        subprocess.run([home / "libexec/heaptrack_interpret"], stdin=raw, stdout=out, check=True,
                       stderr=subprocess.DEVNULL)
    return folder / "heaptrack.shop"
