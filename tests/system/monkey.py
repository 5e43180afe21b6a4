"""Presses and holds keys, clicks and drags at random, which the window must survive.

Takes seeds as arguments."""
import random
import sys
import time
import unittest

from desktop import WindowCase, xdotool
from support import FIXTURES, SAMPLE

N_STEPS = 450
KEYS = """
Left Right Up Down Tab shift+Tab Return space Home End Page_Up Page_Down p plus minus 0 a e
BackSpace Escape asterisk F5 shift+F10 shift+Left alt+Left alt+Right alt+Page_Up alt+Page_Down
alt+0 alt+1 alt+2 alt+3 alt+4 ctrl+1 ctrl+2 ctrl+3 ctrl+b ctrl+c ctrl+d ctrl+f ctrl+t
alt+5 alt+Up ctrl+j ctrl+l ctrl+k ctrl+h ctrl+shift+h F9 ctrl+shift+b ctrl+shift+c ctrl+shift+i
""".split()


class Monkey(WindowCase):
    def choose_step(self, dice):
        """The pointer stays under the header bar, which could close the window."""
        kind = dice.random()
        move = ["mousemove", "--window", self.window, dice.randint(15, 930), dice.randint(60, 745)]
        if kind < 0.03:
            key = dice.choice(KEYS)
            return ["keydown", key, "sleep", dice.choice([0.8, 1.5]), "keyup", key]
        if kind < 0.72:
            return ["key", dice.choice(KEYS)]
        if kind < 0.93:
            return [*move, "click", dice.choice([1, 1, 1, 1, 3, 4, 5])]
        return [*move, "mousedown", 1, "mousemove_relative", dice.randint(0, 140), 0, "sleep", 0.03,
                "mousemove_relative", 9, 0, "mouseup", 1]

    def test_the_window_survives(self):
        for seed in sys.argv[1:] or ["1"]:
            dice = random.Random(seed)
            self.start_alone("--compare", *dice.sample([SAMPLE, *sorted(FIXTURES.iterdir())], 2))
            steps = []
            while len(steps) < N_STEPS:
                steps.append(self.choose_step(dice))
                xdotool(*steps[-1])
                time.sleep(dice.choice([0, 0.02, 0.1]))
                self.assertIsNone(self.process.poll(), f"seed {seed}, after {steps[-8:]}")
            self.stop(self.process)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
