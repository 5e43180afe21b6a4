"""A window from which the files that are named as arguments can be dragged."""
import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(f"{Path(name).as_uri()}\r\n" for name in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
window = Gtk.Window(title="Drag source", child=Gtk.Label(label="Files"), decorated=False,
                    default_width=200, default_height=200)
window.get_child().add_controller(Gtk.DragSource(content=content))
window.present()
GLib.MainLoop().run()
