"""An installed Moraine, as the desktop sees it."""
import os
import subprocess
import unittest
from pathlib import Path

from desktop import APP_ID, WindowCase, get_state, quit_application
from support import BUILD, FIXTURES, SAMPLE


class Desktop(WindowCase):
    def setUp(self):
        super().setUp()
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet",
                        "--destdir", self.folder / "root"], check=True)
        self.share = next(self.folder.glob("root/**/share/applications")).parent
        self.entry = self.share / "applications" / f"{APP_ID}.desktop"
        self.entry.write_text(self.entry.read_text().replace("Exec=", f"Exec={self.folder}/root"))

        # The system's types, whose globs compete with ours, but none of its programs.
        system = Path("/usr/share/mime/packages/freedesktop.org.xml")
        (self.share / "mime/packages" / system.name).write_bytes(system.read_bytes())
        self.environment = {**os.environ, "XDG_DATA_DIRS": str(self.share),
                            "ASAN_OPTIONS": "detect_leaks=0", "PKGSYSTEM_ENABLE_FSYNC": "0"}
        self.run_tool("update-mime-database", self.share / "mime")
        self.run_tool("update-desktop-database", self.share / "applications")
        self.run_tool("glib-compile-schemas", "--strict", self.share / "glib-2.0/schemas")

    def run_tool(self, *command):
        return subprocess.check_output(command, env=self.environment, text=True)

    def test_the_files_are_valid(self):
        self.run_tool("desktop-file-validate", self.entry)
        # Newer versions also warn that there is no home page, which is so.
        report = subprocess.run(["appstreamcli", "validate", "--no-net",
                                 self.share / "metainfo" / f"{APP_ID}.metainfo.xml"],
                                capture_output=True, text=True).stdout
        self.assertIn("Validation", report)
        self.assertNotRegex(report, r"(?m)^(E:|W:(?!.*url-homepage-missing))")

    def test_profiles_are_known_by_name_or_content(self):
        def get_type(path):
            return self.run_tool("gio", "info", "-a", "standard::content-type", path).split()[-1]

        def is_massif(path):
            return get_type(path) == "application/x-valgrind-massif"

        for name, expected in [("massif.out.12", "x-valgrind-massif"), ("syslog.12", "gzip")]:
            self.run_tool("gzip", self.write(SAMPLE.read_bytes(), name))
            self.assertEqual(get_type(self.folder / f"{name}.gz"), f"application/{expected}")
        for name, expected in [("server.heaptrack.zst", "x-heaptrack"), ("backup.12.zst", "zstd")]:
            self.run_tool("zstd", "-q", SAMPLE, "-o", self.folder / name)
            self.assertEqual(get_type(self.folder / name), f"application/{expected}")
        for name in "massif.out", "massif.out.1", "massif.out.1234", "x.massif", "unnamed":
            self.assertTrue(is_massif(self.write(SAMPLE.read_bytes(), name)), name)
        self.assertFalse(is_massif(self.write("desc: I1 cache: 32768 B\ncmd: x\n", "cachegrind")))

    def test_a_double_click_opens_the_profile(self):
        path = self.write((FIXTURES / "service-pages.out").read_bytes(), "massif.out.1234")
        self.environment["XDG_DATA_DIRS"] += ":/usr/share"
        self.run_tool("gio", "mime", "application/x-valgrind-massif", self.entry.name)
        self.addCleanup(quit_application)
        subprocess.run(["gio", "open", path], env=self.environment, check=True)
        self.wait(lambda: get_state("snapshot") == 61)


if __name__ == "__main__":
    unittest.main()
