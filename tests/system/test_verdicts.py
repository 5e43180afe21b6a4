"""A pass means that it was seen, and a comparison compares curves."""
import re
import subprocess
import unittest

from heaptrack import record
from support import CASES, HEADER, Case, flat, paths, run_of, snapshot

GROWTH = CASES / "growth"
SPIKE = CASES / "blind/owner-spike.heaptrack.zst"
HIDDEN = "in 9 places, all below massif's threshold (1.00%)"
STEADY = run_of(*[flat(table=1000)] * 9)


class BlindSpots(Case):
    def results(self, text, *budgets, status):
        checks = self.json("check", self.write(text), *budgets, status=status)["checks"]
        return [check["result"] for check in checks]

    def test_each_spoils_the_budgets_that_it_could_hide_an_excess_of(self):
        for mark, expected in [
            ("(the program was killed)", ["not-checked", "not-checked", "passed"]),
            ("(it started a process that was not recorded)", ["not-checked"] * 3),
        ]:
            self.assertEqual(
                self.results(STEADY.replace("(none)", f"(none) {mark}"), "--max-peak=1M",
                             "--max-owner=table=1M", "--no-growth", status=2), expected)

    def test_an_excess_that_was_seen_fails_and_a_range_before_the_end_passes(self):
        killed = STEADY.replace("(none)", "(none) (the program was killed)")
        self.assertEqual(self.results(killed, "--max-peak=1M", "--max-heap=9", status=1),
                         ["not-checked", "exceeded"])
        self.assertEqual(self.results(killed, "--max-peak=1M", "--to=500", status=0), ["passed"])
        self.results(killed, "--max-peak=1M", "--no-strict", status=0)

    def test_a_launcher_is_known_by_its_command(self):
        result = self.json("check", self.write(STEADY.replace("./demo", "/usr/bin/cargo run")),
                           "--max-peak=1M", status=2)
        self.assertEqual([spot["kind"] for spot in result["blind_spots"]], ["launcher"])

    def test_a_pattern_is_not_checked_where_cut_paths_or_the_threshold_could_hide_it(self):
        text = run_of(paths((100, "handle (a.c:1)", "main (a.c:2)"),
                            (50000, "parse (a.c:3)", "parse (a.c:4)"), (400, HIDDEN)))
        cut = text.replace("(none)", "--depth=2")
        self.assertEqual(self.results(cut, "--max-function=handle=1K", status=2), ["not-checked"])
        self.results(cut, "--max-function=handle=60K", "--max-owner=handle=1K", status=0)
        self.results(text, "--max-function=handle=1K", status=0)
        self.assertEqual(self.results(text, "--max-owner=handle=200", status=2), ["not-checked"])

    def test_heaptracks_events_show_what_no_snapshot_caught(self):
        check, = self.json("check", SPIKE, "--max-owner=decode=1M", status=1)["checks"]
        self.assertEqual(check["actual"], (40 << 20) + 1000)
        self.cli("check", SPIKE, "--max-owner=decode=41M")
        self.cli("check", "-", "--max-owner=decode=41M", input=SPIKE.read_bytes(), status=2)

    def test_two_recordings_in_one_file_and_lost_strings_are_damage(self):
        text = subprocess.check_output(["zstd", "-dc", SPIKE])
        twice = self.json("summary", self.write(2 * text))
        self.assertEqual(twice["peak"]["total"], self.json("summary", SPIKE)["peak"]["total"])
        self.assertIn("another recording begins", twice["warnings"][0])
        self.refused("not as many strings", "check", "--max-peak=1G",
                     self.write(re.sub(rb"# strings: \d+", b"# strings: 3", text)))
        self.cli("summary", CASES / "blind/endless-name.txt", timeout=60)

    def test_other_tools_files_are_refused_by_name(self):
        self.refused("DHAT", "summary", self.write('{"dhatFileVersion":2\n,"mode":"heap"}\n'))
        self.refused("heaptrack_print", "summary", self.write(
            'reading file "a.zst" - please wait\n\nMOST CALLS TO ALLOCATION FUNCTIONS\n'))


class Curves(Case):
    def test_real_runs_get_their_verdicts(self):
        for name, growing in {
            "sessions-a.massif.zst": ["login"], "sessions-b.massif.zst": ["login"],
            "stall.heaptrack.zst": ["paint_background"], "threshold.massif.zst": ["decrypt_token"],
            "doubling-plain.out": ["Total memory"], "last-printf.heaptrack.zst": [],
            "full-cache.massif.zst": [],
        }.items():
            self.assertEqual([row["name"] for row in self.json("growth", GROWTH / name)["owners"]
                              if row["growing"] or row["uncertain"]], growing, name)

    def test_two_runs_of_one_binary_do_not_differ(self):
        runs = sorted(GROWTH.glob("sessions-?.*"))
        for pair in runs, runs[::-1]:
            self.assertRegex(
                self.cli("diff", *pair).stdout, r"\ANo large change. Still growing: login")

    def test_a_run_that_ended_sooner_has_saved_nothing(self):
        def leak(n, pace=1 << 20):
            return run_of(*(flat(leak=pace * i + 1) for i in range(n)))

        old = self.write(leak(60), "old")
        killed = leak(55, 1 << 19).replace("(none)", "(none) (the program was killed)")
        for new, hitch in [(leak(20), ", but the new run is shorter"), (leak(20, 1 << 18), ""),
                           (killed, ", but the new run lacks its end")]:
            self.assertRegex(self.cli("diff", old, self.write(new)).stdout,
                             rf"\APeak down \d+%: [^,]* MiB{hitch}\. ")
        self.assertIn(", but the new run is longer.",
                      self.cli("diff", self.write(leak(20)), old).stdout)

    def test_a_total_that_grew_is_not_said_never_to_have(self):
        old, new = (self.write(HEADER + "".join(
            snapshot(i, 100 * i, *(flat(table=table) if i < 2 or not rise else [table + rise * i]))
            for i in range(60)), str(rise)) for table, rise in ((90 << 20, 1 << 20), (1 << 20, 0)))
        self.assertEqual(self.json("growth", old)["owners"][0]["growing"], True)
        self.assertNotIn("either run", self.cli("diff", old, new).stdout)

    def test_a_cut_of_the_peak_leads_and_a_changed_signature_is_one_row(self):
        text = self.cli("diff", GROWTH / "report-before.massif.zst",
                        GROWTH / "report-after.massif.zst").stdout
        self.assertRegex(text, r"\APeak down 37%: 32.1 MiB → 20.1 MiB")
        self.assertEqual(text.count("by_user"), 1)
        old, new = (self.write(run_of(paths((size, f"{name} (a.cc:1)"))), str(size))
                    for size, name in ((900, "sort(Rows const&)"), (300, "sort(Rows&&)")))
        self.assertEqual([(row["name"], row["change"])
                         for row in self.json("diff", old, new)["owners"]],
                         [("sort(Rows&&)", -600)])

    def test_a_peak_in_another_phase_is_said_to_be_one(self):
        def write(name, first):
            return self.write(HEADER + "".join(
                snapshot(i, i, *flat(load=first * (i == 2) + 1, save=500 * (i == 15) + 1))
                for i in range(20)), name)

        self.assertIn("moved to another phase",
                      self.cli("diff", write("old", 900), write("new", 100)).stdout)

    def test_what_is_left_at_exit_is_compared(self):
        self.assertRegex(self.cli("diff", record(100), record()).stdout,
                         "Left at exit: 97.7 KiB → 97.7 KiB")


class Owners(Case):
    def test_two_versions_of_heaptrack_give_the_same(self):
        self.assertEqual(*(self.owners(path) for path in CASES.glob("owners/lambdas-*")))

    def test_without_paths_a_header_of_another_namespace_is_a_librarys(self):
        name, size = next(iter(
            self.owners(CASES / "owners/header-only-library.massif.zst").items()))
        self.assertEqual((name[:6], size >> 20), ("parse(", 8))
        for source, owner in ("run() (a.cc:2)", "run()"), ("app::run() (a.cc:2)", "app::grow()"):
            self.assertEqual(self.owners(self.write(run_of(paths(
                (9, "app::grow() (grid.h:1)", source, "main (a.cc:3)"))))), {owner: 9})

    def test_what_a_build_has_fetched_is_a_librarys(self):
        for file in "/home/a/.cache/CPM/x/1f/x.c", "external/x/x.c":
            self.assertEqual(self.owners(self.write(run_of(paths(
                (9, f"fill ({file}:1)", "load (/home/a/p/a.c:2)", "main (/home/a/p/a.c:3)"))))),
                {"load": 9})


if __name__ == "__main__":
    unittest.main()
