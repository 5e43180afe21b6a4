"""Takes the manual's pictures, going once round the loop on the sample. See build-aux/pictures."""
import shutil
import subprocess
import unittest

from desktop import BORDER, WindowCase, get_state, is_enabled, xdotool
from support import ROOT


class Pictures(WindowCase):
    def take(self, name):
        xdotool("mousemove", 1900, 1150, "sleep", 1.5)
        subprocess.run(["convert", f"x:{self.window}", "-shave", f"{BORDER}x{BORDER}", "+repage",
                        "-strip", ROOT / "docs" / name], check=True)

    def build(self, *options):
        subprocess.run(["g++", "-g", "-O1", f"-fdebug-prefix-map={self.folder}=.", *options,
                        "service.cpp", "-o", "service"], cwd=self.folder, check=True)

    def wait_for_the_end(self):
        self.wait(lambda: not is_enabled("stop-recording"))
        self.wait(lambda: get_state("stage") == "ready")

    def test_take_them(self):
        self.folder = self.folder / "service"
        self.folder.mkdir()
        shutil.copy(ROOT / "data/sample/service.cpp", self.folder)
        self.build()
        self.start_alone("--record", "--", "./service", cwd=self.folder,
                         env={"HOME": self.folder.parent})
        self.wait_for_the_end()
        self.click(self.find("open_session(), "))
        self.press("Right")
        self.take("leak.png")

        self.press("Escape")
        self.build("-DFIXED")
        self.click(self.find("Run Again", "button"))
        self.find("Stopped growing")
        self.wait_for_the_end()
        self.take("proof.png")


if __name__ == "__main__":
    unittest.main()
