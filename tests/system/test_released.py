"""The promises to users of versions 1.0 to 1.2.

tests/released/commands-*.jsonl have what each version printed, with null for the lists whose
wording or judgement may improve. settings-*.ini have a value for each setting that it brought.
recording-1.1.massif is of a program that was killed.
heaptrack's snapshots have no lasting numbers."""
import json
import unittest

from desktop import WindowCase, get_state, xdotool
from support import ROOT, SAMPLE

RELEASED = ROOT / "tests/released"
CHARGING = "summary bands tree lines growth diff check convert".split()


def keep_released(now, released):
    """What `now` has under the keys of `released`. Later versions may add keys."""
    if isinstance(released, dict):
        return {key: keep_released(now[key], value) for key, value in released.items()}
    if isinstance(released, list) and len(now) == len(released):
        return [keep_released(*pair) for pair in zip(now, released)]
    return None if released is None and isinstance(now, list) else now


def upgrade(command, *arguments):
    """Takes the two steps of NEWS.md."""
    steps = ["--no-strict"] * (command == "check" and "--strict" not in arguments)
    if command in CHARGING and not any(word.startswith("--charge-to") for word in arguments):
        steps.append("--charge-to=any-code")
    return [command, *steps, *arguments]


class Released(WindowCase):
    def test_its_command_lines_give_their_keys_numbers_and_exit_statuses(self):
        lines = [line for version in ("1.0", "1.1", "1.2")
                 for line in (RELEASED / f"commands-{version}.jsonl").read_text().splitlines()]
        for case in map(json.loads, lines):
            with self.subTest(case["arguments"]):
                output = self.cli(*upgrade(*case["arguments"]), status=case["status"],
                                  cwd=ROOT).stdout
                if "--format=json" in case["arguments"]:
                    output = keep_released(json.loads(output), case["output"])
                self.assertEqual(output, case["output"])

    def start_with_settings(self, version):
        stored = (RELEASED / f"settings-{version}.ini").read_text()
        (self.folder / "glib-2.0/settings").mkdir(parents=True)
        path = self.write(stored, "glib-2.0/settings/keyfile")
        self.start_alone(SAMPLE, env={"GSETTINGS_BACKEND": "keyfile",
                                      "XDG_CONFIG_HOME": self.folder, "XDG_DATA_HOME": self.folder})
        return stored, path

    def test_its_remembered_commands_run_as_they_did_and_are_kept(self):
        stored, path = self.start_with_settings("1.1")
        self.find("Any Code", "button")
        self.press("ctrl+m")
        self.enter_dialog("Record a Program")
        self.press("Return")
        self.find("Exited with status 5")
        recording, = self.folder.glob("moraine/recordings/*/*.massif")
        self.assertIn("--stacks=yes", self.json("summary", recording)["options"])
        self.stop(self.process)
        self.assertLessEqual(set(stored.splitlines()), set(path.read_text().splitlines()))

    def test_its_remembered_engine_records_and_its_recordings_open(self):
        stored, path = self.start_with_settings("1.2")
        self.press("ctrl+m")
        self.enter_dialog("Record a Program")
        self.press("Return")
        self.find("Exited with status 7")
        self.assertEqual(len(list(self.folder.glob("moraine/recordings/*/*.heaptrack.zst"))), 1)
        self.stop(self.process)
        self.assertLessEqual(set(stored.splitlines()), set(path.read_text().splitlines()))
        for name in "recording-1.2.massif", "recording-1.2.heaptrack.zst":
            self.assertEqual(self.json("check", RELEASED / name, "--max-peak=2M")["warnings"], [])

    def test_its_settings_still_apply_and_are_kept(self):
        stored, path = self.start_with_settings("1.0")
        self.find("main (service.cpp:61), 16.3 MiB, level 1")
        self.assertIn(" 900x700", xdotool("getwindowgeometry", self.window))
        self.assertEqual(get_state("snapshot"), 44)
        self.stop(self.process)
        self.assertLessEqual(set(stored.splitlines()) - {"chart-height=0.4"},
                             set(path.read_text().splitlines()))


if __name__ == "__main__":
    unittest.main()
