"""heaptrack's files: real ones against heaptrack_print and known answers, and made-up ones."""
import csv
import gzip
import re
import string
import subprocess
import unittest
from collections import Counter
from pathlib import Path

from heaptrack import record
from support import HOSTILE, PROFILES, SAMPLE, Case

START = ("v 10400 3\nX ./demo\nI 1000 100\ns 5 /demo\ns 4 main\ns 3 a.c\n"
         "i 10 1 2 3 7\nt 1 0\na 64 1\n")
END = "c a\nR 5\n\n# strings: 3\n# ips: 1\n"


class Real(Case):
    def count(self, path, measure, *options):
        summary = self.json("summary", path, "--charge-to=my-code", "--measure", measure, *options)
        return {o["name"]: o["bytes" if measure in ("bytes", "allocated") else "count"]
                for o in summary["owners"]}

    def test_the_answers_are_those_of_the_program(self):
        path = record()
        self.assertEqual([self.count(path, measure)["scratch()"]
                          for measure in ("allocations", "temporary", "allocated")],
                         [5000, 5000, 320000])
        at_peak = self.count(path, "bytes")
        self.assertEqual((at_peak["load_table()"], at_peak["lose()"]), (1000000, 100000))
        self.assertRegex(self.cli("summary", path).stdout,
                         r"\(100,000 B\) left at exit, and .* that the runtime keeps")
        line = self.json("lines", path, "--measure=temporary")["lines"][0]
        self.assertEqual((line["function"], line["line"], line["own_count"]),
                         ("scratch()", 9, 5000))
        self.assertEqual(self.json("history", path, "--function=work",
                                   "--measure=allocations")["rows"][-1]["count"], 5100)
        self.assertIn("lose()", [row["name"] for row in self.json("summary", path)["growing"]])

    def test_each_stack_has_what_heaptrack_print_gives_it(self):
        """Its stacks are worded differently, so the lists of their weights are compared."""
        def list_weights(text):
            return Counter(weight for line in text.splitlines()
                           if (weight := int(line.split()[-1])) > 0)

        for cost, options in [("peak", []), ("leaked", ["--snapshot=last"]),
                              ("allocations", ["--measure=allocations"]),
                              ("temporary", ["--measure=temporary"])]:
            subprocess.run(["heaptrack_print", "--disable-builtin-suppressions", "-f", record(),
                            "-F", self.folder / "flame", "--flamegraph-cost-type", cost],
                           check=True, stdout=subprocess.DEVNULL)
            theirs = list_weights((self.folder / "flame").read_text())
            ours = list_weights(self.cli("convert", record(), "--to=folded", "--group-by=line",
                                         *options).stdout)
            # It takes the pool, which is freed after another block, for a temporary.
            self.assertIn(theirs - ours, [{}, {1: 1}] if cost == "temporary" else [{}], cost)
            self.assertEqual(ours - theirs, {}, cost)

    def test_it_opens_however_it_is_saved(self):
        text = record().read_bytes()
        expected = self.json("bands", record())
        packed = subprocess.check_output(["zstd", "-c", record()])
        for saved in (gzip.compress(text), packed, text.replace(b"\n", b"\r\n"),
                      text.replace(b"\n", b"  \n"),
                      b"\xef\xbb\xbf" + text, text.rstrip()):
            result = self.cli("check", self.write(saved), "--max-peak=2M")
            self.assertEqual((result.stderr, self.json("bands", self.folder / "massif.out")),
                             ("", expected))
        self.assertEqual(self.json("bands", "-", input=packed), expected)
        self.refused("raw recording.*heaptrack_interpret", "summary", record().with_name("raw"))

    def test_massif_text_has_the_same_owners_and_ms_print_reads_it(self):
        path = self.folder / "converted"
        self.cli("convert", record(), "--to=massif", "-o", path)
        for key in "bands", "rows":
            self.assertEqual(self.json("bands", path)[key], self.json("bands", record())[key])
        self.assertIn("lose()", subprocess.check_output(["ms_print", path], text=True))
        self.assertRegex(self.cli("print", record()).stdout, r"\(1,000,000B\) 0x\w+: load_table")

    def test_budgets_on_counts_name_the_function(self):
        self.cli("check", record(), "--strict", "--max-allocations=scratch=5000",
                 "--max-temporary=lose=0", "--max-left=100000", "--max-left=scratch=0")
        for budget in "--max-left=99999", "--max-left=work=99999", "--max-temporary=4999":
            self.cli("check", record(), budget, status=1)
        for budgets in (["--max-allocations=6000"], ["--max-temporary=scr*=5000"],
                        ["--baseline", record(), "--measure=allocations", "--max-increase=10%"]):
            grew = self.json("check", record(100), *budgets, status=1)["grew"][0]
            self.assertEqual((grew["name"], grew["new_count"]), ("scratch()", 10000))
        self.refused("matches no frame", "check", record(), "--max-left=nobody=1")
        self.refused("is a count", "check", record(), "--max-allocations=1.5K")

    def test_a_comparison_of_counts_has_a_verdict(self):
        self.assertRegex(self.cli("diff", record(100), record(), "--measure=allocations").stdout,
                         r"^Allocates less: scratch \(10,000 → 5,000\)")
        self.cli("export", record(100), "--baseline", record(), "--measure=temporary", "-o",
                 self.folder / "a.pdf")
        text = self.read_pdf(self.folder / "a.pdf")
        self.assertIn("Allocates more: scratch", text)
        self.assertNotRegex(text, r"\d Ki?B")
        self.assertIn("Only Massif counts", self.cli("diff", SAMPLE, record()).stderr)

    def test_what_a_killed_program_held_is_not_called_left(self):
        path = record(50, "die")
        result = self.cli("summary", path)
        self.assertIn("end of the run is missing", result.stderr)
        self.assertNotIn("left at exit", result.stdout)
        self.assertTrue(self.json("check", path, "--max-left=0", "--strict",
                                  status=2)["checks"][0]["measures_nothing"])

    def test_massif_has_no_counts_and_says_how_to_get_them(self):
        for arguments in ("tree", "--measure=temporary"), ("check", "--max-left=0"):
            self.refused("record --with=heaptrack", *arguments, SAMPLE)
        summary = self.json("summary", SAMPLE)
        self.assertEqual((summary["producer"], summary["allocations"], summary["peak"]["resident"]),
                         ("massif", None, None))


class MadeUp(Case):
    def test_rusts_names_read_as_in_massif(self):
        # Each tuple quotes the one before it twice.
        endless = "_RINvC1a1f" + "T" * 40 + "u" + "".join(
            f"B{(string.digits + string.ascii_letters)[at]}_E" for at in range(47, 7, -1)) + "E"
        for symbol, name in (
                ("_$LT$wc..Index$u20$as$u20$wc..Add$GT$::add::hecca15bbd0dae738",
                 "<wc::Index as wc::Add>::add"),
                ("wc::load::ha0f6c8f79439a1f5 [clone .llvm.12]", "wc::load"),
                ("_ZN2wc4load17ha0f6c8f79439a1f5E.llvm.12", "wc::load"),
                ("_RNvMs_NtCsjS01nSQMIGk_3fmt5parseNtB4_6Parser4read",
                 "<fmt::parse::Parser>::read"),
                ("_Resize", None), ("net::hash", None), (endless, None)):
            text = START.replace("s 4 main", f"s {len(symbol):x} {symbol}") + "+ 0\n" + END
            nodes = self.json("tree", self.write(text), "--view=recorded")["nodes"]
            self.assertEqual(nodes[1]["function"], name or symbol)

    def test_the_exit_is_told_by_the_pool_of_the_systems_libstdcxx_and_not_of_a_copy(self):
        text = START.replace("a 64 1\n", "s e libstdc++.so.6\ns 1a _GLOBAL__sub_I_eh_alloc.cc\n"
                             "i 20 1 5\ni 30 4\nt 2 0\nt 3 0\na 11c00 2\n+ 0\na 11c00 3\n+ 1\n")
        self.assertEqual([self.json("summary", self.write(text + free + END))["ends_at_exit"]
                          for free in ("- 1\n", "")], [True, False])

    def test_every_format_opens(self):
        old = "X ./demo\ns /demo\ns main\ns a.c\ni 10 1 2 3 7\nt 1 0\n"
        events = "a 64 1\n+ 0\n+ 0\n- 0\n"
        for text in (old + "+ 64 1 f0\n+ 64 1 f8\n- f8\n- ff\n", "v 10200\n" + old + events,
                     "v 10000 1\n" + old + events, "v 10250 2\n" + old + "S leak:main\n" + events):
            summary = self.json("summary", self.write(text + END))
            self.assertEqual([summary[key] for key in ("allocations", "temporary", "left_bytes",
                                                       "owners", "warnings", "command")],
                             [2, 1, 100, [dict(name="main", kind="owner", bytes=200)], [],
                              "./demo"])
        self.refused("newer than 3", "summary", self.write("v 20000 4\n"))

    def test_damage_is_named_with_its_line(self):
        for line, cause in [("+ 1", "index"), ("t 1 9", "index"), ("t 1 2", "its own caller"),
                            ("i 1 9", "index"), ("a 1 2", "index"), ("+ 0x", "garbled"),
                            ("- 0\n- 0", "not allocated")]:
            path = self.write(f"{START}+ 0\n{line}\n{END}")
            summary = self.json("summary", path)
            self.assertEqual(summary["peak"]["total"], 100)
            self.assertRegex(summary["warnings"][0], f"Line {11 + line.count(chr(10))}: .*{cause}")
            self.refused(cause, "check", path, "--max-peak=1M")
        self.refused("cut short", "check", self.write(START + "+ 0\n"), "--max-peak=1M")
        self.refused("recorded nothing", "summary", self.write("\n# strings: 0\n# ips: 0\n"))

    def test_a_leak_is_growth_though_the_program_then_waits(self):
        work = "".join(f"+ 0\nc {time:x}\n" for time in range(10, 1000, 10))
        waiting = "".join(f"c {time:x}\n" for time in range(1000, 3000, 10))
        self.cli("check", self.write(START + work + waiting + END), "--no-growth", status=1)

    def test_limits_are_refused(self):
        chain = "".join(f"t 2 {node:x}\n" for node in range(1, 10001))
        self.refused(":10010: .*10,000 levels", "summary", self.write(START + "i 20 1\n" + chain))
        self.refused("8 EiB", "summary", self.write(START + "a 7fffffffffffffff 1\n+ 1\n+ 1\n"))

    def test_a_command_of_several_lines_and_a_hostile_name_stay_text(self):
        text = START.replace("./demo", "./demo a\ns 1 x\nINTO\nt 1")
        text = text.replace("4 main", f"1 {HOSTILE}")
        path = self.write(text + "+ 0\n" + END)
        summary = self.json("summary", path)
        self.assertEqual(summary["command"], "./demo a\ns 1 x\nINTO\nt 1")
        self.assertRegex(summary["owners"][0]["name"], "^" + re.escape(HOSTILE[:20]))
        self.assertNotIn("\x1b", self.cli("tree", path).stdout)

    def test_a_resident_size_far_above_the_heap_is_explained_and_leaves_the_bands_their_scale(self):
        path = self.write(START + "+ 0\nc 5\nR d800\n" + END)
        self.assertIn("reaches 216.0 MiB", self.cli("summary", path).stdout)
        for options in [], ["--no-resident"]:
            self.cli("export", path, "-o", self.folder / "a.pdf", *options)
            text = self.read_pdf(self.folder / "a.pdf")
            self.assertEqual(("216.0 MiB" in text, "80 B" in text), (not options, True))

    def test_small_callers_in_a_huge_tree_are_gathered_and_owners_stay_exact(self):
        chain = "".join(f"t 2 {node:x}\n" for node in range(1, 1000))
        callers = "".join(f"i {0x100 + i:x} 1\nt {i + 3:x} 3e8\nt 1 {1001 + 2 * i:x}\n"
                          f"a 1 {1002 + 2 * i:x}\n+ {i + 1:x}\n" for i in range(2100))
        path = self.write(START.replace("4 main", "4 grab").replace("a 64", "a 100000") + "i 20 1\n"
                          + chain + callers + "+ 0\n" + END)
        nodes = self.json("tree", path, "--threshold=0.1")["nodes"]
        self.assertEqual([(node["label"], node["bytes"]) for node in nodes[1:]],
                         [("grab", (1 << 20) + 2100), ("Below threshold", 2100)])


@unittest.skipUnless(PROFILES and Path(PROFILES, "heaptrack").is_dir(), "no real profiles")
class Shared(Case):
    def test_each_has_its_expected_figures(self):
        folder = Path(PROFILES, "heaptrack")
        for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(),
                                  delimiter="\t"):
            if "raw" in row["file"]:
                continue
            path = folder / row["file"]
            summary = self.json("summary", path)
            self.assertEqual(
                [summary[key] for key in ("peak_heap_bytes", "left_bytes", "allocations",
                                          "allocated_bytes", "peak_resident_bytes")],
                [int(row[key]) for key in ("peak_bytes", "end_bytes", "calls", "total_bytes",
                                           "peak_rss_bytes")], path)
            text = subprocess.run(["zstd", "-dc", path], capture_output=True).stdout
            events = b"\n".join(re.findall(rb"(?m)^[+-] \w+$", text))
            slips = len(re.findall(rb"(?m)^- \w+\n(?=- 0$)", events))
            self.assertEqual(summary["temporary"] + slips, int(row["temporaries"]), path)
            self.assert_bands_add_up(path)


if __name__ == "__main__":
    unittest.main()
