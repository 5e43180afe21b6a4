"""The project's own rules: its layers, and translations that are in step with the code."""
import re
import subprocess
import unittest

from support import ROOT, Case

CORE = {"model", "reader", "analysis"}
MAY_INCLUDE = {
    "model": {"model"},
    "reader": {"model", "reader", "gio", "archive"},
    "analysis": CORE | {"gio"},
    "render": {"model", "analysis", "render", "gio", "cairo-pdf", "cairo-svg", "pango"},
    "writer": CORE | {"writer", "gio", "json-glib"},
    "cli": CORE | {"render", "writer", "cli", "gio"},
    "app": CORE | {"render", "writer", "app", "gio", "gtk", "adwaita"},
}
ANYWHERE = {"config", "glib", "errno", "fcntl", "immintrin", "locale", "malloc", "math", "pthread",
            "signal", "stdatomic", "stdio", "stdlib", "string", "sys", "unistd"}
SOURCES = sorted((ROOT / "src").rglob("*.[ch]"))
TEMPLATE = ROOT / "po/moraine.pot"


def find_trespasses(layer, text):
    used = set(re.findall(r'#\s*include\s*["<](\.\.|[^./">]+)', text))
    return used - ANYWHERE - MAY_INCLUDE[layer]


def list_messages(path):
    """Each message, with its plural and the set of its comments."""
    text = subprocess.check_output(["msgcat", "--no-wrap", path], text=True)
    return {tuple(re.findall(r'^msgid\w* "(.+)"$', entry, re.M)):
            set(re.findall(r"^#\. (Translators: .*)", entry, re.M))
            for entry in text.split("\n\n")[1:]}


class Project(Case):
    def test_includes_keep_to_the_layers(self):
        for path in SOURCES:
            layer = path.relative_to(ROOT / "src").parts[0]
            self.assertEqual(find_trespasses(layer, path.read_text()), set(), path)

    def test_an_include_that_breaks_the_layers_is_found(self):
        for layer, header in [("model", '"reader/scan.h"'), ("cli", "<gdk/gdk.h>"),
                              ("render", '"../app/state.h"'), ("app", '"cli/command.h"')]:
            self.assertTrue(find_trespasses(layer, f"#include {header}"), header)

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
