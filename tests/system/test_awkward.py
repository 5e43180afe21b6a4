"""What runs on its own runs the same under `record`, or at least as under plain Valgrind. And the
recording says what it lacks."""
import os
import shutil
import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from awkward import build_awkward
from support import CLI
from test_heaptrack_record import Heaptrack
from test_record import PATIENCE, Recording, needs_root

END, STARTED, BECAME = "end-missing", "started-process", "became-program"

# What the first process's recording lacks, under Massif and under heaptrack.
PROGRAMS = {
    "limits-files": ({STARTED}, {STARTED}),
    "closes-all": (set(), set()),
    "closes-range": (set(), set()),
    "closes-listed": (set(), set()),
    "takes-descriptors": (set(), {END}),
    "loads-in-threads": (set(), set()),
    "loads-by-runpath": (set(), set()),
    "ends-first-thread": (set(), set()),
    "forks-unannounced": (set(), {STARTED}),
    "forks-in-threads": (set(), {STARTED}),
    "spawns": (set(), {STARTED}),
    "fails-to-exec": (set(), set()),
    "starts-without-errors": (set(), set()),
    "takes-signals": (set(), set()),
    "signals-its-group": (set(), set()),
    "survives-faults": (set(), set()),
    "ticks": (set(), set()),
    "stops-itself": (set(), {STARTED}),
}
PROGRAMS_OF_ROOT = {
    "sleeps-then-jail": ({END}, set()),
    "forks-in-jail": ({END, STARTED}, {STARTED}),
    "mount-namespace": (set(), {STARTED}),
    "user-namespace": (set(), {END}),
}


class Promises:
    def run_in(self, name, *command, **options):
        folder = self.folder / name
        folder.mkdir()
        result = subprocess.run(list(map(str, command)), cwd=folder, env=self.env, text=True,
                                timeout=PATIENCE, capture_output=True, start_new_session=True,
                                **options)
        return result.stdout, result.returncode

    def run_both(self, name, **options):
        program = build_awkward(), name, self.N_THREADS
        recorded = self.run_in(name, CLI, "record", *self.ENGINE, *self.OFTEN, "-o", "out.zst",
                               *program, **options)
        self.assertEqual(recorded, self.run_in(name + "-plain", *self.PLAIN, *program, **options),
                         name)
        self.assertRegex(recorded[0], r"(?s)\A(?!.*harmed).*done\n\Z", name)
        return recorded[0], self.json("summary", self.folder / name / "out.zst")

    def compare(self, programs):
        build_awkward()
        with ThreadPoolExecutor(3) as pool:
            for name, (_, summary) in zip(programs, pool.map(self.run_both, programs)):
                with self.subTest(name):
                    self.assertEqual({spot["kind"] for spot in summary["blind_spots"]},
                                     programs[name][bool(self.ENGINE)])
                    self.assertGreaterEqual(summary["peak_heap_bytes"], 2 << 20)

    def test_each_runs_as_it_does_without_the_recorder(self):
        self.compare(PROGRAMS)

    @needs_root
    def test_so_does_each_that_confines_itself(self):
        self.compare(PROGRAMS_OF_ROOT)

    def test_and_one_under_landlock_where_the_kernel_and_valgrind_have_that(self):
        self.assertIn("a child ended with 1792", self.run_both("landlock")[0])

    def test_ignored_and_blocked_signals_stay_so(self):
        def set_up():
            for number in signal.SIGHUP, signal.SIGINT, signal.SIGPIPE, signal.SIGCHLD:
                signal.signal(number, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])

        self.assertLess({"1", "2", "12", "13"},
                        set(self.run_both("looks-at-signals", preexec_fn=set_up)[0].split()))

    def test_a_path_leads_where_it_would_for_a_shell(self):
        for folder in "right/inner", "wrong":
            (self.folder / folder).mkdir(parents=True)
        shutil.copy(self.subject, self.folder / "right/a")
        shutil.copy(shutil.which("false"), self.folder / "wrong/a")
        (self.folder / "wrong/link").symlink_to("../right/inner")
        self.record("wrong/link/../a", "hold", 9, "exit", 3, status=3, cwd=self.folder)

    def test_the_output_never_replaces_the_program(self):
        program = self.folder / "a"
        shutil.copy(self.subject, program)
        (self.folder / "link").symlink_to("a")
        self.env["PATH"] += f":{self.folder}"
        for output, command in ("./a", "./a"), ("a", "./link"), ("link", "a"):
            result = self.record("-o", output, command, "say", "ran", status=125, cwd=self.folder)
            self.assertEqual((result.stdout, program.read_bytes()), ("", self.subject.read_bytes()))
            self.assertIn("would overwrite it", result.stderr)

    def test_the_programs_own_preloaded_library_stays_for_its_children_too(self):
        plugin = build_awkward().with_name("libplugin.so")
        self.env.update(LD_PRELOAD=str(plugin), ASAN_OPTIONS="verify_asan_link_order=0")
        script = 'echo "${LD_PRELOAD##*:}"; grep -l libplugin /proc/self/maps; true'
        self.assertEqual(self.record("--", "bash", "-c", script).stdout,
                         f"{plugin}\n/proc/self/maps\n")

    def test_a_server_that_a_script_has_started_runs_to_its_end(self):
        """With heaptrack the recorder has gone by then."""
        recorder = self.spawn(CLI, "record", *self.ENGINE, "-o", self.out, "--", "bash", "-c",
                              '"$@" &', "-", self.subject, "await", "go", "churn", 50000, "say",
                              "done", stdout=subprocess.PIPE)
        self.wait(lambda: recorder.poll() is not None if self.ENGINE else self.out.exists())
        self.write("", "go")
        self.assertEqual(recorder.communicate(timeout=PATIENCE)[0], b"done\n")
        self.assertEqual(recorder.returncode, 0)

    def test_nothing_is_left_waiting_for_a_recorder_that_was_killed(self):
        recorder = self.spawn(CLI, "record", *self.ENGINE, *self.OFTEN, "-o", self.out,
                              self.subject, "ignore", int(signal.SIGTERM), "churn", 9000, "await",
                              "go", "worker", 0, "exec", "-", "churn", 200000, "say", "done",
                              stdout=subprocess.PIPE)
        self.wait(self.out.exists)
        recorder.kill()
        recorder.wait()
        self.write("", "go")
        self.assertEqual(recorder.communicate(timeout=PATIENCE)[0],
                         b"done\nworker ended with 0\ndone\n")
        self.assertEqual(self.list_blind_spots(), ["unfinished"])

    @needs_root
    def test_the_numbers_of_a_pid_namespace_are_not_taken_for_strangers(self):
        """The test has a namespace of its own, whose second process is the only stranger."""
        script = """sleep 999 & "$@"; echo "status $?"; kill -0 $! && echo unharmed"""
        inner = "unshare", "-pf", "sh", "-c", f"{self.subject} hold 70000; echo done"
        self.assertEqual(
            self.run_in("namespace", "unshare", "-pf", "--mount-proc", "--kill-child", "bash", "-c",
                        script, "-", CLI, "record", *self.ENGINE, "-o", self.out, "--", *inner),
            ("done\nstatus 0\nunharmed\n", 0))
        if not self.ENGINE:
            peaks = [self.json("summary", path)["peak_heap_bytes"]
                     for path in self.folder.glob("*.out.*")]
            self.assertIn(70001, peaks)


class UnderMassif(Promises, Recording):
    PLAIN, N_THREADS = ["valgrind", "-q", "--tool=massif", "--vgdb=no"], 2

    @needs_root
    def test_a_process_in_a_mount_namespace_is_watched(self):
        self.spawn(CLI, "record", "-o", self.out, "--", "unshare", "--mount", self.subject, "serve",
                   -1)
        self.wait_for_output(lambda: "leak" in self.owners(self.out))
        os.kill(self.find_process(self.MARK), signal.SIGTERM)

    def test_a_program_that_runs_without_valgrind_is_a_blind_spot(self):
        for script, option, spots in [
            ('"$0"; true', "--no-children", [STARTED]),
            ('"$0"; true', "--skip-child=subject", [STARTED]),
            ('"$0"; true', "--interval=1", []),
            ('until [ -e "$1" ]; do :; done; exec "$0"', "--no-children", [BECAME]),
        ]:
            self.out.unlink(missing_ok=True)
            self.record(option, "--", "dash", "-c", script, self.subject, self.out)
            self.assertEqual(self.list_blind_spots(), spots, (script, option))
            subprocess.run(["ms_print", self.out], check=True, stdout=subprocess.DEVNULL)

    def test_a_program_that_valgrind_ends_has_no_end(self):
        """A Valgrind that lacks pvalloc has the program exit with 1."""
        result = subprocess.run([CLI, "record", "-o", self.out, self.subject, "hold", "9",
                                 "pvalloc", "9"], env=self.env, text=True, capture_output=True)
        self.assertEqual(self.list_blind_spots(), [END] * result.returncode)
        self.assertEqual(result.stderr.count("end of the run is missing"), result.returncode)


class UnderHeaptrack(Promises, Heaptrack):
    PLAIN, N_THREADS = [], 30

    def test_the_environment_is_the_programs_own(self):
        self.env["ASAN_OPTIONS"] = "verify_asan_link_order=0"
        for preloaded in None, "", "libm.so.6 libc.so.6":
            self.env.update({"LD_PRELOAD": preloaded} if preloaded is not None else {})
            for command in ["env"], ["bash", "-c", "env; true"]:
                self.assertCountEqual(
                    self.record("--", *command).stdout.splitlines(),
                    subprocess.check_output(command, env=self.env, text=True).splitlines())

    def test_what_heaptrack_alone_would_miss_is_counted(self):
        self.run_both("aligns")
        end = self.json("snapshots", self.folder / "aligns/out.zst")["snapshots"][-1]
        self.assertEqual(end["heap"], (3 << 20) + os.sysconf("SC_PAGESIZE") + 60 * 1000)
        self.assertEqual(self.run_both("loads-by-runpath")[1]["owners"][0]["name"], "plug")

    def test_the_last_piece_is_kept_however_the_program_ends(self):
        for status, spots, *end in [
            (0, [], "quit", 0), (0, [BECAME], "exec", "-"), (134, ["killed"], "raise", 6),
            (137, ["killed"], "raise", 9), (143, [], "raise", 15),
        ]:
            self.record(self.subject, "churn", 2000, "hold", 200 << 20, *end, status=status)
            self.assertEqual((self.owners(self.out)["hold"], self.list_blind_spots()),
                             (200 << 20, spots), end)
            self.assertIn("\nhold\n", self.print())


if __name__ == "__main__":
    unittest.main()
