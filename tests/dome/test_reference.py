"""What `earthrise reference` writes, in the programs that read it."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def written(desk, kind):
    return desk.write(kind, desk.run("reference", kind).said("out"))


def test_the_manuals_page_of_words_is_the_schemas(desk):
    assert desk.run("reference words").said("out") == (ROOT / "docs/words.md").read_text(), \
        "Run: earthrise reference words > docs/words.md"


def test_the_xml_schema_takes_every_example_and_finds_mistakes(desk):
    schema = written(desk, "xsd")
    scenes = [it.read_text() for folder in ("examples", "docs", "bench")
              for it in (ROOT / folder).rglob("*.xml")]
    scenes += [it for page in (ROOT / "docs").glob("*.md")
               for it in re.findall(r"```xml\n(<scene\b.*?)```", page.read_text(), re.S)]
    names = [desk.write(f"{n}.xml", it) for n, it in enumerate(scenes)
             if "<scene" in it and "<cluster" not in it]
    assert len(names) > 8
    desk.spawn("xmllint", "--noout", "--schema", schema, *names).ends_well()
    for mistake in ('<wether/>', '<weather rian="1"/>', '<display quality="best"/>'):
        checker = desk.spawn("xmllint", "--noout", "--schema", schema, desk.scene(mistake))
        assert checker.wait() == 3 and "validity error" in checker.said()


def test_bash_completes_commands_and_their_own_options_and_values(desk):
    script = written(desk, "bash")
    for line, wanted in (("re", "reference render"), ("export h", "heights"), ("run dem --rec", "--record"),
                         ("export colours --pa", "--palette"), ("export mesh --pa", ""), ("run de", ""),
                         ("demo d", "dusk"), ("run dem --follow c", "chase cockpit"), ("reference x", "xsd"),
                         ("render --quality r", "reference"), ("run --stereo s", "side-by-side")):
        shell = desk.spawn("bash", "-c", f'source ./{script}; COMP_WORDS=(earthrise {line}); '
                           f'COMP_CWORD={len(line.split())}; _earthrise; echo "${{COMPREPLY[@]}}"')
        shell.ends_well()
        assert sorted(shell.said("out").split()) == wanted.split()


def test_the_man_page_is_set_without_warnings(desk):
    setter = desk.spawn("groff", "-k", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", written(desk, "man"))
    setter.ends_well()
    assert setter.said() == ""
    assert re.search(r"earthrise export colours\n.*--palette F.png\s+An image 256", setter.said("out"), re.S)
    assert "--follow cockpit|chase|orbit" in setter.said("out")
