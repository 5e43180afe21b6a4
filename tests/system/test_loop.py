"""The window's recordings, and its list of processes."""
import os
import shutil
import subprocess
import unittest

from gi.repository import GLib

from desktop import (WindowCase, call_window, get_data_folder, get_state, is_enabled, set_state,
                     xdotool)
from heaptrack import build as build_shop
from subject import build_subject, list_processes
from support import CASES, HEADER, flat, run_of, snapshot
from test_several import make_run, make_zip


class Recording(WindowCase):
    def setUp(self):
        super().setUp()
        self.recordings = get_data_folder() / "moraine/recordings"
        shutil.rmtree(self.recordings, ignore_errors=True)

    def start(self, *arguments):
        super().start(*arguments, loads=False, cwd=self.folder)

    def wait_for_stage(self, stage):
        self.wait(lambda: get_state("stage") == stage)

    def submit(self, text):
        self.enter_dialog("Record a Program")
        if text:
            xdotool("key", "ctrl+a", "type", "--delay", 2, text)
        xdotool("key", "Return")

    def test_a_leak_is_seen_live_and_its_fix_is_proved_with_one_click(self):
        script = self.write(f'exec {build_subject()} say hello serve -1\n', "run.sh")
        self.start()
        self.press("ctrl+m")
        self.submit("sh run.sh | tee")
        top, command = self.find("No shell reads this"), self.find("Command")
        self.wait(lambda: 0 < top.get_box()[1] < command.get_box()[1])
        self.submit("sh run.sh")
        self.wait_for_stage("live")
        self.find("Growing: leak")
        self.find("subject.c", "label")
        self.click(self.find("Stop", "button"))
        self.wait_for_stage("ready")
        self.assertEqual(len(list(self.recordings.glob("*/*.massif"))), 1)

        script.write_text(f"FIXED=1 exec {build_subject()} hold 9000 serve 100 exit 3\n")
        self.click(self.find("Run Again", "button"))
        self.find("Exited with status 3")
        self.find("Stopped growing: leak")

    def test_heaptrack_is_chosen_once_and_proves_that_allocations_are_gone(self):
        build_shop(self.folder, 500)
        self.start()
        self.press("ctrl+m")
        self.enter_dialog("Record a Program")
        self.find("Count time by")
        xdotool("type", "./shop")
        self.wait(lambda: self.search("heaptrack", state="FOCUSED") or self.press("Tab"))
        self.press("space")
        self.wait(lambda: not self.search("Count time by"))
        self.press("alt+r")
        self.find("Exited with status 0")
        self.wait_for_stage("ready")
        set_state("measure", GLib.Variant("s", "allocations"))
        self.find("scratch(), 50,000")

        build_shop(self.folder, 0)
        self.click(self.find("Run Again", "button"))
        self.find("Allocates less: scratch")
        self.assertEqual(len(list(self.recordings.glob("*/*.heaptrack.zst"))), 2)
        self.press("ctrl+m")
        self.submit(f"{build_subject()} churn 9000 serve -1")
        self.wait_for_stage("live")
        first = get_state("time-range")[1]
        self.wait(lambda: get_state("time-range")[1] > first)
        self.assertFalse(is_enabled("take-snapshot"))
        self.press("ctrl+period")
        self.wait_for_stage("ready")
        self.assertEqual(len(list(self.recordings.glob("*/*.heaptrack.zst"))), 3)

    def test_pythons_setting_is_offered_and_the_clock_is_remembered(self):
        self.write('#!/bin/sh\nexit ${#PYTHONMALLOC}\n', "python3").chmod(0o755)
        self.start()
        self.press("ctrl+m")
        self.submit("./python3")
        self.find("Exited with status 0")
        self.find("Python keeps its small objects")

        self.press("ctrl+m")
        self.enter_dialog("Record a Program")
        self.find("Python hides its small objects")
        self.press("alt+s")
        self.wait(lambda: self.search("Count time by", state="FOCUSED") or self.press("Tab"))
        self.press("space")
        self.find("The clock")
        self.press("Down", "Return", "alt+r")
        self.find("Exited with status 6")
        self.assertEqual(sorted("time_unit: ms" in path.read_text() for path in
                                self.recordings.glob("*/*.massif")), [False, True])
        self.press("ctrl+m")
        self.enter_dialog("Record a Program")
        self.find("The clock")

    def test_runs_add_up_keep_a_pinned_baseline_and_outlast_the_window(self):
        def prepare(mebibytes):
            self.write(f"exec {build_subject()} hold {mebibytes << 20}\n", "run.sh")

        def run_again(mebibytes, expected):
            prepare(mebibytes)
            self.press("ctrl+shift+m")
            self.find(expected, "button")
            self.wait(lambda: is_enabled("save-recording"))

        prepare(8)
        self.start("--record", "--", "sh", "run.sh")
        self.find("Exited with status 0")
        self.assertIsNone(self.search("Runs", "button"))
        run_again(6, "8.0 MiB → 6.0 MiB")
        self.click(self.find("Runs", "button"))
        run_again(3, "6.0 MiB → 3.0 MiB")
        self.find("hold −3.0 MiB, peak −50%")
        self.click(self.find("Pin", "button"))
        self.find("8.0 MiB → 3.0 MiB", "button")
        run_again(1, "8.0 MiB → 1.0 MiB")
        self.find("hold −2.0 MiB, peak −67%")

    def test_the_command_line_chooses_the_engine(self):
        self.start_alone("--record", "--with=heaptrack", "--", build_subject(), "hold", "9000",
                         loads=False, env={"XDG_DATA_HOME": self.folder})
        self.find("Bytes in Use", "button")
        self.assertEqual(len(list(self.folder.glob("moraine/recordings/*/*.heaptrack.zst"))), 1)

    def test_earlier_recordings_are_listed_saved_and_trashed(self):
        for day, command, size in (1, "./demo", 900), (2, "./demo x", 50), (3, "./demo", 600):
            folder = self.recordings / f"demo-2020-01-0{day}-120000"
            folder.mkdir(parents=True)
            path = folder / f"{day}.massif"
            path.write_text(run_of(flat(a=size)).replace("./demo", command))
        self.start(path)
        self.click(self.find("Runs", "button"))
        self.find("a −300 B, peak −33%")
        call_window("Activate", "(sava{sv})", "save-recording", [], {})
        self.enter_dialog("Save Recording")
        self.press("ctrl+a")
        xdotool("type", self.folder / "kept.massif")
        self.accept_file("Save Recording")
        self.find("has been saved")
        self.assertEqual((self.folder / "kept.massif").read_bytes(), path.read_bytes())
        call_window("Activate", "(sava{sv})", "trash-recording", [], {})
        self.find("Peak 900 B")
        self.assertEqual(len(list(self.recordings.iterdir())), 2)
        self.assertTrue(list((get_data_folder() / "Trash/files").glob("*/3.massif")))
        self.click(self.find("Recent Profiles", "button"))
        recent = self.find("1.massif", "list item")
        self.assertIsNone(self.search("3.massif", "list item"))
        self.press("Return")
        self.wait(lambda: not recent.get_box() or not self.search("1.massif", "list item"))

    def test_the_earlier_recordings_of_a_script_are_listed_and_so_are_its_processes(self):
        for day, first, second in (1, 8, 2), (2, 4, 6):
            folder = self.recordings / f"script-2020-01-0{day}-120000"
            folder.mkdir(parents=True)
            for ending, command, run in (("", "sh", flat(a=9)), (".7", "./demo", flat(
                    first=first << 20, second=second << 20, third=(3 - day) << 20))):
                (folder / f"{day}.massif{ending}").write_text(run_of(run).replace(
                    "./demo", command).replace(
                        "(none)", f"--massif-out-file=/tmp/moraine-recording-{day}/x"))
        self.start(folder / "2.massif.7")
        self.click(self.find("Runs", "button"))
        self.find("▲ ")
        call_window("Activate", "(sava{sv})", "show-processes", [], {})
        self.find("Processes", "button")
        self.assertFalse(is_enabled("show-processes"))

    def test_the_next_run_is_compared_process_by_process(self):
        subject = build_subject()
        self.write(f"{subject} hold 4000000\n{subject} hold 9000000\ntrue\n", "run.sh")
        self.start("--record", "--", "sh", "run.sh")
        self.find("Exited with status 0")
        self.press("alt+6")
        self.click(self.find("hold 4000000", "row"), 0.2)
        self.find("Peak 3.8 MiB")
        self.press("ctrl+shift+m")
        self.find("Peak 3.8 MiB → 3.8 MiB")
        self.find("Exited with status 0")
        self.wait_for_stage("ready")
        self.find("Peak 3.8 MiB → 3.8 MiB")

    def test_the_processes_of_a_recording_do_not_crowd_the_recent_files(self):
        self.write("".join(f"{build_subject()} hold {size}000000\nsleep 0.5\n"
                           for size in range(1, 6)), "run.sh")
        self.start("--record", "--", "sh", "run.sh")
        self.find("Exited with status 0")
        self.find("Peak 4.8 MiB")
        name = self.find(".massif", "label").get_name()
        recent = get_data_folder() / "recently-used.xbel"
        self.wait(lambda: recent.exists() and f'{name}"' in recent.read_text())
        self.assertLessEqual(recent.read_text().count("<bookmark "), 3)

    def test_a_picture_of_a_recording_is_saved_where_the_program_ran(self):
        self.start("--record", "--", build_subject(), "hold", "9000")
        self.wait_for_stage("ready")
        self.press("ctrl+e")
        self.find("Preview")
        self.press("alt+s")
        self.enter_dialog("Save Image")
        self.accept_file("Save Image")
        self.find("Exported to")
        self.assertEqual(len(list(self.folder.glob("*.png"))), 1)

    def test_a_program_can_be_chosen_and_given_arguments(self):
        program = self.write(f'#!/bin/sh\nexec {build_subject()} exit "$1"\n', "it's mine")
        program.chmod(0o755)
        self.start()
        self.press("ctrl+m")
        self.submit("./missing")
        self.press("Tab")
        self.find_focus("Choose a Program")
        self.press("space")
        self.enter_dialog("Choose a Program")
        # Pasted, as the chooser's completion can garble a name while it is typed.
        self.copy(self.write(str(program), "path"))
        self.press("ctrl+l", "ctrl+v")
        self.accept_file("Choose a Program")
        self.enter_dialog("Record a Program")
        self.press("space", "7", "Return")
        self.find("Exited with status 7")

    def test_closing_asks_and_keeps_the_profile(self):
        self.start_alone("--record", "--", build_subject(), "serve", "99999", loads=False)
        self.wait_for_stage("live")
        self.press("ctrl+w")
        self.find("Stop the Program?")
        self.assertTrue(list_processes("serve\00099999"))
        self.find_focus("Keep Recording")
        self.press("alt+s")
        self.assertEqual(self.process.wait(30), 0)
        self.assertFalse(list_processes("serve\00099999"))
        path, = self.recordings.glob("*/*")
        self.assertEqual(next(iter(self.owners(path))), "leak")

    def test_a_program_that_sleeps_is_idle(self):
        self.start("--record", "--", build_subject(), "sleep", "999")
        self.find("Idle · ")
        self.press("ctrl+period")
        self.find("has ended")

    def test_a_program_that_cannot_start_is_told(self):
        self.start("--record", "--", "./none")
        self.find("Recording failed: ./none: there is no such program")
        self.assertEqual(get_state("stage"), "empty")

    def test_a_profiles_command_runs_only_once_it_is_confirmed(self):
        self.start(self.write(run_of(flat(a=1), flat(a=2)).replace("./demo", "touch made")))
        self.wait_for_stage("ready")
        self.press("ctrl+shift+m")
        self.find("This command comes from the profile. Read it before you run it.\n\ntouch made")
        self.assertFalse((self.folder / "made").exists())
        self.submit("")
        self.find("Exited with status 0")
        self.find("touch made", "label")
        self.assertTrue((self.folder / "made").exists())

    def test_a_running_program_is_attached_to(self):
        server = subprocess.Popen(["valgrind", "-q", "--tool=massif", build_subject(), "serve",
                                   "-1"], cwd=self.folder)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        self.start()
        self.wait(lambda: "massif-" in os.readlink(f"/proc/{server.pid}/exe"))
        self.press("ctrl+m")
        row = self.find(f"serve -1 · {server.pid}", "list item")
        button = next(node for node in row.walk() if node.get_role() == "button")
        button.ask("org.a11y.atspi.Action", "DoAction", "(i)", 0)
        self.find("leak, ")
        self.click(self.find("Stop", "button"))
        self.wait_for_stage("ready")
        self.assertIsNone(server.poll())


class Runs(WindowCase):
    def test_a_folder_shows_which_run_is_worse_and_any_can_be_pinned(self):
        self.start(CASES / "runs")
        self.find("▲ import_items +750.0 KiB, peak +10%")
        self.find("Runs", "button")
        self.click(self.find("▲ log_row +3.3 MiB, and it began to grow", "label"))
        self.find("04.massif.zst → 05.massif.zst")
        self.find("Began to grow: log_row", "button")
        self.click(self.find("Pin", "button"))
        self.find("01.massif.zst → 05.massif.zst")
        self.click(self.find("07.massif.zst", "label"))
        self.find("01.massif.zst → 07.massif.zst")
        self.click(self.find("Pinned", "button"))
        self.find("06.massif.zst → 07.massif.zst")


class Processes(WindowCase):
    def test_a_folder_opens_on_its_largest_and_any_two_are_compared(self):
        for pid, size in (71, 100), (72, 900), (73, 500):
            self.write(make_run(size), f"massif.out.{pid}")
        self.start(self.folder)
        self.find("massif.out.72", state="SELECTED")
        self.click(self.find("73", "label"))
        self.find("Peak 500 B", "label")
        self.click(self.find("Compare", "button"))
        self.find("Peak 900 B → 500 B")

    def test_a_profile_tells_of_its_siblings(self):
        self.write(make_run(900), "massif.out.72")
        self.start(self.write(make_run(100).replace(b"demo", b"make"), "massif.out.71"))
        self.click(self.find("One of 2 profiles"))
        self.find_focus("./make")
        self.press("Up", "Return")
        self.find("a, 900 B, level 1")

    def test_an_archive_opens_on_its_largest(self):
        self.start(self.write(make_zip({"a": make_run(20), "b": make_run(30)})))
        self.find("massif.out/b", state="SELECTED")
        self.assertIsNone(self.search("several profiles"))

    def test_a_pasted_piece_is_one_moment_and_a_second_can_be_picked(self):
        self.start(loads=False)
        self.find("moraine-cli record")
        tree = "99.00% (9B) (heap allocation functions) malloc\n->99.00% (9B) 0x1: f (a.c:1)\n"
        self.copy(self.write(f"{tree}and now\n{tree.replace('9B', '7B')}"))
        self.press("ctrl+v")
        self.click(self.find("2 · Pasted text"))
        self.press("alt+1")
        self.find("f, 7 B, level 1")
        self.assertLess(self.find("f, 7 B, level 1").get_box()[1], 300)

    def test_snapshot_files_open_as_one_timeline(self):
        for name, time in ("b", 9), ("a", 11):
            self.write(HEADER + snapshot(0, time, *flat(f=time)), name)
        self.start(self.folder)
        self.assertEqual((get_state("snapshot"), get_state("time-range")), (1, (9, 11)))


if __name__ == "__main__":
    unittest.main()
