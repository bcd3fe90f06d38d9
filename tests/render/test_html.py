import shutil

import pytest

from tasseo.api.views import render_report
from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report, Run
from tasseo.render.html import render_diff_html

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>{{ 1 }}"
SOURCE = f"""\
class Walk {{
    /* two
       lines */ String s = "{MARKUP}";
    void walk(int n) {{ for (int i = 0; i < n; i++) {{ }} }}
}}
"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def page(browser, tmp_path):
    loop = [
        Invariant("i >= 0", "comp", evidence="proved"),
        Invariant("n != 0", "null", evidence="predicted", confidence=0.6),
        Invariant("i < n", "comp", evidence="predicted", confidence=0.95),
        Invariant("i <= 3", "comp", evidence="refuted", counterexample={"values": {"s": MARKUP}}),
        Invariant("this != null", "null", evidence="observed", samples=2, routine=True),
    ]
    entry = PointReport("entry", "Other", "f", 1, invariants=[Invariant(MARKUP)])
    files = [
        FileReport("src/app/<b>é:1.java", [entry], "class Other { }"),
        FileReport("src/app/util/Walk.java", [PointReport("loop", "Walk", "walk", 4)], SOURCE),
    ]
    files[1].points[0].invariants = loop
    path = tmp_path / "report.html"
    crash = Finding("Walk", "walk", "crash", [f'new Walk().walk("{MARKUP}");'], "a.Oops", line=4)
    report = Report(files, [Run(MARKUP, "threw")], findings=[crash])
    path.write_text(render_report(report, "html"), "utf-8")
    page, surprises = browser.new_page(), []
    for event in ("pageerror", "console", "dialog", "request"):
        page.on(event, lambda happening: surprises.append(getattr(happening, "url", happening)))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert set(surprises) == {path.as_uri()}


def shown(page):
    return page.locator(".sheet:not(.trouble) .invariant > code").all_text_contents()


def test_it_opens_on_the_findings_and_then_a_sheet_for_each_class(page):
    titles = page.eval_on_selector_all("h3", "all => all.map(e => e.firstChild.textContent)")
    assert titles == ["1 finding", "1 refuted line", "Other", "Walk"]
    assert page.text_content(".trouble .steps") == f'new Walk().walk("{MARKUP}");'
    playwright.expect(page.locator(".trouble .steps")).to_be_in_viewport()
    assert page.locator(".sheet:last-child .point").all_text_contents() == ["crashes"] + 4 * [
        "always"
    ]


def test_the_source_has_each_line_beside_its_highlighted_code(page):
    page.click(".trouble.refuted .place")
    playwright.expect(page.locator("#path")).to_have_text("src/app/util/Walk.java")
    assert page.locator(".line > code").all_text_contents() == SOURCE.splitlines()
    assert page.locator("#line-3 .comment, #line-3 .string").all_text_contents() == [
        "       lines */",
        f'"{MARKUP}"',
    ]
    code, card = (
        page.locator(f"#line-4 {s}").first.bounding_box() for s in ("> code", ".invariant")
    )
    assert card["x"] >= code["x"] + code["width"] and abs(card["y"] - code["y"]) < 10
    colours = page.eval_on_selector_all(
        ".verdict", "all => all.map(e => getComputedStyle(e).color)"
    )
    assert len(set(colours)) == 3


def test_users_text_stays_text(page):
    assert page.text_content(".trouble.refuted .remark") == f"s = {MARKUP}"
    assert page.text_content("#warnings li") == f"The run on {MARKUP} threw."
    page.click("#tree a:has-text('<b>é:1.java')")
    playwright.expect(page.locator(".invariant > code")).to_have_text([MARKUP])
    assert page.locator("img, nav b, main b").count() == 0


def test_a_diff_shows_each_change_with_its_witness_as_text(browser):
    change = {"class": "A", "method": "f", "witness": f"A a = new A();\na.f({MARKUP});"}
    change |= {"before": "false", "after": "true", "lost": ["ensures result <==> x < high"]}
    unchecked = [{"class": "A", "method": "g", "reason": MARKUP}]
    page = browser.new_page()
    page.set_content(render_diff_html({"changes": [change], "unchecked": unchecked}))
    assert page.locator("h3").all_text_contents() == ["1 change in behaviour", "Not checked"]
    rows = page.locator(".invariant").all_text_contents()
    assert rows == [change["witness"], "false", "true", *change["lost"]]
    assert (page.text_content(".reason"), page.locator("img, script").count()) == (MARKUP, 0)


def test_filters(page):
    page.click("#tree a:has-text('Walk.java')")
    page.uncheck("[name=finding]")
    assert shown(page) == ["i >= 0", "n != 0", "i < n", "i <= 3"]
    page.fill("[name=confidence]", "90")
    assert shown(page) == ["i >= 0", "i < n", "i <= 3"]
    page.uncheck("[name=proved]")
    assert shown(page) == ["i < n", "i <= 3"]
    page.check("[name=routine]")
    page.select_option("[name=kind]", "null")
    assert shown(page) == ["this != null"]
    assert page.text_content("#total") == "1 of 7 lines, 2 files"


def test_the_tree_merges_lone_folders_and_follows_a_search(page):
    assert page.locator("#tree summary").all_text_contents() == ["src/app", "util"]
    page.fill("[name=search]", "I <= 3")
    assert page.locator("#tree a:visible .name").all_text_contents() == ["Overview", "Walk.java"]


def test_an_address_names_a_line(page):
    page.click("#tree a:has-text('Walk.java')")
    page.click("#to-source")
    page.click("#line-2 > a")
    page.reload()
    assert page.get_attribute(".chosen", "id") == "line-2"


def test_a_file_opens_at_its_first_invariant_and_other_lines_have_the_full_width(browser, tmp_path):
    point = PointReport("entry", "A", "f", 251, invariants=[Invariant("n > 0")])
    source = f"// {'licence ' * 12}\n" * 250 + "class A { void f(int n) { } }\n"
    page = browser.new_page()
    path = tmp_path / "report.html"
    path.write_text(render_report(Report([FileReport("A.java", [point], source)]), "html"))
    page.goto(f"{path.as_uri()}#A.java:0")
    playwright.expect(page.locator(".invariant")).to_be_in_viewport()
    assert page.locator("#line-250").bounding_box()["height"] < 30
