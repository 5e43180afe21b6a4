"""What the chart draws, against what happened; and what is said of a range."""
import unittest

from heaptrack import record
from support import CASES, DROWNED, HEADER, SAMPLE, Case, flat, snapshot
from truth import find_drawn, score

CHART = CASES / "chart"
MIB = 1 << 20


class Shape(Case):
    def draw(self, path, time):
        chart = self.json("bands", path)
        return {band["name"]: size
                for band, size in zip(chart["bands"], find_drawn(chart["outline"], time))
                if size > 0 and band["kind"] != "overhead"}

    def test_real_runs_are_drawn_as_they_were(self):
        scores = [score(path, str(path).replace(".out.", ".truth."))
                  for path in CHART.glob("*.out.zst")]
        self.assertEqual(len(scores), 4)
        for column, most_in_mean, most in zip(zip(*scores), (.03, .03, .16), (.1, .1, .4)):
            self.assertLess(sum(column) / len(column), most_in_mean)
            self.assertLess(max(column), most)

    def test_three_blocks_are_three_steps_with_their_owners(self):
        mesh, matrix = {"load_mesh": 40 * MIB}, {"build_matrix": 30 * MIB}
        for time, held in [(18e6, mesh), (19e6, mesh | matrix), (138e6, mesh | matrix),
                           (140e6, mesh | matrix | {"write_result": 50 * MIB}), (153e6, mesh)]:
            self.assertEqual(self.draw(CHART / "phases.out", time), held)

    def test_an_owner_that_is_the_same_in_every_tree_is_never_cut(self):
        chart = self.json("bands", CHART / "dip.out")
        band = [band["name"] for band in chart["bands"]].index("load_graph")
        self.assertEqual({row["bytes"][band] for row in chart["rows"][3:]}, {10_000_000})

    def test_a_block_that_is_nearly_all_of_a_jump_is_there_at_once(self):
        self.write(HEADER + snapshot(0, 0, 0) + snapshot(1, 10, 1010) + snapshot(2, 20, 1200)
                   + snapshot(3, 30, *flat(read=1000, parse=400)), "jump")
        self.assertEqual(self.draw(self.folder / "jump", 10), {"read": 1000, "parse": 10})

    def test_a_full_table_has_slopes_at_the_usual_spacing_and_a_step_after_a_pause(self):
        path = self.write(HEADER + "".join(
            snapshot(i, 100 * i + 5000 * (i > 40), *flat(fill=10 * i + 1)) for i in range(60)))
        self.assertEqual(self.draw(path, 1050), {"fill": 106})
        self.assertEqual(self.draw(path, 8000), {"fill": 401})

    def test_bands_stay_flat_while_the_total_does(self):
        path = self.write(HEADER + snapshot(0, 0, *flat(old=900, fresh=100))
                          + snapshot(1, 500, 1000) + snapshot(2, 900, 1000)
                          + snapshot(3, 1000, *flat(old=100, fresh=950)))
        self.assertEqual(self.draw(path, 950), {"old": 900, "fresh": 100})


class Runtime(Case):
    def export(self, *options):
        self.cli("export", self.write(DROWNED), "-o", self.folder / "a.pdf", *options)
        return self.read_pdf(self.folder / "a.pdf")

    def test_it_is_left_out_of_a_picture_that_it_would_drown(self):
        self.assertRegex(
            self.export(),
            r"Peak 65.0 MiB mapped.*\n.*\nWithout 64.0 MiB of the runtime")
        self.assertNotIn("Thread arenas", self.export())
        self.assertIn("Thread arenas", self.export("--runtime=show"))

    def test_the_advice_names_the_setting_and_the_resident_size(self):
        self.assertRegex(" ".join(self.json("summary", self.write(DROWNED))["advice"]),
                         "MALLOC_ARENA_MAX=1.*resident size")


class Range(Case):
    def test_its_figures_are_its_own_and_count_a_level_that_holds_into_it(self):
        summary = self.json("summary", CHART / "phases.out", "--from=30e6", "--to=100e6")
        self.assertEqual((summary["peak"]["heap"], summary["mean_bytes"]),
                         (70 * MIB, summary["peak"]["total"]))
        self.cli("check", SAMPLE, "--max-peak=20M", status=1)
        self.cli("check", SAMPLE, "--max-peak=20M", "--from=17e6")
        difference = self.json("diff", SAMPLE, "--from=5e6", "--to=12e6")
        self.assertTrue(5e6 <= difference["old"]["time"] < difference["new"]["time"] <= 12e6)

    def test_counts_are_of_what_happened_in_it(self):
        rows = self.json("snapshots", record())["snapshots"]
        middle = rows[len(rows) // 2]["time"]
        parts = [self.json("summary", record(), "--measure=allocations", *options)
                 for options in ([], [f"--to={middle}"], [f"--from={middle + 1}"])]
        self.assertEqual(parts[0]["allocations"], parts[1]["allocations"] + parts[2]["allocations"])
        for part in parts:
            self.assertEqual(sum(owner["count"] for owner in part["owners"]), part["allocations"])

    def test_one_that_ends_before_the_exit_does_not_say_that_the_run_lacks_it(self):
        part = CASES / "blocks/frag.heaptrack.zst", "--to=1000"
        self.assertIn("in use at the end of the range", self.cli("summary", *part).stdout)
        self.assertIn("range ends before the exit",
                      self.cli("check", *part, "--max-left=0", status=2).stdout)

    def test_a_picture_of_it_says_so_and_names_no_peak_outside(self):
        self.cli("export", SAMPLE, "--from=17e6", "-o", self.folder / "a.pdf")
        text = self.read_pdf(self.folder / "a.pdf")
        self.assertRegex(
            text, r"From 17.0 M to [\d.]+ M instructions · snapshots .*\n.*\nA part of the")
        self.assertNotIn("Peak", text)

    def test_an_edge_on_a_slope_is_not_taken_for_a_snapshot(self):
        saw = self.write(HEADER + "".join(snapshot(i, 100 * i, *flat(f=1024 * (1 + i % 30)))
                                          for i in range(60)))
        for to, said in [(3090, "only snapshot 30, with 1.0 KiB"),
                         (3210, "snapshots 30 to 32: highest 3.0 KiB, +2.0 KiB")]:
            self.cli("export", saw, "--from=2910", f"--to={to}", "-o", self.folder / "a.pdf")
            self.assertIn(said, self.read_pdf(self.folder / "a.pdf"))
            self.assertNotIn("Highest", self.read_pdf(self.folder / "a.pdf"))
        self.assertIn("From 3.000 k to 3.000 k",
                      self.cli("summary", saw, "--from=2910", "--to=3090").stdout)

    def test_two_runs_are_compared_at_a_moment_in_it(self):
        self.cli("export", CASES / "runs/05.massif.zst", f"--baseline={CASES}/runs/04.massif.zst",
                 "--from=5e6", "--to=31e6", "-o", self.folder / "a.pdf")
        self.assertRegex(self.read_pdf(self.folder / "a.pdf"), r"parse_feed\s+3.\d MiB\s+3.\d MiB")

    def test_one_outside_the_run_is_refused(self):
        self.refused("no part of the run", "summary", SAMPLE, "--from=1e12")
        self.refused("--to cannot be", "growth", SAMPLE, "--to=soon")


if __name__ == "__main__":
    unittest.main()
