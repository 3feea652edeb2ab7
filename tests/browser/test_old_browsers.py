"""What is done for older browsers, as far as Chromium can stand in for them."""

import pytest
from playwright.sync_api import expect

from tests.printing.reading import texts

WITHOUT_CAUSE = "{ const Newer = Error; window.Error = function (text) { return Newer(text); }; }"


@pytest.mark.parametrize(
    ("locale", "notice"), [("en", "too old"), ("de", "zu alt"), ("fr", "trop ancien")]
)
def test_an_older_browser_is_told_so(open_page, locale, notice):
    page = open_page(locale=locale)
    page.goto("/join/")
    expect(page.locator("#old-browser")).to_be_hidden()
    page.add_init_script(WITHOUT_CAUSE)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(notice)


def voice(name, address="", lang="en-US", **fields):
    return {"name": name, "voiceURI": address or name, "lang": lang, "localService": True, **fields}


# Safari calls each of them the default.
JOKES = [
    voice("Albert", "com.apple.speech.synthesis.voice.Albert", default=True),
    voice("Bulles", "com.apple.speech.synthesis.voice.Bubbles", default=True),
    voice("Jacques", "com.apple.eloquence.fr-FR.Jacques", "fr-FR", default=True),
]
APPLE = [*JOKES, voice("Karen", lang="en-AU"), voice("Daniel", lang="en-GB"), voice("Samantha")]
CHOICES = [
    (APPLE, "en", "Samantha"),
    (APPLE, "en-GB", "Daniel"),
    (APPLE, "fr", None),
    (JOKES, "en", None),
    ([*JOKES, voice("Karen", lang="en-AU")], "en", "Karen"),
    ([*APPLE, voice("Zoe", "com.apple.voice.premium.en-US.Zoe")], "en", "Zoe"),
    ([voice("David"), voice("Zira", default=True)], "en", "Zira"),
    ([voice("Cloud", localService=False, default=True), voice("Own", lang="en_US")], "en", "Own"),
]
SPEAKER = """async ([voices, language]) => {
  let name = null;
  window.SpeechSynthesisUtterance = function () {};
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = (utterance) => (name = utterance.voice.name);
  (await import("/static/js/board-voice.js")).speak("cat", language);
  return name;
}"""


def test_the_best_voice_on_the_device_speaks_and_never_a_joke(open_page):
    page = open_page()
    page.goto("/join/")
    spoke = [page.evaluate(SPEAKER, [voices, language]) for voices, language, _ in CHOICES]
    assert spoke == [name for _, _, name in CHOICES]


AS_OLD_SAFARI = """() => {
  const sheet = document.styleSheets[0];
  const rules = [...sheet.cssRules].flatMap((rule) =>
    rule instanceof CSSSupportsRule ? [...rule.cssRules] : [rule]);
  const kept = rules.filter((rule) => !(rule instanceof CSSPageRule)).map((rule) => rule.cssText);
  while (sheet.cssRules.length) sheet.deleteRule(0);
  for (const text of kept) sheet.insertRule(text, sheet.cssRules.length);
}"""


def test_sheets_keep_to_their_pages_within_the_browsers_own_margins(
    open_page, teacher, assignment, pupil, classmate
):
    page = open_page(teacher)
    page.goto(f"/assignments/{assignment.pk}/print/preview/")
    whole = texts(page.pdf(prefer_css_page_size=True))
    page.evaluate(AS_OLD_SAFARI)
    margin = {"top": "16mm", "bottom": "18mm", "left": "6mm", "right": "6mm"}
    within = texts(page.pdf(format=assignment.school_class.paper, margin=margin))
    assert [sorted(text.replace(" ", "")) for text in within] == [
        sorted(text.replace(" ", "")) for text in whole
    ]


def test_the_picker_follows_its_choices_also_after_back(open_page, teacher, school_class):
    page = open_page(teacher)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/classes/{school_class.pk}/assignments/new/")
    expect(page.get_by_label("Start word")).to_be_hidden()
    page.get_by_label("Carroll’s classics").check()
    page.get_by_label("Phonics chains").check()
    expect(page.get_by_label("Carroll’s classics")).to_be_hidden()
    expect(page.locator(".sources .is-checked")).to_have_text("Suggest some")
    page.get_by_label("Two words").check()
    page.goto("/join/")
    page.go_back()
    expect(page.get_by_label("Two words")).to_be_checked()
    expect(page.get_by_label("Start word")).to_be_visible()
