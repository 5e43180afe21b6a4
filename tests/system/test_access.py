"""The window without a pointer, and as a screen reader has it through AT-SPI."""
import re
import unittest

from accessibility import list_nodes
from desktop import TOOLTIP_TIMER, WindowCase, get_state, xdotool
from support import FIXTURES, HEADER, SAMPLE, flat, snapshot

CONTROLS = ("button", "entry", "search box", "image", "switch", "check box", "combo box", "row",
            "tree table", "progress bar")


class ScreenReader(WindowCase):
    def list_nameless(self):
        """Where a widget has no name, GTK 4.8 gives its type. Icons are no controls."""
        controls = [(node.get_role(), node.listed_name) for node in list_nodes()
                    if re.match("$|Gtk|Adw|Moraine", node.listed_name)
                    and node.get_role().endswith(CONTROLS) and node.get_box()]
        return [(role, name) for role, name in controls if name != "GtkImage"]

    def assert_all_named(self, landmark):
        self.find(landmark)
        self.assertEqual(self.list_nameless(), [])

    def test_every_control_has_a_name(self):
        damaged = self.write(SAMPLE.read_text().replace("heap_tree=peak", "heap_tree=detailed")
                             + "#---")
        self.start("--compare", FIXTURES / "service-fixed.out", damaged)
        self.assert_all_named("Stop Comparing")
        for keys, landmark in [("alt+2", "Flame graph"), ("alt+3", "inclusive +"),
                               ("alt+4", "overhead"), ("alt+5", "Verdict"),
                               ("ctrl+f", "Search")]:
            self.press(keys)
            self.assert_all_named(landmark)
        self.press("Escape", "ctrl+e")
        self.assert_all_named("Width in Pixels")

    def test_so_has_each_of_the_welcome_page_and_the_preferences(self):
        self.start(loads=False)
        self.assert_all_named("moraine-cli record")
        self.press("ctrl+comma")
        self.assert_all_named("Built-In Rules")

    def test_so_has_each_of_a_recording_and_its_processes(self):
        self.start("--record", "--", "sh", "-c", "/bin/echo a; /bin/echo b", cwd=self.folder)
        self.find("One of ")
        self.find("Exited with status 0")
        self.press("alt+6")
        self.assert_all_named("PID or file")
        self.press("ctrl+m")
        self.assert_all_named("Also record")

    def test_pictures_tell_what_is_selected(self):
        self.start(SAMPLE)
        self.press("Right", "Up", "Up", "Up", "Up")
        self.find_focus("Chart: Snapshot 45 · 14.8 M instructions · 21.2 MiB; open_session(), ")
        self.find_focus("estimated")
        self.press("alt+2", "Down")
        self.find_focus("Flame graph: 2.3 MiB (2,400,600 B)  main (service.cpp:55)")

    def test_rows_tell_their_level_and_state(self):
        self.start(SAMPLE)
        self.find("main, 16.3 MiB")
        self.press("alt+1")
        owner = self.find_focus("build_report(), 16.3 MiB, level 1, service.cpp")
        self.assertTrue(owner.has_state("EXPANDED"))
        self.press("Down", "Down")
        self.assertFalse(self.find("main, 16.3 MiB, level 2", state="SELECTED")
                         .has_state("EXPANDABLE"))
        self.press("Left", "Left")
        self.wait(lambda: owner.has_state("EXPANDABLE") and not owner.has_state("EXPANDED"))


class Keyboard(WindowCase):
    def open_menu(self, key):
        self.press(key)
        self.find("", "menu item", "FOCUSED")

    def test_the_window_can_close_under_an_open_menu(self):
        self.start_alone(SAMPLE)
        self.open_menu("Menu")
        # GTK 4.8 logs a critical if the window closes before its tooltip timer has run out.
        self.catch_up(TOOLTIP_TIMER)
        self.stop(self.process)

    def test_the_next_window_then_gets_the_keys(self):
        self.start(SAMPLE)
        self.open_menu("F10")
        self.stop(self.process)
        self.start(SAMPLE)
        self.press("alt+4")
        self.find_focus("Snapshot 44", "row")

    def test_the_shortcuts_window_opens_and_closes(self):
        self.start(SAMPLE)
        for _ in range(2):
            self.press("ctrl+question")
            self.find("Quit", "label")
            self.press("Escape")
            self.wait(lambda: self.search("Quit", "label") is None)

    def test_tab_stops_once_at_the_tree(self):
        self.start(SAMPLE)
        self.find("main, 16.3 MiB")
        self.press("F9", "alt+1")
        self.find_focus("level 1")
        self.press("Tab")
        self.find_focus("Open")
        self.press("shift+Tab")
        self.find_focus("level 1")
        self.press("alt+0", "Tab")
        self.find_focus("Time range")

    def test_keys_work_after_a_submenu(self):
        self.start(SAMPLE)
        self.open_menu("F10")
        self.press(*["Down"] * 6, "Right", "Down", "Down", "Return")
        self.find("level 1, service.cpp:44")
        self.press("alt+4")
        self.find_focus("Snapshot 44", "row")

    def test_a_table_is_sorted_from_its_menu(self):
        self.start(SAMPLE)
        self.press("alt+4")
        self.find_focus("Snapshot 44", "row")
        self.open_menu("shift+F10")
        self.press("Down", "Down", "Down", "Return")
        self.find_focus("Snapshot 44", "row")
        self.press("Down")
        rows = sorted(self.json("snapshots", SAMPLE)["snapshots"], key=lambda row: -row["total"])
        self.wait(lambda: get_state("snapshot") == rows[1]["snapshot"] != 45)

    def test_a_search_leads_to_its_rows_and_is_typed_over(self):
        self.start(SAMPLE)
        for text, row in ("cache", "cache_put(int)"), ("xmalloc", "open_session()"):
            self.press("ctrl+f")
            self.find_focus("Search")
            xdotool("type", text)
            self.wait(lambda: self.search(row + ", ") and self.search("The search matches"))
            self.press("Down")
            self.find_focus(row)

    def test_the_tree_keeps_the_focus_when_the_rules_change(self):
        self.start(SAMPLE)
        self.find("main, 16.3 MiB")
        self.press("alt+1")
        self.find_focus("build_report()")
        self.press("Down", "ctrl+t")
        self.find_focus("main, 16.3 MiB, level 1")

    def test_a_caller_is_followed_and_copied(self):
        self.start(SAMPLE)
        self.press("alt+3")
        self.find_focus("build_report(): service.cpp")
        self.press("Tab")
        self.find_focus("main: ")
        self.press("Return", "alt+Page_Down")
        self.find_focus("Own 0 B")
        self.wait(lambda: not self.search("build_report(): "))
        self.press("ctrl+c")
        self.wait(lambda: self.paste() == b"main")

    def test_the_focus_waits_while_the_tree_is_blank(self):
        trees = snapshot(0, 0, *flat(a=9)) + snapshot(1, 1, 0, "n0: 0 root\n")
        self.start(self.write(HEADER + trees))
        self.find("a, 9 B")
        self.press("alt+1")
        self.find_focus("a, 9 B")
        self.press("alt+Right")
        self.find_focus("Nothing is allocated")
        self.press("alt+Left")
        self.find_focus("a, 9 B")

    def test_a_menu_keeps_the_row_that_has_scrolled_away(self):
        self.start(SAMPLE)
        self.press("alt+4")
        self.point(row := self.find_focus("Snapshot 44", "row"))
        # A row that is out of sight keeps its last box, so another must be seen to near its place.
        place = row.get_box()[1]
        self.wait(lambda: (earlier := self.search("Snapshot 30 ", "row"))
                  and (box := earlier.get_box()) and box[1] + 3 * box[3] >= place
                  or self.send("click", 4))
        self.open_menu("shift+F10")
        self.assertEqual(get_state("snapshot"), 44)


if __name__ == "__main__":
    unittest.main()
