"""A window from which the files that are named as arguments can be dragged. Its title says
when the window under the pointer would take them."""
import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(f"{Path(name).as_uri()}\r\n" for name in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
window = Gtk.Window(title="Drag source", child=Gtk.Label(label="Files"), decorated=False,
                    default_width=200, default_height=200)
source = Gtk.DragSource(content=content)
source.connect("drag-begin", lambda source, drag: drag.connect(
    "notify::selected-action",
    lambda *_: window.set_title("Accepted" if drag.get_selected_action() else "Drag source")))
window.get_child().add_controller(source)
window.present()
GLib.MainLoop().run()
