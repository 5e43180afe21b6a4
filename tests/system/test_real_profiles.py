"""Other people's profiles, from the folder that MORAINE_PROFILES names."""
import csv
import sys
import unittest
from pathlib import Path

from support import PROFILES, Case

SKIPPED = 77


class RealProfiles(Case):
    def test_each_has_the_expected_figures(self):
        with open(Path(PROFILES, "expected.tsv")) as table:
            for name, *expected in list(csv.reader(table, delimiter="\t"))[1:]:
                with self.subTest(name):
                    path = Path(PROFILES, name)
                    summary = self.json("summary", path)
                    raw = self.cli("convert", path, "--to=massif").stdout
                    nodes = sum(line.lstrip().startswith("n") for line in raw.splitlines())
                    marked = summary["marked_peak"]
                    self.assertEqual(expected, [str(figure) for figure in (
                        summary["snapshot_count"], summary["tree_count"], nodes,
                        summary["peak"]["snapshot"], summary["peak"]["total"],
                        "-" if marked is None else marked)])
                    self.assertEqual(summary["warnings"], [])
                    self.assert_bands_add_up(path)

    def test_a_pasted_page_profile_names_its_owner(self):
        owners = self.owners(Path(PROFILES, "pasted/pages-57GB.massif.txt"))
        self.assertEqual(owners["fb::tree_std_any::create(unsigned long)"], 26336034816)

    def test_a_report_has_the_bands_of_its_profile(self):
        self.assertEqual(self.json("bands", Path(PROFILES, "public/kate.report.txt")),
                         self.json("bands", Path(PROFILES, "public/kate.out")))


if __name__ == "__main__":
    sys.exit(unittest.main() if PROFILES else SKIPPED)
