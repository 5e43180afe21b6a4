"""An installed Moraine, as the desktop sees it."""
import os
import shutil
import subprocess
import unittest

from desktop import APP_ID, WindowCase, get_state, is_running, quit_application
from heaptrack import record
from support import BUILD, FIXTURES, SAMPLE

MASSIF = "application/x-valgrind-massif"
HEAPTRACK = "application/x-heaptrack"
PACKERS = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zst": "zstd"}
PROFILE_TYPES = {
    **dict.fromkeys(["massif.out", "massif.out.1", "massif.out.1234", "x.massif", "unnamed"],
                    MASSIF),
    **dict.fromkeys(["massif.out.gz", "massif.out.5.gz", "massif.out.4321.gz", "massif.vgdb.7.gz"],
                    f"{MASSIF}-gzip"),
    **{f"run-1.massif{suffix}": f"{MASSIF}-{packer}" for suffix, packer in PACKERS.items()},
    **dict.fromkeys(["server.heaptrack.zst", "server.heaptrack.gz"], HEAPTRACK),
}
OTHER_STEMS = """notes backup.12 syslog.1 ls.1 printf.3 foo.tar foo-1.2.tar paper.pdf figure2.svg
water.mol2 cachegrind.out.77 massif massif.1 massif.log.2 massif-3.tar heaptrack heaptrack.1
heaptrack.tar a.massif.tar""".split()
ANOTHER_PROGRAMS_TYPE = """<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="chemical/x-mol2-gzip">
    <sub-class-of type="application/gzip"/><glob pattern="*.mol2.gz"/>
  </mime-type>
</mime-info>"""


class Desktop(WindowCase):
    maxDiff = None

    def setUp(self):
        super().setUp()
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet",
                        "--destdir", self.folder / "root"], check=True)
        self.share = next(self.folder.glob("root/**/share/applications")).parent
        self.entry = self.share / "applications" / f"{APP_ID}.desktop"
        self.entry.write_text(self.entry.read_text().replace("Exec=", f"Exec={self.folder}/root"))

        # The system's types, whose globs compete with ours, but none of its programs.
        self.system = self.folder / "system"
        (self.system / "mime/packages").mkdir(parents=True)
        shutil.copy("/usr/share/mime/packages/freedesktop.org.xml", self.system / "mime/packages")
        self.write(ANOTHER_PROGRAMS_TYPE, "system/mime/packages/another.xml")
        self.environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0",
                            "PKGSYSTEM_ENABLE_FSYNC": "0"}
        self.use_data(self.share, self.system)
        for share in self.share, self.system:
            self.run_tool("update-mime-database", share / "mime")
        self.run_tool("update-desktop-database", self.share / "applications")
        self.run_tool("glib-compile-schemas", "--strict", self.share / "glib-2.0/schemas")

    def run_tool(self, *command):
        return subprocess.check_output(command, env=self.environment, text=True)

    def use_data(self, *folders, home=None):
        self.environment.update(XDG_DATA_DIRS=":".join(map(str, folders)),
                                XDG_DATA_HOME=str(home or self.folder / "home"))

    def use_each_prefix(self):
        """Puts Moraine's types before the system's, after them, and in one database with them."""
        self.use_data(self.share, self.system)
        yield "/usr/local"
        self.use_data(self.system, home=self.share)
        yield "~/.local"
        self.use_data(self.system, self.share)
        yield "/opt"
        shutil.copytree(self.system / "mime/packages", self.share / "mime/packages",
                        dirs_exist_ok=True)
        self.use_data(self.share)
        self.run_tool("update-mime-database", self.share / "mime")
        yield "/usr"

    def write_packed(self, content, name):
        """By the packer that the name calls for, if any."""
        path = self.folder / name
        if path.suffix not in PACKERS:
            return self.write(content, name)
        plain = self.write(content, path.stem)
        path.write_bytes(subprocess.check_output([PACKERS[path.suffix], "-c", plain]))
        return path

    def get_types(self, paths):
        lines = self.run_tool("gio", "info", "-a", "standard::content-type", *paths).splitlines()
        types = [line.split()[-1] for line in lines if "standard::content-type:" in line]
        return dict(zip((path.name for path in paths), types, strict=True))

    def open_with_gio(self, path):
        """The system's folder comes last, for the icons."""
        self.use_data(self.share, self.system, "/usr/share")
        self.addCleanup(self.wait, lambda: not is_running())
        self.addCleanup(quit_application)
        subprocess.run(["gio", "open", path], env=self.environment, check=True)

    def test_the_files_are_valid(self):
        self.run_tool("desktop-file-validate", self.entry)
        # Newer versions also warn that there is no home page, which is so.
        report = subprocess.run(["appstreamcli", "validate", "--no-net",
                                 self.share / "metainfo" / f"{APP_ID}.metainfo.xml"],
                                capture_output=True, text=True).stdout
        self.assertIn("Validation", report)
        self.assertNotRegex(report, r"(?m)^(E:|W:(?!.*url-homepage-missing))")

    def test_profiles_are_known_by_name_or_content(self):
        paths = [self.write_packed(SAMPLE.read_bytes(), name) for name in PROFILE_TYPES]
        for prefix in self.use_each_prefix():
            with self.subTest(prefix):
                self.assertEqual(self.get_types(paths), PROFILE_TYPES)

    def test_no_other_file_changes_its_type(self):
        paths = [self.write_packed("desc: I1 cache: 32768 B\ncmd: x\n", stem + suffix)
                 for stem in OTHER_STEMS for suffix in ["", *PACKERS]]
        paths.append(self.write("Never packed\n", "misnamed.1.gz"))
        self.use_data(self.system)
        before = self.get_types(paths)
        self.assertEqual(before["syslog.1.gz"], "application/gzip")
        for prefix in self.use_each_prefix():
            with self.subTest(prefix):
                self.assertEqual(self.get_types(paths), before)

    def test_an_archiver_keeps_the_packers_types_and_gets_no_profile(self):
        archives = self.get_types([self.write_packed("text", "a" + suffix) for suffix in PACKERS])
        (self.system / "applications").mkdir()
        self.write("[Desktop Entry]\nType=Application\nName=Archiver\nExec=true %U\n",
                   "system/applications/archiver.desktop")
        self.write("[Default Applications]\n"
                   + "".join(f"{kind}=archiver.desktop\n" for kind in archives.values()),
                   "system/applications/mimeapps.list")
        expected = {**dict.fromkeys(archives.values(), "archiver.desktop"),
                    **dict.fromkeys(PROFILE_TYPES.values(), self.entry.name)}
        self.assertEqual({kind: self.run_tool("gio", "mime", kind).splitlines()[0].split()[-1]
                          for kind in expected}, expected)

    def test_a_double_click_opens_the_profile(self):
        self.run_tool("gio", "mime", MASSIF, self.entry.name)
        self.open_with_gio(self.write((FIXTURES / "service-pages.out").read_bytes(),
                                      "massif.out.1234"))
        self.wait(lambda: get_state("snapshot") == 61)

    def test_a_double_click_opens_a_packed_profile(self):
        self.open_with_gio(self.write_packed(SAMPLE.read_bytes(), "service.massif.xz"))
        self.wait(lambda: get_state("snapshot") == 44)

    def test_a_double_click_opens_a_recording(self):
        self.open_with_gio(self.write_packed(record().read_bytes(), "shop.heaptrack.zst"))
        self.find("97.7 KiB left at exit")


if __name__ == "__main__":
    unittest.main()
