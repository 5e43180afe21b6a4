"""From run to run: `trend`, and the budgets against a baseline."""
import os
import re
import shutil
import subprocess
import unittest

from support import CASES, CLI, HEADER, ROOT, SAMPLE, Case, flat, paths, run_of, snapshot
from test_blocks import END, START
from test_several import make_tar

RUNS = sorted((CASES / "runs").iterdir())
MIB = 1 << 20
THRESHOLD = "in 3 places, all below massif's threshold (1.00%)"


def make_run(table="table", leak=None, size=4 * MIB, spike=0):
    """A table, a peak in the middle, and perhaps a leak, or a spike near the end."""
    def tree(i):
        owners = {table: size, "work": 9 * MIB * (i == 20), "late": spike * (i == 35)}
        return flat(**{name: held for name, held in (owners | {leak: i * 50000}).items()
                       if name and held})

    return run_of(*map(tree, range(40)))


class Trend(Case):
    def test_ten_commits(self):
        runs = self.json("trend", CASES / "runs")["runs"]
        self.assertEqual([run["file"] for run in runs], list(map(str, RUNS)))
        self.assertEqual([run["change"] for run in runs], [
            "", "load_items +125.0 KiB", "No large change", "import_items +125.0 KiB",
            "log_row +3.3 MiB, and it began to grow", "No large change",
            "import_items +750.0 KiB, peak +10%", "No large change", "import_items +125.0 KiB",
            "No large change"])
        self.assertEqual((runs[0]["peak_change"], runs[0]["owners"][0]["change"]), (None, None))
        self.assertEqual(
            runs[6]["peak_change"],
            runs[6]["peak"]["total"] -
            runs[5]["peak"]["total"])
        self.assertEqual(runs[4]["owners"][0],
                         {"name": "log_row(Item const*)", "bytes": 3470144, "change": 3470144})
        for run in runs[4:]:
            self.assertIn({"name": "log_row(Item const*)",
                           "turn": "began" if run is runs[4] else "goes-on"}, run["growth"])

    def test_each_format_has_a_row_for_each_run(self):
        for form, row in [("text", "05.massif.zst     5.8 MiB  ▲ log_row +3.3 MiB"),
                          ("markdown", "| `05.massif.zst` | 5.8 MiB | ▲ log\\_row +3.3 MiB"),
                          ("csv", "02.massif.zst,5964112,-109400,load_items +125.0 KiB")]:
            self.assertIn(row, self.cli("trend", *RUNS, f"--format={form}").stdout)

    def test_a_folder_is_in_the_order_of_its_numbers_and_files_as_given(self):
        files = [self.write(make_run(size=n * MIB), f"run-{n}") for n in (2, 10, 9)]
        for given, changes in ([self.folder], [7, 1]), (files, [8, -1]):
            self.assertEqual([run["peak_change"] for run in self.json("trend", *given)["runs"]],
                             [None] + [n * MIB for n in changes])

    def test_a_run_that_an_archive_has_out_of_order_is_not_compared(self):
        trend = self.json("trend", self.write(make_tar(
            {f"run-{n}": make_run(size=n * MIB).encode() for n in (9, 2, 10)})))
        self.assertEqual([run["peak_change"] for run in trend["runs"]], [None, None, MIB])
        self.assertIn("unpack it", trend["warnings"][0])

    def test_a_damaged_or_foreign_file_spoils_no_other_row(self):
        self.write(make_run(), "1")
        self.write(make_run()[:1000], "2")
        self.write("some notes\n", "3")
        shutil.copy(SAMPLE, self.folder / "4")
        self.write(make_run(size=5 * MIB), "5")
        trend = self.json("trend", self.folder)
        self.assertEqual([(run["file"][-1], run["peak_change"]) for run in trend["runs"]],
                         [("1", None), ("2", None), ("4", None), ("5", MIB)])
        self.assertEqual([warning.split(":")[0][-1] for warning in trend["warnings"]], list("234"))


class Budgets(Case):
    def judge(self, old, new, *budgets, status):
        return self.json("check", self.write(new, "new"), f"--baseline={self.write(old, 'old')}",
                         *budgets, status=status)["checks"]

    def test_of_ten_commits_only_the_bad_ones_fail(self):
        for number, (old, new) in enumerate(zip(RUNS, RUNS[1:]), 2):
            checks = self.json("check", new, f"--baseline={old}", "--max-owner-increase=5%",
                               "--no-new-growth", status=int(number in (5, 7)))["checks"]
            self.assertEqual([check["passed"] for check in checks],
                             [number not in (5, 7), number != 5], number)

    def test_a_rise_away_from_the_peak_counts_to_the_byte(self):
        for limit, status in (MIB, 0), (MIB - 1, 1):
            peak, owner = self.judge(make_run(), make_run(spike=MIB), "--max-increase=0",
                                     f"--max-owner-increase={limit}", status=status)
            self.assertEqual((peak["actual"], owner["actual"], owner["owner"]), (0, MIB, "late"))
        self.assertRegex(self.cli("diff", self.folder / "old", self.folder / "new").stdout,
                         "late at its largest: 0 B → 1.0 MiB")

    def test_a_renamed_function_is_no_increase_and_no_new_growth(self):
        old = make_run(leak="log")
        self.judge(old, make_run("cache", "journal"), "--max-owner-increase=0", "--no-new-growth",
                   status=0)
        check, = self.judge(old, make_run("cache", "log", 5 * MIB), "--max-owner-increase=0",
                            status=1)
        self.assertEqual((check["owner"], check["actual"]), ("cache", MIB))

    def test_a_new_function_does_not_hide_behind_one_that_has_gone(self):
        for check in self.judge(make_run(spike=2 * MIB), make_run(leak="log"),
                                "--max-owner-increase=5%", "--no-new-growth", status=1):
            self.assertEqual((check["result"], check["owner"]), ("exceeded", "log"))

    def test_a_leak_is_not_the_new_name_of_a_level_owner_of_its_size(self):
        old = run_of(*[flat(table=4 * MIB, cache=39 * 50000)] * 40)
        check, = self.judge(old, make_run(leak="log"), "--no-new-growth", status=1)
        self.assertEqual(check["owner"], "log")

    def test_a_spike_between_two_snapshots_of_heaptrack_counts_in_either_run(self):
        start = START + f"a {9 * MIB:x} 2\na {4 * MIB:x} 3\n+ 0\n- 0\n"
        plain, hidden, seen = (start + spike + END for spike in ("", "+ 1\n- 1\n",
                                                                 "c 9\n+ 1\nc 20\n- 1\n"))
        check, = self.judge(plain, hidden, "--max-owner-increase=5%", status=1)
        self.assertEqual((check["owner"], check["actual"]), ("g", 4 * MIB))
        self.cli("check", self.folder / "new", "--max-function=g=1M", status=1)
        self.judge(hidden, seen, "--max-owner-increase=0", status=0)
        self.cli("check", "-", f"--baseline={self.folder / 'old'}", "--max-owner-increase=5%",
                 input=seen.encode(), status=2)

    def test_what_either_run_lacks_counts(self):
        def kill(text):
            return text.replace("(none)", "--x (the program was killed)")

        for old, new in (kill(make_run()), make_run(spike=MIB)), (make_run(), kill(make_run())):
            check, = self.judge(old, new, "--max-owner-increase=1K", status=2)
            self.assertIn("killed", check["cause"])
        for old, new in [
            (run_of(paths((MIB, "f"), (9000, THRESHOLD))), run_of(flat(f=MIB, g=8000))),
            (HEADER + snapshot(0, 1, MIB), make_run()),
            (make_run().replace("(none)", "--pages-as-heap=yes"), make_run()),
        ]:
            self.judge(old, new, "--max-owner-increase=1K", status=2)

    def test_each_process_is_held_to_its_own_baseline(self):
        for name, size in ("old", 4 * MIB), ("new", 6 * MIB):
            header = HEADER.replace("(none)", f"--massif-out-file=/tmp/moraine-recording-{name}/x")
            self.write(run_of(flat(shell=900)).replace(HEADER, header.replace("demo", "sh")), name)
            self.write(make_run(size=size).replace(HEADER, header), f"{name}.71")
        for check in self.json("check", self.folder / "new", f"--baseline={self.folder / 'old'}",
                               "--max-increase=5%", "--max-owner-increase=5%", status=1)["checks"]:
            self.assertEqual((check["actual"], check["file"][-6:]), (2 * MIB, "new.71"))
        old, new = self.folder / "old", self.folder / "new"
        self.assertEqual(self.json("diff", old, new)["owners"][0]["change"], 2 * MIB)
        self.assertEqual([run["peak_change"] for run in self.json("trend", self.folder)["runs"]],
                         [None, -2 * MIB])
        self.assertIn("Peak up", self.cli("export", new, f"--baseline={old}", "--format=html",
                                          "-o", "-").stdout)
        self.cli("check", new, "--max-peak=5M", "--to=1e9", status=1)
        for path in old, new:
            self.assertIn("never written to", self.cli(
                "export", new, f"--baseline={old}", "--format=svg", "-o", path, status=2).stderr)

    def test_a_function_that_is_idle_in_a_range_passes_there(self):
        run = self.write(make_run())
        budgets = "--max-owner=work=1M", "--max-function=work=1M"
        self.cli("check", run, *budgets, status=1)
        self.assertEqual([check["actual"] for check in self.json(
            "check", run, *budgets, "--to=1000")["checks"]], [0, 0])
        self.refused("matches no frame", "check", run, "--max-owner=none=1M", "--to=1000")

    def test_a_lone_spike_of_an_owner_that_both_runs_have_is_no_evidence(self):
        def make(*heights):
            return run_of(flat(work=9 * MIB), *(flat(read=height * MIB) for height in heights))

        for heights, status in ((1, 4, 1), 2), ((1, 4, 4), 1):
            self.judge(make(1, 1, 1), make(*heights), "--max-owner-increase=5%", status=status)

    def test_the_example_in_the_manual(self):
        def run(script):
            return subprocess.run(["sh", "-ec", script], cwd=self.folder, capture_output=True,
                                  env={**os.environ, "PATH": f"{CLI.parent}:{os.environ['PATH']}"})

        example = re.search("(?s)budget in CI.*?```sh\n(.*?)```",
                            (ROOT / "docs/command-line.md").read_text())[1]
        build = f"mkdir -p _build; g++ -g -O1 '{ROOT}/data/sample/service.cpp' -o _build/service"
        run(f"{build} -DFIXED; moraine-cli record -o _build/main.massif -- _build/service")
        self.assertEqual(run(example).returncode, 0)
        self.assertFalse((self.folder / "_build/memory.html").exists())
        failed = run(f"{build}\n{example}")
        self.assertEqual(failed.returncode, 1)
        self.assertRegex(failed.stdout.decode(), "EXCEEDED.*no-new-growth · open_session")
        self.assertIn("Began to grow: open_session",
                      (self.folder / "_build/memory.html").read_text())

    def test_they_need_a_baseline(self):
        for budget in "--no-new-growth", "--max-owner-increase=1M":
            self.refused("go together", "check", SAMPLE, budget)


if __name__ == "__main__":
    unittest.main()
