"""Drives a real window: keys and clicks through xdotool, its state over D-Bus and AT-SPI."""
import functools
import os
import re
import subprocess
import time
import unittest

from gi.repository import Gio, GLib

import pace
from accessibility import list_nodes
from support import BUILD, Case, make_lasting_folder

MORAINE = BUILD / "src/app/moraine"
SHARED_APPLICATION = BUILD / "tests/shared-application"
APP_ID = "org.moraine.Moraine"
BORDER = 5  # What GTK draws around a window without a compositor.
PATIENCE = int(os.environ.get("MORAINE_PATIENCE", 40))
# Leaks are test-lifetime's concern: GTK does not free its own on the way out. Keeping the stack of
# each allocation is slow, and finds no fault; to have it in a report, raise malloc_context_size.
ASAN_OPTIONS = "detect_leaks=0:malloc_context_size=0:" + os.environ.get("ASAN_OPTIONS", "")
# GTK's own timers, in seconds.
BUTTON_TIMER, DOUBLE_CLICK_TIMER, TOOLTIP_TIMER = 0.25, 0.4, 0.5


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True).strip()


def call(path, method, arguments=None, interface="org.gtk.Actions"):
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        APP_ID, "/org/moraine/Moraine" + path, interface, method, arguments, None,
        Gio.DBusCallFlags.NO_AUTO_START, -1).unpack()


def list_windows():
    text, = call("/window", "Introspect", interface="org.freedesktop.DBus.Introspectable")
    return sorted(map(int, re.findall(r'<node name="(\d+)"', text)))


def call_window(method, signature, *arguments):
    number = min(list_windows(), default=0)
    return call(f"/window/{number}", method, GLib.Variant(signature, arguments))


def get_state(action):
    return call_window("Describe", "(s)", action)[0][2][0]


def is_enabled(action):
    return call_window("Describe", "(s)", action)[0][0]


def set_state(action, value):
    call_window("SetState", "(sva{sv})", action, value, {})


def is_running():
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "NameHasOwner",
        GLib.Variant("(s)", [APP_ID]), None, 0, -1).unpack()[0]


def quit_application():
    try:
        call("", "Activate", GLib.Variant("(sava{sv})", ["quit", [], {}]))
    except GLib.Error:
        pass  # It may be gone before it answers.


def send_command(arguments, folder):
    """As a second `moraine` does, which takes longer to start than the window to open."""
    def encode(words):
        return GLib.Variant.new_bytestring_array(list(map(str, words)))

    options = {"": encode(word for word in arguments if not str(word).startswith("--"))}
    options.update({name: GLib.Variant("b", True) for name in ("compare", "record")
                    if f"--{name}" in arguments})
    details = {"options": GLib.Variant("a{sv}", options if arguments else {}),
               "cwd": encode([folder]).get_child_value(0),
               "environ": encode(map("=".join, os.environ.items()))}
    call("", "CommandLine", GLib.Variant("(oaaya{sv})", ["/", [], details]), "org.gtk.Application")


@functools.cache
def get_data_folder():
    return make_lasting_folder()


def launch(program, *arguments, env={}, **options):
    """`env` is added to the environment."""
    return subprocess.Popen([program, *arguments], **options, env={
        **os.environ, "ASAN_OPTIONS": ASAN_OPTIONS, "XDG_DATA_HOME": get_data_folder(), **env})


def end_shared_process():
    process, WindowCase.shared_process = WindowCase.shared_process, None
    if process is not None:
        process.kill()
        process.wait()


class WindowCase(Case):
    shared_process = None

    @classmethod
    def setUpClass(cls):
        unittest.addModuleCleanup(end_shared_process)

    def wait(self, condition):
        """Asking takes the window's time, so most of the time is left to it."""
        deadline = time.monotonic() + PATIENCE
        while (start := time.monotonic()) < deadline:
            try:
                result = condition()
                if result:
                    return result
            except (GLib.Error, subprocess.CalledProcessError):
                pass  # The window, or the widget, is not there yet.
            time.sleep(min(0.05 + 3 * (time.monotonic() - start), 0.5))
        names = [node.listed_name for node in list_nodes()
                 if not re.match("$|Gtk|Adw", node.listed_name)]
        self.fail(f"Waited in vain. The window shows: {names[:200]}")

    def catch_up(self, timer=0):
        """Waits until the window has done all that it was told, and a `timer` of its has run."""
        pace.catch_up(self.window, self.process.pid, PATIENCE, timer)

    def send(self, *command):
        xdotool(*command)
        self.catch_up()

    def start(self, *arguments, loads=True, cwd=None):
        """Opens a window in the process that the tests share, as starting one takes long."""
        if self.shared_process is None:
            WindowCase.shared_process = launch(SHARED_APPLICATION, *arguments, cwd=cwd,
                                               env={"GSETTINGS_SCHEMA_DIR": MORAINE.parent})
        else:
            send_command(arguments, cwd or os.getcwd())
        self.enter_window(self.shared_process, loads)

    def start_alone(self, *arguments, loads=True, **options):
        """For a test of how the process starts or ends, or one that needs animations."""
        end_shared_process()
        self.enter_window(launch(MORAINE, *arguments, **options), loads)

    def enter_window(self, process, loads):
        self.process = process
        self.addCleanup(self.stop, process)
        self.window = self.wait(lambda: xdotool("search", "--onlyvisible", "--class", "moraine"))
        xdotool("windowactivate", "--sync", self.window, "mousemove", 0, 0)
        if loads:
            self.wait(lambda: get_state("snapshot") >= 0)
        self.catch_up()

    def stop(self, process):
        if process.poll() is None:
            quit_application()
        if process is self.shared_process:
            WindowCase.shared_process = None
            try:
                self.wait(lambda: process.poll() is not None or not list_windows())
                self.assertIsNone(process.poll())
                WindowCase.shared_process = process
            finally:
                if self.shared_process is None:
                    process.kill()
            return
        try:
            self.assertEqual(process.wait(PATIENCE), 0)
        finally:
            process.kill()

    def search(self, text, role=None, state=None):
        return next((node for node in list_nodes() if text in node.listed_name
                     and (role is None or node.get_role().endswith(role))
                     and (state is None or node.has_state(state))), None)

    def find(self, *description, **details):
        return self.wait(lambda: self.search(*description, **details))

    def find_focus(self, text, role=None):
        """A row has the focus before it is laid out, but arrow keys cannot leave it until then."""
        return self.wait(lambda: (node := self.search(text, role, "FOCUSED"))
                         and node.get_box() and node)

    def enter_dialog(self, title):
        """Returns the dialog's window once it is laid out, and gets the keys."""
        dialog = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", f"^{title}$"))
        xdotool("windowactivate", "--sync", dialog)
        self.wait(lambda: xdotool("getwindowfocus") == dialog and any(
            node.listed_name == title and node.get_box() for node in list_nodes()))
        return dialog

    def accept_file(self, title):
        """GTK's file chooser drops Enter until it has listed the folder."""
        def is_closed():
            search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
            result = subprocess.run(search, capture_output=True)
            # The search also fails if another window vanishes under it.
            return result.returncode != 0 and not result.stderr

        def accept():
            self.press("Return")
            self.catch_up(BUTTON_TIMER)
            return is_closed()

        self.wait(lambda: is_closed() or accept())

    def point(self, node, x=0.5, y=0.5):
        def get_settled_box():
            box = node.get_box()
            self.catch_up()
            return box == node.get_box() and box

        left, top, width, height = self.wait(get_settled_box)
        # GTK's versions disagree on where a window's own content starts.
        content = next(inner for inner in list_nodes() if inner.get_role() in ("group", "generic"))
        origin = content.get_box()
        self.send("mousemove", "--window", self.window, int(BORDER + left - origin[0] + x * width),
                  int(BORDER + top - origin[1] + y * height))

    def click_here(self):
        """After a layout GTK asks the X server which buttons are down, and drops the click if the
        answer overtakes the release. So the button is held until the layout is done."""
        self.send("mousedown", 1)
        self.send("mouseup", 1)

    def click(self, node, x=0.5, y=0.5):
        self.point(node, x, y)
        self.click_here()

    def choose(self, chooser, nth):
        """Picks from the menu of the button that shows this text."""
        self.click(self.find(chooser, "button"))
        self.wait(lambda: self.search("", "menu item") or self.search("", "menu item radio"))
        self.send("mousemove", 0, 0)
        self.press("Home", *["Down"] * nth, "Return")

    def drag(self, node, start, end):
        self.point(node, start)
        self.send("mousedown", 1)
        for x in (start + end) / 2, end:
            self.point(node, x)
        self.send("mouseup", 1)

    def press(self, *keys):
        for key in keys:
            self.send("key", key)

    def hold(self, keys, seconds):
        xdotool("keydown", keys, "sleep", seconds, "keyup", keys)

    def copy(self, path):
        subprocess.run(["xclip", "-selection", "clipboard", path], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait(lambda: self.paste() == path.read_bytes())

    def paste(self, target="UTF8_STRING"):
        return subprocess.check_output(["xclip", "-o", "-selection", "clipboard", "-t", target],
                                       stderr=subprocess.DEVNULL)
