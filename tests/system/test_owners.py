"""Who owns the bytes: My Code, splits, lines, and budgets on functions."""
import unittest

from support import HEADER, SAMPLE, Case, paths, run_of, snapshot

MAIN = "main (app.c:9)"
LIB = "(in /usr/lib/libchart.so.2)"
PYTHON = "PyObject_Call (in /usr/bin/python3.11)"
HIDDEN = "in 3 places, all below massif's threshold (1.00%)"
START = "0x4B0E1F4: start_thread (pthread_create.c:442)"

# The frames of a path, and its owner under Any Code and under My Code.
CHARGES = [
    ([f"??? {LIB}", f"chart_open {LIB}", "draw (ui.c:4)", MAIN], "??? (libchart.so.2)", "draw"),
    ([f"??? {LIB}", f"chart_open {LIB}", MAIN], "??? (libchart.so.2)", "chart_open"),
    ([f"chart_grow {LIB}", f"chart_open {LIB}", HIDDEN], "chart_grow", "chart_grow"),
    ([f"chart_grow {LIB}", f"g_main_context_dispatch {LIB}", "run (ui.c:2)", MAIN],
     "chart_grow", "chart_grow"),
    (["??? (in /usr/lib/plugin.so)", f"g_closure_invoke {LIB}", f"chart_click {LIB}"],
     "??? (plugin.so)", "??? (plugin.so)"),
    ([f"??? {LIB}", START], "??? (libchart.so.2)", "??? (libchart.so.2)"),
    (["fill (in /home/me/build/libmine.so)", MAIN], "fill", "fill"),
    (["??? (in /usr/bin/app)", "xmalloc (in /usr/bin/app)", "read (in /usr/bin/app)"],
     "??? (app)", "read"),
    (["??? (in /usr/bin/app)", "xmalloc (in /usr/bin/app)", f"chart_open {LIB}", MAIN],
     "??? (app)", "chart_open"),
    (["0x4B10000: tsearch (tsearch.c:9)", "index (db.c:7)", START], "tsearch", "index"),
    (["0x5B10000: tsearch (tree.c:9)", "index (db.c:7)", START], "tsearch", "tsearch"),
    (["Heap::allocateAligned(int) (heap.h:3)", "parse() (a.cc:1)", MAIN],
     "Heap::allocateAligned(int)", "parse()"),
    (["my_calloc (util.c:3)", MAIN], "my_calloc", "main"),
    ([f"agalloc {LIB}", f"chart_open {LIB}", MAIN], "agalloc", "chart_open"),
    ([f"talloc_report {LIB}", f"chart_open {LIB}", MAIN], "talloc_report", "talloc_report"),
    ([f"MallocWithType {LIB}", f"chart_open {LIB}", MAIN], "MallocWithType", "chart_open"),
    (["AcquireImageMemory (m.c:3)", "load (a.c:1)", MAIN], "AcquireImageMemory", "load"),
    (["get_memory_map (m.c:3)", "load (a.c:1)", MAIN], "get_memory_map", "get_memory_map"),
    (["more_blocks (m.c:3)", "load (a.c:1)", MAIN], "more_blocks", "load"),
    (["new_block (ir.c:3)", "load (a.c:1)", MAIN], "new_block", "new_block"),
    (["my::Vector<int>::grow() (v.h:3)", "load (a.cc:1)", MAIN], "my::Vector<int>::grow()", "load"),
    (["alloc_rows (table.c:3)", "load (a.c:1)", MAIN], "alloc_rows", "load"),
    (["alloc_rows (table.c:3)", MAIN], "alloc_rows", "alloc_rows"),
    (["test_malloc_speed (bench.c:3)", START], "test_malloc_speed", "test_malloc_speed"),
    (["ui::Grid::grow() (/usr/include/ui/grid.h:3)", "show() (/src/a.cc:1)", MAIN],
     "ui::Grid::grow()", "show()"),
    (["UnknownInlinedFun (library/core/src/a.rs:1)", "UnknownInlinedFun (app.rs:7)", MAIN],
     "UnknownInlinedFun (app.rs)", "app.rs:7"),
    (["<str>::to_uppercase (str.rs:466)", "app::load (app.rs:1)", MAIN], *["app::load"] * 2),
    (["<str>::repeat (in /home/me/app)", "app::load (app.rs:1)", MAIN], *["app::load"] * 2),
    (["<[u8]>::concat::<u8> (in /home/me/app)", "app::load (app.rs:1)", MAIN], *["app::load"] * 2),
    (["str::split(char) (str.cc:4)", MAIN], *["str::split(char)"] * 2),
    (["pool (eh_alloc.cc:123)", "call_init (dl-init.c:70)"], *["Shared libraries"] * 2),
    (["??? (in /usr/lib/libstdc++.so.6)", "call_init (dl-init.c:70)"], *["Shared libraries"] * 2),
    (["_GLOBAL__sub_I_eh_alloc.cc (in /opt/libbig.so)", "call_init (dl-init.c:70)"],
     *["Shared libraries"] * 2),
    ([f"chart_grow {LIB}", f"??? {LIB}", PYTHON], "chart_grow", "chart_grow"),
    ([f"??? {LIB}", "??? (in /usr/bin/python3.11)", PYTHON], *["??? (libchart.so.2)"] * 2),
    (["??? (in /usr/bin/python3.11)", PYTHON], "??? (python3.11)", "PyObject_Call"),
    (["Other (kinds.h:3)", MAIN], *["Other (kinds.h)"] * 2),
]
INLINED = paths((40, "0x109100: put (a.cc:3)", "0x109100: fill(Cache&) (a.cc:20)", MAIN),
                (5, "0x109108: put (a.cc:4)", "0x109108: fill(Cache&) (a.cc:20)", MAIN),
                (30, "0x109200: put (a.cc:9)", "0x109200: note(Log&) (a.cc:30)", MAIN),
                (1, "Cache::Cache() (a.cc:2)", MAIN))
CALLED = paths((50, "grow (v.c:1)", "push (v.c:5)", "parse (p.c:7)", MAIN),
               (30, "grow (v.c:2)", "push (v.c:5)", "lex (p.c:9)", "parse (p.c:8)", MAIN),
               (7, "grow (v.c:2)", "push (v.c:5)", HIDDEN), (13, "parse (p.c:3)", MAIN))


class Charging(Case):
    def test_each_kind_of_path_finds_its_owner(self):
        for frames, any_code, my_code in CHARGES:
            with self.subTest(frames):
                path = self.write(run_of(paths((100, *frames))))
                self.assertEqual(self.owners(path, "--charge-to=any-code"), {any_code: 100})
                self.assertEqual(self.owners(path), {my_code: 100})
                self.assertEqual(self.json("summary", path)["my_code"],
                                 [{"name": my_code, "kind": "owner", "bytes": 100}])

    def test_the_users_word_wins(self):
        path = self.write(run_of(paths((9, f"chart_grow {LIB}", "draw (ui.c:4)", MAIN))))
        for option, owner in [("--my-code=*@libchart*", "chart_grow"),
                              ("--library=draw", "chart_grow"), ("--library=chart_*", "draw")]:
            self.assertEqual(self.owners(path, "--charge-to=my-code", option), {owner: 9})
        self.assertEqual(self.owners(path, "--charge-to=my-code", "--library=*@ui.c",
                                     "--library=chart_*"), {"main": 9})

    def test_the_text_leads_with_my_code_and_has_any_code_where_it_differs(self):
        self.assertNotIn("any code", self.cli("summary", self.write(run_of(CALLED))).stdout)
        path = self.write(run_of(paths((9, *CHARGES[0][0]))))
        self.assertRegex(self.cli("summary", path).stdout,
                         r"at the peak\n.*\n.* draw\n\n.*charged to any code")
        self.assertRegex(self.cli("summary", path, "--charge-to=any-code").stdout,
                         r"your code.*\n.*\n.* draw\n")

    def test_a_threads_arena_is_a_group(self):
        tree = paths((1 << 27, "mmap (mmap64.c:46)", "arena_get2 (arena.c:9)", "work (a.c:1)"))
        text = run_of(tree).replace("(none)", "--pages-as-heap=yes")
        self.assertEqual(self.owners(self.write(text)), {"Thread arenas": 1 << 27})

    def test_inlined_methods_of_one_name_stay_apart(self):
        path = self.write(run_of(INLINED))
        self.assertEqual(self.owners(path),
                         {"put (a.cc:3)": 45, "put (a.cc:9)": 30, "Cache::Cache()": 1})
        self.assertEqual(self.json("check", path, "--max-owner=put=1K")["checks"][0]["actual"], 75)
        self.assertIn("have no class", self.cli("check", path, "--max-owner=Cache::*=1K").stderr)

    def test_no_two_names_read_alike(self):
        arguments = "Hash<{0}>, Equal<{0}>, Pool<{0}>, Policy<{0}>, Traits<{0}>, Limits<{0}>"
        path = self.write(run_of(paths(*[
            (9, f"Store<{kind}, {arguments.format(kind * 3)}>::open() (/src/{kind}/util.c:1)")
            for kind in ("Road", "River")])))
        self.assertEqual(self.owners(path, "--group-by=file"),
                         {"Road/util.c": 9, "River/util.c": 9})
        self.assertRegex(self.cli("summary", path).stdout, r"open\(\) · River\n.*open\(\) · Road")

    def test_fortran_names_are_readable_for_people(self):
        path = self.write(run_of(paths((9, "__mesh_MOD_refine (mesh.f90:3)"))))
        self.assertEqual(self.owners(path), {"__mesh_MOD_refine": 9})
        for command in "summary", "tree", "bands":
            self.assertIn("mesh::refine", self.cli(command, path).stdout)
        self.cli("check", path, "--max-owner=mesh::*=8", status=1)

    def test_a_share_is_of_the_total_everywhere(self):
        for command in "summary", "tree":
            self.assertRegex(self.cli(command, SAMPLE).stdout, r" 70% .*build_report")

    def test_the_mean_is_over_time(self):
        text = HEADER + snapshot(0, 0, 0) + snapshot(1, 10, 100) + snapshot(2, 100, 100)
        self.assertEqual(self.json("summary", self.write(text))["mean_bytes"], 90)
        sloping = text.replace("time_unit: i", "time_unit: B")
        self.assertEqual(self.json("summary", self.write(sloping))["mean_bytes"], 95)


class Parts(Case):
    def bands(self, *options):
        result = self.json("bands", self.write(run_of(CALLED)), *options)
        return dict(zip((band["name"] for band in result["bands"]), result["rows"][0]["bytes"]))

    def test_a_split_passes_over_callers_that_do_not_branch(self):
        self.assertEqual(self.bands("--split=grow"), {"parse": 50, "lex": 30, "Below threshold": 7})
        self.assertEqual(self.bands("--split=parse"), {"main": 13})

    def test_a_split_by_line_and_of_other(self):
        self.assertEqual(self.bands("--split=grow", "--group-by=line"),
                         {"grow (v.c:1)": 50, "grow (v.c:2)": 37})
        self.assertEqual(self.bands("--split=Other", "--bands=1"), {"parse": 13})

    def test_bands_can_be_hidden(self):
        self.assertEqual(self.bands("--hide=gr*"), {"parse": 13})
        self.assertEqual(self.bands("--only=parse", "--bands=1"), {"parse": 13})
        self.assertEqual(self.bands("--only=Other", "--bands=1"), {"Other": 13})
        self.assertEqual(self.bands("--hide=Other", "--bands=1"), {"grow": 87})
        for option in "--only", "--hide", "--split":
            self.refused("matches no owner", "bands", SAMPLE, option + "=nobody")

    def test_an_export_says_which_part_it_shows(self):
        for option, words in [("--split=open_session", "All memory › open_session by caller"),
                              ("--hide=build_report", "Some bands are hidden")]:
            self.cli("export", SAMPLE, option, "-o", self.folder / "a.pdf")
            text = self.read_pdf(self.folder / "a.pdf")
            self.assertIn(words, text)
            self.assertNotIn("build_report", text)

    def test_lines_count_a_recursive_path_once(self):
        path = self.write(run_of(paths((60, "walk (t.c:2)", "walk (t.c:4)", "walk (t.c:4)", MAIN),
                                       (5, "walk (t.c:4)", MAIN), (1, f"chart_open {LIB}", MAIN))))
        self.assertEqual([tuple(line.values()) for line in self.json("lines", path)["lines"]],
                         [("t.c", 2, "walk", 60, 60), ("t.c", 4, "walk", 5, 65),
                          ("app.c", 9, "main", 0, 66)])
        self.assertEqual(len(self.json("lines", path, "--function=wa*")["lines"]), 2)

    def test_a_line_is_quoted_from_the_file_that_fits_best(self):
        path = self.write(run_of(paths((60, "walk (/build/net/t.c:2)"))))
        for folder in "net", "gfx":
            (self.folder / folder).mkdir()
            self.write(f"first\r\n\tin_{folder} (\x1b[2J);\r\n", f"{folder}/t.c")
        self.assertIn("│ in_net (\ufffd[2J);\n", self.cli("lines", path).stdout)
        self.assertIn("in_gfx", self.cli("lines", path, f"--source={self.folder}/gfx").stdout)
        tie = self.write(run_of(paths((60, "walk (t.c:2)"), (1, "wait (/dev/zero:1)"))))
        self.assertNotIn("│", self.cli("lines", tie).stdout)

    def test_history_and_a_budget_take_all_that_passes_through(self):
        path = self.write(run_of(CALLED, paths((4, "parse (p.c:3)", "parse (p.c:4)", MAIN))))
        rows = self.json("history", path, "--function=parse")["rows"]
        self.assertEqual([(row["snapshot"], row["bytes"]) for row in rows], [(0, 93), (1, 4)])
        self.cli("check", path, "--max-function=parse=93")
        self.cli("check", path, "--max-function=parse=92", status=1)

    def test_a_budget_that_measures_nothing_says_so_in_every_format(self):
        path = self.write(run_of(CALLED))
        for form, words in [("text", "NOT CHECKED"), ("markdown", "max-function"),
                            ("json", '"measures_nothing":true'), ("csv", ",false,true")]:
            self.assertIn(words,
                          self.cli("check", path, "--max-owner=push=1", "--format", form,
                                   status=2).stdout)

    def test_a_budget_on_the_runtimes_pool_still_measures_it(self):
        for frames, *_ in CHARGES[-3:-1]:
            self.cli("check", self.write(run_of(paths((100, *frames)))),
                     f"--max-owner={frames[0].split()[0]}=99", status=1)


if __name__ == "__main__":
    unittest.main()
