"""The promises to users of version 1.0.0.

tests/released/commands.jsonl has what that version printed, with null for the lists whose wording
or judgement may improve. settings.ini has a value for each of its settings."""
import json
import os
import unittest

from desktop import WindowCase, get_state, xdotool
from support import ROOT, SAMPLE

RELEASED = ROOT / "tests/released"


def keep_released(now, released):
    """What `now` has under the keys of `released`. Later versions may add keys."""
    if isinstance(released, dict):
        return {key: keep_released(now[key], value) for key, value in released.items()}
    if isinstance(released, list) and len(now) == len(released):
        return [keep_released(*pair) for pair in zip(now, released)]
    return None if released is None and isinstance(now, list) else now


class Released(WindowCase):
    def test_its_command_lines_give_their_keys_numbers_and_exit_statuses(self):
        for case in map(json.loads, (RELEASED / "commands.jsonl").read_text().splitlines()):
            with self.subTest(case["arguments"]):
                output = self.cli(*case["arguments"], status=case["status"], cwd=ROOT).stdout
                if "--format=json" in case["arguments"]:
                    output = keep_released(json.loads(output), case["output"])
                self.assertEqual(output, case["output"])

    def test_its_settings_still_apply_and_are_kept(self):
        stored = (RELEASED / "settings.ini").read_text()
        (self.folder / "glib-2.0/settings").mkdir(parents=True)
        path = self.write(stored, "glib-2.0/settings/keyfile")
        self.start(SAMPLE, env={**os.environ, "GSETTINGS_BACKEND": "keyfile",
                                "XDG_CONFIG_HOME": str(self.folder)})
        self.find("main (service.cpp:61), 16.3 MiB, level 1")
        self.assertIn(" 900x700", xdotool("getwindowgeometry", self.window))
        self.assertEqual(get_state("snapshot"), 44)
        self.stop(self.process)
        self.assertLessEqual(set(stored.splitlines()) - {"chart-height=0.4"},
                             set(path.read_text().splitlines()))


if __name__ == "__main__":
    unittest.main()
