"""The inputs in tests/cases, each with its right answer. Each stands for a kind of input.

The small ones have invented names and numbers; the rest are runs of the programs beside them."""
import subprocess
import unittest

from support import CASES, Case

CONTROL = {"load_tiles": 600000, "index_names": 390000}
STARTS_LATE = r"\ALine \d+: one or more snapshots are missing before this line\Z"


class Pastes(Case):
    def read(self, name):
        return self.json("summary", CASES / "pastes" / name)

    def test_each_has_its_owners_and_a_warning_only_if_something_is_lacking(self):
        for name, owners, warning in [
            *[(f"{name}.txt", CONTROL, STARTS_LATE) for name in (
                "whole", "whole-tree-last-line", "no-addresses", "html-escaped")],
            ("tree-with-root.txt", CONTROL, "no table"),
            ("tree-no-root.txt", CONTROL, "no table|part of a tree"),
            ("rows-no-heading.txt", CONTROL, "unit of time is not known"),
            ("quoted-subtree.txt", {"read_row": 250000, "read_style": 100000}, "part of a tree"),
            ("cut-tree.txt", {"load_tiles": 600000}, "cut short"),
            ("cut-page-tree.txt", {"map_tiles": 3072000}, "cut short"),
            ("lines-chopped.txt", {"load_tiles(int, int)": 990000}, STARTS_LATE),
            ("raw-tail.txt", {"index_names": 390000, "plan_route": 200000}, "part of a tree"),
            ("raw-tail-then-snapshot.txt", {}, "Line 2: the lines from here to line 10 are left"),
            ("report-branches-then-table.txt", {}, "before this line is left out; --profile=1"),
            ("percent-only-tree.txt", {"load_tiles": 600000, "index_names": 400000}, "rounded"),
            ("empty-root-label.out", {"tiles.lua:41: in function 'load'": 600,
                                      "[C]: in function 'rep'": 300}, r"\A\Z"),
        ]:
            with self.subTest(name):
                self.assertEqual(self.owners(CASES / "pastes" / name), owners)
                self.assertRegex(" ".join(self.read(name)["warnings"]), warning)

    def test_what_a_cut_tree_lacks_is_named_and_is_no_fault_of_the_recording(self):
        for name, missing, is_pages in [("cut-tree", 390000, False),
                                        ("cut-page-tree", 1024000, True)]:
            summary = self.read(name + ".txt")
            self.assertIn(("Missing from the text", missing),
                          [(owner["name"], owner["bytes"]) for owner in summary["owners"]])
            self.assertEqual(summary["pages_as_heap"], is_pages)
            self.assertNotIn("--detailed-freq", " ".join(summary["advice"]))

    def test_the_branches_that_were_left_out_can_be_picked(self):
        self.assertEqual(self.owners(CASES / "pastes/report-branches-then-table.txt",
                                     "--profile=1"), CONTROL)

    def test_rounded_shares_still_add_up(self):
        text = ("100.00% (1,000,001B) (heap allocation functions) malloc/new/new[], --alloc-fns, "
                "etc.\n->33.34% a (a.c:1)\n| \n"
                "->33.34% b (a.c:2)\n| \n->33.33% c (a.c:3)\n")
        self.assertEqual(self.owners(self.write(text)), {"a": 333400, "b": 333400, "c": 333201})

    def test_rows_without_their_heading_are_snapshots(self):
        rows = self.json("snapshots", CASES / "pastes/rows-no-heading.txt")["snapshots"]
        self.assertEqual([(row["snapshot"], row["total"]) for row in rows],
                         [(6, 808000), (7, 1000000)])

    def test_what_has_no_owners_says_why(self):
        self.assertIn("no call paths", self.read("heaptrack-no-frames.out")["advice"][0])
        for name, cause in ("graph-only.txt", "picture"), ("header-only.out", "first snapshot"):
            self.refused(cause, "summary", CASES / "pastes" / name)


class Owners(Case):
    def charge(self, name, way="my-code", *options):
        return self.owners(CASES / f"owners/{name}.out", "--charge-to=" + way, "--bands=20",
                           *options)

    def test_some_are_the_same_in_both_ways(self):
        for way in "any-code", "my-code":
            self.assertEqual(self.charge("exception-pool", way),
                             {"load_tiles": 9000, "Shared libraries": 146432})
            self.assertEqual(self.charge("thread-arena", way)["Thread arenas"], 128 << 20)
            self.assertEqual(list(self.charge("inlined", way).values())[:2], [4000000, 3000000])
            self.assertEqual(self.charge("macos-loader", way),
                             {"Shared libraries": 18000, "load_tiles": 9000, "show_map": 4096})
            self.assertLessEqual(set(self.charge("stdio-buffer", way)),
                                 {"printf", "show_map", "read_scale"})
            same = self.charge("same-names", way)
            self.assertEqual((same["Unknown (token.h)"], same["Unknown"]), (500, 100))
            by_file = self.charge("same-names", way, "--group-by=file")
            self.assertEqual(sum(name.endswith("util.c") for name in by_file), 2)
            self.assertIn("grid_m::build_grid", self.cli(
                "summary", CASES / "owners/fortran-names.out", "--charge-to=" + way).stdout)

    def test_a_budget_measures_inlined_methods_by_name_and_warns_of_their_class(self):
        path = CASES / "owners/inlined.out"
        check, = self.json("check", path, "--max-owner=add=1G")["checks"]
        self.assertEqual(check["actual"], 7000000)
        self.assertIn("have no class", self.cli("check", path, "--max-owner=Cache::*=1G").stderr)

    def test_my_code_names_the_users_functions(self):
        for name, owners in {
            "stripped-under-allocator": {"load_tiles": 800000},
            "libc-entry-points": {"sort_tiles": 8000, "say_hello": 4096, "save_map": 2048,
                                  "show_map": 1024},
            "stripped-library": {"load_tiles": 500000, "make_thumbs": 300000},
            "own-names": {"core::Engine::load_assets()": 4000, "GameArena::spawn_enemy(int)": 3000,
                          "RegisterAllocator::build_intervals()": 2000, "mi_parse_command": 1000},
            "cpp-core-namespace": {"core::TileCache::load(int)": 600000,
                                   "core::Gazetteer::indexNames()": 300000},
            "own-folder": {"load_tiles": 4000, "index_names": 3000},
            "rust-entry-inlined": {"make_record": 800000, "make_branch": 600000,
                                   "make_page": 400000, "make_shelf": 200000},
            "library-with-lines": {"run_level": 9000},
            "qt-debug-inlined": {"MapView::loadTiles()": 600000, "Gazetteer::indexNames()": 300000,
                                 "Legend::makeIcons()": 200000, "Overview::crop()": 100000},
            "static-image-library": {"load_tiles": 800000, "load_photos": 500000,
                                     "make_thumbs": 200000},
            "python-extension": {"enc": 10000000, "PyList_New": 400000},
            "rust-own-allocator": {"Shared libraries": 1496},
        }.items():
            self.assertEqual(self.charge(name), owners)
        self.assertEqual(list(self.charge("wrappers")), [
            "geo::load_tiles()", "geo::index_names()", "geo::plan_route()",
            "stress_malloc_loop(int)"])
        self.assertEqual(list(self.charge("sqlite-stripped"))[:3],
                         ["sqlite3BtreeInsert", "sqlite3StrAccumEnlarge", "sqlite3VdbeMemGrow"])
        for name, count in ("pool-allocators", 10), ("pool-allocators-2", 7):
            self.assertEqual(sum("user_" in owner for owner in self.charge(name)), count)
        self.assertEqual(list(self.charge("rust-index", "my-code", "--group-by=file")), ["main.rs"])

    def test_a_valley_invents_no_owner(self):
        result = self.json("bands", CASES / "owners/rust-index.out", "--charge-to=any-code")
        row = dict(zip((band["name"] for band in result["bands"]), result["rows"][44]["bytes"]))
        self.assertEqual((row["clone (main.rs)"], round(row["add"] / 2**20, 1)), (0, 5.1))


class Leaks(Case):
    def test_the_gateways_leaks_are_found_and_their_fix_is_shown(self):
        leaky, fixed, defaults = (CASES / f"leaks/gateway-{name}.out"
                                  for name in ("leaky", "fixed", "defaults"))
        self.assertEqual([o["name"][:9] for o in self.json("growth", leaky)["owners"]
                          if o["growing"] or o["uncertain"]], ["refill", "gw::parse"])
        self.cli("check", fixed, "--no-growth", "--strict")
        self.assertEqual([o["turn"] for o in self.json("diff", leaky, fixed)["growth"]],
                         ["stopped"] * 2)
        self.assertIn("cannot show", self.json("growth", defaults)["advice"][0])

    def test_each_shape_of_a_real_program_gets_its_verdict(self):
        program = self.folder / "shapes"
        subprocess.run(["cc", "-g", "-O0", CASES / "leaks/shapes.c", "-o", program], check=True)
        for shape, growing in {
            "beside-a-giant": ["note_error"], "after-a-spike": ["read_row"], "late": ["read_row"],
            "after-warm-up": ["new_entry"], "spread": ["Other"], "batch": ["read_row"],
            "doubling": ["resize_table"], "cache": [], "one-step": [], "none": [],
        }.items():
            path = self.folder / f"{shape}.out"
            subprocess.run(["valgrind", "-q", "--tool=massif", "--detailed-freq=1",
                            "--threshold=0.1", "--max-snapshots=200", f"--massif-out-file={path}",
                            program, shape], check=True)
            result = self.json("check", path, "--no-growth", "--strict", status=len(growing))
            self.assertEqual([(row["name"], row["freed_at_exit"]) for row in result["growing"]],
                             [(name, shape == "batch") for name in growing], shape)
        turns = self.json("diff", self.folder / "late.out", self.folder / "spread.out")["growth"]
        self.assertEqual([turn["turn"] for turn in turns], ["began", "moved"])


if __name__ == "__main__":
    unittest.main()
