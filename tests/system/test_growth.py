"""What grows, what a fix has changed, and how far estimates can be trusted."""
import random
import re
import unittest

from support import FIXTURES, HEADER, SAMPLE, Case, flat, paths, run_of, snapshot

FIXED = FIXTURES / "service-fixed.out"
HIDDEN = "in 9 places, all below massif's threshold (1.00%)"


class Growth(Case):
    def test_growing_owners_come_first_with_their_floors(self):
        path = self.write(run_of(*(flat(cache=9000, leak=100 * i) for i in range(1, 21))))
        self.assertEqual([tuple(owner.values()) for owner in self.json("growth", path)["owners"]],
                         [("leak", 100, 2000, True, False, "owner", False, 1),
                          ("cache", 9000, 9000, False, False, "owner", False, 0)])

    def test_growth_can_be_a_gate(self):
        self.assertIn("open_session", self.cli("check", SAMPLE, "--no-growth", status=1).stdout)
        self.assertEqual(self.json("check", FIXED, "--no-growth")["warnings"], [])
        self.assertEqual({(owner["growing"], owner["uncertain"])
                          for owner in self.json("growth", FIXED)["owners"]}, {(False, False)})

    def test_a_recording_that_cannot_tell_says_so(self):
        path = self.write(HEADER + snapshot(0, 5, 10) + snapshot(1, 9, 20))
        self.assertIn("--detailed-freq=1", self.json("growth", path)["advice"][0])
        self.assertIn("cannot show",
                      self.json("check", path, "--no-growth", status=2)["warnings"][0])

    def test_a_comparison_leads_with_what_stopped_growing(self):
        for form in "text", "markdown":
            self.assertRegex(self.cli("diff", SAMPLE, FIXED, "--format", form).stdout,
                             r"\AStopped growing: open\\?_session \(6\.8 MiB → 0 B\)\. Nothing")
        turn, = self.json("diff", FIXED, SAMPLE)["growth"]
        self.assertEqual((turn["name"], turn["turn"]), ("open_session()", "began"))
        self.cli("export", FIXED, "--baseline", SAMPLE, "-o", self.folder / "a.pdf")
        self.assertIn("Stopped growing: open_session", self.read_pdf(self.folder / "a.pdf"))

    def compare_with_a_leak(self, text):
        leaky = run_of(*(flat(cache=9000, leak=100 * i) for i in range(1, 101)))
        return self.cli("diff", self.write(leaky, "old"), self.write(text, "new")).stdout

    def test_a_fix_is_claimed_only_if_the_new_run_would_have_shown_the_leak(self):
        def run(count, leak=lambda i: 1, cache=9000):
            return run_of(*(flat(cache=cache, leak=leak(i)) for i in range(1, count + 1)))

        def sparse(leak):
            return HEADER + snapshot(0, 0, *flat(leak=1)) + snapshot(1, 10**6, *flat(leak=leak))

        for name, text, verdict in [
            ("mended", run(100), "Stopped growing"),
            ("capped", run(100, lambda i: 100 * min(i, 30)), "Stopped growing"),
            ("half as long", run(50), "Stopped growing"),
            ("no longer allocates", sparse(100), "Stopped growing"),
            ("too few trees", sparse(5000), "May still be growing"),
            ("dies at once", run(6), "May still be growing"),
            ("small beside the rest", run(100, lambda i: 60 * i, 800000), "May still be growing"),
            ("beside a new giant", run(100, cache=2000000), "Stopped growing"),
            ("under the threshold", run_of(*[paths((2000000, "cache (a.c:1)"), (15000, HIDDEN))]
                                           * 100), "May still be growing"),
        ]:
            self.assertIn(f"{verdict}: leak", self.compare_with_a_leak(text), name)
        self.assertIn("The earlier run is 2.0 times as long", self.compare_with_a_leak(run(50)))

    def test_growth_that_a_fix_brings_to_light_did_not_begin(self):
        def run(name, leak, log):
            return self.write(run_of(*(flat(leak=1 + leak * i, log=log * i)
                                       for i in range(1, 101))), name)

        for log, expected in (10, [("leak", "stopped"), ("log", "slight")]), \
                             (500, [("log", "began"), ("leak", "stopped")]):
            turns = self.json("diff", run("old", 10000, 10), run("new", 0, log))["growth"]
            self.assertEqual([(turn["name"], turn["turn"]) for turn in turns], expected)

    def test_growth_that_is_spread_or_hidden_has_only_moved(self):
        for name, calls in [
            ("Below threshold", lambda i: [(100 * i, HIDDEN)]),
            ("Other", lambda i: [(i, f"f{k} (a.c:1)") for k in range(100)]),
            ("cache", lambda i: [(100 * i, "cache (a.c:1)")]),
        ]:
            text = run_of(*(paths((9000, "cache (a.c:1)"), *calls(i)) for i in range(1, 101)))
            self.assertRegex(self.compare_with_a_leak(text),
                             rf"\ABegan to grow: {name} .* Moved elsewhere: leak ")
        renamed = run_of(*(flat(cache=9000, other=100 * i) for i in range(1, 101)))
        self.assertRegex(self.compare_with_a_leak(renamed), "No large change. Still growing: other")

    def test_growth_without_a_name_fails_the_gate_and_says_what_would_name_it(self):
        hidden = run_of(*(paths((10**8, "table (a.c:1)"), (1000 * i, HIDDEN)) for i in range(100)))
        treeless = HEADER + "".join(snapshot(i, i, 1000 * i) for i in range(100))
        for text, kind, option in [(hidden, "below-threshold", "--threshold=0"),
                                   (treeless, "total", "--detailed-freq=1")]:
            result = self.json("check", self.write(text), "--no-growth", status=1)
            self.assertEqual([(row["kind"], row["to_bytes"]) for row in result["growing"]],
                             [(kind, 99000)])
            self.assertIn(option, result["warnings"][0])

    def test_a_level_owner_is_shown_with_its_last_level_stretch(self):
        path = self.write(run_of(*(flat(a=1 + 3000000 * (i > 70)) for i in range(100))))
        self.assertRegex(self.cli("growth", path).stdout, "3,000,001 B +3,000,001 B +Not growing")

    def test_people_get_one_owner_from_every_command_and_scripts_the_same(self):
        calls = "0x4A00000: inflate (in /usr/lib/libz.so.1)", "unpack (a.c:1)"
        old = self.write(run_of(*(paths((1000 * i, *calls)) for i in range(1, 50))))
        new = self.write(run_of(*[paths((1, *calls))] * 49), "new")
        for *command, status in [("summary", old, 0), ("growth", old, 0), ("diff", old, new, 0),
                                 ("check", old, "--no-growth", 1)]:
            text = self.cli(*command, status=status).stdout
            self.assertRegex(text, "(Growing  |Stopped growing: )unpack")
            self.assertNotRegex(text, "[Gg]rowing:? +inflate")
            rows = self.json(*command, status=status)
            self.assertEqual((rows.get("growing") or rows.get("growth") or
                              rows["owners"])[0]["name"], "unpack")

    def test_another_program_proves_no_fix(self):
        def renamed(**owners):
            return re.sub("cmd: .*", "cmd: ./other", run_of(*[flat(**owners)] * 100))

        self.assertRegex(self.compare_with_a_leak(renamed(table=9000)), r"\AThese are different")
        self.assertRegex(self.compare_with_a_leak(renamed(cache=9000)), r"\AStopped growing")

    def test_a_rise_that_begins_late_cannot_be_told(self):
        path = self.write(run_of(*(flat(late=100 + 50 * max(i - 80, 0)) for i in range(101))))
        self.assertEqual(tuple(self.json("growth", path)["owners"][0].values())[:5],
                         ("late", 100, 1100, False, True))

    def test_a_leak_does_not_hide_the_clean_up(self):
        sizes = [100 * i for i in range(1, 98)] + [8500, 7500, 6800]
        path = self.write(run_of(*(flat(a=size) for size in sizes)))
        self.assertEqual(self.json("tree", path, "--snapshot=end")["snapshot"], 96)

    def test_the_end_is_before_the_program_cleans_up(self):
        def write(name, *sizes):
            return self.write(run_of(*(flat(a=size) for size in sizes)), name)

        result = self.json("diff", write("old", 900, *[500] * 17, 200, 1),
                           write("new", *[300] * 19, 310), "--at=end")
        self.assertEqual((result["old"]["total"], result["new"]["total"]), (500, 310))


class Estimates(Case):
    def test_thinning_to_one_tree_in_ten_invents_little(self):
        """A constant, a leak, noise and spikes, against the truth of a run with every tree."""
        for seed in range(5):
            dice = random.Random(seed)
            truth, spike = [], 0
            for i in range(100):
                spike = 0 if dice.random() < 0.15 else spike + dice.randrange(1500)
                truth.append(dict(table=8000, leak=20 * i + 1, queue=dice.randrange(1, 1000),
                                  report=spike))
            text = "".join(snapshot(i, i, *flat(**owners)[:2 if i % 10 == 0 else 1])
                           for i, owners in enumerate(truth))
            result = self.json("bands", self.write(HEADER + text))
            errors = [size - owners[band["name"]] for row, owners in zip(result["rows"], truth)
                      for band, size in zip(result["bands"], row["bytes"])
                      if band["name"] in owners]
            whole = sum(sum(owners.values()) for owners in truth)
            self.assertLess(sum(error for error in errors if error > 0) / whole, 0.03)
            # Calling all of it "Not sampled" would invent nothing either.
            self.assertLess(-sum(error for error in errors if error < 0) / whole, 0.2)
            table = [band["name"] for band in result["bands"]].index("table")
            self.assertGreater(min(row["bytes"][table] for row in result["rows"]), 7500)

    def test_too_few_trees_are_told(self):
        text = "".join(snapshot(i, i, *flat(a=100, b=1 if i % 8 == 0 else 900)[:1 + (i % 8 == 0)])
                       for i in range(41))
        self.assertIn("Few snapshots have a call tree",
                      " ".join(self.json("summary", self.write(HEADER + text))["advice"]))


if __name__ == "__main__":
    unittest.main()
