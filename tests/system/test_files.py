"""The window with files that are damaged, change, grow, or come through a pipe."""
import subprocess
import sys
import time
import unittest
from pathlib import Path

import pace
from accessibility import list_nodes
from desktop import MORAINE, PATIENCE, WindowCase, get_state, xdotool
from support import FIXTURES, HEADER, HOSTILE, SAMPLE, comb, flat, paths, snapshot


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
        xdotool("windowmove", "--sync", handle, 1400, 100)
        for step in [("mousemove", 1450, 180), ("mousedown", 1),
                     *(("mousemove", x, 180) for x in (1480, 1510, 1300, 700, 600, 500))]:
            xdotool(*step)
            pace.catch_up(handle, source.pid, PATIENCE)
            self.catch_up()
        self.wait(lambda: xdotool("getwindowname", handle) == "Accepted")
        xdotool("mouseup", 1)
        self.find("service-fixed.out", state="SELECTED")
        self.find("service.massif → service-fixed.out")
        self.find("service-fixed.out", "label")

    def test_a_name_may_have_colons(self):
        self.start(self.write(SAMPLE.read_bytes(), "massif.out.2026-12-25T21:55:18").name,
                   cwd=self.folder)
        self.assertEqual(get_state("snapshot"), 44)
        self.find("massif.out.2026-12-25T21:55:18", "label")

    def test_a_running_window_reads_the_pipe_of_a_second_command(self):
        self.start(loads=False)
        subprocess.run(["bash", "-c", '"$0" <(cat "$1")', MORAINE, SAMPLE], check=True)
        self.wait(lambda: get_state("snapshot") == 44)

    def test_a_pipe_is_read(self):
        self.start_alone("-", stdin=subprocess.PIPE, loads=False)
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
        self.start_alone("-", stdin=subprocess.PIPE, loads=False)
        with self.process.stdin as pipe:
            pipe.write(SAMPLE.read_bytes()[:40000])
            pipe.flush()
            self.find("Largest so far")
            self.assertEqual((get_state("stage"), get_state("snapshot")), ("provisional", -1))
            self.click(self.find("Reading…", "button"))
            self.find("Partial: read all")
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
        self.find("to 2 instructions")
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
            # A file that has not grown for a while counts as finished.
            self.wait(lambda: file.write(whole[file.tell():][:1]) and self.search("Snapshot 43")
                      and get_state("stage") == "live" and not self.search("cut short"))
            file.write(whole[file.tell():])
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
        self.assertLess(max(len(node.listed_name) for node in list_nodes()), 10000)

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
