"""Each command's results, options and exit statuses."""
import csv
import fcntl
import io
import os
import re
import resource
import signal
import struct
import subprocess
import unittest
from xml.etree import ElementTree

from support import CLI, FIXTURES, HEADER, HOSTILE, ROOT, SAMPLE, Case, flat, snapshot

FIXED = FIXTURES / "service-fixed.out"
COMMANDS = """record list summary snapshots bands tree lines history growth export print convert
diff check""".split()


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


class Reading(Case):
    def test_summary_names_the_owners_of_the_peak(self):
        summary = self.json("summary", SAMPLE)
        self.assertEqual((summary["peak"]["snapshot"], summary["peak"]["total"]), (44, 24364664))
        self.assertEqual(self.owners(SAMPLE), {
            "build_report()": 17121781, "open_session()": 2400600,
            "cache_put(int)": 2251500, "load_config()": 1870144})
        self.assertEqual([g["name"] for g in summary["growing"]], ["open_session()"])
        self.assertEqual(self.json("summary", FIXED)["growing"], [])

    def test_pages_are_not_charged_to_mmap(self):
        names = [b["name"] for b in self.json("bands", FIXTURES / "service-pages.out")["bands"]]
        self.assertEqual(names[:3], ["build_report()", "Shared libraries", "arena_create()"])
        self.assertFalse({"mmap", "malloc"} & set(names))

    def test_bands_add_up_to_the_totals(self):
        for path in [SAMPLE, *FIXTURES.iterdir()]:
            self.assert_bands_add_up(path)

    def test_options_change_who_owns_what(self):
        self.assertEqual(self.owners(SAMPLE, "--alloc-fn=open_*")["main"], 2400600)
        self.assertEqual(self.owners(SAMPLE, "--group-by=file"), {"service.cpp": 23644025})
        by_line = self.owners(SAMPLE, "--group-by=line")
        self.assertEqual(by_line["build_report() (service.cpp:44)"], 7864320)
        self.assertIn("xmalloc(unsigned long)", self.owners(SAMPLE, "--no-default-alloc-fns"))
        self.assertEqual(len(self.owners(SAMPLE, "--bands=2")), 2)

    def test_the_recorded_tree_is_the_file(self):
        lines = SAMPLE.read_text().split("heap_tree=peak\n")[1].split("#--")[0].splitlines()
        expected = [(len(x) - len(x.lstrip()), *x.lstrip().split(" ", 2)[1:]) for x in lines]
        nodes = self.json("tree", SAMPLE, "--view=recorded", "--threshold=0")["nodes"]
        self.assertEqual([(n["depth"], str(n["bytes"]), n["label"]) for n in nodes], expected)

    def test_top_down_starts_at_main(self):
        nodes = self.json("tree", SAMPLE, "--view=top-down")["nodes"]
        self.assertEqual([(n["function"], n["bytes"]) for n in nodes[1:3]],
                         [("main", 23644025), ("build_report()", 17121781)])

    def test_advice_names_the_option_that_helps(self):
        hidden = "n1: 9 root\n n0: 9 in 5 places, all below massif's threshold (1.00%)\n"
        cases = {"--detailed-freq": (9, None), "--pages-as-heap": (0, None),
                 "--threshold": (9, hidden), "-g": (9, "n1: 9 r\n n0: 9 0x1: f (in /a)\n")}
        for option, rest in cases.items():
            path = self.write(HEADER + snapshot(0, 0, *rest))
            self.assertIn(f" {option}", " ".join(self.json("summary", path)["advice"]))
        self.assertEqual(self.json("summary", SAMPLE)["advice"], [])

    def test_overhead_is_explained_when_it_is_large_and_most_of_the_peak(self):
        mib = 1 << 20
        for heap, extra, shares in (mib, 3 * mib, ["75%"]), (4 * mib, 3 * mib, []), (8, 24, []):
            text = snapshot(0, 0, *flat(a=heap)).replace("extra_B=0", f"extra_B={extra}")
            advice = self.json("summary", self.write(HEADER + text))["advice"]
            self.assertEqual([line.split()[0] for line in advice if "realloc" in line], shares)

    def test_a_peak_without_a_tree_is_always_told(self):
        marked = snapshot(0, 0, *flat(a=1000)).replace("detailed", "peak")
        advice = self.json("summary", self.write(HEADER + marked + snapshot(1, 1, 1001)))["advice"]
        self.assertIn("The peak has no call tree", advice[0])

    def test_more_trees_are_not_advised_where_each_snapshot_has_one(self):
        last = snapshot(1, 1, *flat(a=1000))
        for first, count in (snapshot(0, 0, 10), 1), (snapshot(0, 0, *flat(a=10)), 0):
            advice = self.json("summary", self.write(HEADER + first + last))["advice"]
            self.assertEqual(sum("--detailed-freq" in line for line in advice), count)

    def test_the_examples_in_the_manual_are_what_it_prints(self):
        examples = re.findall(r"(?s)```console\n\$ moraine-cli (.*?)\n(.*?)```",
                              (ROOT / "docs/command-line.md").read_text())
        self.assertEqual(len(examples), 3)
        for command, output in examples:
            self.assertEqual(self.cli(*command.split(), cwd=ROOT,
                                      status=int("EXCEEDED" in output)).stdout, output)

    def test_the_man_page_has_every_command_and_option(self):
        page = (ROOT / "data/moraine-cli.1").read_text().replace("\\-", "-")
        commands, common = page.split(".SH COMMON OPTIONS")
        names = re.findall(r"(?m)^  ([a-z]+)  ", self.cli("--help").stdout)
        self.assertIn("record", names)
        for name in names:
            line = re.search(rf"(?m)^\.TP\n\.BR? {name}\b.*", commands)[0]
            for option in re.findall(r"(?m)^  (--[a-z-]+)", self.cli(name, "--help").stdout):
                self.assertIn(option, line + common, name)

    def test_wrong_usage_is_one_line(self):
        self.refused("no command")
        self.refused("not a command", "explode")
        self.refused("no profile", "summary")
        self.refused("--format", "summary", SAMPLE, "--format=xml")
        self.refused("nearest that has one is 44", "tree", SAMPLE, "--snapshot=45")
        self.refused("--size", "export", SAMPLE, "-o", "a.png", "--size=9")
        self.refused(".png", "export", SAMPLE, "-o", "a.gif")

    def test_each_command_has_help_with_an_example(self):
        for command in COMMANDS:
            self.assertIn(command, self.cli("--help").stdout)
            self.assertIn(f"Example:\n  moraine-cli {command} ", self.cli(command, "--help").stdout)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([CLI, "bands", SAMPLE], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(result.returncode, 2)

    def test_it_does_not_link_gtk(self):
        self.assertNotIn(b"libgtk", subprocess.check_output(["ldd", CLI]))


class Writing(Case):
    def test_export_writes_each_format_at_its_size(self):
        for name in "a.png", "a.svg", "a.pdf":
            self.cli("export", SAMPLE, "-o", self.folder / name, "--size=900x500")
        self.assertEqual(struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24]),
                         (900, 500))
        self.assertRegex(ElementTree.parse(self.folder / "a.svg").getroot().get("width"), "^900")
        text = self.read_pdf(self.folder / "a.pdf")
        for words in "./service", "Peak 23.2 MiB", "build_report", "16.3 MiB", "Instructions":
            self.assertIn(words, text)

    def test_export_options_each_show_in_the_picture(self):
        def read(*options):
            self.cli("export", SAMPLE, "-o", self.folder / "a.pdf", *options)
            return self.read_pdf(self.folder / "a.pdf")

        plain = read()
        for option, added, removed in [
            ("--bands=2", "Other", "load_config"), ("--view=flame", "Whole heap", "Instructions"),
            ("--from=17e6", "17 M", "At snapshot 44"), ("--to=5e6", "3 M", "At snapshot 44"),
            ("--snapshot=last", "snapshot 92", "At snapshot 44"),
            ("--search=xmalloc", r"Matching “xmalloc” +2.3 MiB", None),
            (f"--baseline={FIXED}", "Began to grow: open_session", None),
        ]:
            text = read(option)
            self.assertRegex(text, added)
            self.assertNotRegex(plain, rf"(?<![\d.]){added}")
            self.assertTrue(removed is None or (removed in plain and removed not in text), option)

    def test_export_has_a_light_and_a_dark_ground(self):
        for options, colour in ([], b"\xff\xff\xff"), (["--dark"], b"\x1e\x1e\x1e"):
            self.cli("export", SAMPLE, "-o", self.folder / "a.pdf", *options)
            pixel = subprocess.check_output(["pdftoppm", "-x", "5", "-y", "5", "-W", "1", "-H", "1",
                                             self.folder / "a.pdf"])
            self.assertEqual(pixel[-3:], colour)

    def test_a_failed_write_leaves_the_earlier_file(self):
        earlier = self.write("earlier", "a.png")
        for command in ["export"], ["convert", "--to=massif"]:
            self.refused("a.png", *command, SAMPLE, "-o", earlier, preexec_fn=limit_file_size)
            self.assertEqual(earlier.read_text(), "earlier")
            self.assertEqual(os.listdir(self.folder), ["a.png"])

    def test_a_link_and_permissions_are_kept(self):
        target, link = self.folder / "target", self.folder / "link.svg"
        link.symlink_to("target")
        for command, start in (["export"], "<?xml"), (["convert", "--to=massif"], "desc: "):
            target.unlink(missing_ok=True)
            self.refused("link.svg", *command, SAMPLE, "-o", link, preexec_fn=limit_file_size)
            self.assertEqual(os.listdir(self.folder), ["link.svg"])
            self.write("earlier", "target").chmod(0o600)
            self.refused("link.svg", *command, SAMPLE, "-o", link, preexec_fn=limit_file_size)
            self.assertEqual(target.read_text(), "earlier")
            for path in link, target.with_suffix(".svg"):
                self.cli(*command, SAMPLE, "-o", path)
                path.chmod(0o600)
                self.cli(*command, SAMPLE, "-o", path)
                self.assertEqual(path.stat().st_mode & 0o777, 0o600)
            self.assertTrue(link.is_symlink() and target.read_text().startswith(start))
            target.with_suffix(".svg").unlink()

    def test_standard_output_can_be_named(self):
        for command, start in [(["export"], b"\x89PNG"), (["export", "--format=pdf"], b"%PDF"),
                               (["convert", "--to=massif"], b"desc")]:
            for name in "/dev/stdout", "-":
                self.assertEqual(subprocess.check_output([CLI, *command, SAMPLE, "-o", name])[:4],
                                 start)
        with open(self.write("log\n"), "a") as log:
            subprocess.run([CLI, "convert", "--to=dot", SAMPLE, "-o", "/dev/stdout"], stdout=log)
        self.assertTrue(self.folder.joinpath("massif.out").read_text().startswith("log\ndigraph"))

    def test_an_interrupted_write_leaves_nothing(self):
        def interrupt_at(event):
            """The kernel sends the signal, from within the call that touches the folder."""
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            watch = os.open(folder, os.O_RDONLY)
            os.set_inheritable(watch, True)
            fcntl.fcntl(watch, fcntl.F_SETSIG, signal.SIGINT)
            fcntl.fcntl(watch, fcntl.F_NOTIFY, event)

        path = self.write(HEADER + "".join(snapshot(i, i, *flat(f=i)) for i in range(200000)))
        folder = self.folder / "out"
        folder.mkdir()
        for earlier in {}, {"a": "earlier"}:
            for name, text in earlier.items():
                (folder / name).write_text(text)
            for event in fcntl.DN_CREATE, fcntl.DN_MODIFY:
                self.cli("convert", "--to=massif", path, "-o", folder / "a", status=-signal.SIGINT,
                         close_fds=False, preexec_fn=lambda: interrupt_at(event))
                self.assertEqual({p.name: p.read_text() for p in folder.iterdir()}, earlier)

    def test_a_profile_is_never_written_to(self):
        path = self.write(SAMPLE.read_bytes(), "profile.svg")
        for command in ["export"], ["convert", "--to=dot"]:
            self.refused("profile itself", *command, path, "-o", path)
        self.assertEqual(path.read_bytes(), SAMPLE.read_bytes())

    def test_folded_stacks_add_up_to_the_heap(self):
        lines = self.cli("convert", SAMPLE, "--to=folded").stdout.splitlines()
        self.assertEqual(sum(int(line.rsplit(" ", 1)[1]) for line in lines), 23824729)
        self.assertIn("main;open_session();xmalloc(unsigned long) 2400600", lines)

    def test_labels_stay_text_in_every_output(self):
        path = self.write(HEADER + snapshot(0, 5, *flat(**{HOSTILE: 9})))
        clean = HOSTILE.replace("\x1b", "\ufffd").replace("\udcff", "\ufffd")
        self.assertEqual(self.owners(path), {clean: 9})
        rows = list(csv.reader(io.StringIO(self.cli("summary", path, "--format=csv").stdout)))
        self.assertEqual(rows[1][0], "'" + clean)
        self.assertIn("`` " + clean.replace("|", "\\|") + " ``",
                      self.cli("summary", path, "--format=markdown").stdout)
        for command in ["tree"], ["bands"], ["print"], ["convert", "--to=massif"]:
            self.assertIn(clean, self.cli(*command, path).stdout)

        graph = self.cli("convert", path, "--to=dot").stdout
        drawn = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"],
                                                               input=graph.encode()))
        self.assertIn(clean, "".join(drawn.itertext()))
        self.cli("export", path, "-o", self.folder / "a.svg")
        ElementTree.parse(self.folder / "a.svg")


class Comparing(Case):
    def test_a_rebuilt_program_shows_only_the_real_change(self):
        owners = self.json("diff", SAMPLE, FIXED)["owners"]
        self.assertEqual({o["name"]: o["change"] for o in owners
                          if o["kind"] == "owner" and o["change"]}, {"open_session()": -2400600})
        self.assertEqual(sum(o["change"] for o in owners), 21900032 - 24364664)
        self.assertIn("| 2,400,600 B | below threshold | −2,400,600 B | `open_session()` |",
                      self.cli("diff", SAMPLE, FIXED, "--format=markdown").stdout)

    def test_a_zero_is_certain_where_nothing_is_hidden(self):
        path = self.write(HEADER + snapshot(0, 0, *flat(a=5)) + snapshot(1, 1, *flat(a=4, b=9)))
        self.assertEqual([(o["name"], o["change"], o["uncertain"])
                          for o in self.json("diff", path)["owners"]],
                         [("b", 9, False), ("a", -1, False)])

    def test_unfair_comparisons_are_warned_of(self):
        lower = self.write(SAMPLE.read_text().replace("desc: ", "desc: --threshold=0.1 "))
        coarse = self.write(self.cli("print", "--threshold=20", SAMPLE).stdout, "report.txt")
        for other, word in [(FIXTURES / "service-pages.out", "pages"), (lower, "thresholds"),
                            (coarse, "thresholds"),
                            (FIXTURES / "service-stacks.out", "stacks"),
                            (FIXTURES / "heaptrack.massif", "time units")]:
            self.assertIn(word, " ".join(self.json("diff", SAMPLE, other)["warnings"]))
        self.assertEqual(self.json("diff", SAMPLE, FIXED)["warnings"], [])

    def test_budgets_hold_to_the_byte(self):
        increase = ["--baseline", FIXED, "--max-increase"]
        for option, limit, actual in [(["--max-peak"], "{}", 24364664),
                                      (increase, "{}", 24364664 - 21900032),
                                      (["--max-owner"], "build_*={}", 17121781)]:
            result = self.json("check", SAMPLE, *option, limit.format("1G"))
            self.assertEqual(result["checks"][0]["actual"], actual)
            self.cli("check", SAMPLE, *option, limit.format(actual))
            failed = self.cli("check", SAMPLE, *option, limit.format(actual - 1), status=1)
            self.assertRegex(failed.stdout, r"(?s)EXCEEDED by 1 B.*open_session\(\)")
        self.cli("check", SAMPLE, *increase, "12%")
        self.cli("check", SAMPLE, *increase, "11%", status=1)

    def test_check_measures_the_true_peak_and_every_tree(self):
        marked = snapshot(0, 0, *flat(a=50, b=1)).replace("detailed", "peak")
        path = self.write(HEADER + marked + snapshot(1, 1, *flat(b=7)) + snapshot(2, 2, 99))
        checks = self.json("check", path, "--max-peak=99", "--max-owner=b=7")["checks"]
        self.assertEqual([check["actual"] for check in checks], [99, 7])

    def test_check_never_passes_on_what_it_could_not_measure(self):
        self.refused("no budget", "check", SAMPLE)
        self.refused("go together", "check", SAMPLE, "--max-increase=1%")
        self.refused("matches no frame", "check", SAMPLE, "--max-owner=misspelt=1G")
        self.refused("damaged", "check", self.write(SAMPLE.read_bytes()[:9000]), "--max-peak=1G")

    def test_a_budget_for_what_owns_nothing_is_warned_of(self):
        self.assertIn("own nothing",
                      self.cli("check", SAMPLE, "--max-owner=xmalloc=1M", status=2).stdout)
        self.assertEqual(self.cli("check", SAMPLE, "--max-owner=cache_*=1G").stderr, "")


class Locale(Case):
    def test_only_text_for_people_follows_the_locale(self):
        german = {**os.environ, **self.make_german_locale()}
        seconds = FIXTURES / "heaptrack.massif"
        text = self.cli("summary", SAMPLE, env=german).stdout
        self.assertIn("23,2 MiB", text)
        self.assertIn("24.364.664 B", text)
        for arguments in [("bands", seconds, "--format=json"), ("bands", seconds, "--format=csv"),
                          ("summary", SAMPLE, "--format=json"), ("print", SAMPLE),
                          ("tree", SAMPLE, "--threshold=0.5", "--format=csv"),
                          ("convert", SAMPLE, "--to=dot")]:
            self.assertEqual(self.cli(*arguments, env=german).stdout, self.cli(*arguments).stdout)

        self.cli("export", SAMPLE, "-o", self.folder / "a.svg", env=german)
        image = ElementTree.parse(self.folder / "a.svg")
        outlines = " ".join(node.get("d", "") for node in image.iter())
        self.assertRegex(outlines, r"\d\.\d")
        self.assertNotIn(",", outlines)


if __name__ == "__main__":
    unittest.main()
