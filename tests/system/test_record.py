"""moraine-cli record, against the real Valgrind. `Promises` are those of either engine."""
import json
import os
import resource
import signal
import subprocess
import time
import unittest

from subject import build_subject, list_processes
from support import CLI, Case

PATIENCE = int(os.environ.get("MORAINE_PATIENCE", 60))
needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can change its user or its root")


class Recording(Case):
    ENGINE, OFTEN, MARK = [], ["--interval=0.1"], "--tool=massif"

    def setUp(self):
        super().setUp()
        self.subject, self.out = build_subject(), self.folder / "a %p.out"
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.env = {**os.environ, "TMPDIR": str(self.temporary)}

    def tearDown(self):
        self.wait(lambda: not list_processes(str(self.temporary)))
        self.assertEqual(list(self.temporary.iterdir()), [])

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def wait_for_output(self, condition):
        """Asks again only when the file has changed."""
        seen = set()

        def holds():
            status = self.out.stat() if self.out.exists() else None
            if status is None or (status.st_ino, status.st_size) in seen:
                return False
            seen.add((status.st_ino, status.st_size))
            return condition()

        self.wait(holds)

    def record(self, *arguments, **options):
        return self.cli("record", *self.ENGINE, "-o", self.out, *arguments, env=self.env, **options)

    def spawn(self, *command, **options):
        process = subprocess.Popen(list(map(str, command)), env=self.env, start_new_session=True,
                                   stderr=subprocess.DEVNULL, cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def has_leaked(self):
        listing = subprocess.run([CLI, "list", self.out, "--format=json"], capture_output=True)
        return listing.stdout and json.loads(listing.stdout)["profiles"][0]["peak"]["heap"] > 5000

    def start_server(self, *before):
        recorder = self.spawn(CLI, "record", *self.ENGINE, *self.OFTEN, "-o", self.out, "--",
                              self.subject, *before, "serve", -1)
        self.wait_for_output(self.has_leaked)
        return recorder

    def assert_shows_the_leak(self):
        self.assertEqual(self.json("summary", self.out)["warnings"], [])
        self.assertEqual(next(iter(self.owners(self.out))), "leak")
        subprocess.run(["ms_print", self.out], check=True, stdout=subprocess.DEVNULL)

    def list_blind_spots(self):
        return [spot["kind"] for spot in self.json("summary", self.out)["blind_spots"]]

    def find_process(self, mark):
        return next(pid for pid in list_processes(str(self.temporary))
                    if pid in list_processes(mark))


class Promises:
    def test_it_tells_the_peak_the_owner_and_the_file_and_leaves_the_program_its_output(self):
        result = self.record(self.subject, "hold", 3 << 20, "thread", 5000, "say", "--help",
                             "exit", 7, status=7)
        self.assertEqual(result.stdout, "--help\n")
        self.assertRegex(result.stderr,
                         r"Peak 3\.\d MiB .*\n.*hold 3\.0 MiB\n(.*\n)?.*a %p\.out\n$")
        self.assertEqual(self.owners(self.out)["leak"], 5000)
        self.assertEqual(self.json("lines", self.out)["lines"][0]["file"], f"{self.subject}.c")
        self.assertEqual(self.json("summary", self.out)["advice"], [])

    def test_the_default_file_is_named_after_the_process(self):
        result = self.cli("record", *self.ENGINE, "--", "bash", "-c", "read word; echo $$ $word",
                          cwd=self.folder, env=self.env, input=b"piped\n")
        pid, word = result.stdout.split()
        self.assertEqual(word, "piped")
        self.assertTrue((self.folder / self.USUAL_NAME.format(pid)).exists())

    def test_a_killed_program_keeps_its_profile(self):
        recorder = self.start_server()
        os.kill(self.find_process(self.MARK), signal.SIGKILL)
        self.assertEqual(recorder.wait(PATIENCE), 137)
        self.assert_shows_the_leak()
        self.assertEqual(self.list_blind_spots(), ["killed"])

    def test_so_does_one_whose_recorder_is_killed(self):
        self.start_server().kill()
        self.wait(lambda: not list_processes(str(self.temporary)))
        self.assert_shows_the_leak()
        self.assertEqual(self.list_blind_spots(), ["unfinished"])

    def test_a_work_folder_that_even_its_guard_has_left_is_removed_by_the_next_recording(self):
        abandoned = self.temporary / "moraine-recording-abcdef"
        (abandoned / "run").mkdir(parents=True)
        os.utime(abandoned, (0, 0))
        self.record(self.subject, "hold", 9)
        self.assertFalse(abandoned.exists())

    def test_ctrl_c_gives_the_whole_profile(self):
        for send in os.killpg, os.kill:
            self.out.unlink(missing_ok=True)
            recorder = self.start_server()
            send(recorder.pid, signal.SIGINT)
            self.assertEqual(recorder.wait(PATIENCE), 130)
            self.assert_shows_the_leak()
            self.assertEqual(self.list_blind_spots(), [])
            self.assertEqual(self.json("snapshots", self.out)["snapshots"][0]["total"], 0)

    def test_a_second_signal_ends_a_program_that_ignores_the_first(self):
        recorder = self.start_server("ignore", int(signal.SIGTERM))
        self.wait(lambda: recorder.terminate() or recorder.poll() is not None)
        self.assertEqual((recorder.returncode, self.list_blind_spots()), (137, []))
        self.assertEqual(self.json("snapshots", self.out)["snapshots"][0]["total"], 0)

    def test_a_failure_to_start_has_its_status_and_spares_an_earlier_profile(self):
        self.out.write_text("earlier")
        for status, cause, *arguments in [
            (127, "no such program", "./none"), (126, "cannot be run", self.out),
            (126, "cannot be run", self.folder), (125, "either a program"),
            (125, "Unknown option", "--what"), *self.list_refusals(),
            (125, "No such file", "-o", self.folder / "none/a", self.subject),
            (125, "ordinary file", "-o", "/dev/null", self.subject),
        ]:
            self.assertIn(cause, self.record(*arguments, status=status).stderr)
            self.assertEqual(self.out.read_text(), "earlier")


class Massif(Promises, Recording):
    USUAL_NAME = "massif.out.{}"

    def list_refusals(self):
        return [(125, "could not run", "--massif-option=--depth=x", self.subject),
                (125, "--massif-option", "--massif-option=reboot", self.subject),
                (125, "leave out --stacks", "--stacks", "--pages-as-heap", self.subject),
                (125, "runs under Massif", "--pid", os.getpid())]


class Runs(Recording):
    def test_a_child_that_outlives_its_parent_has_a_file_of_its_own(self):
        self.record(self.subject, "fork", 1000, "sleep", 1, "hold", 90000)
        child, parent = self.json("list", self.folder)["profiles"]
        self.assertEqual((child["peak"]["heap"], parent["peak"]["heap"]), (90001, 1000))
        self.assertRegex(child["file"], r"a %p\.out\.\d+$")
        self.assertEqual(self.json("summary", self.out)["sibling_count"], 1)
        self.cli("check", self.out, "--max-peak=1G", "--no-growth")
        failed, = self.json("check", self.out, "--max-heap=2K", status=1)["checks"]
        self.assertEqual((failed["actual"], failed["file"]), (90001, child["file"]))

    def test_a_script_that_becomes_the_program_leaves_only_the_programs_snapshots(self):
        script = 'until [ $((i+=1)) = 60000 ]; do :; done; [ -e "$1" ] && exec "$0" hold 5000'
        self.record("--interval=0.1", "--", "dash", "-c", script, self.subject, self.out)
        self.assertEqual(self.owners(self.out), {"hold": 5000})
        self.assertNotIn("dash", self.out.read_text())

    def test_what_was_held_before_an_exec_is_kept_if_it_was_more(self):
        for after, peaks in (5000, [9_000_000, 5000]), (20_000_000, [20_000_000]):
            self.out = self.folder / str(after) / "out"
            self.out.parent.mkdir()
            recorder = self.spawn(CLI, "record", *self.OFTEN, "-o", self.out, self.subject, "keep",
                                  9_000_000, "await", f"go{after}", "exec", "-", "keep", after)
            self.wait_for_output(lambda: "hold" in self.owners(self.out))
            self.write("", f"go{after}")
            self.assertEqual(recorder.wait(PATIENCE), 0)
            profiles = self.json("list", self.out.parent)["profiles"]
            self.assertEqual([self.owners(profile["file"])["hold"] for profile in profiles], peaks)
            self.cli("check", self.out, "--max-peak=8M", status=1)

    def test_children_can_be_left_out(self):
        self.record("--no-children", "--", "sh", "-c", '"$0" hold 9; true', self.subject)
        self.assertEqual(len(self.json("list", self.folder)["profiles"]), 1)
        self.assertIn("profile of a shell", self.json("summary", self.out)["advice"][0])

    def test_watching_interrupts_no_system_call_and_a_sleep_is_no_error(self):
        self.record("--interval=0.05", self.subject, "serve", 150, "sleep", 1)
        self.assert_shows_the_leak()

    def test_it_says_when_it_cannot_tell_whether_memory_grows(self):
        result = self.record("--time-unit=B", self.subject, "churn", 9600, "serve", 100)
        self.assertIn("cannot show whether every owner is growing", result.stderr)

    def test_what_is_allocated_just_before_the_exit_is_seen(self):
        self.record(self.subject, "churn", 300000, "keep", 1 << 26)
        self.assertEqual(self.owners(self.out)["hold"], 1 << 26)

    def test_options_reach_massif(self):
        self.record("--pages-as-heap", "--massif-option=--time-unit=B", self.subject)
        summary = self.json("summary", self.out)
        self.assertEqual((summary["pages_as_heap"], summary["time_unit"]), (True, "B"))


class Ends(Recording):
    def test_a_program_that_must_be_killed_is_saved_first_be_it_busy_or_asleep(self):
        for work in "churn", "sleep":
            recorder = self.spawn(CLI, "record", "--interval=999", "-o", self.out, self.subject,
                                  "ignore", int(signal.SIGTERM), "spike", 1 << 25, "say", "ready",
                                  work, 1 << 30, stdout=subprocess.PIPE)
            with recorder.stdout:
                recorder.stdout.readline()
            self.wait(lambda: recorder.terminate() or recorder.poll() is not None)
            self.assertEqual((self.owners(self.out), self.list_blind_spots()),
                             ({"hold": 1 << 25}, []))
            self.out.unlink()

    def test_a_spike_that_no_poll_saw_is_saved_while_the_program_runs(self):
        recorder = self.start_server("spike", 1 << 25)
        self.wait_for_output(lambda: self.json("summary", self.out)["peak"]["heap"] == 1 << 25)
        recorder.terminate()
        recorder.wait(PATIENCE)

    def test_what_an_attached_program_writes_at_its_exit_is_kept(self):
        server = self.spawn("valgrind", "-q", "--tool=massif", self.subject, "serve", 600, "spike",
                            1 << 25)
        self.wait(lambda: list(self.temporary.glob("vgdb-pipe-from*")))
        self.cli("record", "--pid", server.pid, env=self.env, cwd=self.folder)
        self.assertEqual(self.owners(self.folder / f"massif.out.{server.pid}")["hold"], 1 << 25)

    def test_a_program_that_was_attached_to_goes_on(self):
        server = self.spawn("valgrind", "-q", "--tool=massif", self.subject, "serve", -1)
        self.wait(lambda: list(self.temporary.glob("vgdb-pipe-from*")))
        recorder = self.spawn(CLI, "record", "--pid", server.pid, "-o", self.out)
        self.wait_for_output(self.has_leaked)
        recorder.send_signal(signal.SIGINT)
        self.assertEqual((recorder.wait(PATIENCE), server.poll()), (0, None))
        server.terminate()
        server.wait()
        self.assert_shows_the_leak()


class Failures(Recording):
    def test_without_valgrind_it_says_how_to_install_it(self):
        self.env["PATH"] = str(self.folder)
        self.assertIn("apt install valgrind", self.record(self.subject, status=125).stderr)

    def test_on_a_full_disk_the_file_stays_valid_and_massifs_own_is_kept(self):
        def limit_own_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, resource.RLIM_INFINITY))

        valgrind = self.write('#!/bin/sh\nulimit -f unlimited\nPATH=${PATH#*:}\n'
                              'exec valgrind "$@"\n', "valgrind")
        valgrind.chmod(0o755)
        self.env["PATH"] = f"{self.folder}:{self.env['PATH']}"
        result = self.record("--interval=0.05", self.subject, "serve", 200, status=125,
                             preexec_fn=limit_own_files)
        self.assert_shows_the_leak()
        kept, = self.temporary.iterdir()
        self.assertIn(f"is kept as {kept}", result.stderr)
        self.assertEqual(self.owners(kept)["leak"] // 10000, 19)
        kept.unlink()


class Advice(Recording):
    def test_following_it_helps(self):
        def advise(*options, program=("hold", "5000", "serve", "3")):
            subprocess.run(["valgrind", "-q", "--tool=massif", f"--massif-out-file={plain}",
                            *options, self.subject, *program], check=True)
            return " ".join(self.json("summary", plain)["advice"])

        plain = self.folder / "plain"
        self.assertIn("--detailed-freq=1", advise())
        self.assertEqual(advise("--detailed-freq=1").count("--detailed-freq"), 0)
        self.assertRegex(advise("--heap=no"), "^With --heap=no[^-]*$")
        self.assertIn("--pages-as-heap", advise(program=()))
        self.assertNotIn("no memory", advise("--pages-as-heap=yes", program=()))


if __name__ == "__main__":
    unittest.main()
