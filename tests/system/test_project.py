"""The project's own rules: its layers, and translations that are in step with the code."""
import graphlib
import os
import re
import subprocess
import unittest

from support import ROOT, Case

# What each folder may use besides itself. docs/architecture.md has the same table.
READER = {"model", "reader", "gio"}
OWNERS = READER | {"analysis/owners"}
BANDS = OWNERS | {"analysis/trees", "analysis/bands"}
CORE = BANDS | {"reader/open", "analysis/findings", "analysis"}
QUERY = CORE | {"app/state/base", "app/state/query"}
STATE = QUERY | {"render", "recorder", "app/state/inputs", "app/state/recording", "app/state"}
VIEWS = STATE | {"writer", "app/widgets", "app/views", "gtk", "gtksourceview", "adwaita"}
MAY_USE = {
    "model": set(),
    "reader": READER,
    "reader/unpack": READER | {"archive", "archive_entry", "zstd"},
    "reader/massif": READER,
    "reader/text": READER | {"reader/unpack", "reader/massif"},
    "reader/heaptrack": READER | {"reader/unpack"},
    "reader/open": READER | {"reader/massif", "reader/text", "reader/heaptrack",
                             "reader/unpack"},
    "analysis/owners": READER,
    "analysis/trees": OWNERS,
    "analysis/bands": BANDS | {"reader/open/highs.h"},
    "analysis/findings": BANDS,
    "analysis": CORE,
    "render": BANDS | {"analysis/findings", "cairo-pdf", "cairo-svg", "pango"},
    "report": CORE | {"render"},
    "writer": CORE | {"reader/massif/syntax.h", "json-glib"},
    "recorder": READER | {"reader/open", "writer", "analysis/findings/unseen-heap.h", "zstd",
                          "analysis/findings/program-file.h", "archive", "archive_entry"},
    "helpers": {"recorder", "dlfcn", "limits", "sched", "spawn", "stdarg", "stdint", "time"},
    "cli": CORE | {"render", "report", "writer", "recorder"},
    "app/state/base": {"gio"},
    "app/state/query": QUERY,
    "app/state/inputs": QUERY,
    "app/state/recording": QUERY | {"recorder", "app/state/inputs"},
    "app/state": STATE,
    "app/widgets": {"model/text.h", "model/format.h", "render/theme.h", "gio", "gtk",
                    "adwaita"},
    "app/views": VIEWS,
    "app/dialogs": VIEWS,
    "app": VIEWS | {"app/dialogs", "report"},
}
ANYWHERE = {"config", "glib", "glib-unix", "dirent", "errno", "fcntl", "immintrin", "locale",
            "malloc", "math", "pthread", "setjmp", "signal", "stdatomic", "stdio", "stdlib",
            "string", "sys", "unistd", "link", "poll", "stdbool"}
SOURCES = sorted((ROOT / "src").rglob("*.[ch]"))
TEMPLATE = ROOT / "po/moraine.pot"


def get_header(path):
    """A .c file and its header are one unit, which goes by the header's name."""
    return str(path.relative_to(ROOT / "src").with_suffix(".h"))


# The unit that defines each function and type.
DEFINITION = r"^(?:\} (?=Moraine)|struct _|(?=moraine_)|MORAINE_DEFINE_REFERENCES \(\w+, )(\w+)"
HEADERS = {name + suffix: get_header(path) for path in SOURCES
           for name in re.findall(DEFINITION, path.read_text(), re.M)
           for suffix in ("", "_ref", "_unref")}


def get_layer(header):
    folder = os.path.dirname(header)
    return folder if (ROOT / "src" / folder / "meson.build").exists() and folder else \
        re.match(r"\.\.|[^./]+", header)[0]


def list_used(text):
    """Names count as well as includes, because one header leads to the next."""
    code = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    return set(re.findall(r'#\s*include\s*["<]([^">]+)', code)) | {
        HEADERS[name] for name in re.findall(r"\w+", code) if name in HEADERS}


def find_trespasses(layer, text):
    return {header for header in list_used(text)
            if not {header, get_layer(header)} & (ANYWHERE | MAY_USE[layer] | {layer})}


def find_circle(texts, group):
    """Of the units with these texts, put together by `group`: some that use each other, or None."""
    uses = {}
    for header, text in texts:
        uses.setdefault(group(header), set()).update(set(map(group, list_used(text)))
                                                     - {group(header)})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]


def list_messages(path):
    """Each message, with its plural and the set of its comments."""
    text = subprocess.check_output(["msgcat", "--no-wrap", path], text=True)
    return {tuple(re.findall(r'^msgid\w* "(.+)"$', entry, re.M)):
            set(re.findall(r"^#\. (Translators: .*)", entry, re.M))
            for entry in text.split("\n\n")[1:]}


class Project(Case):
    def test_the_code_keeps_to_its_layers(self):
        for path in SOURCES:
            self.assertEqual(find_trespasses(get_layer(get_header(path)), path.read_text()), set(),
                             path)

    def test_no_units_or_folders_use_each_other_in_a_circle(self):
        texts = [(get_header(path), path.read_text()) for path in SOURCES]
        self.assertIsNone(find_circle(texts, str))
        self.assertIsNone(find_circle(texts, get_layer))

        for header, text, group in [("reader/profile.h", "moraine_reader_open (path);", str),
                                    ("reader/new.h", '#include "reader/text/html.h"', get_layer),
                                    ("app/state/query/choices.h", "moraine_update_all ();", str)]:
            self.assertIn(group(header), find_circle([*texts, (header, text)], group))

    def test_a_files_name_gives_the_prefix_of_its_functions(self):
        """A lesser type that it defines, such as MoraineMoment in profile.h, may have its own."""
        for header in ROOT.glob("src/**/*.h"):
            text = "".join(path.read_text() for path in header.parent.glob(header.stem + ".[ch]"))
            own = "moraine_" + header.stem.replace("-", "_")
            types = [re.sub("(?<=.)([A-Z])", r"_\1", name).lower()
                     for name in re.findall(r"(?m)^(?:\} |typedef [\w ]+ )(Moraine\w+)", text)]
            prefixes = {next((prefix for prefix in [own, *types]
                              if f"{name}_".startswith(f"{prefix}_")), name)
                        for name in re.findall(r"(?m)^(moraine_\w+) \(", text)}
            with self.subTest(header):
                self.assertLessEqual(prefixes, {own, *types})
                self.assertTrue(own in prefixes or not prefixes)

    def test_the_architecture_page_has_every_folder_and_names_no_file_that_is_gone(self):
        page = (ROOT / "docs/architecture.md").read_text()
        self.assertEqual(set(re.findall(r"(?m)^\| `([\w/]+)/`", page)), set(MAY_USE))
        for name in re.findall(r"`([\w/-]+\.[ch])`", page):
            self.assertTrue(any(path.match(name) for path in ROOT.glob("[st]*/**/*.[ch]")), name)

    def test_code_that_breaks_the_layers_is_found(self):
        for layer, text in [
            ("model", '#include "reader/profile.h"'), ("cli", "#include <gdk/gdk.h>"),
            ("render", '#include "../app/window.h"'), ("app", '#include "cli/command.h"'),
            ("app/state", "#include <gtk/gtk.h>"), ("app/views", '#include "app/window.h"'),
            ("app/widgets", "MoraineTree *tree;"), ("render", "moraine_reader_open (path);"),
            ("analysis", '#include "reader/massif/body.h"'), ("cli", "MorainePlace place;"),
            ("analysis/trees", "moraine_growth_find (analysis);"),
        ]:
            self.assertTrue(find_trespasses(layer, text), text)

    def test_the_template_has_every_message(self):
        fresh = self.folder / "fresh.pot"
        subprocess.run(["xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-kC_:1c,2",
                        "-cTranslators", "-o", fresh, *SOURCES, *(ROOT / "ui").rglob("*.ui"),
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
