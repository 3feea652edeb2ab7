"""Saving a set, using it, and passing it on."""

import json
from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from classroom.assignments.word_lists import import_word_list
from classroom.classes.erasure import begin_erasing_account, begin_erasing_class, empty_bin
from classroom.classes.exports import account_data, json_bytes
from classroom.classes.purge import purge
from classroom.jobs.runner import drain, run_job
from classroom.models import Assignment, AssignmentSet, Job, Puzzle, Series, WordList
from classroom.planning.holidays import Holiday, remember_holidays
from classroom.sharing.sets import forget_unkept_sets, save_set
from tests.factories import client_for, climb, make_assignment, make_class
from tests.sharing.conftest import SAMPLE, a_set, drafts_of, upload, use


def save(browser, school_class, **ticked):
    return browser.post(f"/classes/{school_class.pk}/sets/new/", {"name": "Autumn", **ticked})


def test_a_set_holds_no_pupil_and_outlives_its_class(browser, teacher, school_class, pupil):
    school_class.avoid = ["funeral"]
    school_class.save()
    words = import_word_list(teacher, "Pets", "en", "cat cot dot dog")
    options = {"word_list": words, "whole_class": False, "key_release": "now"}
    assignment = make_assignment(school_class, [["cat", "cot", "dot"]], **options)
    assignment.pupils.add(pupil)
    climb(assignment.puzzles.get(), pupil, "cxt")
    own = {"start": "dog", "end": "dot", "key": ["dog", "dot"], "status": "ready"}
    Puzzle.objects.create(assignment=assignment, pupil=pupil, position=21, **own)
    address = save(browser, school_class, assignments=[assignment.pk]).url
    purge(begin_erasing_class(school_class))

    file = browser.get(f"{address}file/").text
    assert not any(private in file for private in ("Ada", "Robins", "Rivera", "cxt", "funeral"))
    next_year = make_class(teacher, "Wrens")
    for _time in range(2):
        use(browser, address, next_year)

    first, second = drafts_of(next_year)
    assert (first.title, second.title) == ("Warm up", "Warm up (2)")
    assert (first.whole_class, first.key_release, first.assigned_at) == (True, "hidden", None)
    assert [puzzle.key for puzzle in first.puzzles.all()] == [["cat", "cot", "dot"]]
    assert first.word_list == second.word_list == words


def test_a_series_gets_new_days_and_titles(browser, teacher, school_class):
    series = Series.objects.create(school_class=school_class, title="Daily")
    for day in (4, 5, 5, 6):
        opens = datetime(2027, 1, day, 8, 30, tzinfo=school_class.zone)
        times = {"opens_at": opens, "due_at": opens + timedelta(days=1)}
        make_assignment(school_class, title=f"Daily, January {day}", series=series, **times)
    make_assignment(school_class, title="Not ticked")
    address = save(browser, school_class, series=[series.pk]).url
    london = make_class(teacher, "Wrens", time_zone="Europe/London", lexicon="en-GB")
    remember_holidays(london, [Holiday(date(2028, 3, 27), date(2028, 3, 27))])

    page = use(browser, address, london, first_day="2028-03-23", weekdays=[1, 2, 3, 4, 5])

    drafts = drafts_of(london)
    days = ["23 March", "24 March", "24 March (2)", "28 March"]
    assert [draft.title for draft in drafts] == [f"Daily, {day}" for day in days]
    assert drafts[0].opens_at == datetime(2028, 3, 23, 8, 30, tzinfo=UTC)
    assert drafts[-1].opens_at == datetime(2028, 3, 28, 7, 30, tzinfo=UTC)  # summer time
    assert drafts[-1].due_at == datetime(2028, 3, 29, 7, 30, tzinfo=UTC)
    assert page.request["PATH_INFO"] == london.series.get().get_absolute_url()
    browser.post(f"{page.request['PATH_INFO']}assign/")
    assert not london.assignments.filter(assigned_at=None).exists()


def test_only_this_classs_solved_assignments_are_saved(browser, school_class, other_teacher):
    empty = make_assignment(school_class, keys=())
    foreign = make_assignment(make_class(other_teacher))
    assert "Tick 1 to 200" in save(browser, school_class, assignments=[foreign.pk]).text
    assert "has no ladder with a key" in save(browser, school_class, assignments=[empty.pk]).text
    assert not AssignmentSet.objects.exists()


def test_a_link_is_for_teachers_until_it_is_ended(browser, assignment, other_teacher, pupil):
    address = save(browser, assignment.school_class, assignments=[assignment.pk]).url
    browser.post(f"{address}link/")
    link = browser.get(address).context["link"]
    browser.post(f"{address}link/")  # in another tab
    assert client_for(None).get(link).url.startswith("/sign-in/")
    assert client_for(pupil).get(link).status_code == 404

    colleague, hers = client_for(other_teacher), make_class(other_teacher)
    assert "Shared by Rivera" in colleague.get(link).text
    use(colleague, link, hers)
    copy = colleague.post(link, {"keep": ""}).url
    browser.post(f"{address}link/", {"stop": ""})

    assert colleague.get(link).status_code == 404
    assert colleague.post(link, {"school_class": hers.pk}).status_code == 404
    assert "cord" in colleague.get(copy).text
    assert hers.assignments.get().title == "Warm up"


def test_a_set_is_added_whole_or_not_at_all(browser, teacher, school_class, monkeypatch):
    monkeypatch.setattr("classroom.assignments.word_lists.MAX_LISTS", 1)
    lists = [{"name": n, "language": "en", "words": f"cat cot dot {n}"} for n in ("one", "two")]
    content = a_set({}, {"word_list": 1}, {"word_list": 2}, word_lists=lists)
    page = use(browser, upload(browser, content).url, school_class)
    assert "Nothing was added. You can keep 1 word lists." in page.text
    assert not Assignment.objects.exists()
    assert not WordList.objects.visible_to(teacher, unready=True).exists()


def test_half_written_drafts_are_unseen_and_cleared_up(browser, teacher, school_class, monkeypatch):
    spared = []

    def die(*_arguments):
        empty_bin()
        spared.append(Puzzle.objects.count())
        raise MemoryError

    monkeypatch.setattr("classroom.sharing.drafts.solve_soon", die)
    use(browser, upload(browser, a_set({}, {})).url, school_class)
    assert spared[0] == 2
    for deleted in (False, True):
        assert not Assignment.objects.visible_to(teacher, deleted=deleted).exists()
    empty_bin()
    assert not Assignment.objects.exists()


def test_a_job_that_runs_twice_adds_once(browser, school_class):
    use(browser, upload(browser, a_set()).url, school_class)
    jobs = Job.objects.filter(kind="use_set")
    jobs.update(status=Job.Status.PENDING)
    run_job(jobs.get().pk)
    assert (jobs.get().status, Assignment.objects.count()) == ("done", 1)


def test_an_opened_file_goes_unless_it_is_kept(browser):
    browser.post(upload(browser, a_set(name="Kept")).url, {"keep": ""})
    for _time in range(7):
        upload(browser, a_set())
    assert AssignmentSet.objects.count() == 6
    AssignmentSet.objects.update(created_at=timezone.now() - timedelta(days=2))
    forget_unkept_sets()
    assert AssignmentSet.objects.get().name == "Kept"


def test_sets_are_exported_and_erased_with_the_account(teacher, assignment):
    save_set(teacher, "Autumn", Assignment.objects.all())
    (exported,) = json.loads(json_bytes(account_data(teacher)))["sets"]
    assert exported["content"]["assignments"][0]["title"] == "Warm up"
    assert "link_token" not in exported
    purge(begin_erasing_account(teacher))
    assert not AssignmentSet.objects.exists()


def test_the_api_opens_keeps_and_uses_a_file(browser, school_class):
    with SAMPLE.open("rb") as file:
        opened = browser.post("/api/v1/sets/open/", {"file": file}).json()
    assert opened["contents"]["assignments"][0]["day"] == "2027-01-04"
    assert browser.get("/api/v1/sets/").json()["count"] == 0
    address, body = f"/api/v1/sets/{opened['id']}/", {"school_class": school_class.pk}
    assert browser.post(f"{address}keep/").json()["is_kept"]
    assert "first_day" in browser.post(f"{address}use/", body, "application/json").json()
    body["first_day"] = "2031-09-03"
    assert browser.post(f"{address}use/", body, "application/json").status_code == 202
    drain()
    assert len(drafts_of(school_class)) == opened["assignment_count"]
    assert drafts_of(school_class)[0].day == date(2031, 9, 8)  # its own first weekday


def test_a_second_press_adds_nothing_and_she_is_told_where_undated_drafts_are(
    browser, school_class
):
    address = upload(browser, a_set({"opens": "2027-01-04T08:30"}, {}, {})).url
    fields = {"first_day": "2027-09-06", "weekdays": [1]}
    browser.post(address, {"school_class": school_class.pk, **fields})
    page = use(browser, address, school_class, **fields)
    assert len(drafts_of(school_class)) == 3
    assert "2 of them have no day" in page.text
