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
    "render": {"model", "analysis", "render", "gio", "cairo", "pango"},
    "writer": CORE | {"writer", "gio", "json-glib"},
    "cli": CORE | {"render", "writer", "cli", "gio"},
    "app": CORE | {"render", "writer", "app", "gio", "gtk", "adwaita"},
}
KNOWN = set().union(*MAY_INCLUDE.values())


def list_messages(path):
    text = subprocess.check_output(["msgcat", "--no-wrap", path], text=True)
    return set(re.findall(r'^msgid "(.+)"$', text, re.M))


class Project(Case):
    def test_includes_keep_to_the_layers(self):
        for path in (ROOT / "src").rglob("*.[ch]"):
            layer = path.relative_to(ROOT / "src").parts[0]
            used = set(re.findall(r'#include ["<](json-glib|\w+)', path.read_text())) & KNOWN
            self.assertLessEqual(used, MAY_INCLUDE[layer], path)

    def test_the_template_has_every_message(self):
        sources = [*(ROOT / "src").rglob("*.c"), *(ROOT / "src").rglob("*.h"),
                   *(ROOT / "ui").rglob("*.ui"), *(ROOT / "data").glob("*.in"),
                   *(ROOT / "data").glob("*.gschema.xml")]
        fresh = self.folder / "fresh.pot"
        subprocess.run(["xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-o", fresh, *sources],
                       check=True)
        self.assertEqual(list_messages(fresh), list_messages(ROOT / "po/moraine.pot"))

    def test_each_translation_is_complete(self):
        for language in (ROOT / "po/LINGUAS").read_text().split():
            path = ROOT / "po" / f"{language}.po"
            subprocess.run(["msgcmp", path, ROOT / "po/moraine.pot"], check=True)
            subprocess.run(["msgfmt", "--check-format", "-o", self.folder / "a.mo", path],
                           check=True)


if __name__ == "__main__":
    unittest.main()
