from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.reports.test_evidence import struggle


def test_from_the_grid_to_a_group_a_report_and_a_page_for_home(
    open_page, teacher, school_class, pupil, classmate
):
    struggle(school_class, pupil)
    page = open_page(teacher)
    page.goto(reverse("class-report", args=[school_class.pk]))
    page.get_by_role("link", name="Grapheme grid").click()
    expect(page.get_by_role("cell", name="Needs practice (0 of 3)")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Needs practice (1)").click()

    for answer in ("Here is a draft for the group", "has this follow-up already"):
        page.get_by_role("button", name="Make a group of 1 pupil to practise sh").click()
        expect(page.get_by_text(answer)).to_be_visible()
        page.goto(reverse("class-graphemes", args=[school_class.pk]))
    group = school_class.groups.get()
    assert list(group.assignments.get().audience()) == [pupil]

    page.get_by_role("link", name=pupil.full_name).click()
    expect(page.locator(".word-history")).to_contain_text("sip")
    assert_accessible(page)
    page.get_by_role("link", name="Report for home").click()
    page.get_by_label(pupil.full_name).select_option("fr")
    preview = page.frame_locator("iframe:not(.loading)")
    expect(preview.get_by_text("Mots à essayer à la maison")).to_be_visible()
    page.reload()
    expect(page.get_by_label(pupil.full_name)).to_have_value("fr")
