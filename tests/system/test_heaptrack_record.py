"""moraine-cli record, against the real heaptrack."""
import os
import resource
import signal
import subprocess
import unittest

from support import BUILD, CLI
from test_record import PATIENCE, Promises, Recording


class Heaptrack(Recording):
    ENGINE, OFTEN, MARK = ["--with=heaptrack"], [], "DUMP_HEAPTRACK_OUTPUT"

    def print(self):
        """What heaptrack's own reader says. It unpacks a file as its name says."""
        return subprocess.check_output(["heaptrack_print", self.out], errors="replace")

    def assert_shows_the_leak(self):
        self.assertGreater(self.owners(self.out)["leak"], 5000)
        self.assertIn("\nleak\n", self.print())


class Kept(Promises, Heaptrack):
    USUAL_NAME = "heaptrack.bash.{}.zst"

    def list_refusals(self):
        options = ["--stacks", "--pages-as-heap", "--interval=1", "--time-unit=ms", "--no-children",
                   "--massif-option=--depth=3"]
        return [(125, "Massif", option, self.subject) for option in options] + [
            (125, "Massif", "--pid", os.getpid()), (125, "massif", "--with=dhat", self.subject)]


class Traps(Heaptrack):
    def start(self):
        """The program waits for a file "go". It will then write more than all pipes hold."""
        recorder = self.spawn(CLI, "record", *self.ENGINE, "-o", self.out, self.subject,
                              "churn", 9000, "await", "go", "churn", 200000, "say", "survived",
                              stdout=subprocess.PIPE)
        self.wait(self.out.exists)
        return recorder

    def test_no_argument_harms_the_program_or_the_recording(self):
        for word in "a\nt 1 2\ns 3 abc\nI 1000 1\n", "x" * 100000, "\udcff":
            self.record(self.subject, "hold", 7000, "nothing", word, "exit", 3, status=3)
            self.assertEqual(self.owners(self.out)["hold"], 7000)
            self.assertIn("subject hold 7000 nothing", self.json("summary", self.out)["command"])
            self.assertIn("\nhold\n", self.print())

    def test_the_clock_may_tick_before_the_first_allocation(self):
        """It does on a busy machine. A static program stands in for heaptrack's library."""
        source = self.write('int main(int n, char **v) { return fputs(v[1], fdopen(atoi('
                            'strchr(getenv("MORAINE_PRELOAD"), 32)), "w")) < 0; }', "s.c")
        subprocess.run(["gcc", "-static", "-include", "stdio.h", "-include", "stdlib.h",
                        "-include", "string.h", source, "-o", self.folder / "s"], check=True)
        self.record(self.folder / "s", f"v 10400 3\nX s\nI {resource.getpagesize():x} 100\n"
                    "c a\nR 10\nm 1 -\nt 1 0\n+ 1388 1 1000\nc 14\n")
        self.assertEqual(self.json("summary", self.out)["peak_heap_bytes"], 5000)

    def test_a_static_program_runs_and_massif_is_offered(self):
        self.out.write_text("earlier")
        subprocess.run(["gcc", "-static", "-pthread", f"{self.subject}.c", "-o", self.folder / "s"],
                       check=True)
        result = self.record(self.folder / "s", "say", "hello", status=125)
        self.assertEqual((result.stdout, self.out.read_text()), ("hello\n", "earlier"))
        self.assertRegex(result.stderr, r"static(.*\n)+.*record with Massif")

    def test_what_it_does_not_follow_is_told_with_the_engine_that_does(self):
        for *command, note in [
            ("bash", "-c", f"{self.subject}; true", "started other processes"),
            (self.subject, "fork", 1000, "started other processes"),
            ("dash", "-c", f"exec {self.subject}", "become another"),
        ]:
            self.assertRegex(self.record("--", *command).stderr, f"{note}.* Massif")

    def test_the_program_outlives_the_interpreter(self):
        recorder = self.start()
        os.kill(self.find_process("heaptrack_interpret"), signal.SIGKILL)
        self.write("", "go")
        self.assertEqual(recorder.communicate(timeout=PATIENCE)[0], b"survived\n")
        self.assertEqual(recorder.returncode, 125)
        self.assertIn("churn", self.print())
        self.assertEqual(self.list_blind_spots(), ["end-missing"])

    def test_on_a_full_disk_the_program_goes_on_and_the_file_stays_readable(self):
        """The first piece is already too large, or a later one, as the machine is busy or not."""
        self.out = self.folder / "out.zst"

        def limit_own_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (6000, resource.RLIM_INFINITY))

        result = self.record(self.subject, "serve", 20, "churn", 9000, "sizes", 50000,
                             "say", "survived", status=125, preexec_fn=limit_own_files)
        self.assertEqual(result.stdout, "survived\n")
        self.assertIn("File too large", result.stderr)
        self.assert_shows_the_leak()
        self.assertEqual(self.list_blind_spots(), ["unfinished"])

    def test_the_file_is_compressed_as_its_name_says(self):
        for suffix, unpacker in ("zst", "zstd"), ("gz", "gzip"), ("xz", "xz"), ("bz2", "bzip2"):
            self.out = self.folder / f"a.{suffix}"
            self.record(self.subject, "hold", 7000)
            self.assertEqual(self.owners(self.out)["hold"], 7000)
            self.assertRegex(subprocess.check_output([unpacker, "-dc", self.out], text=True),
                             r"(?s)\Av .*# ips: \d+\n\Z")
        self.out = self.folder / "a.heaptrack"
        self.record(self.subject, "hold", 7000)
        self.assertIn("# ips: ", self.out.read_text())

    def test_the_helpers_are_found_under_a_prefix_that_was_moved(self):
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--tags=runtime",
                        "--destdir", self.folder / "a b:c"], check=True, stdout=subprocess.DEVNULL)
        command = next(self.folder.rglob("bin/moraine-cli")), "record", *self.ENGINE, "-o", self.out
        subprocess.run([*command, self.subject, "hold", "7000"], env=self.env, check=True,
                       stderr=subprocess.DEVNULL)
        self.assertEqual(self.owners(self.out)["hold"], 7000)
        next(self.folder.rglob("libmoraine-preload.so")).unlink()
        self.assertIn("libmoraine-preload.so: this part of Moraine is missing", subprocess.run(
            [*command, self.subject], env=self.env, capture_output=True, text=True).stderr)

    def test_the_counts_are_heaptracks(self):
        self.record(self.subject, "churn", 600000)
        top = self.json("summary", self.out, "--measure=allocations")["owners"][0]
        self.assertEqual((top["name"], top["count"]), ("churn", 600000))
        self.assertIn("600000 calls to allocation functions", self.print())

    def test_without_heaptrack_it_says_how_to_install_it(self):
        self.env["PATH"] = str(self.folder)
        self.assertIn("apt install heaptrack", self.record(self.subject, status=125).stderr)


if __name__ == "__main__":
    unittest.main()
