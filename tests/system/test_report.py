"""What is handed on: the SVG, and the report in a real browser."""
import base64
import os
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from support import CASES, HEADER, HOSTILE, SAMPLE, Case, comb, flat, paths, run_of, snapshot

BEFORE, AFTER = (CASES / f"growth/report-{name}.massif.zst" for name in ("before", "after"))
SVG = "{http://www.w3.org/2000/svg}"


def list_texts(path, tag):
    return [element.text for element in ElementTree.parse(path).iter(SVG + tag)]


class Exporting(Case):
    def export(self, *arguments, name="report.html", **options):
        self.cli("export", *arguments, "-o", self.folder / name, **options)
        return self.folder / name


class Svg(Exporting):
    def test_it_has_text_and_tooltips_but_no_outlines_and_no_script(self):
        path = self.export(SAMPLE, name="a.svg")
        for text in ["Peak 23.2 MiB · build_report 16.3 MiB · Growing: open_session",
                     "open_session · growing", "cache_put", "10 MiB"]:
            self.assertIn(text, list_texts(path, "text"))
        tips = [tip for tip in list_texts(path, "title") if tip.startswith("build_report()")]
        self.assertEqual(len(tips), 3)  # The band, its name, and its row in the legend.
        self.assertIn("17,121,781 B", tips[0])
        self.assertNotRegex(path.read_text(), "glyph-|glyph\\d|<script")
        self.assertIn("open_session()\nservice.cpp:37\n2.3 MiB (2,400,600 B)",
                      list_texts(self.export(SAMPLE, "--view=flame", name="a.svg"), "title"))

    def test_librsvg_draws_it_like_the_png(self):
        def count_differences(*options):
            drawn = subprocess.check_output(["rsvg-convert", self.export(SAMPLE, name="a.svg")])
            return sum(abs(a - b) > 60 for a, b in zip(get_pixels(drawn), get_pixels(
                self.export(SAMPLE, *options, name="a.png").read_bytes()), strict=True))

        def get_pixels(png):
            from gi.repository import GdkPixbuf
            loader = GdkPixbuf.PixbufLoader()
            loader.write(png)
            loader.close()
            small = loader.get_pixbuf().scale_simple(300, 169, GdkPixbuf.InterpType.BILINEAR)
            return small.add_alpha(False, 0, 0, 0).get_pixels()

        self.assertLess(count_differences(), 800)  # Of 200,000: the edges of letters.
        self.assertGreater(count_differences("--bands=3"), 8000)

    def test_a_title_and_the_names_of_the_runs(self):
        texts = list_texts(self.export(AFTER, f"--baseline={BEFORE}", "--title=<Less> & less",
                                       "--labels=main,patched", name="a.svg"), "text")
        self.assertEqual(texts[0], "<Less> & less")
        self.assertRegex(texts[1], "^Peak down 37%: 32.1 MiB → 20.1 MiB")
        self.assertEqual([texts.count(word) for word in ("main", "patched", "Before")], [2, 2, 0])
        for options in ["--labels=a,b"], ["--labels=a", f"--baseline={BEFORE}"]:
            self.refused("--labels", "export", AFTER, *options, "-o", self.folder / "a.svg")


class File(Exporting):
    def test_it_gives_away_no_home_and_no_environment(self):
        profile = self.write(
            "desc: --log-file=/srv/ann/log\ncmd: env TOKEN=hunter2 /srv/ann/bin/a /home/bob/in "
            "../../home/bob/x -I/srv/ann;KEY=hunter2 --env=K=hunter2 'PW=a hunter2' "
            "--api-key=a b hunter2 --token hunter2 -v ftp://me:hunter2@host\n"
            "time_unit: i\n" + snapshot(0, 1, 9, "n1: 9 root\n n0: 9 0x1: f (/srv/ann/a.c:1)\n"))
        for name, view in ("a.html", "chart"), ("a.svg", "flame"):
            text = self.export(profile, f"--view={view}", name=name,
                               env={**os.environ, "HOME": "/srv/ann"}).read_text()
            self.assertNotRegex(text, "/ann|bob|hunter2")
            self.assertIn("env TOKEN=… ~/bin/a ~/in", text)

    def test_source_comes_only_when_asked_and_only_from_that_folder(self):
        inside = self.folder / "project"
        inside.mkdir()
        for path in inside / "a.c", inside / "keys", self.folder / "b.c":
            path.write_text(f"text of {path.name} </pre>\n")
        profile = self.write(HEADER + snapshot(0, 1, 27, "n3: 27 root\n" + "".join(
            f" n0: 9 0x{i}: f{i} ({path}:1)\n"
            for i, path in enumerate([inside / "a.c", inside / "keys", self.folder / "b.c"]))))
        self.assertNotIn("text of", self.export(profile).read_text())
        self.assertEqual(re.findall("text of [^<]*", self.export(
            profile, f"--source={inside}").read_text()), ["text of a.c &lt;/pre&gt;"])

    def test_it_tells_what_piled_up_and_what_stays_resident(self):
        for name, said in ("labels", "600 blocks piled up at labels.cpp:22"), (
                "frag", "The resident size keeps rising"):
            self.assertIn(said, self.export(CASES / f"blocks/{name}.heaptrack.zst").read_text())

    def test_it_stays_small_and_says_what_it_left_out(self):
        def tree(step):
            return flat(**{f"f{i}_{'x' * 500}": 9 + i * step % 997 for i in range(400)})

        profile = self.write(run_of(*map(tree, range(1, 90))))
        for options in [], [f"--baseline={self.write(run_of(*map(tree, range(70))), 'old')}"]:
            path = self.export(profile, "--bands=30", *options)
            self.assertLess(path.stat().st_size, 3 << 20)
            self.assertRegex(path.read_text(), r"(?s)\d+ more rows.*has \d+ of the 89 trees")
        self.assertLess(self.export(self.write(comb(3000))).stat().st_size, 3 << 20)


class Browser(Exporting):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for option in ["--headless=new", "--disable-gpu", "--disable-background-networking",
                       "--disable-component-update", "--disable-dev-shm-usage", "--no-first-run",
                       *["--no-sandbox"] * (os.getuid() == 0)]:
            options.add_argument(option)
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, *arguments, width=1200, scheme="light", scripts=True):
        for command, parameters in {
            "setDeviceMetricsOverride": dict(width=width, height=1500, deviceScaleFactor=1,
                                             mobile=False),
            "setEmulatedMedia": {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
            "setScriptExecutionDisabled": {"value": not scripts},
        }.items():
            self.browser.execute_cdp_cmd(f"Emulation.{command}", parameters)
        self.browser.get(self.export(*arguments).as_uri())

    def tearDown(self):
        """A refused fetch would be logged too."""
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def read(self, selector):
        return " ".join(self.find(selector).text.split())

    def point(self, x, y=0.5, chart="figure"):
        plot = self.find(f"{chart} .plot")
        return webdriver.ActionChains(self.browser, duration=0).move_to_element_with_offset(
            plot, int((x - 0.5) * plot.size["width"]), int((y - 0.5) * plot.size["height"]))

    def test_pointing_gives_figures_and_a_click_the_tree_of_the_command_line(self):
        self.open(SAMPLE)
        self.point(0.9, 0.7).perform()
        self.assertRegex(self.read(".tip"), r"^open_session\(\) (≈ )?\d\.\d MiB$")
        self.point(0.9).click().perform()
        number = re.search(r"Snapshot (\d+)", self.read("#trees"))[1]
        self.assertNotEqual(number, "44")
        for node in self.json("tree", SAMPLE, f"--snapshot={number}")["nodes"]:
            if node["depth"] == 1:
                self.assertIn(f"{node['bytes']:,} B", self.read("#trees"))
        self.assertNotIn("main", self.read("#trees"))
        self.find("#trees > :not([hidden]) summary").click()
        self.assertIn("main service.cpp", self.read("#trees"))

    def test_a_drag_zooms_and_the_keys_do_all(self):
        self.open(SAMPLE)
        self.point(0.5).click_and_hold().move_by_offset(100, 0).release().perform()
        self.assertGreater(self.find("svg").size["width"], 5 * self.find(".plot").size["width"])
        self.find("#whole").click()
        self.assertAlmostEqual(self.find("svg").size["width"] / self.find(".plot").size["width"],
                               1, 2)
        self.find(".plot").send_keys(webdriver.Keys.RIGHT, "+")
        later = [row["snapshot"] for row in self.json("snapshots", SAMPLE)["snapshots"]
                 if row["has_tree"] and row["snapshot"] > 44]
        self.assertIn(f"Snapshot {later[0]} ", self.read("#trees"))
        self.assertTrue(self.find("#whole").is_displayed())

    def test_search_and_the_flame_graph(self):
        self.open(self.write(run_of(paths((300, "parse", "load", "main"), (100, "draw", "main")))))
        self.find("input").send_keys("LOAD")
        self.assertRegex(self.read("#trees .tree"), "^parse .* load ")
        self.assertNotIn("draw", self.read("#trees .tree"))
        self.find("#as-flame").click()
        self.assertRegex(self.read("#flame .match"), "^load")
        draw = self.find("#flame > :nth-child(2) > button")
        self.assertAlmostEqual(draw.size["width"] / self.find("#flame").size["width"], 0.25, 2)
        draw.click()
        self.assertNotIn("parse", self.read("#flame"))

    def test_a_comparison_says_what_was_saved_by_whom_and_who_calls_them(self):
        self.open(AFTER, f"--baseline={BEFORE}")
        self.assertEqual(self.read("h1"), "Peak down 37%: 32.1 MiB → 20.1 MiB")
        self.assertRegex(self.read("#changes"), r"by_user.* 2\.1 MiB 0 B −2\.1 MiB main ")
        self.assertRegex(self.read("#changes"),
                         r"render\S* \S+ held at another time: at most 6.4 MiB")
        self.assertIn("Allocator overhead 4.1 MiB 2.6 MiB −1.5 MiB", self.read("#changes"))
        self.assertIn(f"{-self.json('diff', BEFORE, AFTER)['owners'][0]['change']:,} B",
                      self.find("#changes .tree b").get_attribute("title"))
        self.point(0.3, chart="[data-run='0']").click().perform()
        self.assertIn("Before Snapshot", self.read("#trees"))

    def test_it_needs_no_script_and_fits_a_phone_dark_or_on_paper(self):
        self.open(SAMPLE, width=360, scheme="dark", scripts=False)
        self.assertIn("build_report() service.cpp 16.3 MiB", self.read("#trees"))
        self.assertTrue(self.find("path").is_displayed())
        self.assertFalse(self.find("input").is_displayed())
        self.assertIn("30, 30, 30", self.find("body").value_of_css_property("background-color"))
        self.assertLessEqual(int(self.find("html").get_attribute("scrollWidth")), 360)
        self.open(SAMPLE)
        printed = self.write(base64.b64decode(self.browser.print_page()), "a.pdf")
        self.assertRegex(self.read_pdf(printed), "(?s)Peak 23.2 MiB.*build_report.*How it was")

    def test_text_from_a_profile_stays_text(self):
        name = "</script><img src=x onerror=alert(1)><!--" + HOSTILE
        self.open(self.write(HEADER.replace("./demo", name) + snapshot(0, 1, *flat(**{name: 9}))))
        self.find("#as-flame").click()
        self.assertEqual(self.browser.find_elements("css selector", "img"), [])
        for selector in "header", "footer":
            self.assertIn("</script><img src", self.read(selector))
        self.assertIn("onerror", self.find("#flame button").get_attribute("title"))

    def test_it_ends_with_the_blind_spots(self):
        self.open(self.write(HEADER.replace("./demo", "sh start.sh") + snapshot(0, 1, 9)))
        self.assertIn("a shell or a launcher", self.read("footer"))


if __name__ == "__main__":
    unittest.main()
