"""From the first account to the printed key, on a server started as a teacher would start it."""

import re
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.browser.climbing import enter, expect_ladder, press
from tests.browser.conftest import LAPTOP, TABLET
from tests.printing.reading import texts
from tests.services.processes import wait_until
from tests.services.servers import ROOT, deployed, embedded, installation

LONG = 120_000


def make_account_and_class(teacher, site):
    wait_until(lambda: "/setup/" in site.web.log, "the link to the first account")
    assert teacher.goto("/setup/a-guess/").status == 404
    teacher.goto(re.search(r"/setup/\S+", site.web.log)[0])
    teacher.get_by_label("Your name").fill("Ms Rivera")
    teacher.get_by_label("E-mail address").fill("rivera@example.org")
    teacher.get_by_label("Password").fill("three green kettles")
    press(teacher, "Make my account")
    teacher.get_by_role("link", name="New class").click()
    teacher.get_by_label("Class name").fill("Robins")
    teacher.get_by_label("Paste or type").fill("Ada Okafor\nBen Larsen")
    expect(teacher.get_by_role("heading", name="2 pupils found")).to_be_visible()
    press(teacher, "Create the class")
    pictures = teacher.get_by_role("row", name="Ada Okafor").locator("img")
    expect(pictures).to_have_count(3)
    code = teacher.locator("strong.code").first.inner_text()
    return code, [picture.get_attribute("alt") for picture in pictures.all()]


def assign_cold_to_warm(teacher):
    teacher.get_by_role("link", name="Assignments", exact=True).click()
    teacher.get_by_role("link", name="New assignment").first.click()
    teacher.get_by_label("Two words").check()
    teacher.get_by_label("Start word").fill("cold")
    teacher.get_by_label("End word", exact=True).fill("warm")
    press(teacher, "Find ladders")
    expect(teacher.get_by_text("4 shortest ladders")).to_be_visible(timeout=LONG)
    expect(teacher.get_by_text("Par 4")).to_be_visible()
    press(teacher, "Assign")
    expect(teacher.get_by_role("heading", name="Assigned. What next?")).to_be_visible()


def sign_in_and_climb(pupil, code, pictures):
    pupil.goto("/")
    pupil.get_by_label("Type your class code").fill(code.lower())
    press(pupil, "Find my class")
    pupil.get_by_role("link", name="Ada", exact=True).click()
    expect(pupil.get_by_role("button", name="Take back")).to_be_visible()
    pupil.wait_for_load_state()
    for picture in pictures:
        press(pupil, picture)
    pupil.get_by_role("link", name="Start").click()
    enter(pupil, "cord", "cxrd")
    expect(pupil.locator("#verdict")).to_contain_text("not in our word list")
    pupil.reload()
    expect_ladder(pupil, "cold", "cord")
    enter(pupil, "word", "worm", "warm")
    expect(pupil.locator("#result")).to_contain_text("8 / 8")


def see_the_answer_and_print(teacher):
    tabs = teacher.get_by_role("navigation", name="Assignment")
    tabs.get_by_role("link", name="Answers").click()
    teacher.locator("a[href^='/submissions/']").first.click()
    expect(teacher.get_by_role("main")).to_contain_text("cxrd")
    expect(teacher.get_by_role("main")).to_contain_text("worm")
    teacher.go_back()
    tabs.get_by_role("link", name="Print").click()
    press(teacher, "Make the PDF")
    with teacher.expect_download(timeout=LONG) as download:
        teacher.get_by_role("link", name="Download the PDF").click(timeout=LONG)
    *sheets, key = texts(download.value.path().read_bytes())
    assert all("COLD" in sheet and "CORD" not in sheet for sheet in sheets)
    assert sheets
    assert "CORD" in key


def walk(chromium, site):
    with (
        chromium.new_context(base_url=site.url, viewport=LAPTOP) as laptop,
        chromium.new_context(base_url=site.url, viewport=TABLET) as tablet,
    ):
        teacher = laptop.new_page()
        code, pictures = make_account_and_class(teacher, site)
        assign_cold_to_warm(teacher)
        sign_in_and_climb(tablet.new_page(), code, pictures)
        see_the_answer_and_print(teacher)


@pytest.mark.parametrize("start", [embedded, deployed])
def test_a_new_teacher_assigns_has_marked_and_prints(pango, chromium, start):
    with start() as site:
        walk(chromium, site)


def built_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    assert wheel.stat().st_size < 10_000_000
    return wheel


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_package_serves_the_whole_path(pango, chromium, tmp_path, source):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / "bin"
    subprocess.run([programs / "pip", "install", "--quiet", source(tmp_path)], check=True)
    with installation() as site:
        web = site.add("web")
        web.command = [str(programs / "laddergram"), "serve", "--port", str(site.port)]
        web.options["cwd"] = tmp_path
        web.start()
        walk(chromium, site)
