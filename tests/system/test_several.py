"""Inputs that hold several profiles: folders, archives, and texts with more than one run."""
import gzip
import io
import resource
import subprocess
import tarfile
import unittest
import zipfile

from support import HEADER, SAMPLE, Case, flat, run_of, snapshot


def make_zip(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def make_tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def make_run(size):
    return run_of(flat(a=1), flat(a=size)).encode()


class Several(Case):
    def list_peaks(self, *paths):
        return [(row["file"].removeprefix(f"{self.folder}/"), row["peak"]["total"])
                for row in self.json("list", *paths)["profiles"]]

    def test_a_folder_is_listed_largest_first_and_a_bad_file_spoils_nothing(self):
        for pid in range(2, 502):
            self.write(make_run(pid), f"massif.out.{pid}")
        self.write("", "massif.out.1")
        self.write("int main() {}\n", "main.c")
        listing = self.json("list", self.folder)
        self.assertEqual([row["peak"]["total"] for row in listing["profiles"]],
                         list(range(501, 1, -1)))
        warning, = listing["warnings"]
        self.assertIn("massif.out.1: the file is empty", warning)

    def test_a_profile_is_found_among_an_archives_other_files(self):
        files = {"README": b"see the log\n", "a.o": bytes(3 << 20), "../up/p": SAMPLE.read_bytes()}
        for packed in make_zip(files), make_tar(files), make_zip({"in.tar.gz": make_tar(files)}):
            for path in self.write(packed), "-":
                result = self.cli("bands", path, input=packed)
                self.assertEqual((result.stdout, result.stderr),
                                 (self.cli("bands", SAMPLE).stdout, ""))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["massif.out"])
        self.refused("no file in this archive", "summary", self.write(make_zip({"a": b"b"})))

    def test_one_of_an_archives_profiles_is_picked(self):
        packed = subprocess.check_output(["xz"], input=make_run(30))
        path = self.write(make_zip({"a": make_run(20), "bad": b"snapshot=0\ntime=x\n",
                                    "b/c.xz": packed}), "ci.zip")
        self.assertEqual(self.list_peaks(path), [("ci.zip/b/c.xz", 30), ("ci.zip/a", 20)])
        self.assertEqual(self.owners(path, "--profile=2"), {"a": 30})
        self.refused("only 2 profiles|garbled", "summary", path, "--profile=3")
        self.refused("damaged", "check", path, "--max-peak=1G")

    def test_a_wrong_checksum_at_the_end_of_an_archive_is_told(self):
        packed = bytearray(make_tar({"a": make_run(20), "b": make_run(30)}))
        packed[-6] ^= 1
        self.refused("packed file", "check", self.write(packed), "--profile=1", "--max-peak=1G")

    def test_so_is_one_of_lz4_around_a_tar(self):
        packed = bytearray(subprocess.check_output(
            ["lz4", "-c"], input=gzip.decompress(make_tar({"a": make_run(20)}))))
        packed[-1] ^= 1
        self.refused("packed file", "check", self.write(packed), "--max-peak=1G")

    def test_a_damaged_file_in_an_archive_hides_no_other(self):
        files = {"bad.gz": gzip.compress(bytes(range(256)) * 9)[:-20], "a": make_run(20)}
        self.assertEqual(self.list_peaks(self.write(make_zip(files))), [("massif.out/a", 20)])

    def test_runs_in_one_text_are_picked_and_compared(self):
        raw = make_run(20).decode()
        report = self.cli("print", self.write(make_run(30))).stdout
        tree = report[report.rindex("100.00% (30B) root"):].replace("root", "(heap allocation fns)")
        path = self.write(f"Before:\n{raw}After:\n{report}Again:\n{report}", "mail")
        self.assertEqual([row["command"] for row in self.json("list", path)["profiles"]],
                         ["./demo"] * 3)
        self.cli("check", path, "--profile=2", "--max-peak=30")
        change = self.json("diff", path, "--profile=1", "--profile=2")["owners"][0]
        self.assertEqual((change["name"], change["change"]), ("a", 10))
        path = self.write(f"{tree}And after the change:\n{tree.replace('30B', '7B')}")
        self.assertEqual(self.owners(path, "--profile=2"), {"a": 7})

    def test_snapshot_files_of_one_run_are_one_timeline(self):
        for name, time in ("s10", 10), ("s9", 9), ("a", 11):
            self.write(HEADER + snapshot(0, time, *flat(f=time)), name)
        rows = self.json("snapshots", self.folder)["snapshots"]
        self.assertEqual([(row["snapshot"], row["total"]) for row in rows],
                         [(0, 9), (1, 10), (2, 11)])
        self.write(HEADER.replace("demo", "other") + snapshot(0, 5, *flat(f=5)), "other")
        self.assertEqual([peak for _, peak in self.list_peaks(self.folder)], [11, 5])

    def test_more_snapshot_files_than_may_be_open_are_one_timeline_too(self):
        for time in range(1, 301):
            self.write(HEADER + snapshot(0, time, *flat(f=time, g=7)), f"s{time}")
        rows = self.json("bands", self.folder, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_NOFILE, (200, 200)))["rows"]
        self.assertEqual([row["bytes"] for row in rows], [[time, 7] for time in range(1, 301)])


if __name__ == "__main__":
    unittest.main()
