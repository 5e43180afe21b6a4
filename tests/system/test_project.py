"""The project's own rules: its layers, and translations that are in step with the code."""
import re
import subprocess
import unittest

from support import ROOT, Case

CORE = {"model", "reader", "analysis"}
STATE = CORE | {"render", "recorder", "app/state", "gio"}
VIEWS = STATE | {"writer", "app/widgets", "app/views", "gtk", "gtksourceview", "adwaita"}
MAY_USE = {
    "model": {"model"},
    "reader": {"model", "reader", "gio", "archive", "archive_entry", "zstd"},
    "analysis": CORE | {"gio"},
    "render": {"model", "analysis", "render", "gio", "cairo-pdf", "cairo-svg", "pango"},
    "writer": CORE | {"writer", "gio", "json-glib"},
    "recorder": {"model", "reader", "writer", "recorder", "gio"},
    "cli": CORE | {"render", "writer", "recorder", "cli", "gio"},
    "app/state": STATE,
    "app/widgets": {"model/text.h", "model/units.h", "render/theme.h", "app/widgets", "gio", "gtk",
                    "adwaita"},
    "app/views": VIEWS,
    "app/dialogs": VIEWS | {"app/dialogs"},
    "app": VIEWS | {"app/dialogs", "app"},
}
ANYWHERE = {"config", "glib", "glib-unix", "dirent", "errno", "fcntl", "immintrin", "locale",
            "malloc", "math", "pthread", "signal", "stdatomic", "stdio", "stdlib", "string", "sys",
            "unistd"}
SOURCES = sorted((ROOT / "src").rglob("*.[ch]"))
TEMPLATE = ROOT / "po/moraine.pot"


def get_name(path):
    return str(path.relative_to(ROOT / "src"))


# The header of each function and type.
HEADERS = {name: get_name(path.with_suffix(".h")) for path in SOURCES for name in re.findall(
    r"^(?:\} (?=Moraine)|struct _|(?=moraine_))([mM]oraine\w+)", path.read_text(), re.M)}


def get_layer(name):
    return max((layer for layer in MAY_USE if name.startswith(layer + "/")), key=len,
               default=re.match(r"\.\.|[^./]+", name)[0])


def find_trespasses(layer, text):
    """Names count as well as includes, because one header leads to the next."""
    used = set(re.findall(r'#\s*include\s*["<]([^">]+)', text))
    used |= {HEADERS[name] for name in re.findall(r"\w+", text) if name in HEADERS}
    return {name for name in used if not {name, get_layer(name)} & (ANYWHERE | MAY_USE[layer])}


def list_messages(path):
    """Each message, with its plural and the set of its comments."""
    text = subprocess.check_output(["msgcat", "--no-wrap", path], text=True)
    return {tuple(re.findall(r'^msgid\w* "(.+)"$', entry, re.M)):
            set(re.findall(r"^#\. (Translators: .*)", entry, re.M))
            for entry in text.split("\n\n")[1:]}


class Project(Case):
    def test_the_code_keeps_to_its_layers(self):
        for path in SOURCES:
            self.assertEqual(find_trespasses(get_layer(get_name(path)), path.read_text()), set(),
                             path)

    def test_code_that_breaks_the_layers_is_found(self):
        for layer, text in [
            ("model", '#include "reader/scan.h"'), ("cli", "#include <gdk/gdk.h>"),
            ("render", '#include "../app/window.h"'), ("app", '#include "cli/command.h"'),
            ("app/state", "#include <gtk/gtk.h>"), ("app/views", '#include "app/window.h"'),
            ("app/widgets", "MoraineTree *tree;"), ("render", "moraine_profile_unref (profile);"),
        ]:
            self.assertTrue(find_trespasses(layer, text), text)

    def test_the_template_has_every_message(self):
        fresh = self.folder / "fresh.pot"
        subprocess.run(["xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-cTranslators", "-o",
                        fresh, *SOURCES, *(ROOT / "ui").rglob("*.ui"),
                        *(ROOT / "data").glob("*.in"), *(ROOT / "data").glob("*.gschema.xml")],
                       check=True)
        self.assertEqual(list_messages(fresh), list_messages(TEMPLATE))

    def test_translators_get_every_comment_and_one_for_each_message_of_several_parts(self):
        messages = list_messages(TEMPLATE)
        text = "".join(path.read_text() for path in SOURCES)
        written = set(re.findall(r"(Translators: .*?)(?: \*/)?$", text, re.M))
        self.assertEqual(written - set().union(*messages.values()), set())
        self.assertEqual([forms for forms, comments in messages.items()
                          if len(re.findall("%[a-z]", forms[0])) > 1 and not comments], [])

    def test_each_translation_is_complete(self):
        for language in (ROOT / "po/LINGUAS").read_text().split():
            path = ROOT / "po" / f"{language}.po"
            subprocess.run(["msgcmp", path, TEMPLATE], check=True)
            subprocess.run(["msgfmt", "--check-format", "-o", self.folder / "a.mo", path],
                           check=True)


if __name__ == "__main__":
    unittest.main()
