"""What runs under plain Valgrind runs the same under `record`, and no profile is lost."""
import os
import shutil
import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import CLI
from test_record import PATIENCE, Recording, needs_root

NOBODY = 65534
# Long enough to be asked, and with a peak that only Massif's own file has.
WORK = "serve", 100, "spike", 1 << 20, "say", "done"


class Awkward(Recording):
    def run_in(self, name, *command):
        """Returns the output, the status, and the peak of each process."""
        folder = self.folder / name
        folder.mkdir()
        folder.chmod(0o777)
        result = subprocess.run(list(map(str, command)), cwd=folder, env=self.env, timeout=PATIENCE,
                                capture_output=True, text=True)
        for path in folder.iterdir():
            path.chmod(0o600)
        return result.stdout, result.returncode, [
            profile["peak"]["total"] for profile in self.json("list", folder)["profiles"]]

    def compare(self, programs):
        def run_both(name):
            program = self.subject, *programs[name]
            return (self.run_in(name, CLI, "record", "--interval=0.1", "--", *program),
                    self.run_in(name + "-plain", "valgrind", "-q", "--tool=massif", "--vgdb=no",
                                "--peak-inaccuracy=0", "--trace-children=yes", *program))

        self.folder.chmod(0o755)
        self.temporary.chmod(0o1777)
        with ThreadPoolExecutor(3) as pool:
            for name, (recorded, plain) in zip(programs, pool.map(run_both, programs)):
                self.assertEqual(recorded, plain, name)
                self.assertGreater(plain[2][0], 1 << 20, name)

    def test_each_runs_as_under_plain_valgrind(self):
        self.compare({
            "daemon": ("daemon", 0, *WORK), "chdir": ("chdir", "/", *WORK, "exit", 3),
            "close": ("close", 3, "worker", 0, *WORK), "umask": ("umask", 0o777, *WORK),
            "limit": ("limit", 8, "worker", 0, *WORK), "exec": ("serve", 100, "exec", 0, *WORK),
            "thread": ("worker", 0, "hand-over", 0, *WORK),
        })

    @needs_root
    def test_so_does_one_that_drops_root(self):
        self.compare({
            "worker": ("serve", 100, "become", NOBODY, "worker", 0, *WORK),
            "exec": ("become", NOBODY, "exec", 0, *WORK),
            "daemon": ("close", 3, "daemon", 0, "become", NOBODY, "umask", 0o77, *WORK),
        })

    @needs_root
    def test_it_is_still_watched_and_nobody_else_can_get_in(self):
        for folder in self.folder, self.temporary:
            folder.chmod(0o777)
        recorder = self.start_server("become", NOBODY)
        work, = self.temporary.iterdir()
        server = self.find_process(self.MARK)
        door = next(word.split("=")[1] for word in self.json("summary", self.out)["options"].split()
                    if "out-file" in word).replace("thread-self", str(server))
        self.assertTrue((work / "run").is_dir())
        for path in work, work / "run", os.path.dirname(door):
            self.assertNotEqual(subprocess.run(["ls", path], user=NOBODY - 1,
                                               capture_output=True).returncode, 0)
        recorder.terminate()
        recorder.wait(PATIENCE)
        self.assert_shows_the_leak()

    @needs_root
    def test_a_process_in_a_jail_keeps_its_profile_so_far_and_its_end_is_said_to_be_missing(self):
        result = self.record(self.subject, "spike", 1 << 20, "chroot", self.folder, "serve", 50,
                             "say", "done", "exit", 3, status=3, timeout=PATIENCE)
        self.assertEqual((result.stdout, self.owners(self.out)), ("done\n", {"hold": 1 << 20}))
        self.assertIn("end of the run is missing", result.stderr)
        self.assertIn("end of the run is missing",
                      self.cli("check", self.out, "--max-peak=1G", status=2).stdout)
        self.cli("check", self.out, "--max-peak=1K", status=1)


class Attaching(Recording):
    def start(self, *arguments, **options):
        return self.spawn("valgrind", "-q", "--tool=massif", *arguments, **options)

    def test_the_last_file_is_found_wherever_the_program_has_gone(self):
        self.env.update(RUN="first", PWD=str(self.folder))
        server = self.start("--massif-out-file=m.%q{RUN}.%p", self.subject, "chdir", "/", *WORK)
        self.record("--pid", server.pid)
        self.assertEqual(self.owners(self.out)["hold"], 1 << 20)

    def test_without_it_the_message_and_the_profile_say_so(self):
        (self.folder / "gone").mkdir()
        server = self.start("--massif-out-file=gone/m", self.subject, "serve", 300)
        (self.folder / "gone").rmdir()
        self.assertIn("end of the run is missing", self.record("--pid", server.pid).stderr)
        self.assertEqual(self.list_blind_spots(), ["end-missing"])

    def test_a_program_without_vgdb_is_refused_at_once(self):
        server = self.start("--vgdb=no", self.subject, "serve", -1)
        self.assertIn("--vgdb=no", self.record("--pid", server.pid, status=125).stderr)
        server.kill()

    def test_a_question_that_is_withdrawn_does_not_stall_the_program(self):
        server = self.start(self.subject, "serve", 100, "sleep", 3, "serve", 20, "exit", 3)
        recorder = self.spawn(CLI, "record", "--pid", server.pid, "--interval=0.1", "-o", self.out)
        self.wait_for_output(lambda: self.json("summary", self.out)["peak"]["heap"] > 0)
        wchan = Path(f"/proc/{server.pid}/wchan")
        self.wait(lambda: "nanosleep" in wchan.read_text() or server.poll())
        recorder.send_signal(signal.SIGINT)
        self.assertEqual((server.wait(PATIENCE), recorder.wait(PATIENCE)), (3, 0))

    def test_a_program_can_be_attached_to_again(self):
        server = self.start(self.subject, "serve", -1)
        for _ in range(2):
            self.out.unlink(missing_ok=True)
            recorder = self.spawn(CLI, "record", "--pid", server.pid, "-o", self.out)
            self.wait_for_output(self.has_leaked)
            recorder.send_signal(signal.SIGINT)
            self.assertEqual(recorder.wait(PATIENCE), 0)
        subprocess.run(["vgdb", "--max-invoke-ms=0", f"--pid={server.pid}", "v.info",
                        "n_errs_found"], env=self.env, check=True, capture_output=True,
                       timeout=PATIENCE)
        server.terminate()

    @needs_root
    def test_one_that_goes_into_a_jail_while_it_is_being_asked_is_not_harmed(self):
        server = self.start(self.subject, "say", "ready", "read", 0, "chroot", self.folder, "serve",
                            50, "exit", 3, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        server.stdout.readline()
        recorder = self.spawn(CLI, "record", "--pid", server.pid, "-o", self.out)
        counters, = self.temporary.glob("*shared-mem*")
        self.wait(lambda: any(counters.read_bytes()[:4]))
        server.communicate(timeout=PATIENCE)
        self.assertEqual((server.returncode, recorder.wait(PATIENCE)), (3, 125))
        for pipe in self.temporary.iterdir():
            pipe.unlink()

    @needs_root
    def test_one_that_has_dropped_root_is_not_asked(self):
        self.folder.chmod(0o777)
        server = self.start(self.subject, "become", NOBODY, "serve", 200, *WORK, "exit", 3)
        self.wait(lambda: os.stat(f"/proc/{server.pid}").st_uid == NOBODY)
        self.assertIn("gives no snapshots", self.record("--pid", server.pid).stderr)
        self.assertEqual((server.wait(PATIENCE), self.owners(self.out)["hold"]), (3, 1 << 20))
        for pipe in self.temporary.iterdir():
            pipe.unlink(missing_ok=True)


class Outputs(Recording):
    def test_a_second_name_keeps_the_earlier_profile(self):
        self.record(self.subject, "hold", 1000)
        os.link(self.out, self.folder / "other")
        self.record("--interval=0.1", self.subject, *WORK)
        self.assertEqual(self.owners(self.folder / "other"), {"hold": 1000, "obey": 1})
        self.assertEqual(self.owners(self.out)["hold"], 1 << 20)

    def test_of_two_recorders_on_one_name_the_second_is_refused_before_it_runs(self):
        first = self.spawn(CLI, "record", "-o", self.out, "--interval=99", self.subject, "serve",
                           -1)
        self.wait(lambda: list(self.temporary.glob("*/run/pipe-from*")))
        second = self.record(self.subject, "say", "ran", status=125)
        self.assertEqual(second.stdout, "")
        self.assertIn("another recording", second.stderr)
        first.terminate()
        first.wait(PATIENCE)

    def test_files_of_an_earlier_recording_are_named_and_kept(self):
        self.assertNotIn("earlier", self.record(self.subject, "worker", 0).stderr)
        child, = self.folder.glob("*.out.*")
        self.assertIn(f"earlier recording: {child}", self.record(self.subject).stderr)
        self.assertTrue(child.exists())


class Causes(Recording):
    def build(self, source, *options):
        subprocess.run(["gcc", *options, self.write(source, "a.c"), "-o", self.folder / "a"],
                       check=True)
        return self.folder / "a"

    def test_a_setuid_child_runs_or_is_named_with_the_option_that_lets_it(self):
        program = self.folder / "privileged"
        shutil.copy(self.subject, program)
        program.chmod(0o4755)
        script = "--", "sh", "-c", f"{program} exit 3; exit $?"
        self.assertIn("--skip-child", self.record(*script, status=126).stderr)
        self.record("--skip-child=privileged", *script, status=3)
        self.env["PATH"] += f":{self.folder}"
        self.record(*script, status=3)

    def test_options_of_other_tools_are_left_out_and_massifs_count(self):
        self.write("--track-origins=yes\n--xml=yes\n", ".valgrindrc")
        self.env.update(HOME=str(self.folder), VALGRIND_OPTS="--leak-check=full --alloc-fn=hold")
        self.record(self.subject, "hold", 1000)
        self.assertEqual(self.owners(self.out), {"obey": 1001})

    @unittest.skipUnless(os.uname().machine == "x86_64", "AVX-512 is of that processor")
    def test_an_instruction_that_valgrind_lacks_is_explained(self):
        program = self.build('int main(void) { __asm__("vpxord %zmm0, %zmm0, %zmm0"); }')
        self.assertRegex(self.record(program, status=132).stderr,
                         "(?s)unhandled instruction.*-mno-avx512f")

    def test_a_wait_for_debuginfod_and_unreadable_debug_information_are_explained(self):
        """A stand-in for Valgrind does both, as the real one needs a server, or an old version."""
        shutil.copy(shutil.which("sleep"), self.folder / "debuginfod-find")
        self.write(f"""#!/bin/bash
            {self.folder}/debuginfod-find 3
            [[ $* =~ --log-fd=([0-9]+) ]]
            echo "Valgrind: debuginfo reader: Possibly corrupted" >>/dev/fd/${{BASH_REMATCH[1]}}
            exit 1""", "valgrind").chmod(0o755)
        self.env["PATH"] = f"{self.folder}:{self.env['PATH']}"
        self.assertRegex(self.record(self.subject, status=125).stderr,
                         "(?s)DEBUGINFOD_URLS.*Possibly corrupted.*-gdwarf-4")

    def test_a_heap_that_will_be_empty_is_foretold(self):
        static = self.build('#include <stdio.h>\nint main(void) { fputs("ran", stderr); }',
                            "-static")
        self.assertRegex(self.record(static).stderr, "(?s)linked statically.*ran")
        python = self.folder / "python3"
        python.symlink_to(shutil.which("env"))
        result = self.record(python)
        self.assertIn("PYTHONMALLOC=malloc", result.stderr)
        self.assertNotIn("PYTHONMALLOC", result.stdout)


if __name__ == "__main__":
    unittest.main()
