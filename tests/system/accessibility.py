"""The widgets as a screen reader sees them. It speaks D-Bus itself: libatspi's cache goes stale."""
import functools
from collections import defaultdict

from gi.repository import Gio, GLib

REGISTRY = "org.a11y.atspi.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
ACCESSIBLE = "org.a11y.atspi.Accessible"
ITEM = GLib.VariantType("((so)(so)(so)iiassusau)")


@functools.cache
def get_bus():
    address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1).unpack()
    flags = Gio.DBusConnectionFlags
    bus = Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
    # A newer GTK tells of no change until somebody has asked to hear of it.
    bus.call_sync(REGISTRY, "/org/a11y/atspi/registry", REGISTRY, "RegisterEvent",
                  GLib.Variant("(sass)", ("object:children-changed", [], "")), None, 0, -1)
    return bus


def call(program, path, interface, method, signature=None, *arguments):
    return get_bus().call_sync(program, path, interface, method,
                               signature and GLib.Variant(signature, arguments), None, 0,
                               -1).get_child_value(0)


class Node:
    STATES = {"EXPANDABLE": 9, "EXPANDED": 10, "FOCUSED": 12, "SELECTED": 23}

    def __init__(self, *address, name=None):
        self.address, self.listed_name = address, name

    def ask(self, *question):
        return call(*self.address, *question).unpack()

    def get_name(self):
        return self.ask("org.freedesktop.DBus.Properties", "Get", "(ss)", ACCESSIBLE, "Name")

    def get_role(self):
        return self.ask(ACCESSIBLE, "GetRoleName")

    def has_state(self, state):
        return bool(self.ask(ACCESSIBLE, "GetState")[0] >> self.STATES[state] & 1)

    def get_box(self):
        box = self.ask("org.a11y.atspi.Component", "GetExtents", "(u)", 1)
        return box if box[2] > 0 else None

    def walk(self):
        yield self
        for child in self.ask(ACCESSIBLE, "GetChildren"):
            yield from Node(*child).walk()


@functools.cache
def read_item(data):
    """A widget's path, its parent's, its place there, its number of children, and its name."""
    get = GLib.Variant.new_from_bytes(ITEM, GLib.Bytes(data), True).get_child_value
    return (get(0).get_child_value(1).get_string(), get(2).get_child_value(1).get_string(),
            get(3).get_int32(), get(4).get_int32(), get(6).get_string())


class Tree:
    """One program's widgets. Asking each of them is slow. GTK lists them all in one answer, but
    only those that it has told of, and it mixes up hidden pages with those that are shown. So a
    widget is asked for its children whenever the list differs from its last answer, or it has
    said that they changed."""

    def __init__(self, program):
        self.program, self.answers, self.items = program, {}, None
        get_bus().signal_subscribe(
            program, "org.a11y.atspi.Event.Object", "ChildrenChanged", None, None, 0,
            lambda bus, sender, path, *details: self.answers.pop(path, None))

    def read_list(self):
        items = call(self.program, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems")
        while GLib.MainContext.default().iteration(False):
            pass
        if self.items is not None and items.equal(self.items):
            return
        self.items = items
        rows = [read_item(items.get_child_value(i).get_data_as_bytes().get_data())
                for i in range(items.n_children())]
        self.names, self.counts, self.children = {}, {}, defaultdict(list)
        for path, parent, _, count, name in sorted(rows, key=lambda row: row[2]):
            self.names[path], self.counts[path] = name, count
            self.children[parent].append(path)

    def walk(self, path):
        answer = self.answers.get(path, [])
        if path == ROOT or (len(answer), answer) != (self.counts.get(path), self.children[path]):
            try:
                answer = [child for _, child in
                          Node(self.program, path).ask(ACCESSIBLE, "GetChildren")]
            except GLib.Error:
                return  # It has just gone.
            self.answers[path] = answer
        yield path
        for child in answer:
            yield from self.walk(child)

    def list_nodes(self):
        try:
            self.read_list()
            paths = list(self.walk(ROOT))
            if not self.names.keys() >= set(paths):
                self.read_list()
        except GLib.Error:
            return []  # The program has just ended.
        return [Node(self.program, path, name=self.names[path])
                for path in paths if path in self.names]


get_tree = functools.cache(Tree)


def list_nodes():
    return [node for program, _ in Node(REGISTRY, ROOT).ask(ACCESSIBLE, "GetChildren")
            for node in get_tree(program).list_nodes()]
