"""Drives a real window: keys and clicks through xdotool, its state over D-Bus and AT-SPI."""
import functools
import os
import re
import subprocess
import time

from gi.repository import Gio, GLib

from support import BUILD, Case

MORAINE = BUILD / "src/app/moraine"
APP_ID = "org.moraine.Moraine"
REGISTRY = "org.a11y.atspi.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
ACCESSIBLE = "org.a11y.atspi.Accessible"
BORDER = 5  # What GTK draws around a window without a compositor.
PATIENCE = int(os.environ.get("MORAINE_PATIENCE", 40))
# Leaks are test-lifetime's concern: GTK does not free its own on the way out. Keeping the stack of
# each allocation is slow, and finds no fault; to have it in a report, raise malloc_context_size.
ASAN_OPTIONS = "detect_leaks=0:malloc_context_size=0:" + os.environ.get("ASAN_OPTIONS", "")
# Held, as by a finger. After a layout GTK asks the X server which buttons are down, and drops the
# click if the answer overtakes the release. With xdotool's instant "click" it sometimes does.
CLICK = ("mousedown", 1, "sleep", 0.1, "mouseup", 1)


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True).strip()


def call(path, method, arguments):
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        APP_ID, "/org/moraine/Moraine" + path, "org.gtk.Actions", method, arguments, None,
        Gio.DBusCallFlags.NO_AUTO_START, -1).unpack()


def get_state(action):
    return call("/window/1", "Describe", GLib.Variant("(s)", [action]))[0][2][0]


def is_enabled(action):
    return call("/window/1", "Describe", GLib.Variant("(s)", [action]))[0][0]


def set_state(action, value):
    call("/window/1", "SetState", GLib.Variant("(sva{sv})", [action, value, {}]))


def quit_application():
    try:
        call("", "Activate", GLib.Variant("(sava{sv})", ["quit", [], {}]))
    except GLib.Error:
        pass  # It may be gone before it answers.


@functools.cache
def get_accessibility_bus():
    address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1).unpack()
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


class Node:
    """A widget as a screen reader sees it. It speaks D-Bus itself: libatspi's cache goes stale."""
    STATES = {"EXPANDABLE": 9, "EXPANDED": 10, "FOCUSED": 12, "SELECTED": 23}

    def __init__(self, *address, name=None):
        self.address, self.listed_name = address, name

    def ask(self, interface, method, signature=None, *arguments):
        return get_accessibility_bus().call_sync(
            *self.address, interface, method, signature and GLib.Variant(signature, arguments),
            None, 0, -1).unpack()[0]

    def get_name(self):
        return self.ask("org.freedesktop.DBus.Properties", "Get", "(ss)", ACCESSIBLE, "Name")

    def get_role(self):
        return self.ask(ACCESSIBLE, "GetRoleName")

    def has_state(self, state):
        return bool(self.ask(ACCESSIBLE, "GetState")[0] >> self.STATES[state] & 1)

    def get_box(self):
        box = self.ask("org.a11y.atspi.Component", "GetExtents", "(u)", 1)
        return box if box[2] > 0 else None

    def walk(self, known=None):
        """`known` is what list_known() gives."""
        try:
            name, is_leaf = (known or {}).get(self.address) or (self.get_name(), False)
            children = [] if is_leaf else self.ask(ACCESSIBLE, "GetChildren")
        except GLib.Error:
            return  # It has just gone.
        yield Node(*self.address, name=name)
        for child in children:
            yield from Node(*child).walk(known)


def list_known(items):
    """Of GTK's list of the widgets that it has told of: their names, and whether they are leaves.
    Its parents and places are of no use, as they mix up hidden pages with those that are shown."""
    def get(item, field):
        return item.get_child_value(field).unpack()

    return {get(item, 0): (get(item, 6), get(item, 4) == 0 and get(item, 0)[1] != ROOT)
            for item in map(items.get_child_value, range(items.n_children()))}


class WindowCase(Case):
    walked = None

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
        names = [node.listed_name for node in self.nodes()
                 if not re.match("$|Gtk|Adw", node.listed_name)]
        self.fail(f"Waited in vain. The window shows: {names[:200]}")

    def start(self, *arguments, loads=True, env=os.environ, **options):
        self.process = subprocess.Popen(
            [MORAINE, *arguments], env={**env, "ASAN_OPTIONS": ASAN_OPTIONS}, **options)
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
        """Walking the widgets is slow. It goes only as far as it is asked to, and is done again
        only when GTK's list has changed."""
        for address in Node(REGISTRY, ROOT).ask(ACCESSIBLE, "GetChildren"):
            try:
                items = get_accessibility_bus().call_sync(
                    address[0], "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems", None,
                    None, 0, -1).get_child_value(0)
            except GLib.Error:
                continue  # The program has just ended.
            if self.walked is not None and items.equal(self.walked[0]):
                yield from self.walked[1]
                continue
            nodes = []
            for node in Node(*address).walk(list_known(items)):
                nodes.append(node)
                yield node
            self.walked = items, nodes

    def search(self, text, role=None, state=None):
        return next((node for node in self.nodes() if text in node.listed_name
                     and (role is None or node.get_role().endswith(role))
                     and (state is None or node.has_state(state))), None)

    def find(self, *description, **details):
        return self.wait(lambda: self.search(*description, **details))

    def find_focus(self, text=""):
        """A row has the focus before it is laid out, but arrow keys cannot leave it until then."""
        return self.wait(lambda: (node := self.search(text, state="FOCUSED"))
                         and node.get_box() and node)

    def enter_dialog(self, title):
        """Returns the dialog's window once it is laid out, and gets the keys."""
        dialog = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", f"^{title}$"))
        xdotool("windowactivate", "--sync", dialog)
        self.wait(lambda: xdotool("getwindowfocus") == dialog and any(
            node.listed_name == title and node.get_box() for node in self.nodes()))
        return dialog

    def accept_file(self, title):
        """GTK's file chooser drops Enter until it has listed the folder."""
        def is_closed():
            search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
            return subprocess.run(search, capture_output=True).returncode != 0

        self.press("Return")
        self.wait(lambda: is_closed() or time.sleep(0.5) or is_closed() or self.press("Return"))

    def point(self, node, x=0.5, y=0.5):
        def get_settled_box():
            box = node.get_box()
            time.sleep(0.05)
            return box == node.get_box() and box

        left, top, width, height = self.wait(get_settled_box)
        # GTK's versions disagree on where a window's own content starts.
        content = next(inner for inner in self.nodes() if inner.get_role() in ("group", "generic"))
        origin = content.get_box()
        xdotool("mousemove", "--window", self.window, int(BORDER + left - origin[0] + x * width),
                int(BORDER + top - origin[1] + y * height))

    def click(self, node, x=0.5, y=0.5):
        self.point(node, x, y)
        xdotool("sleep", 0.1, *CLICK)

    def choose(self, chooser, nth):
        """Picks from the menu of the button that shows this text."""
        self.click(self.find(chooser, "button"))
        self.wait(lambda: self.search("", "menu item") or self.search("", "menu item radio"))
        # GTK 4.8 logs a critical if a menu closes before its tooltip timer has run out.
        xdotool("mousemove", 0, 0, "sleep", 0.6)
        self.press("Home", *["Down"] * nth, "Return")

    def drag(self, node, start, end):
        self.point(node, start)
        xdotool("sleep", 0.1, "mousedown", 1, "sleep", 0.1)
        for x in (start + end) / 2, end:
            self.point(node, x)
            xdotool("sleep", 0.1)
        xdotool("mouseup", 1)

    def press(self, *keys):
        xdotool("key", "--delay", 100, *keys)

    def hold(self, keys, seconds):
        xdotool("keydown", keys, "sleep", seconds, "keyup", keys)

    def copy(self, path):
        subprocess.run(["xclip", "-selection", "clipboard", path], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait(lambda: self.paste() == path.read_bytes())

    def paste(self, target="UTF8_STRING"):
        return subprocess.check_output(["xclip", "-o", "-selection", "clipboard", "-t", target],
                                       stderr=subprocess.DEVNULL)
