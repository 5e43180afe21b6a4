"""Valid profiles of awkward shapes, which must take neither endless time nor much memory.

Work is bounded by a limit on processor time that is many times what it needs, so that only a
wrong order of growth can reach it."""
import resource
import unittest

from support import HEADER, Case, comb, flat, paths, run_of, snapshot

LONG_NAMES = {"long": "f" * 4000000, "templates": "a<b>::" * 660000 + "f()",
              "lambdas": "f<" + "(lambda at a.cpp:1:1), " * 170000 + "int>()"}


def limit_processor_time():
    resource.setrlimit(resource.RLIMIT_CPU, (40, 40))


class Shapes(Case):
    def cli(self, *arguments, **options):
        return super().cli(*arguments, preexec_fn=limit_processor_time, **options)

    def test_each_tree_may_have_an_owner_of_its_own(self):
        trees = "".join(snapshot(i, i, *flat(**{f"f{i}": 1000})) for i in range(100000))
        summary = self.json("summary", self.write(HEADER + trees))
        self.assertEqual((summary["tree_count"], summary["growing"]), (100000, []))

    def test_a_top_down_tree_past_the_limit_is_refused(self):
        path = self.write(comb(9999))
        self.refused("limit of 5,000,000 rows", "tree", path, "--view=top-down")
        self.assertEqual(self.json("tree", path, "--threshold=100")["nodes"][1]["bytes"], 9999000)

    def test_a_tree_has_the_same_rows_whatever_is_left_out_below_them(self):
        crowd = [(1 + i % 7, "f (a.c:1)", f"g{i % 9000} (a.c:2)", f"h{i} (a.c:3)")
                 for i in range(30000)]
        spread = [(1, "f (a.c:1)", f"spread (a.c:{i})") for i in range(1, 20000)]
        path = self.write(run_of(paths(*crowd, *spread, (9000, "f (a.c:1)", "main (a.c:9)"))))
        for view in "owners", "top-down":
            rows = [[(node["function"], node["bytes"]) for node in
                     self.json("tree", path, "--view", view, "--threshold", threshold)["nodes"]
                     if node["bytes"] >= 9000] for threshold in (0, 1)]
            self.assertEqual(*rows)
            self.assertIn(("spread", 19999), rows[1])

    def test_a_deep_flame_graph_has_only_what_can_be_seen(self):
        self.cli("export", self.write(comb(1000)), "--view=flame", "-o", self.folder / "a.pdf")
        self.assertIn("Deeper calls do not fit", self.read_pdf(self.folder / "a.pdf"))
        self.assertLess((self.folder / "a.pdf").stat().st_size, 2**22)

    def test_a_name_of_megabytes_is_whole_for_programs_and_short_for_people(self):
        for name in LONG_NAMES.values():
            path = self.write(HEADER + snapshot(0, 0, *flat(**{name: 9})))
            self.assertEqual(self.owners(path), {name: 9})
            self.assertLess(len(self.cli("summary", path).stdout), 4000)
            self.assertEqual([o["change"] for o in self.json("diff", path, path)["owners"]], [0])
            self.cli("export", path, "-o", self.folder / "a.png")


if __name__ == "__main__":
    unittest.main()
