"""No budget passes in silence. Each piece of advice is tested by following it."""
import os
import shutil
import re
import subprocess
import unittest

from support import CASES, FIXTURES, HEADER, Case, flat, paths, run_of, snapshot

HOLDS_8_MIB = """#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
const char *volatile mark = MARK;
int main (void) {
  char *p = OWN ? mmap (0, 8 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) : malloc (8 << 20);
  memset (p, 1, 8 << 20);
  free (malloc (100));
}
"""


class Silence(Case):
    def assert_sees_nothing(self, cause, path, *budgets):
        self.assertRegex(self.cli("check", path, "--no-strict", *budgets).stdout,
                         rf"(?s)NOT CHECKED.*{re.escape(cause)}")
        strict = self.json("check", path, *budgets, status=2)
        self.assertEqual((strict["passed"], strict["checks"][0]["measures_nothing"]), (False, True))

    def test_each_budget_says_when_it_saw_nothing(self):
        empty = self.write(HEADER + snapshot(0, 0, 0), "empty")
        short = self.write(HEADER + snapshot(0, 5, *flat(a=10)) +
                           snapshot(1, 9, *flat(a=10)), "short")
        for budget in "--max-peak=1M", "--max-heap=1M", "--no-growth":
            self.assert_sees_nothing("saw no memory", empty, budget)
        self.assert_sees_nothing("saw no memory", short, "--baseline", empty, "--max-increase=1M")
        self.assert_sees_nothing("cannot show", short, "--no-growth")
        self.assert_sees_nothing("--stacks", short, "--max-stacks=1M")
        self.assert_sees_nothing("#[global_allocator]", CASES / "owners/rust-own-allocator.out",
                                 "--max-peak=1M")
        std = "/rustc/1/library/std/src/"
        self.assert_sees_nothing("#[global_allocator]", self.write(run_of(paths(
            (1024, "0x4900000: pthread_getattr_np (./nptl/pthread_getattr_np.c:122)",
             f"init ({std}sys/pal/unix/stack_overflow.rs:155)",
             f"std::rt::lang_start ({std}rt.rs:205)", "main (in /home/a/tool)")))), "--max-peak=1M")
        self.cli("check", short, "--strict", "--max-peak=10")
        self.cli("check", short, "--strict", "--max-peak=9", "--no-growth", status=1)

    def test_heap_and_stacks_are_each_at_their_own_largest(self):
        path = FIXTURES / "service-stacks.out"
        rows = self.json("snapshots", path)["snapshots"]
        summary = self.json("summary", path)
        self.assertIn("largest stacks", self.cli("summary", path).stdout)
        for part in "heap", "stacks":
            most = max(row[part] for row in rows)
            self.assertEqual(summary[f"peak_{part}_bytes"], most)
            self.assertEqual(self.json("check", path, "--strict",
                                       f"--max-{part}={most}")[f"peak_{part}_bytes"], most)
            self.cli("check", path, f"--max-{part}={most - 1}", status=1)

    def record(self, *command, **options):
        self.cli("record", "-o", self.folder / "a.out", *command, **options)
        return self.folder / "a.out"

    def build(self, *flags, mark="", own=0):
        subprocess.run(["cc", "-g", f'-DMARK="{mark}"', f"-DOWN={own}", *flags, "-o",
                        self.folder / "program", self.write(HOLDS_8_MIB, "a.c")], check=True)
        return self.folder / "program"

    def assert_sees_8_mib(self, path):
        self.cli("check", path, "--strict", "--max-peak=8M", status=1)
        self.cli("check", path, "--strict", "--max-peak=1000G")

    def test_a_program_that_avoids_malloc_is_named_and_its_pages_can_be_seen(self):
        for cause, flags, mark in [("linked statically, so", ["-static"], ""),
                                   ("own allocator, such", [], "<jemalloc>: "),
                                   ("Go program", [], r"\377 Go buildinf:")]:
            program = self.build(*flags, mark=mark, own=int(mark != ""))
            self.assert_sees_nothing(cause, self.record("--", program), "--max-peak=1M")
            self.assertIn(cause, self.json("summary", self.folder / "a.out")["advice"][0])
            self.assert_sees_8_mib(self.record("--pages-as-heap", "--", program))
        self.assert_sees_8_mib(self.record("--", self.build(mark="<jemalloc>: ")))

    def test_python_is_seen_with_the_variable_that_is_advised(self):
        command = "--", shutil.which("python3", path="/usr/bin"), "-Sc", "a = [*range(300000)]"
        self.assert_sees_nothing("PYTHONMALLOC=malloc", self.record(*command), "--max-peak=8M")
        self.assert_sees_8_mib(self.record(*command, env={**os.environ, "PYTHONMALLOC": "malloc"}))


if __name__ == "__main__":
    unittest.main()
