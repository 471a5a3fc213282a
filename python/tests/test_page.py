"""The web page, in real Chromium."""

import json
import shutil

import gistmill
import pytest
from support import ACCENTED, ARTICLE, MARKUP, MEETING, NOTES_PATH, REVIEWS, Server, needs

needs("the browser tests", packages=["playwright"], program="chromium")

from playwright.sync_api import expect, sync_playwright  # noqa: E402

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, server):
    """The page. Whatever the test does, it may throw nothing, and call none but its server."""
    page, faults = browser.new_page(permissions=["clipboard-read", "clipboard-write"]), []
    own = ("http://127.0.0.1:", "blob:")
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    page.goto(server.url)
    expect(page.locator("#method option").first).to_be_attached()
    yield page
    page.close()
    assert faults == []


def paste(page, text):
    page.get_by_label("Text to summarize").fill(text)


def shows(page, source, card=0, **options):
    lines = str(gistmill.summarize(source, **options)).split("\n")
    expect(page.locator(".card").nth(card).locator(".wording")).to_have_text(lines)
    return lines


def test_the_summary_follows_the_slider_and_the_question(page):
    paste(page, ARTICLE)
    shows(page, ARTICLE)
    page.get_by_role("slider").fill("6")
    shows(page, ARTICLE, sentences=6)
    page.get_by_label("Unit of length").select_option("words")
    page.get_by_role("slider").fill("30")
    page.get_by_label("Question").fill("Which birds came?")
    shows(page, ARTICLE, words=30, query="Which birds came?")
    expect(page.locator(".wording strong")).to_have_text(["bird"])


def test_a_click_shows_the_sentence_in_its_source_even_after_emoji(page):
    paste(page, ACCENTED)
    page.get_by_label("Method").select_option("lead")
    page.get_by_role("slider").fill("9")
    for index, line in enumerate(shows(page, ACCENTED, sentences=9, method="lead")):
        page.locator(".passage").nth(index).click()
        expect(page.locator("mark.current")).to_have_text(line)
        expect(page.locator("mark.current")).to_be_in_viewport()


def test_files_are_dropped_chosen_and_removed(page):
    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, ["article.txt", ARTICLE])
    shows(page, ARTICLE)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add files").click()
    chooser.value.set_files(NOTES_PATH)
    shows(page, [ARTICLE, NOTES_PATH])
    expect(page.locator("#source .name")).to_have_text(["article.txt", "notes.md"])
    page.evaluate(drop, ["broken.pdf", "%PDF-1.4"])
    expect(page.get_by_role("alert")).to_contain_text("broken.pdf")
    page.get_by_label("Remove broken.pdf").click()
    page.get_by_label("Remove article.txt").click()
    shows(page, NOTES_PATH)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_two_methods_stand_side_by_side_and_can_be_taken_away(page):
    paste(page, ARTICLE)
    page.get_by_label("Compare with").select_option("luhn")
    first, second = shows(page, ARTICLE), shows(page, ARTICLE, card=1, method="luhn")
    left, right = (card.bounding_box() for card in page.locator(".card").all())
    assert left["y"] == right["y"] and left["x"] < right["x"] and first != second
    expect(page.locator("mark.side-1")).to_have_text(second)

    page.get_by_role("button", name="Copy").nth(1).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == second
    with page.expect_download() as download:
        page.get_by_label("Download as json").first.click()
    assert download.value.suggested_filename == "summary.json"
    assert json.loads(download.value.path().read_bytes()) == gistmill.summarize(ARTICLE).to_dict()


def test_the_keyboard_reaches_the_slider_the_graph_and_the_source(page):
    page.keyboard.insert_text(ARTICLE)
    count = len(shows(page, ARTICLE))
    for key in "Tab", "Tab", "ArrowRight":
        page.keyboard.press(key)
    lines = shows(page, ARTICLE, sentences=count + 1)
    page.get_by_role("tab", name="Text").press("ArrowLeft")
    expect(page.locator(".dot.chosen")).to_have_count(len(lines))
    expect(page.locator(".dot")).to_have_count(len(gistmill.read(ARTICLE.encode())[0].sentences))
    expect(page.locator(".caption")).to_contain_text("ranked 1 of")
    while not page.evaluate("document.activeElement.matches('.dot')"):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    sentence = page.locator(".caption p").inner_text()
    page.keyboard.press("Enter")
    expect(page.locator("mark.current")).to_have_text(sentence)
    expect(page.locator("mark.current")).to_be_focused()


def test_markup_stays_text(page):
    name = "<img src=x onerror=alert(3)>.txt"
    file = {"name": name, "mimeType": "text/plain", "buffer": MARKUP.encode()}
    page.locator("#picker").set_input_files(file)
    page.get_by_label("Question").fill("<b>bold</b>")
    expect(page.locator(".wording strong").first).to_be_visible()
    page.get_by_role("tab", name="Graph").click()
    for place in ".wording", "#source mark", ".caption p":
        expect(page.locator(place)).to_have_text(MARKUP)
    expect(page.locator("#files bdi")).to_have_text(name)
    expect(page.locator("main :is(img, script, b)")).to_have_count(0)


def test_minutes_and_opinions_show_their_lists(page):
    paste(page, MEETING)
    page.get_by_label("Method").select_option("minutes")
    expect(page.locator(".card h3")).to_have_text(["Decisions", "Action items"])
    expect(page.locator("cite").last).to_contain_text("owner: Ben")
    paste(page, "\n\n".join(REVIEWS))
    page.get_by_label("Method").select_option("opinions")
    expect(page.locator(".aspects bdi")).to_have_text(["battery", "screen"])


def test_a_dark_phone_shows_text_from_right_to_left(page):
    page.set_viewport_size({"width": 320, "height": 640})
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    paste(page, "افتتحت المدينة الجسر الجديد يوم الاثنين. يربط الجسر بين ضفتي النهر.")
    page.get_by_label("Compare with").select_option("lead")
    page.locator(".side-1 .passage").first.click()
    for place in ".wording", "mark":
        expect(page.locator(place).first).to_have_css("direction", "rtl")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_it_asks_for_the_token(page):
    with Server(GISTMILL_TOKEN="sesame") as server:
        page.goto(server.url)
        page.get_by_label("Token", exact=True).fill("sesame")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Try an example").click()
        expect(page.locator(".wording").first).to_contain_text("night trains")
