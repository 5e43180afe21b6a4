"""The real window, used with real clicks and keys."""
import shutil
import unittest
from pathlib import Path

from accessibility import Node
from desktop import (DOUBLE_CLICK_TIMER, GLib, WindowCase, get_state, is_enabled,
                     set_state, xdotool)
from heaptrack import record
from support import (CASES, DROWNED, FIXTURES, HEADER, PROFILES, SAMPLE, flat, paths, run_of,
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

    def test_a_zoomed_range_says_what_happened_and_the_tree_follows_its_change(self):
        self.start(CASES / "chart/phases.out")
        set_state("time-range", GLib.Variant("(dd)", (10e6, 100e6)))
        self.find("From 10 M to 100 M", "label")
        self.find("highest 70.0 MiB · +30.0 MiB from start to end", "label")
        self.find(". From 10 M to 100 M instructions · highest 70.0 MiB")
        self.doCleanups()

        self.start(SAMPLE)
        set_state("time-range", GLib.Variant("(dd)", (0, 14.6e6)))
        self.click(self.find("Change in the Range"))
        self.find("+22.9 MiB since snapshot 2", "button")
        set_state("time-range", GLib.Variant("(dd)", (14.4e6, 20e6)))
        self.find(" since snapshot 44", "button")
        self.press("alt+0", "0")
        self.wait(lambda: not is_enabled("stop-comparing"))

    def test_the_runtime_is_left_out_where_it_drowns_the_rest_and_a_chip_brings_it_back(self):
        self.start(self.write(DROWNED))
        self.find("Peak 65.0 MiB mapped", "label")
        self.click(self.find("Chart: "), 0.5, 0.5)
        self.find("; work, 1.0 MiB")
        self.click(self.find("Without 64.0 MiB of the runtime’s own", "button"))
        self.click(self.find("Chart: "), 0.5, 0.5)
        self.find("; Thread arenas, 64.0 MiB")

    def test_without_the_runtime_the_window_opens_where_the_rest_is_highest(self):
        def pages(arenas, work):
            return paths((arenas << 20, "mmap (mmap64.c:58)", "new_heap (arena.c:534)",
                          "_int_new_arena (arena.c:744)"),
                         (work << 20, "mmap (mmap64.c:58)", "work (a.c:1)"))

        self.start(self.write(run_of(pages(128, 1), pages(64, 9), pages(64, 2)).replace(
            "(none)", "--pages-as-heap=yes")))
        self.find("Peak 129.0 MiB mapped", "label")
        self.find("work, 9.0 MiB")
        self.assertEqual(get_state("snapshot"), 1)
        self.assertFalse(self.search("runtime frames"))

    def test_a_drag_ends_at_snapshots_and_takes_both_runs_into_the_range(self):
        slope = HEADER + "".join(snapshot(i, 100 * i, *flat(f=1000 * i + 1)) for i in range(60))
        self.start("--compare", self.write(slope, "old"), self.write(slope, "new"))
        self.find("No large change", "button")
        self.drag(self.find("Chart: "), 0.7, 0.8)
        start, end = self.wait(lambda: get_state("time-range")[0] > 0 and get_state("time-range"))
        self.assertEqual((start % 100, end % 100, 100 * get_state("snapshot")), (0, 0, end))
        self.find("Same Point", "button")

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
            self.send("click", 3)
            self.find("", "menu item")
            self.send("mousemove_relative", "--", -60, -60, "mousedown", 1,
                      "mousemove_relative", 100, 100)
            self.send("mouseup", 1)
            self.press("ctrl+b", "ctrl+shift+b")
        self.press("ctrl+b")
        self.find("This is the baseline")

    def test_numbers_follow_the_locale(self):
        self.start_alone(SAMPLE, env=self.make_german_locale())
        self.find("build_report(), 16,3 MiB")

    def test_a_click_in_the_legend_selects_a_band_and_a_second_lets_it_go(self):
        self.start(self.write(run_of(flat(a=1), flat(a=9))))
        for is_selected in True, False:
            self.click(self.find("Legend"), 0.5, 0.04)
            self.wait(lambda: bool(self.search("a, 9 B", state="SELECTED")) == is_selected)
            self.catch_up(DOUBLE_CLICK_TIMER)

    def test_the_chart_is_printed_to_a_file(self):
        self.start_alone(SAMPLE, cwd=self.folder,
                         env={"GTK_PRINT_BACKENDS": "file", "HOME": self.folder})
        self.press("ctrl+p")
        self.find("Print to File", "label")
        self.enter_dialog("Print")
        self.press("Tab", "space")
        self.find("output.pdf")
        self.press("alt+p")
        path = self.wait(lambda: next(self.folder.glob("*.pdf"), None))
        self.assertIn("build_report", self.wait(lambda: self.read_pdf(path)))

    def test_export_saves_a_report_with_a_title_and_source_only_if_asked(self):
        self.start(SAMPLE)
        for keys, has_source in ([], False), (["alt+i"], True):
            path = self.folder / f"{has_source}.html"
            xdotool("windowactivate", "--sync", self.window, "key", "ctrl+e")
            self.enter_dialog("Export")
            self.press("Tab")
            self.find_focus("Title")
            xdotool("type", "A <leak>")
            self.press(*[] if has_source else ["Tab", "space", "End", "Return"])
            self.find("It has no environment")
            self.press(*keys, "alt+s")
            self.enter_dialog("Save Report")
            self.press("ctrl+a")
            xdotool("type", path)
            self.accept_file("Save Report")
            self.find(f"Exported to {path.name}")
            self.assertIn("<h1>A &lt;leak&gt;</h1>", path.read_text())
            self.assertEqual("rows.push_back" in path.read_text(), has_source)

    def test_export_saves_and_copies_an_image(self):
        self.start(SAMPLE)
        self.press("ctrl+e")
        self.find("Preview")
        self.press("alt+s")
        self.enter_dialog("Save Image")
        self.press("ctrl+a")
        xdotool("type", self.folder / "chart.svg")
        self.accept_file("Save Image")
        self.find("Exported to chart.svg")
        self.assertIn("<svg", (self.folder / "chart.svg").read_text())
        xdotool("windowactivate", "--sync", self.window, "key", "ctrl+shift+i")
        self.wait(lambda: self.paste("image/png").startswith(b"\x89PNG"))


class Causes(WindowCase):
    def test_what_piled_up_is_one_click_away_and_can_be_a_known_leak(self):
        self.start(CASES / "blocks/labels.heaptrack.zst")
        self.click(self.find("cache_blob(", "row"))
        self.find("3 × 1.0 MiB, 2,996 × 600 B")
        self.click(self.find("600 blocks piled up at labels.cpp:22", "button"))
        self.find("· 600 × 5 B")
        self.point(self.find("measure(", "row"), 0.2)
        self.send("click", 3)
        self.press("t", "k")
        self.find("of known leaks", "button")
        self.press("alt+2")
        self.find_focus("Flame graph")
        self.click(self.find("Undo", "button"))
        self.find("600 blocks piled up", "button")

    def test_a_resident_size_that_climbs_is_explained(self):
        self.start(CASES / "blocks/frag.heaptrack.zst")
        self.click(self.find("Resident size climbs to 354.4 MiB", "button"))
        self.enter_dialog("Resident")
        self.press("Escape")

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
        dialog = self.enter_dialog("Preferences")
        self.find("such as pool_*")
        self.send("mousemove", "--window", dialog, 200, 450)
        self.click_here()
        xdotool("type", "build_*")
        self.press("Return")
        self.find("main, 16.3 MiB, level 1")
        self.find("Remove build_*").ask("org.a11y.atspi.Action", "DoAction", "(i)", 0)
        self.find("build_report(), 16.3 MiB, level 1")

    def test_a_message_replaces_the_one_before(self):
        self.start_alone(SAMPLE)
        self.click(self.find("build_report(), "))
        self.press("ctrl+c", "ctrl+t")
        self.find("is now treated")
        self.click(self.find("Undo"))
        self.find("build_report(), 16.3 MiB, level 1")
        self.wait(lambda: not self.search("is now treated"))
        self.catch_up()
        self.assertIsNone(self.search("Copied"))

    def test_keys_that_show_a_message_can_be_held(self):
        self.start_alone(SAMPLE)
        self.click(self.find("build_report(), "))
        for keys in "ctrl+c", "ctrl+shift+i":
            self.hold(keys, 2.5)
            self.assertIsNone(self.process.poll(), keys)
        self.wait(lambda: self.paste("image/png").startswith(b"\x89PNG"))

    def test_the_other_views_share_the_selection(self):
        self.start(SAMPLE)
        self.choose("Owners", 2)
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
        self.find("Peak 20.9 MiB → 23.2 MiB")
        self.find("open_session(), +6.8 MiB", state="EXPANDED")
        self.choose("At the End", 0)
        self.find("≈\u2009+2.3 MiB ▲")
        self.choose("At the Peak", 3)
        self.wait(lambda: b"| +2,400,600 B | `open_session()` |" in self.paste())
        self.press("alt+Home", "ctrl+b", "alt+Page_Down")
        self.find("−16.3 MiB ▼")

    def test_an_owner_that_has_gone_keeps_its_verdict(self):
        leaky = self.write(run_of(*(flat(cache=900, leak=100 * i) for i in range(1, 21))), "old")
        self.start("--compare", leaky, self.write(run_of(*[flat(cache=900)] * 20), "new"))
        self.press("alt+5")
        self.wait(lambda: "Stopped growing" in map(Node.get_name, self.find("leak", "row").walk()))

    def test_a_longer_baseline_shares_the_time_axis_unless_it_is_far_longer(self):
        for length, shown in (9000000, WHOLE_RUN), (50, (0, 50)):
            shorter = HEADER + snapshot(0, 0, *flat(a=1)) + snapshot(1, length, *flat(a=9))
            self.start("--compare", SAMPLE, self.write(shorter))
            self.find("Chart: Before: ")
            self.assertEqual(get_state("time-range"), shown)
            self.press("ctrl+shift+b")
            self.wait(lambda: get_state("time-range") == (0, length))
            self.stop(self.process)

    def test_two_charts_move_together_and_the_verdict_narrows_both(self):
        self.start("--compare", CASES / "leaks/gateway-leaky.out",
                   CASES / "leaks/gateway-fixed.out")
        self.wait(lambda: get_state("compare-at") == "end")
        self.click(self.find("Stopped growing: refill, gw::parse"))
        self.assertRegex(self.find("; refill").get_name(),
                         "Before: .*; refill, 512.0 KiB .* After: .*; refill, ")
        self.click(self.find("Chart: "), 0.35, 0.3)
        self.wait(lambda: get_state("compare-at") == "same-point")
        self.assertRegex(self.find("Chart: ").get_name(),
                         r"Before: .* 3\d\d.\d M .* After: .* 3\d\d.\d M")
        self.drag(self.find("Chart: "), 0.15, 0.3)
        start, end = self.wait(lambda: get_state("time-range")[0] > 0 and get_state("time-range"))
        self.assertTrue(30e6 < start < 150e6 < end < 400e6)

    def test_there_is_one_row_above_the_chart_whatever_it_holds(self):
        self.start(SAMPLE)
        xdotool("windowsize", "--sync", self.window, 810, 610)
        self.click(self.find("Growing: open_session"))
        top = self.find("Chart: ").get_box()[1]
        self.press("ctrl+l")
        self.find("open_session by line")
        self.press("ctrl+b", "ctrl+plus", "ctrl+f")
        boxes = [self.wait(self.find(name).get_box) for name in
                 ("since snapshot", "open_session by line", "Stop Comparing", "My Code")]
        self.assertEqual(self.find("Chart: ").get_box()[1], top)
        for left, right in zip(boxes, boxes[1:] + [(810,)]):
            self.assertLessEqual(left[0] + left[2], right[0])
            self.assertLessEqual(left[1] + left[3], top)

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
        self.click(self.find("Chart: "), 0.945, 0.65)
        self.find("QTextEngine::LayoutData::reallocate(int), ", state="SELECTED")
        self.find("katepart.so", "label")
        set_state("snapshot", GLib.Variant("x", 43))
        self.press("ctrl+b", "p")
        self.find("from snapshot 43 ")
        self.find("QTextEngine::LayoutData::reallocate(int), +8.6 MiB")


class Counts(WindowCase):
    def test_the_line_that_leaks_and_the_line_that_churns_are_found(self):
        self.start(record())
        self.click(self.find("97.7 KiB left at exit", "button"))
        self.find("lose(), 97.7 KiB, level 1, shop.cpp:10")
        self.choose("Bytes in Use", 2)
        self.find("scratch(), 5,000, level 1, shop.cpp:9")
        self.assertIsNone(self.search("Growth"))
        self.drag(self.find("Chart: "), 0.3, 0.8)
        self.click(self.find("Change in the Range"))
        self.assertRegex(self.find("scratch(), +").get_name(), r"\+[1-4],\d\d\d, ")

    def test_the_choice_of_measure_goes_with_a_profile_that_has_none(self):
        self.start(profile := shutil.copy(record(), self.folder))
        set_state("measure", GLib.Variant("s", "allocations"))
        self.find("Total 5,")
        shutil.copy(SAMPLE, profile)
        self.press("F5")
        self.find("build_report(), 16.3 MiB")
        self.assertEqual((get_state("measure"), self.search("Bytes in Use")), ("bytes", None))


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
        self.choose("My Code", 1)
        self.find("chart_grow, 1000 B, level 1")
        self.click(self.find("See your code behind chart_grow"))
        self.find("print, 300 B, level 1, ui.c:5")

    def test_a_band_is_split_from_the_legend_and_the_keyboard_and_the_way_leads_back(self):
        self.start_in_library()
        self.point(self.find("Legend"), 0.5, 0.04)
        # In one go: waiting between the clicks could make them two single ones.
        xdotool("click", "--repeat", 2, "--delay", 0, 1)
        self.click(self.find("All memory › draw by caller", "button"))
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
            self.write(f"int {folder};\n" * 9, f"{folder}/ui.c")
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
        self.find("; open_session(), ")
        self.assertTrue(self.find("open_session(), ", state="SELECTED").has_state("EXPANDED"))
        self.find("sample/service.cpp", "label")
        self.assertTrue(is_enabled("show-all-bands"))
        self.click(self.find("Growing: open_session"))
        self.wait(lambda: not is_enabled("show-all-bands"))
        self.click(self.find("open_session(), "))
        self.press("alt+5")
        self.find("open_session(): Growing, ", state="SELECTED")


if __name__ == "__main__":
    unittest.main()
