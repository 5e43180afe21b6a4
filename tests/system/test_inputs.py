"""The files that people bring: packed, piped, joined, damaged, and past the limits."""
import lzma
import subprocess
import unittest

from support import FIXTURES, HEADER, SAMPLE, Case, flat, run_of, snapshot
from test_several import make_zip

GOOD = "n1: 9 root\n n1: 9 0x1: f (a.c:1)\n  n0: 9 0x2: main (a.c:2)\n"


def chain(depth):
    return "n1: 1 0x1: f (a.c:1)\n" * depth + "n0: 1 0x2: main (a.c:2)\n"


class Forms(Case):
    def test_packed_and_piped_files_read_like_plain_ones(self):
        expected = self.json("bands", SAMPLE)
        for packer in "gzip", "bzip2", "xz", "zstd", "zstd --long=30", "lz4 -c", "cat":
            packed = subprocess.check_output(packer.split(), input=SAMPLE.read_bytes())
            self.assertEqual(self.json("bands", self.write(packed)), expected)
            self.assertEqual(self.json("bands", "-", input=packed), expected)

    def test_what_cannot_be_unpacked_is_named(self):
        text = SAMPLE.read_bytes()
        locked = bytearray(make_zip({"a": text}))
        locked[6] |= 1
        for cause, content in [("password", locked), ("7z archive", b"7z\xBC\xAF'\x1C\0\4"),
                               ("lzma format", lzma.compress(text, lzma.FORMAT_ALONE))]:
            self.refused(cause, "summary", self.write(bytes(content)))

    def test_a_formula_after_blanks_is_guarded(self):
        self.write(run_of(flat(a=1)), "  =f")
        self.assertIn("\n'  =f,", self.cli("list", "  =f", "--format=csv", cwd=self.folder).stdout)

    def test_gzip_files_may_follow_each_other(self):
        raw = SAMPLE.read_bytes()
        packed = b"".join(subprocess.check_output(["gzip"], input=part)
                          for part in (raw[:999], raw[999:]))
        self.assertEqual(self.json("summary", self.write(packed + bytes(99)))["warnings"], [])

    def test_a_command_may_have_several_lines(self):
        path = FIXTURES / "multiline-cmd.out"
        for summary in (self.json("summary", path),
                        self.json("summary", "-", input=path.read_bytes())):
            self.assertEqual(summary["command"], "./g line one\nline two # x")

    def test_heaptrack_has_its_header_last_and_times_in_seconds(self):
        summary = self.json("summary", FIXTURES / "heaptrack.massif")
        self.assertEqual((summary["command"], summary["time_unit"]), ("./g", "s"))
        self.assertEqual((summary["peak"]["time"], summary["warnings"]), (0.122, []))

    def test_an_xtree_report_is_one_snapshot(self):
        summary = self.json("summary", FIXTURES / "xtmemory.ms")
        self.assertEqual((summary["snapshot_count"], summary["peak"]["total"]), (1, 3550000))
        self.assertIn("totFdBk", summary["warnings"][0])

    def test_profiles_that_follow_in_time_are_one_timeline(self):
        first, second = (HEADER + snapshot(0, time, *flat(f=time)) for time in (5, 9))
        rows = self.json("snapshots", self.write(first + second))["snapshots"]
        self.assertEqual([(row["snapshot"], row["time"]) for row in rows], [(0, 5), (1, 9)])
        for text in second + first, first + second.replace("demo", "other"):
            summary = self.json("summary", self.write(text))
            self.assertEqual(summary["snapshot_count"], 1)
            self.assertIn("Line 14: another profile", summary["warnings"][0])

    def test_sizes_and_times_are_exact_in_64_bits(self):
        big = 2**60 + 1
        peak = self.json("summary", self.write(HEADER + snapshot(0, big, *flat(f=big))))["peak"]
        self.assertEqual((peak["time"], peak["total"]), (big, big))


class Damage(Case):
    def test_a_damaged_tree_keeps_its_totals_and_reading_goes_on(self):
        cases = {
            GOOD.replace("n1: 9 0x1", "n1: ? 0x1"): ":13: .*garbled",
            GOOD.replace("n0: 9", "n0: 10"): ":14: .*more than their parent",
            GOOD.replace("  n0", "   n0"): ":14: .*lines are missing",
            GOOD.replace("n0: 9", "n1: 9"): ":16: .*lines are missing",
            GOOD.replace("n1: 9 0x1", "n0: 9 0x1"): ":14: .*no place",
        }
        for tree, warning in cases.items():
            path = self.write(HEADER + snapshot(0, 0, 9, tree) + snapshot(1, 1, 9, GOOD))
            rows = self.json("snapshots", path)["snapshots"]
            self.assertEqual([(r["total"], r["has_tree"]) for r in rows], [(9, False), (9, True)])
            self.assertRegex(self.cli("tree", path, "--snapshot=0", status=2).stderr, warning)

    def test_a_garbled_snapshot_is_left_out(self):
        text = HEADER + snapshot(0, 0, 7) + snapshot(1, 1, "1,024") + snapshot(2, 2, 9)
        summary = self.json("summary", self.write(text))
        self.assertEqual(summary["snapshot_count"], 2)
        self.assertEqual(summary["warnings"], [
            "Line 16: snapshot 1 has a missing or garbled line, and is left out"])

    def test_nothing_is_lost_in_silence(self):
        raw, report = SAMPLE.read_text(), self.cli("print", SAMPLE).stdout

        def without(text, words):
            return "".join(line for line in text.splitlines(True) if words not in line)

        for text, warning in [
            (HEADER + snapshot(60, 0, 7) + snapshot(61, 1, 7), "snapshots are missing"),
            (report[report.index("\n 50 "):], "snapshots are missing"),
            (raw + report, "another profile"), (report + raw, "another profile"),
            (raw.replace("snapshot=10\n", "snapshot=1\n"), "out of order"),
            (without(report, "0x10926B"), "lines are missing"),
            (report.replace("B) 0x10926B", "?) 0x10926B"), "garbled"),
        ]:
            self.assertIn(warning, " ".join(self.json("summary", self.write(text))["warnings"]))

    def test_talk_of_a_profile_is_not_damage(self):
        raw, report = SAMPLE.read_text(), self.cli("print", SAMPLE).stdout
        peak_row = next(line for line in report.splitlines(True) if line.startswith(" 44 "))
        for text in (raw + "The peak is at snapshot=44\n#\n", report + "Look:\n" + peak_row,
                     raw.replace("snapshot=44\n", "snapshot=44\n[net] ping time=5\n"),
                     raw.replace("\n", "\x1b(B\x1b[m\n")):
            result = self.cli("snapshots", self.write(text))
            self.assertEqual((result.stdout, result.stderr),
                             (self.cli("snapshots", SAMPLE).stdout, ""))

    def test_a_cut_is_found_at_the_same_line_in_place_and_piped(self):
        cut = SAMPLE.read_bytes()[:40000]
        warnings = self.json("summary", self.write(cut))["warnings"]
        self.assertIn("Line %d: the file is cut short" % (cut.count(b"\n") + 1), warnings[0])
        self.assertEqual(self.json("summary", "-", input=cut)["warnings"], warnings)

    def test_a_cut_packed_file_keeps_what_unpacks(self):
        text = HEADER + "".join(snapshot(i, i, i * i) for i in range(9000))
        packed = subprocess.check_output(["gzip"], input=text.encode())
        summary = self.json("summary", self.write(packed[:len(packed) // 2]))
        self.assertGreater(summary["snapshot_count"], 3000)
        self.assertIn("packed file is cut short", summary["warnings"][0])

    def test_damage_under_an_owner_in_a_large_file_is_found_when_read(self):
        large = "".join(snapshot(i, i, *flat(**{"f" * 2**20: 1})) for i in range(1, 34))
        path = self.write(HEADER + snapshot(0, 0, 9, GOOD.replace("n0: 9", "n0: 10")) + large)
        self.refused(":14: .*more than their parent", "tree", path, "--snapshot=0")
        self.refused("damaged", "check", path, "--max-peak=1G")
        self.refused(":14: .*more than their parent", "export", path, "--search=main", "-o",
                     self.folder / "a.png")

    def test_the_error_says_what_a_file_is(self):
        self.refused("only when the program exits", "summary", self.folder / "missing")
        self.refused("empty.*only when the program exits", "summary", self.write(""))
        self.refused("folder", "summary", self.folder)
        self.refused("carriage return", "summary", self.write(HEADER.replace("\n", "\r")))
        self.refused("not text", "summary", "/dev/zero")
        self.refused("not a Massif profile", "summary", self.write("desc: I1 cache\ncmd: x\n"))

    def test_limits_are_named(self):
        self.cli("tree", self.write(HEADER + snapshot(0, 0, 1, chain(10000))), "--view=top-down")
        self.refused(":10013: .*10,000", "summary",
                     self.write(HEADER + snapshot(0, 0, 1, chain(10001))))
        self.refused(":13: .*4 MiB", "summary",
                     self.write(HEADER + snapshot(0, 0, *flat(**{"f" * 2**22: 1}))))


if __name__ == "__main__":
    unittest.main()
