import json
import re
import shutil
from html.parser import HTMLParser
from io import StringIO
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleit import Classifier
from ruleit.analysis import passages
from ruleit.formats.html import explanations_page
from ruleit.formats.html_drawings import arc_diagram
from ruleit.formats.html_text import write_text_page

RULES = """
list MURK = "foggy"
rule murky: prop
  source "<b>a source</b>"
  match  IT "is" MURK
  unless "unless" IT
rule grabbed: nominal
  where  IT is object of verb:"grab"
"""
MARKUP = '</style><script>document.title="run"</script><img src=x> & {{ 7 * 7 }}'
TEXT = f"It is foggy.\n\n  Then it fell over. {MARKUP}"
CONLLU = """# newdoc id = one
1\tGrab\tgrab\tVERB\tVB\t_\t0\troot\t_\t_
2\tit\tit\tPRON\tPRP\t_\t1\tobj\t_\t_
3\tnow\tnow\tADV\tRB\t_\t1\tadvmod\t_\t_

# newpar
1\tDone\tdo\tVERB\tVBN\t_\t0\troot\t_\t_
"""
WORDS = ["--rules", "own.rules", "--analyser", "words"]


class Page(HTMLParser):
    """The documents' text without the reasons, and the marks in it."""

    def __init__(self, source):
        super().__init__()
        self.texts, self.marks, self.tags, self.open = [], [], set(), []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        name = dict(attributes).get("class")
        if name == "text":
            self.texts.append("")
        if self.open or name == "text":
            self.open.append(name)
        if self.open and tag == "mark":
            self.marks.append((len(self.texts[-1]), dict(attributes)["data-says"]))

    def handle_endtag(self, tag):
        self.open[-1:] = []

    def handle_data(self, data):
        if self.open and "reason" not in self.open:
            self.texts[-1] += data


@pytest.fixture(autouse=True)
def rules(own_folder, write):
    write("own.rules", RULES)


@pytest.fixture
def pages(cli, write):
    its = [{"start": 0, "end": 2, "label": "pleonastic", "kinds": ["prop"]}]
    wrong = [{"start": 0, "end": 2, "label": "referential", "kinds": ["nominal"]}]
    documents = [
        {"text": TEXT, "its": its},
        {"id": MARKUP, "corpus": MARKUP, "text": f"It is foggy {MARKUP}", "its": wrong},
    ]
    write("data.jsonl", "\n".join(map(json.dumps, documents)))
    write("old.rules", "rule rest: nominal\n  match IT\n")
    for words in [
        ["classify", "data.jsonl", *WORDS],
        ["explain", f"Grab it now. It is hazy {MARKUP}", "--rules", "own.rules"],
        ["evaluate", "data.jsonl", *WORDS, "--against", "old.rules", "--rule", "murky"],
    ]:
        assert cli(*words, "-o", f"{words[0]}.html").status == 0
    return {name: Path(f"{name}.html").resolve() for name in ("classify", "explain", "evaluate")}


def test_text_stays_text_and_nothing_is_linked(pages):
    for path in pages.values():
        source = path.read_text()
        assert "&lt;script&gt;" in source
        assert not Page(source).tags & {"script", "img", "iframe", "a"}
        assert not re.search(r"https?:|url\(|@import", source)


@settings(max_examples=60)
@given(
    texts=st.lists(
        st.lists(st.sampled_from(["it", "It is foggy.", " ", " ", "\n\n", "<b>", "&amp;", "é🙂"])).map("".join)
    ),
    size=st.integers(8, 30),
)
def test_the_page_has_all_the_text_and_every_decision_wherever_passages_are_cut(texts, size, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", size)
    monkeypatch.setattr(passages, "_MARGIN", 8)
    classifier = Classifier("own.rules", "words", fallback=False)
    results = list(classifier.decide(each for text in texts for each in passages.text_passages("same name", [text])))
    write_text_page(classifier, results, out := StringIO())
    page = Page(out.getvalue())
    assert page.texts == texts
    assert page.marks == [(each.start, each.kind or each.label) for _, decisions in results for each in decisions]


def test_the_page_is_written_as_the_decisions_come():
    classifier, out = Classifier("own.rules", "words"), StringIO()

    def results():
        for number in range(5):
            assert out.getvalue().count("<mark") == number
            yield from classifier.decide(passages.text_passages(str(number), ["It is foggy."]))

    write_text_page(classifier, results(), out)
    assert "<b>5</b> pleonastic" in out.getvalue()


def test_conllu_is_shown_as_text_with_its_own_tree_as_the_reason(cli, write):
    out = cli("classify", write("a.conllu", CONLLU), *WORDS, "--format", "html").out
    assert (Page(out).texts, Page(out).marks) == (["Grab it now\n\nDone"], [(5, "nominal")])
    assert "&#39;it&#39; is object of &#39;Grab&#39;" in out


def test_jobs_give_the_same_page_and_control_characters_are_spelt_out(cli):
    words = ["classify", "--text", "It is foggy.\x1b[2J Grab it.", "--rules", "own.rules", "--format", "html"]
    out = cli(*words).out
    assert out == cli(*words, "--jobs", "2").out
    assert Page(out).texts == ["It is foggy.\\x1b[2J Grab it."]


def test_explain_shows_misses_vetoes_and_skipped_rules():
    page = explanations_page(Classifier("own.rules", "words").explain("It is hazy. Go unless it is foggy."))
    assert "would match if &#39;hazy&#39; were in MURK" in page
    assert "Vetoed" in page
    assert "does not give: grabbed" in page
    assert "<svg" not in page
    assert "no occurrence" in explanations_page([])


def test_arcs_that_overlap_stand_apart_and_the_rules_own_is_marked():
    [explanation] = Classifier("own.rules").explain("The old man will grab it before the last train leaves.")
    arcs = arc_diagram(explanation).arcs
    assert [arc.role for arc in arcs if arc.is_used] == ["object"]
    spans = sorted((arc.top, *sorted([arc.head_x, arc.dependent_x])) for arc in arcs)
    assert all(a[0] != b[0] or a[2] <= b[1] for a, b in pairwise(spans))


def test_evaluate_shows_a_schemes_classes(pages, cli):
    assert (
        "Class right: 50.0% of the 2"
        in cli("evaluate", "data.jsonl", *WORDS, "--scheme", "evans", "--format", "html").out
    )


def test_evaluate_with_nothing_decided_has_no_curve(cli, write):
    write("data.jsonl", json.dumps({"text": "Drop it.", "its": [{"start": 5, "end": 7, "label": "referential"}]}))
    run = cli("evaluate", "data.jsonl", *WORDS, "--no-fallback", "--format", "html")
    assert run.status == 0
    assert "<svg" not in run.out


@pytest.fixture
def tab():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        yield browser.new_page(offline=True)
        browser.close()


def test_in_a_browser(pages, tab):
    requests, complaints = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: complaints.append(message.text))

    def visit(name):
        tab.set_viewport_size({"width": 380, "height": 700})
        tab.goto(pages[name].as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 380
        tab.set_viewport_size({"width": 1280, "height": 800})
        assert MARKUP in tab.inner_text("main")

    visit("classify")
    assert tab.locator(".text").first.inner_text() == TEXT
    assert tab.locator(".totals").bounding_box()["y"] < tab.locator("main").bounding_box()["y"]
    assert tab.locator(".reason:visible").count() == 0
    tab.locator("mark").nth(1).hover()
    assert "fallback" in tab.inner_text(".reason:visible")
    tab.mouse.move(0, 0)
    tab.keyboard.press("Tab")
    assert re.search(r"murky.*foggy\s+MURK", tab.inner_text(".reason:visible"), re.DOTALL)

    visit("explain")
    boxes = [word.bounding_box() for word in tab.locator("svg").last.locator(".word").all()]
    assert len(boxes) > 5
    assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes))

    visit("evaluate")
    assert "1 fixed, 1 broken" in tab.inner_text("#against")
    assert "right in 1 of 2" in tab.inner_text("#rule")
    assert tab.locator(".chart circle").count() == 1
    scale, bar = (tab.locator(each).bounding_box() for each in (".interval", ".interval i"))
    assert bar["width"] / scale["width"] == pytest.approx(0.905 - 0.095, abs=0.02)
    assert (requests, complaints) == ([path.as_uri() for path in pages.values()], [])
