"""heaptrack's blocks: their number and sizes, what piled up, known leaks, and the resident size."""
import os
import random
import re
import subprocess
import unittest
from collections import Counter

from heaptrack import record
from support import CASES, SAMPLE, Case

LABELS, FRAG, KEPT = (CASES / f"blocks/{name}.heaptrack.zst" for name in ("labels", "frag", "kept"))
MIB = 1 << 20

# The stacks 2 and 3 are f and g under main.
START = ("v 10400 3\nX ./demo\nI 1000 100\ns 5 /demo\ns 4 main\ns 3 a.c\ns 1 f\ns 1 g\n"
         "i 10 1 2 3 7\ni 20 1 4 3 8\ni 30 1 5 3 9\nt 1 0\nt 2 1\nt 3 1\n")
END = "c ffff\nR 1\n\n# strings: 5\n# ips: 3\n"


class Sizes(Case):
    def list_sizes(self, *arguments):
        return [(row["size"], row["count"]) for row in self.json("sizes", *arguments)["sizes"]]

    def test_a_few_large_blocks_among_many_small_ones(self):
        self.assertEqual(self.list_sizes(LABELS, "--function=cache_blob")[:2],
                         [(MIB, 3), (600, 2996)])
        self.assertEqual(sum(size * count for size, count in self.list_sizes(LABELS)),
                         self.json("summary", LABELS)["peak"]["total"])
        self.refused("heaptrack", "sizes", SAMPLE)

    def test_every_snapshot_is_a_state_of_a_random_run_and_the_peaks_are_among_them(self):
        for seed in range(3):
            chance = random.Random(seed)
            sizes = [chance.choice([0, 8, 600, 70000]) for _ in range(200)]
            text = START + "".join(f"a {size:x} {2 + i % 2}\n" for i, size in enumerate(sizes))
            live, states = [], [Counter()]
            for step in range(4000):
                state = states[-1].copy()
                if live and chance.random() < (0.3 if step < 2500 else 0.7):
                    site, sign = live.pop(chance.randrange(len(live))), -1
                else:
                    live.append(site := chance.choice([step % 200, chance.randrange(200)]))
                    sign = 1
                state[sizes[site]] += sign
                states.append(+state)
                text += f"{'+' if sign > 0 else '-'} {site:x}\n" + f"c {step:x}\n" * (step % 2)
            path = self.write(text + END)
            summary = self.json("summary", path, "--measure=blocks")
            self.assertEqual(summary["peak"]["total"], max(state.total() for state in states))
            self.assertEqual(sum(owner["count"] for owner in summary["owners"]),
                             summary["peak"]["total"])
            self.assertEqual(self.json("summary", path)["peak"]["total"],
                             max(sum(size * n for size, n in state.items()) for state in states))
            for snapshot in chance.sample(range(summary["snapshot_count"]), 4):
                self.assertIn(Counter(dict(self.list_sizes(path, f"--snapshot={snapshot}"))),
                              states)
            self.assertEqual(
                Counter(dict(self.list_sizes(path, "--snapshot=last", "--function=g"))),
                Counter(sizes[site] for site in live if site % 2))

    def test_blocks_serve_the_other_commands(self):
        lines = self.json("lines", LABELS, "--measure=blocks", "--snapshot=last")["lines"]
        self.assertIn((22, 600), [(line["line"], line["own_count"]) for line in lines])
        self.cli("export", LABELS, "--measure=blocks", "-o", self.folder / "a.pdf")
        self.assertRegex(self.read_pdf(self.folder / "a.pdf"), r"Peak [\d,]+ .*\n.*Blocks in Use")
        old, new = (self.write(START + "a 8 2\n" + "+ 0\n" * n + "- 0\n" * n + END, str(n))
                    for n in (100, 300))
        self.assertEqual(self.json("diff", old, new, "--measure=blocks")["growth"],
                         [{"name": "f", "turn": "more", "old_count": 100, "new_count": 300}])


class Left(Case):
    def test_what_piled_up_leads_however_small(self):
        pile = self.json("summary", LABELS)["piled_up"][0]
        self.assertEqual((os.path.basename(pile["location"]),
                         pile["count"]), ("labels.cpp:22", 600))
        text = START + "a 10000 2\na 4 3\na 20 1\n" + "+ 0\n" * 50 + "".join(
            f"+ 1\nc {i:x}\n" + "+ 2\n- 2\n" * 20 for i in range(1, 100)) + END
        self.assertEqual([(pile["name"], pile["bytes"])
                          for pile in self.json("summary", self.write(text))["piled_up"]],
                         [("g", 396)])

    def test_suppressions_hide_what_they_hide_in_heaptrack_print(self):
        for patterns in [["pango_layout_get_pixel_size"], ["libfontconfig", "^g_*_register"],
                         ["labels.cpp$"], ["/labels$"], ["^Fc", "hb_*create$"]]:
            path = self.write("".join(f"leak:{pattern}\n" for pattern in patterns), "known")
            subprocess.run(["heaptrack_print", LABELS, "--disable-builtin-suppressions",
                            f"--suppressions={path}", "--flamegraph-cost-type=leaked", "-F",
                            self.folder / "stacks"], check=True, capture_output=True)
            leaked = sum(
                map(int, re.findall(r" (\d+)$", (self.folder / "stacks").read_text(), re.M)))
            summary = self.json("summary", LABELS, f"--suppressions={path}")
            self.assertGreater(summary["suppressed_bytes"], 0)
            self.assertEqual(summary["left_bytes"] - summary["suppressed_bytes"], leaked, patterns)

    def test_what_is_suppressed_is_counted_and_named_and_spares_the_budget(self):
        known = self.write("\ufeff# Ours\r\n\r\n  leak:lose \r\nleak:absent\r\n", "known")
        self.cli("check", record(), "--max-left=1K", status=1)
        text = self.cli("check", record(), "--max-left=0", f"--suppressions={known}").stdout
        self.assertIn("“lose” hides 97.7 KiB (100,000 B)\n“absent” matches nothing", text)
        self.refused("bad:2: a suppression is", "summary", record(),
                     f"--suppressions={self.write('leak:a' + os.linesep + 'fun:malloc', 'bad')}")

    def test_a_program_brings_its_own(self):
        for line in "S leak:^g", "S 7 leak:^g":
            text = START + f"{line}\na 40 2\na 8 3\n+ 0\n+ 1\n" + END
            self.assertEqual(self.json("summary", self.write(text))["suppressed_bytes"], 8)


class Resident(Case):
    def make_run(self, pages, nodes=0):
        """A level heap. `pages` gives the resident size at each of a hundred steps."""
        return self.write(START + "a 100000 2\na 8 3\n+ 0\n" + "".join(
            "t 2 1\n" * nodes + f"+ 1\n- 1\nc {10 * i:x}\nR {pages(i):x}\n"
            for i in range(1, 101)) + "\n# strings: 5\n# ips: 3\n")

    def test_it_is_told_when_the_heap_does_not_explain_it(self):
        for path, trend, words in [(FRAG, "climbs", "fragmentation"),
                                   (KEPT, "stays", "malloc_trim"), (LABELS, None, ""),
                                   (SAMPLE, None, "")]:
            summary = self.json("summary", path)
            self.assertEqual(summary["resident_trend"], trend)
            self.assertIn(words, " ".join(summary["advice"]))
        self.assertIn("Resident size climbs to 354.4 MiB", self.cli("summary", FRAG).stdout)

    def test_a_step_or_the_tables_of_heaptrack_are_no_climb(self):
        for pages, nodes, trend in [(lambda i: 1000 + 80 * i, 0, "climbs"),
                                    (lambda i: 1000 + 8000 * (i > 20), 0, None),
                                    (lambda i: 1000 + 80 * i, 5000, None)]:
            self.assertEqual(self.json("summary", self.make_run(pages, nodes))["resident_trend"],
                             trend)

    def test_its_budget(self):
        self.cli("check", FRAG, "--max-resident=355M")
        check, = self.json("check", FRAG, "--max-resident=100M", status=1)["checks"]
        self.assertEqual(check["actual"], self.json("summary", FRAG)["peak_resident_bytes"])
        self.assertIn("own tables", self.cli("check", self.make_run(lambda i: 1000 + 80 * i, 5000),
                                             "--max-resident=20M", status=2).stdout)
        brief = self.write(START + "a 1000000 2\nc 1\nR 9\n+ 0\n- 0\n" + END)
        self.assertIn("was not read",
                      self.cli("check", brief, "--max-resident=8M", status=2).stdout)
        self.refused("heaptrack", "check", SAMPLE, "--max-resident=1G")


if __name__ == "__main__":
    unittest.main()
