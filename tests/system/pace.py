"""Tells when a program has dealt with the keys and clicks so far, however busy the machine is."""
import ctypes
import functools
import itertools
import select
import time
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

CLIENT_MESSAGE, DESTROY_NOTIFY = 33, 17
STRUCTURE_MASK, SUBSTRUCTURE_MASK = 1 << 17, 1 << 19
FRAME_SECONDS = 0.02


class Event(ctypes.Structure):
    """Xlib's XClientMessageEvent, at the size of an XEvent."""
    _fields_ = [("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p),
                ("window", c_ulong), ("message_type", c_ulong), ("format", c_int),
                ("data", c_long * 17)]


class Display:
    def __init__(self):
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = c_void_p
        self.handle = c_void_p(self.xlib.XOpenDisplay(None))
        self.serials, self.has_failed = itertools.count(1), False
        self.handler = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(self.note_error)
        self.xlib.XSetErrorHandler(self.handler)
        self.call("SelectInput", c_ulong(self.call("DefaultRootWindow")), c_long(SUBSTRUCTURE_MASK))

    def note_error(self, display, error):
        self.has_failed = True
        return 0

    def call(self, name, *arguments):
        return getattr(self.xlib, "X" + name)(self.handle, *arguments)

    def ping(self, window, deadline):
        """GTK answers once it has handled the events before. Returns False if the window goes."""
        protocols, ping = (self.call("InternAtom", c_char_p(name), 0)
                           for name in (b"WM_PROTOCOLS", b"_NET_WM_PING"))
        question = [ping, next(self.serials), window]
        event = Event(type=CLIENT_MESSAGE, window=window, message_type=protocols, format=32,
                      data=tuple(question))
        self.has_failed = False
        self.call("SelectInput", c_ulong(window), c_long(STRUCTURE_MASK))
        self.call("SendEvent", c_ulong(window), 0, c_long(0), ctypes.byref(event))
        self.call("Sync", 0)
        while not self.has_failed:
            if not self.call("Pending"):
                select.select([self.call("ConnectionNumber")], [], [], get_time_left(deadline))
                continue
            self.call("NextEvent", ctypes.byref(event))
            if event.type == CLIENT_MESSAGE and event.data[:3] == question:
                return True
            if event.type == DESTROY_NOTIFY and event.window == window:
                # The number may have been given to a new window since.
                self.call("SelectInput", c_ulong(window), c_long(STRUCTURE_MASK))
                self.call("Sync", 0)
        return False


get_display = functools.cache(Display)


def get_time_left(deadline):
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError("The program does not catch up")
    return left


def has_work(pid):
    """A thread that waits for a processor counts as running."""
    try:
        return any(path.read_text().rpartition(") ")[2][0] in "RD"
                   for path in Path(f"/proc/{pid}/task").glob("*/stat"))
    except (FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}").exists()


def catch_up(window, pid, patience, timer=0):
    """Returns once the events so far are handled, any timer of up to `timer` seconds that they have
    started has run out, and the work that follows is done, with its frame.
    A window that has closed has caught up."""
    deadline = time.monotonic() + patience
    if get_display().ping(int(window), deadline):
        time.sleep(timer + FRAME_SECONDS)
        while has_work(pid):
            time.sleep(min(0.005, get_time_left(deadline)))
        get_display().ping(int(window), deadline)
