"""Pieces of reports, as people paste them."""
import html
import re
import unittest

from support import FIXTURES, HEADER, SAMPLE, Case, flat, snapshot

RULE = "-" * 80 + "\n"
HEADING = f"{RULE}  n  time(i)  total(B)  useful-heap(B) extra-heap(B)  stacks(B)\n{RULE}"
ROW = "  0  52  1,000  990  10  0\n"
ROOT = "99.00% (990B) (heap allocation functions) malloc/new/new[], --alloc-fns, etc.\n"
FIRST = "->60.00% (600B) 0x41: load (a.c:4)\n| ->60.00% (600B) 0x42: main (a.c:1)\n| \n"
SECOND = "->39.00% (390B) 0x43: index (a.c:8)\n  ->39.00% (390B) 0x44: work (a.c:2)\n"
WHOLE = HEADING + ROW + ROOT + FIRST + SECOND
BOTH = {"load": 600, "index": 390}


class Pieces(Case):
    def read(self, text):
        summary = self.json("summary", self.write(text))
        return ({o["name"]: o["bytes"] for o in summary["owners"] if o["kind"] != "overhead"},
                " ".join(summary["warnings"]))

    def test_what_pasting_does_to_a_whole_tree_changes_nothing(self):
        for text in [WHOLE, re.sub("0x4.", "", WHOLE), re.sub("0x4.", "0xXXXX", WHOLE),
                     f"<pre>{html.escape(WHOLE)}</pre>", WHOLE.replace(":4)", ":4)  <-- here"),
                     WHOLE.replace("  10  0\n", "  10\n0\n")]:
            self.assertEqual(self.read(text), (BOTH, ""))

    def test_a_piece_shows_what_is_there_and_names_what_is_not(self):
        for text, owners, warning in [
            (ROOT + FIRST + SECOND, BOTH, "no table"), (FIRST + SECOND, BOTH, "part of a tree"),
            (ROW + ROOT + FIRST + SECOND, BOTH, "unit of time is not known"),
            (HEADING + ROW + ROOT + FIRST + "...\n", {"load": 600, "Missing from the text": 390},
             "cut short"),
            (FIRST + "Note this:\n" + FIRST + SECOND, BOTH, "part of a tree"),
            (re.sub(r"(?m)^[| ].*\n", "", FIRST + SECOND), BOTH, "part of a tree"),
            (re.sub(r"(?m)^(\||  -).*\n", "", WHOLE), BOTH, "cut short"),
            (re.sub(r"\| ->.*", "| ...", WHOLE), BOTH, "cut short"),
            (HEADING + ROW + ROOT + "[snip]\n" + SECOND,
             {"index": 390, "Missing from the text": 600}, "cut short"),
        ]:
            self.assertEqual(self.read(text)[0], owners)
            self.assertIn(warning, self.read(text)[1])
            self.refused("cannot be checked", "check", self.write(text), "--max-peak=1G")
            self.assertEqual(self.json("summary", self.write(text))["advice"], [])

    def test_a_branch_before_and_after_a_change_is_two_profiles(self):
        path = self.write(f"{FIRST}After the fix:\n{FIRST.replace('600B', '200B')}")
        self.assertEqual([self.owners(path, f"--profile={n}") for n in (1, 2)],
                         [{"load": 600}, {"load": 200}])

    def test_missing_bytes_are_no_owners(self):
        self.assertEqual(self.owners(self.write(ROOT + FIRST)), {"load": 600})

    def test_a_branch_that_is_lost_without_a_mark_fails_a_check(self):
        lines = self.cli("print", SAMPLE).stdout.splitlines(True)
        last = max(i for i, line in enumerate(lines) if "0x109241: xmalloc" in line)
        self.refused("lines are missing", "check", self.write("".join(
            lines[:last] + lines[last + 4:])), "--max-owner=open_session=6.5M")

    def test_a_quotation_before_a_whole_profile_is_passed_over(self):
        for whole in SAMPLE.read_text(), self.cli("print", SAMPLE).stdout:
            self.assertEqual(self.read(f"What is this?\n{ROW}{SECOND}All of it:\n{whole}"),
                             self.read(whole))

    def test_the_root_tells_a_page_profile(self):
        root = "(page allocation syscalls) mmap/mremap/brk"
        for text in (WHOLE.replace("(heap allocation functions) malloc", root),
                     HEADER + snapshot(0, 0, *flat(a=4096)).replace("root", root)):
            self.assertTrue(self.json("summary", self.write(text))["pages_as_heap"])

    def test_a_chopped_location_splits_no_owner(self):
        text = WHOLE.replace("(a.c:4)", "(in /opt/lo").replace("index (a.c:8)", "load (in /opt/l")
        self.assertEqual(self.read(text), ({"load": 990}, ""))

    def test_a_raw_profile_that_was_saved_as_html_has_its_names(self):
        escaped = html.escape(SAMPLE.read_text())
        for text in escaped, f"<html><body><pre>{escaped}</pre></body></html>":
            self.assertEqual(self.cli("tree", self.write(text), "--view=recorded").stdout,
                             self.cli("tree", SAMPLE, "--view=recorded").stdout)

    def test_whole_files_are_not_called_damaged(self):
        counted = "n3: 9 root\n n2: 9 0x1: f (a.c:1)\n  n0: 9 0x2: main (a.c:2)\n"
        for text in [
            HEADER + snapshot(0, 0, 9, "n1: 9 root\n n0: 9 0x0: ???"),
            HEADER + snapshot(0, 0, 9, "n1: 9 \n n0: 9 a.lua:4: in function 'f'\n"),
            self.cli("convert", SAMPLE, "--to=massif", "--snapshot=44").stdout,
            snapshot(0, 0.5, 9, "n21: 9 root\n") + snapshot(1, 0.6, 9, counted)
            + HEADER.replace(" i\n", " s\n"),
        ]:
            self.assertEqual(self.read(text)[1], "")
            self.assertEqual(self.json("summary", "-", input=text.encode())["warnings"], [])

    def test_heaptracks_export_gets_no_advice_on_massif_and_short_times(self):
        path = FIXTURES / "heaptrack.massif"
        advice, = self.json("summary", path)["advice"]
        self.assertIn("no call paths", advice)
        self.assertNotRegex(self.cli("snapshots", path, "--format=json").stdout, r"\.\d{4}")

    def test_a_refusal_says_what_the_input_is(self):
        picture = "".join(self.cli("print", SAMPLE).stdout.splitlines(True)[:29])
        for cause, text in [("only the picture", picture), ("before its first snapshot", HEADER),
                            ("Memcheck", "==1== HEAP SUMMARY:\n"),
                            ("iconv", HEADER.encode("utf-16"))]:
            self.refused(cause, "summary", self.write(text))

    def test_a_nul_byte_does_not_cut_a_name_in_the_end_of_a_raw_tree(self):
        owners = self.read(" n0: 600 \0x41: load (a.c:4)\n n0: 390 0x43: in\0dex (a.c:8)\n")[0]
        self.assertEqual(owners, {"\ufffdx41: load": 600, "in\ufffddex": 390})

    def test_marks_of_direction_and_line_separators_are_not_passed_on(self):
        path = self.write(HEADER + snapshot(0, 0, *flat(**{"a\u202eb\u2028c\ufffe": 9})))
        for arguments in ("summary",), ("tree", "--format=csv"), ("convert", "--to=dot"):
            self.assertIn("a\ufffdb\ufffdc\ufffd", self.cli(*arguments, path).stdout)


if __name__ == "__main__":
    unittest.main()
