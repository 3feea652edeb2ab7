from playwright.sync_api import expect

from ladders import library_ladders


def test_from_the_class_to_the_library_and_on_to_a_pupil(open_page, teacher, school_class, pupil):
    ladder = library_ladders("en")[0]
    page = open_page(teacher)
    page.goto(f"/classes/{school_class.pk}/assignments/new/")
    page.get_by_role("link", name="Library").click()
    page.get_by_label("Season").select_option("spring")
    page.get_by_label("A word or a title").fill("seed tree")
    expect(page.locator("#found")).to_have_text("1 ladder")
    page.get_by_role("link", name=ladder.title).click()
    expect(page.get_by_text(ladder.clues[-1])).to_be_visible()
    page.go_back()
    expect(page.locator("#found")).to_have_text("1 ladder")
    page.get_by_role("link", name=ladder.title).click()
    page.get_by_role("button", name="Assign now").click()
    expect(page.get_by_text("Assigned. What next?")).to_be_visible()
    page.goto("/library/")
    expect(page.get_by_role("link", name=ladder.title)).to_contain_text("Already set")

    hers = open_page(pupil)
    hers.goto(f"/my/assignments/{school_class.assignments.get().pk}/1/")
    expect(hers.get_by_text(ladder.clues[0]).first).to_be_visible()
    hers.goto("/library/")
    expect(hers.get_by_text("it is for teachers")).to_be_visible()
