"""Drives a real window: keys and clicks through xdotool, its state over D-Bus and AT-SPI."""
import os
import subprocess
import time

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402

from support import BUILD, Case  # noqa: E402

APP_ID = "org.moraine.Moraine"
PATIENCE = 40


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True).strip()


def call(path, method, arguments):
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        APP_ID, "/org/moraine/Moraine" + path, "org.gtk.Actions", method, arguments, None,
        Gio.DBusCallFlags.NO_AUTO_START, -1).unpack()


def get_state(action):
    return call("/window/1", "Describe", GLib.Variant("(s)", [action]))[0][2][0]


def set_state(action, value):
    call("/window/1", "SetState", GLib.Variant("(sva{sv})", [action, value, {}]))


def quit_application():
    try:
        call("", "Activate", GLib.Variant("(sava{sv})", ["quit", [], {}]))
    except GLib.Error:
        pass  # It may be gone before it answers.


def walk(node):
    node.clear_cache()
    yield node
    for index in range(node.get_child_count()):
        child = node.get_child_at_index(index)
        if child is not None:
            yield from walk(child)


def has_state(node, state):
    return node.get_state_set().contains(getattr(Atspi.StateType, state))


class WindowCase(Case):
    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                result = condition()
                if result:
                    return result
            except (GLib.Error, subprocess.CalledProcessError):
                pass  # The window, or the widget, is not there yet.
            time.sleep(0.05)
        self.fail(f"Waited in vain. The window shows: {[n.get_name() for n in self.nodes()]}")

    def start(self, *arguments, loads=True, environment=None, **options):
        """Leaks are test-lifetime's concern: GTK does not free its own on the way out."""
        self.process = subprocess.Popen(
            [BUILD / "src/app/moraine", *arguments],
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0", **(environment or {})}, **options)
        self.addCleanup(self.stop, self.process)
        self.window = self.wait(lambda: xdotool("search", "--onlyvisible", "--class", "moraine"))
        xdotool("windowactivate", "--sync", self.window, "mousemove", 0, 0)
        if loads:
            self.wait(lambda: get_state("snapshot") >= 0)

    def stop(self, process):
        if process.poll() is None:
            quit_application()
        try:
            self.assertEqual(process.wait(PATIENCE), 0)
        finally:
            process.kill()

    def nodes(self):
        while GLib.MainContext.default().iteration(False):
            pass
        desktop = Atspi.get_desktop(0)
        desktop.clear_cache()
        for index in range(desktop.get_child_count()):
            application = desktop.get_child_at_index(index)
            if application is not None and application.get_process_id() == self.process.pid:
                yield from walk(application)

    def search(self, text, role=None, state=None):
        return next((node for node in self.nodes() if text in (node.get_name() or "")
                     and role in (None, node.get_role_name())
                     and (state is None or has_state(node, state))), None)

    def find(self, *description, **details):
        return self.wait(lambda: self.search(*description, **details))

    def point(self, node, x=0.5, y=0.5):
        def get_box():
            box = node.get_extents(Atspi.CoordType.WINDOW)
            return box if box.width > 0 else None

        box = self.wait(get_box)
        xdotool("mousemove", "--window", self.window, int(box.x + x * box.width),
                int(box.y + y * box.height))

    def click(self, node, x=0.5, y=0.5):
        self.point(node, x, y)
        xdotool("sleep", 0.1, "click", 1)

    def drag(self, node, start, end):
        self.point(node, start)
        xdotool("sleep", 0.1, "mousedown", 1, "sleep", 0.1)
        for x in (start + end) / 2, end:
            self.point(node, x)
            xdotool("sleep", 0.1)
        xdotool("mouseup", 1)

    def press(self, *keys):
        xdotool("key", "--delay", 100, *keys)

    def paste(self, target="UTF8_STRING"):
        return subprocess.check_output(["xclip", "-o", "-selection", "clipboard", "-t", target],
                                       stderr=subprocess.DEVNULL)
