"""Against the real Valgrind: fresh profiles, and the installed ms_print."""
import random
import subprocess
import unittest

from support import FIXTURES, HEADER, ROOT, SAMPLE, Case, flat, snapshot


def ms_print(*arguments):
    return subprocess.run(["ms_print", *arguments], check=True, capture_output=True,
                          text=True).stdout


class Valgrind(Case):
    def test_fresh_profiles_have_the_known_story(self):
        program, profile = self.folder / "service", self.folder / "massif.out"
        subprocess.run(["g++", "-g", "-O1", ROOT / "data/sample/service.cpp", "-o", program],
                       check=True)
        for option in "--time-unit=B", "--pages-as-heap=yes", "--stacks=yes", "--threshold=0":
            subprocess.run(["valgrind", "-q", "--tool=massif", option,
                            f"--massif-out-file={profile}", program], check=True)
            owners = self.owners(profile)
            self.assertEqual(next(iter(owners)), "build_report()")
            if "pages" in option:
                self.assertEqual(owners["arena_create()"], 6 << 20)
            else:
                self.assertEqual(owners["open_session()"], 4001 * 600)
            self.assert_bands_add_up(profile)

    def test_print_is_ms_print(self):
        for path in SAMPLE, FIXTURES / "service-pages.out", FIXTURES / "service-stacks.out":
            for options in [], ["--threshold=0"], ["--threshold=12.5", "--x=130", "--y=7"]:
                self.assertEqual(self.cli("print", *options, path).stdout, ms_print(*options, path))

    def test_print_draws_any_graph_as_ms_print_does(self):
        for seed in range(60):
            pick = random.Random(seed)
            text = HEADER.replace("unit: i", "unit: " + pick.choice(["i", "ms", "B"]))
            scale, time = pick.choice([1, 7, 1000, 1234567]), 0
            for number in range(pick.randint(1, 9)):
                time = max(time + scale * pick.choice([0, 1, 2, 5, 9, -3]), 0)
                heap, tree = flat(f=scale * pick.randint(0, 12))
                text += snapshot(number, time, heap, pick.choice([tree, None]))
            arguments = [f"--x={pick.randint(4, 14)}", f"--y={pick.randint(4, 7)}",
                         self.write(text.replace("detailed", "peak", seed % 2))]
            self.assertEqual(self.cli("print", *arguments).stdout, ms_print(*arguments))

    def test_a_report_converts_back_to_a_profile(self):
        report = self.write(ms_print("--threshold=0", SAMPLE), "report.txt")
        self.assertEqual(self.cli("convert", report, "--to=massif").stdout, SAMPLE.read_text())

    def test_ms_print_accepts_whatever_is_converted(self):
        for path in [self.write(ms_print(SAMPLE), "report.txt"), *FIXTURES.iterdir()]:
            self.cli("convert", path, "--to=massif", "-o", self.folder / "converted")
            count = self.json("summary", path)["snapshot_count"]
            self.assertIn(f"Number of snapshots: {count}\n", ms_print(self.folder / "converted"))


if __name__ == "__main__":
    unittest.main()
