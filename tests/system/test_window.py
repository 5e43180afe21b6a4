"""The real window, used with real clicks and keys."""
import os
import subprocess
import sys
import time
import unittest
from pathlib import Path

from desktop import CLICK, MORAINE, GLib, Node, WindowCase, get_state, set_state, xdotool
from support import (FIXTURES, HEADER, HOSTILE, PROFILES, SAMPLE, comb, flat, paths, run_of,
                     snapshot)

WHOLE_RUN = (0, max(int(line[5:]) for line in SAMPLE.read_text().splitlines()
                    if line.startswith("time=")))


class Chart(WindowCase):
    def test_it_opens_on_the_peak_with_the_heaviest_path_expanded(self):
        self.start(SAMPLE)
        self.assertEqual((get_state("snapshot"), get_state("time-range")), (44, WHOLE_RUN))
        self.find("build_report(), 16.3 MiB, level 1", state="EXPANDED")
        self.find("main, 16.3 MiB, level 2")
        self.find("Growing: open_session")

    def test_chart_and_tree_are_linked_both_ways(self):
        self.start(SAMPLE)
        self.click(self.find("Chart: "), 0.9, 0.66)
        self.find("open_session(), ", state="SELECTED")
        self.assertGreater(get_state("snapshot"), 60)
        self.press("alt+Home")
        self.click(self.find("load_config(), 1.8 MiB, level 1"))
        self.find("; load_config(), 1.8 MiB")

    def test_zooming_panning_and_stepping_back(self):
        self.start(SAMPLE)
        self.drag(self.find("Chart: "), 0.8, 0.95)
        start, end = self.wait(lambda: get_state("time-range")[0] > 0 and get_state("time-range"))
        self.assertTrue(16e6 < start < end < WHOLE_RUN[1])
        self.wait(lambda: get_state("snapshot") > 44 and not self.search("build_report(), "))

        xdotool("click", 4)
        self.wait(lambda: get_state("time-range")[0] > start)
        self.press("BackSpace")
        self.wait(lambda: get_state("time-range") == (start, end))
        self.press("shift+Left")
        self.wait(lambda: get_state("time-range")[0] < start)
        self.drag(self.find("Time range: "), 0.5, 0.3)
        self.wait(lambda: get_state("time-range")[1] < 10e6)
        self.press("ctrl+0")
        self.wait(lambda: get_state("time-range") == WHOLE_RUN)

    def test_keys_step_through_snapshots_and_the_tree_keeps_its_place(self):
        self.start(SAMPLE)
        self.click(self.find("cache_put(int), 2.1 MiB, level 1"))
        self.press("Right", "Right")
        self.find("main, 2.1 MiB, level 2", state="SELECTED")
        self.press("alt+Right")
        self.find("Showing the nearest tree, of snapshot 44")
        self.press("alt+Page_Down")
        self.find("main, 2.3 MiB, level 2", state="SELECTED")
        self.press("alt+Home")
        self.find("main, 2.1 MiB, level 2", state="SELECTED")
        self.press("ctrl+c")
        self.wait(lambda: self.paste() == b"2.1 MiB (2,251,500 B)  main (service.cpp:56)")
        self.assertEqual(get_state("snapshot"), 44)

    def test_actions_can_be_set_over_dbus(self):
        self.start(FIXTURES / "heaptrack.massif")
        set_state("snapshot", GLib.Variant("x", 3))
        set_state("snapshot", GLib.Variant("x", 999))
        set_state("time-range", GLib.Variant("(dd)", (0.05, 0.1)))
        self.assertEqual((get_state("snapshot"), get_state("time-range")), (3, (0.05, 0.1)))

    def test_a_drag_across_an_open_menu_closes_it(self):
        self.start(SAMPLE)
        for _ in range(6):
            self.point(self.find("Chart: "))
            xdotool("click", 3, "sleep", 0.3, "mousemove_relative", "--", -60, -60, "mousedown", 1,
                    "mousemove_relative", 100, 100, "sleep", 0.03, "mouseup", 1)
            xdotool("key", "ctrl+b", "sleep", 0.2, "key", "ctrl+shift+b")
        self.press("ctrl+b")
        self.find("This is the baseline")

    def test_numbers_follow_the_locale(self):
        self.start(SAMPLE, env=self.make_german_locale())
        self.find("build_report(), 16,3 MiB")

    def test_a_click_in_the_legend_selects_a_band_and_a_second_lets_it_go(self):
        self.start(self.write(run_of(flat(a=1), flat(a=9))))
        for is_selected in True, False:
            self.click(self.find("Legend"), 0.5, 0.04)
            self.wait(lambda: bool(self.search("a, 9 B", state="SELECTED")) == is_selected)
            xdotool("sleep", 0.6)

    def test_the_chart_is_printed_to_a_file(self):
        self.start(SAMPLE, cwd=self.folder, env={**os.environ, "GTK_PRINT_BACKENDS": "file",
                                                 "HOME": str(self.folder)})
        self.press("ctrl+p")
        dialog = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", "^Print$"))
        self.find("Print to File", "label")
        xdotool("windowactivate", "--sync", dialog, "sleep", 1, "key", "Tab", "space")
        xdotool("sleep", 1, "key", "alt+p")
        path = self.wait(lambda: next(self.folder.glob("*.pdf"), None))
        self.assertIn("build_report", self.wait(lambda: self.read_pdf(path)))

    def test_export_saves_and_copies_an_image(self):
        self.start(SAMPLE)
        self.press("ctrl+e")
        self.find("Preview")
        self.press("alt+s")
        chooser = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", "^Save Image"))
        xdotool("windowactivate", "--sync", chooser, "sleep", 1, "key", "ctrl+a")
        xdotool("type", self.folder / "chart.svg")
        xdotool("sleep", 0.5, "key", "Return")
        self.find("Exported to chart.svg")
        self.assertIn("<svg", (self.folder / "chart.svg").read_text())
        xdotool("windowactivate", "--sync", self.window, "key", "ctrl+shift+i")
        self.wait(lambda: self.paste("image/png").startswith(b"\x89PNG"))


class Causes(WindowCase):
    def test_search_narrows_the_tree(self):
        self.start(SAMPLE)
        self.press("ctrl+f")
        self.find_focus("Search")
        xdotool("type", "xmalloc")
        self.find("The search matches 2.3 MiB (2,400,600 B)")
        self.assertIsNone(self.search("build_report(), "))

    def test_treating_as_allocator_can_be_undone(self):
        self.start(SAMPLE)
        self.click(self.find("build_report(), 16.3 MiB, level 1"))
        self.press("ctrl+t")
        self.find("main, 16.3 MiB, level 1")
        self.click(self.find("Undo"))
        self.find("build_report(), 16.3 MiB, level 1")

    def test_a_pattern_in_the_preferences_applies_at_once_and_can_be_removed(self):
        self.start(SAMPLE)
        self.press("ctrl+comma")
        dialog = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", "^Preferences$"))
        xdotool("windowactivate", "--sync", dialog, "sleep", 0.5)
        self.find("such as pool_*")
        xdotool("mousemove", "--window", dialog, 200, 450, "sleep", 0.2, *CLICK, "sleep", 0.3)
        xdotool("type", "build_*")
        self.press("Return")
        self.find("main, 16.3 MiB, level 1")
        self.find("Remove build_*").ask("org.a11y.atspi.Action", "DoAction", "(i)", 0)
        self.find("build_report(), 16.3 MiB, level 1")

    def test_a_message_replaces_the_one_before(self):
        self.start(SAMPLE)
        self.click(self.find("build_report(), "))
        self.press("ctrl+c", "ctrl+t")
        self.find("is now treated")
        self.click(self.find("Undo"))
        self.find("build_report(), 16.3 MiB, level 1")
        xdotool("sleep", 1)
        self.assertIsNone(self.search("Copied"))

    def test_keys_that_show_a_message_can_be_held(self):
        self.start(SAMPLE)
        self.click(self.find("build_report(), "))
        for keys in "ctrl+c", "ctrl+shift+i":
            self.hold(keys, 2.5)
            self.assertIsNone(self.process.poll(), keys)
        self.wait(lambda: self.paste("image/png").startswith(b"\x89PNG"))

    def test_the_other_views_share_the_selection(self):
        self.start(SAMPLE)
        self.click(self.find("Top-Down"))
        self.find("main, 22.5 MiB, level 1")
        self.press("alt+2")
        self.click(self.find("Flame graph", "image"), 0.3, 0.03)
        self.press("Down", "Down", "Right", "Return")
        self.find("Flame graph: 2.3 MiB (2,400,600 B)  open_session()")
        self.press("alt+1")
        self.find("open_session(), 2.3 MiB, level 2", state="SELECTED")
        self.press("alt+3")
        self.find("xmalloc(unsigned long)", "label")
        self.press("alt+4")
        self.click(self.find("17.7 MiB", "label"))
        self.wait(lambda: get_state("snapshot") != 44)

    def test_a_selected_caller_becomes_its_function_among_the_functions(self):
        self.start(SAMPLE)
        self.click(self.find("main, 16.3 MiB, level 2"))
        self.press("alt+3")
        self.find("main: ", state="SELECTED")
        self.press("ctrl+c")
        self.wait(lambda: self.paste() == b"main")

    def test_a_table_that_is_shown_again_hides_no_row_above_its_selection(self):
        self.start(SAMPLE)
        self.click(self.find("open_session(), 2.3 MiB, level 1"))
        self.press("alt+3", "alt+2", "alt+3")
        self.find_focus("open_session(): ")
        self.assertGreater(self.find("build_report(): ", "row").get_box()[1],
                           self.find("Own", "label").get_box()[1])

    def test_two_moments_and_two_runs_are_compared(self):
        self.start("--compare", FIXTURES / "service-fixed.out", SAMPLE)
        self.find("Began to grow: open_session")
        self.find("Peak 20.9 MiB → 23.2 MiB (+2.4 MiB)")
        self.find("≈\u2009+2.3 MiB ▲")
        self.click(self.find("Copy as Markdown Table"))
        self.wait(lambda: b"| +2,400,600 B | `open_session()` |" in self.paste())
        self.click(self.find("End", "button"))
        self.find("open_session(), +6.8 MiB")
        self.press("alt+Home", "ctrl+b", "alt+Page_Down")
        self.find("−16.3 MiB ▼")

    def test_an_owner_that_has_gone_keeps_its_verdict(self):
        leaky = self.write(run_of(*(flat(cache=900, leak=100 * i) for i in range(1, 21))), "old")
        self.start("--compare", leaky, self.write(run_of(*[flat(cache=900)] * 20), "new"))
        self.press("alt+5")
        self.wait(lambda: "Stopped growing" in map(Node.get_name, self.find("leak", "row").walk()))

    def test_a_longer_baseline_is_shown_to_its_end(self):
        shorter = self.write(HEADER + snapshot(0, 0, *flat(a=1)) + snapshot(1, 50, *flat(a=9)))
        self.start("--compare", SAMPLE, shorter)
        self.wait(lambda: get_state("time-range") == WHOLE_RUN)
        self.press("ctrl+shift+b")
        self.wait(lambda: get_state("time-range") == (0, 50))

    def test_a_comparison_opens_on_its_largest_change(self):
        self.start(SAMPLE)
        self.click(self.find("load_config(), 1.8 MiB, level 1"))
        set_state("snapshot", GLib.Variant("x", 72))
        self.press("ctrl+b")
        self.find("This is the baseline")
        self.press("alt+Home")
        self.find("build_report(), +16.3 MiB, level 1", state="EXPANDED")
        self.assertIsNone(self.search(", level ", state="SELECTED"))

    @unittest.skipUnless(PROFILES, "needs MORAINE_PROFILES")
    def test_in_kate_the_chart_leads_to_what_grew_and_its_callers(self):
        self.start(Path(PROFILES, "public/kate.out"))
        self.click(self.find("Chart: "), 0.955, 0.65)
        self.find("QTextEngine::LayoutData::reallocate(int), ", state="SELECTED")
        self.find("katepart.so", "label")
        set_state("snapshot", GLib.Variant("x", 43))
        self.press("ctrl+b", "p")
        self.find("from snapshot 43 ")
        self.find("QTextEngine::LayoutData::reallocate(int), +8.6 MiB")


class Owners(WindowCase):
    def start_in_library(self):
        library = "chart_grow (in /usr/lib/libchart.so)"
        thread = "start_thread (pthread_create.c:4)", "clone (clone.S:1)"
        self.start(self.write(run_of(*[paths(
            (600 * i, library, "draw (ui.c:2)", *thread), (100, library, "draw (ui.c:3)", *thread),
            (300, library, "print (ui.c:5)", "main (ui.c:7)")) for i in (0, 1)])))

    def test_my_code_is_the_default_and_is_offered_from_any_code(self):
        self.start_in_library()
        self.find("draw, 700 B, level 1, ui.c")
        self.click(self.find("Any Code", "button"))
        self.find("chart_grow, 1000 B, level 1")
        self.click(self.find("See your code behind chart_grow"))
        self.find("print, 300 B, level 1, ui.c:5")

    def test_a_band_is_split_from_the_legend_and_the_keyboard_and_the_way_leads_back(self):
        self.start_in_library()
        self.point(self.find("Legend"), 0.5, 0.04)
        xdotool("sleep", 0.1, *CLICK, *CLICK)
        self.find("draw by caller")
        self.click(self.find("All memory", "button"))
        self.find("draw, 700 B", state="SELECTED")
        self.press("ctrl+l")
        self.find("draw (ui.c:3), 100 B")
        self.press("alt+Up")
        self.find("print, 300 B")

    def test_a_run_of_runtime_frames_is_one_row_that_opens(self):
        self.start_in_library()
        self.click(self.find("2 runtime frames"))
        self.press("Return")
        self.find("start_thread, 700 B, level 2")

    def test_without_its_file_a_row_has_its_bytes_by_line(self):
        self.start_in_library()
        self.click(self.find("draw, 700 B"))
        self.find("The file was not found")
        self.find("ui.c:2: 600 B", state="SELECTED")

    def test_of_two_files_that_fit_the_user_chooses(self):
        for folder in "a", "b":
            (self.folder / folder).mkdir()
            self.write("int x;\n" * 9, f"{folder}/ui.c")
        self.start_in_library()
        self.click(self.find("draw, 700 B"))
        self.find("Several files have this name")
        self.click(self.find("Choose"))
        self.find("", "menu item")
        self.press("Return")
        self.find("Open in Editor")

    def test_a_line_of_the_standard_library_in_your_function_is_explained(self):
        header = "(/usr/include/c++/12/bits/new_allocator.h:137)"
        self.start(self.write(run_of(paths((900, f"app::run() {header}"),
                                           (90, "app::load() (/src/app.cc:4)")))))
        self.click(self.find("app::run(), 900"), 0.3)
        self.find("build with -fno-inline")
        self.press("Down")
        self.find("The file was not found")

    def test_growing_shows_the_owner_alone_with_its_source(self):
        self.start(SAMPLE)
        self.click(self.find("Growing: open_session"))
        self.find("Only open_session is shown")
        self.assertTrue(self.find("open_session(), ", state="SELECTED").has_state("EXPANDED"))
        self.find("sample/service.cpp", "label")
        self.click(self.find("Show All", "button"))
        self.wait(lambda: not self.search("Only open_session"))
        self.press("alt+5")
        self.find("open_session(): Growing.", state="SELECTED")


class Files(WindowCase):
    def test_a_bad_file_gets_a_status_page(self):
        self.start(self.write("<b>prose</b>\n"), loads=False)
        self.find("not a Massif profile")
        self.assertEqual(get_state("snapshot"), -1)

    def test_damage_is_told_and_labels_stay_text(self):
        path = self.write(HEADER + snapshot(0, 0, *flat(**{HOSTILE: 9})) + "#---")
        self.start(path)
        self.find("Line 14: the file is cut short")
        self.click(self.find('=f<b>&amp;"q"\\ %n%s', "label"))
        self.press("ctrl+t", "alt+2", "alt+3", "ctrl+comma")
        self.find("Built-In Rules")

    def test_an_overwritten_file_is_offered_for_reload(self):
        path = self.write(SAMPLE.read_bytes())
        self.start(path)
        self.find("build_report(), 16.3 MiB")
        path.write_text(HEADER + "".join(snapshot(i, i, *flat(fresh=i)) for i in range(99)))
        self.press("Page_Up")
        self.find("has changed since it was opened")
        shown = get_state("snapshot")
        self.press("F5")
        self.find(f"fresh, {shown} B")

    def test_an_overwritten_baseline_is_reloaded_too(self):
        old = self.write(HEADER + snapshot(0, 0, *flat(a=100)), "old")
        self.start("--compare", old, self.write(HEADER + snapshot(0, 0, *flat(a=900))))
        self.find("a, +800 B")
        old.write_text(HEADER + snapshot(0, 0, *flat(a=50)))
        self.find("has changed on disk")
        self.press("F5")
        self.find("a, +850 B")

    def test_a_comparison_that_failed_is_not_carried_to_the_next_file(self):
        self.start("--compare", FIXTURES / "service-fixed.out", self.folder / "none", loads=False)
        self.find("only when the program exits")
        subprocess.run([MORAINE, SAMPLE], check=True)
        self.find("build_report(), 16.3 MiB, level 1")
        self.assertIsNone(self.search("service-fixed.out"))

    def test_damage_that_a_search_meets_is_told(self):
        large = "".join(snapshot(i, i, *flat(**{"f" * 2**20: 99})) for i in range(1, 34))
        tree = "n1: 9 root\n n1: 9 0x1: f (a.c:1)\n  n0: 10 0x2: main (a.c:2)\n"
        self.start(self.write(HEADER + snapshot(0, 0, 9, tree) + large))
        self.press("ctrl+f")
        self.find_focus("Search")
        xdotool("type", "main")
        self.find(":14: ")

    def test_files_that_are_dropped_together_open_in_one_list(self):
        self.start(loads=False)
        xdotool("windowmove", self.window, 0, 0)
        source = subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"),
                                   SAMPLE, FIXTURES / "service-fixed.out"])
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        handle = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", "^Drag source$"))
        xdotool("windowmove", handle, 1400, 100, "sleep", 1, "mousemove", 1450, 180, "sleep", 0.3,
                "mousedown", 1)
        for x in range(1400, 400, -100):
            xdotool("mousemove", x, 300, "sleep", 0.1)
        xdotool("sleep", 0.5, "mouseup", 1)
        self.find("service.massif", state="SELECTED")
        self.find("service-fixed.out", "label")

    def test_a_name_may_have_colons(self):
        self.start(self.write(SAMPLE.read_bytes(), "massif.out.2026-12-25T21:55:18").name,
                   cwd=self.folder)
        self.assertEqual(get_state("snapshot"), 44)
        self.find("21:55:18 · heap profile")

    def test_a_running_window_reads_the_pipe_of_a_second_command(self):
        self.start(loads=False)
        subprocess.run(["bash", "-c", '"$0" <(cat "$1")', MORAINE, SAMPLE], check=True)
        self.wait(lambda: get_state("snapshot") == 44)

    def test_a_pipe_is_read(self):
        self.start("-", stdin=subprocess.PIPE, loads=False)
        self.find("Cancel")
        with self.process.stdin as pipe:
            pipe.write(SAMPLE.read_bytes())
        self.find("build_report(), 16.3 MiB")

    def test_the_window_rests_once_a_pipe_is_read(self):
        def count_wakings():
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            return int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0])

        def rests():
            before = count_wakings()
            time.sleep(0.5)
            return count_wakings() == before

        self.test_a_pipe_is_read()
        self.wait(rests)

    def test_a_pipe_that_stalls_shows_what_came_and_can_be_stopped(self):
        self.start("-", stdin=subprocess.PIPE, loads=False)
        with self.process.stdin as pipe:
            pipe.write(SAMPLE.read_bytes()[:40000])
            pipe.flush()
            self.find("Largest so far")
            self.assertEqual((get_state("stage"), get_state("snapshot")), ("provisional", -1))
            self.click(self.find("Stop", "button"))
            self.find("Partial: reading was stopped")
            self.find("load_config(), 1.8 MiB, level 1")

    def test_the_first_row_of_a_growing_file_is_open_until_the_user_chooses(self):
        def grow(number):
            calls = [(1000 * 3**i, f"f{i} (a.c:1)", "main (a.c:2)") for i in range(number + 1)]
            with open(path, "a") as file:
                file.write(snapshot(number, number, *paths(*calls)))

        path = self.write(HEADER)
        grow(0)
        self.start(path)
        grow(1)
        self.click(self.find("f1, ", state="EXPANDED"), 0.3)
        self.assertFalse(self.find("f0, ").has_state("EXPANDED"))
        grow(2)
        self.find("3 snapshots")
        self.press("alt+Home")
        self.assertFalse(self.find("f2, ").has_state("EXPANDED"))
        self.find("f1, ", state="EXPANDED")

    def test_a_file_that_grows_is_followed_past_a_half_written_snapshot(self):
        whole = SAMPLE.read_bytes()
        cuts = [whole.index(b"#-----------\nsnapshot=30"), whole.index(b"heap_tree=peak") + 200]
        path = self.write(whole[:cuts[0]])
        self.start(path)
        self.assertEqual(get_state("stage"), "ready")
        self.press("alt+4")
        with open(path, "ab", buffering=0) as file:
            file.write(whole[cuts[0]:cuts[1]])
            self.find("44 snapshots")
            self.assertEqual(get_state("stage"), "live")
            self.assertIsNone(self.search("cut short"))
            file.write(whole[cuts[1]:])
        self.wait(lambda: get_state("snapshot") == 44)
        self.find("Snapshot 44", state="SELECTED")

    def test_a_tree_past_the_limit_is_refused_in_its_place(self):
        self.start(self.write(comb(9999)))
        self.press("ctrl+3")
        self.find("limit of 5,000,000 rows")
        self.press("ctrl+1")
        self.find("f1, 9.5 MiB, level 1")

    def test_a_name_of_megabytes_is_shortened(self):
        self.start(self.write(HEADER + snapshot(0, 0, *flat(**{"f" * 4000000: 9}))))
        self.find("9 B, level 1")
        self.assertLess(max(len(node.get_name()) for node in self.nodes()), 10000)

    def test_a_pasted_report_opens(self):
        self.start(loads=False)
        self.find("moraine-cli record")
        self.copy(self.write(self.cli("print", SAMPLE).stdout))
        self.press("ctrl+v")
        self.wait(lambda: get_state("snapshot") == 44)

    def test_every_view_answers_on_a_wide_and_deep_tree(self):
        wide = "".join(f"n0: 1 0x3: caller{i} (a.c:3)\n" for i in range(20000))
        deep = "n2: 20000 0x1: f (a.c:1)\nn0: 0 0x2: g (a.c:2)\n" * 200
        tree = f"n1: 20000 root\n{deep}n20000: 20000 0x1: h (a.c:1)\n{wide}"
        self.start(self.write(HEADER + snapshot(0, 0, 20000, tree)))
        self.click(self.find("199 recursive calls, 19.5 KiB, level 2"))
        self.press("End", "ctrl+c")
        self.wait(lambda: b"caller19999" in self.paste())
        self.press("alt+2")
        self.find("Flame graph: 1 B  caller19999")
        self.press("alt+3")
        self.find("Callees")
        self.press("alt+4")
        self.find("20,402 nodes")
        self.press("alt+1", "ctrl+f")
        self.find_focus("Search")
        xdotool("type", "caller1999")
        self.find("The search matches 11 B")


if __name__ == "__main__":
    unittest.main()
