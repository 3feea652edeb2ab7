"""`laddergram serve` on a laptop, as a real process."""

import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from classroom.serving.background import BACKGROUND_REQUESTS
from tests.services.lesson import TEST_SETTINGS, Lesson, ask, seed_school
from tests.services.processes import wait_until
from tests.services.servers import embedded, installation


@pytest.fixture(scope="module")
def site():
    with embedded(env=TEST_SETTINGS) as site:
        yield site


@pytest.fixture(scope="module")
def school(site):
    return seed_school(site)


@pytest.fixture
def lesson(site, school):
    site.web.start()
    return Lesson(site, school)


def test_the_demo_leaves_the_setup_link_usable():
    with embedded("--demo") as site:
        assert "The demo class" in site.web.log
        link = next(word for word in site.web.log.split() if "/setup/" in word)
        assert ask(site, "GET", link.removeprefix(site.url))[0] == 200


def test_a_taken_port_gets_a_clear_message(site, lesson):
    result = site.run("serve", "--port", site.port)
    assert result.returncode == 2
    assert f"Port {site.port} is in use" in result.stderr


def test_hundreds_of_idle_or_stalled_browsers_keep_nobody_out(site, lesson):
    with ExitStack() as browsers:
        for _ in range(20):
            stalled = browsers.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            stalled.sendall(b"POST /api/v1/outbox/ HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
        for _ in range(300):
            idle = HTTPConnection("127.0.0.1", site.port, timeout=15)
            browsers.enter_context(closing(idle)).request("GET", "/healthz")
            assert idle.getresponse().read() == b'{"database": "ok"}'


def test_a_huge_body_is_refused_before_it_is_sent(site, lesson):
    assert ask(site, "POST", "/word-lists/", headers={"Content-Length": str(2**30)})[0] == 413


def test_rungs_and_jobs_outlive_a_kill_in_mid_lesson(site, lesson, pango):
    solve = Lesson(site, lesson.school).enqueue("solve", stall=True)
    lesson.wait_until_under_way(solve)
    with lesson.playing():
        pdf = lesson.order_pdf(pack=True)
        lesson.wait_until_under_way(pdf)
        site.web.kill()
        site.web.start()
        lesson.play_on()
    assert lesson.statuses == {200, "no answer"}
    lesson.assert_each_rung_is_stored_once()
    for job in (solve, pdf):
        assert lesson.end_of(job).items() >= {"status": "done", "attempts": 2}.items()


def test_ctrl_c_in_mid_render_stops_cleanly_and_the_pdf_is_made_next_time(site, lesson, pango):
    job = lesson.order_pdf(pack=True)
    lesson.wait_until_under_way(job)
    logged = len(site.web.log)
    site.web.signal_all(signal.SIGINT)  # as a terminal does: the PDF's child process gets it too
    assert site.web.popen.wait(60) == 0
    assert "Laddergram has stopped." in site.web.log[logged:]
    site.web.start()
    assert lesson.end_of(job).items() >= {"status": "done", "attempts": 1}.items()


def background_process(site):
    """Its id. Python's resource tracker is the web process's other child."""
    children = Path(f"/proc/{site.web.pid}/task").glob("*/children")
    ids = [int(pid) for file in children for pid in file.read_text().split()]
    return next(pid for pid in ids if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text())


@pytest.mark.skipif(sys.platform != "linux", reason="finds the process through /proc")
def test_a_lesson_goes_on_while_the_background_process_hangs_and_is_replaced(site, lesson):
    assert lesson.teacher("GET", "/classes/")[0] == 200
    with lesson.playing(), ThreadPoolExecutor(BACKGROUND_REQUESTS + 1) as guests:
        os.kill(background_process(site), signal.SIGSTOP)
        asked = [
            guests.submit(ask, site, "GET", "/tools/solver/")
            for _ in range(BACKGROUND_REQUESTS + 1)
        ]
        assert next(as_completed(asked)).result()[0] == 503  # the one for which there is no place
        lesson.play_on()
        assert ask(site, "GET", "/my/", session=lesson.school["pupils"][0])[0] == 200
        os.kill(background_process(site), signal.SIGKILL)
        wait_until(lambda: lesson.teacher("GET", "/classes/")[0] == 200, "a new process")
    assert lesson.statuses == {200}
    assert lesson.end_of(lesson.enqueue("solve"))["status"] == "done"


def test_sigterm_stops_it_cleanly(site, lesson):
    assert site.web.stop() == 0


def test_a_backup_in_mid_lesson_is_of_one_moment(site, lesson):
    with lesson.playing():
        before = [(player.submission, len(player.acknowledged)) for player in lesson.players]
        site.output("backup", site.folder / "lesson.zip")
    assert lesson.statuses == {200}
    with installation() as copy:
        copy.output("restore", site.folder / "lesson.zip")
        for submission, acknowledged in before:
            [(revision, entries)] = copy.sql(
                "SELECT revision, (SELECT count(*) FROM classroom_entry WHERE submission_id = s.id)"
                f" FROM classroom_submission s WHERE id = {submission}"
            )
            assert revision == entries >= acknowledged
