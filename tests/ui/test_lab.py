"""The lab as `dagproof lab` serves it on loopback, and its page in a real browser."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from dagproof.ui.lab.server import MAX_REQUEST_BYTES
from dagproof.ui.lab.views import MAX_PATHS_SHOWN, Request, reply
from dagproof.ui.lab.worker import Worker

MODEL = "X -> M -> Y; X -> C <- Y; C -> D"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "model.dag").write_text(MODEL)
    return folder


@pytest.fixture(scope="module")
def host(folder):
    command = [sys.executable, "-m", "dagproof", "lab", "model.dag"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as lab:
        try:
            yield re.search(r"http://(127\.0\.0\.1:\d+)/", lab.stdout.readline())[1]
        finally:
            lab.terminate()
    assert lab.returncode == 0


@pytest.fixture(scope="module")
def browser():
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        (pytest.fail if os.environ.get("DAGPROOF_NO_SKIPS") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, host):
    with closing(browser.new_page()) as page:
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.goto(f"http://{host}/")
        expect(page.locator("#verdict")).to_have_text("No")
        yield page
        assert problems == []


def fetch(host, path, body=None, **headers):
    with closing(HTTPConnection(host, timeout=30)) as connection:
        headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_clicks_open_and_close_paths(page):
    paths = page.locator("#paths button")
    expect(paths).to_have_text(["X → M → Y Open", "X → C ← Y Blocked at C"])
    page.click("svg [data-node=M]")
    expect(page.locator("#verdict")).to_have_text("Yes")
    expect(page.locator("#steps")).to_contain_text("Both paths are blocked")
    page.click("svg [data-node=D]")
    expect(paths).to_have_text(["X → M → Y Blocked at M", "X → C ← Y Open"])
    paths.first.click()
    expect(page.locator("#figure svg")).to_have_attribute("aria-label", re.compile("is blocked at M"))
    page.click("#given [data-node=D]")
    page.select_option("#method", "moral")
    expect(page.locator("#steps")).to_contain_text("X and Y are disconnected")


def test_the_keyboard_does_it_all(page):
    page.focus("#controls summary")
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("svg [data-node=M]")).to_be_checked()
    expect(page.locator("svg [data-node=M]")).to_be_focused()
    for key in ("Tab", "Tab", "y"):
        page.keyboard.press(key)
    expect(page.locator("#question")).to_have_text("Are X and C d-separated given M?")
    page.focus("#proof-tab")
    for key in ("ArrowLeft", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("parents(C)?\n")
    expect(page.locator("#answered")).to_contain_text("Answer: {X, Y}.")


def test_edits_show_errors_keep_names_as_text_and_survive_a_reload(page):
    page.fill("#model", "A -> B -> A")
    expect(page.locator("#error")).to_contain_text("cycle")
    name = "<img src=x onerror=alert(1)>"
    page.fill("#model", f'A -> "{name}" -> B')
    page.get_by_role("checkbox", name=name).click()
    expect(page.locator("#verdict")).to_have_text("Yes")
    page.reload()
    expect(page.locator("#question")).to_have_text(f"Are A and B d-separated given “{name}”?")
    assert page.locator("img").count() == 0


def test_a_typed_proof_is_judged_line_by_line(page):
    page.click("#check-tab")
    page.select_option("#claim", "not independent")
    right = "The path X -> M -> Y is open, because M is a chain and is not conditioned on."
    page.fill("#proof", f"{right}\nThe path X -> C <- Y is open.")
    expect(page.locator("#judged li b")).to_have_text(["Right", "Wrong"])
    page.fill("#proof", f"{right}\nSo X and Y are d-connected.")
    expect(page.locator("#judged .summary b")).to_have_text("valid")


def test_other_sites_are_refused(host):
    port = host.partition(":")[2]
    assert fetch(host, "/model", Host=f"localhost:{port}")[0] == 200
    assert fetch(host, "/explore", "{}", Origin=f"http://{host}")[0] == 200
    for name in ("other.test", f"other.test:{port}", f"127.0.0.1.other.test:{port}"):
        assert fetch(host, "/model", Host=name)[0] == 403
    for origin in ("http://other.test", "null", "http://127.0.0.1:1", f"http://{host}.other.test"):
        assert fetch(host, "/explore", "{}", Origin=origin)[0] == 403
    assert fetch(host, "/explore", "{}", Content_Type="text/plain")[0] == 415


def test_bad_requests_are_refused(host):
    for body in ("[", "[]", '{"model": 1}', '{"given": "M"}', '{"given": [{}]}', "[" * 50_000, b"\xff"):
        assert fetch(host, "/explore", body)[0] == 400
    assert fetch(host, "/explore", "", Content_Length=str(MAX_REQUEST_BYTES + 1))[0] == 413
    for path in ("/model.dag", "/../model.dag", "/static/lab.js", "/explore"):
        assert fetch(host, path)[0] == 404


@pytest.mark.parametrize(
    "statement",
    ['load "model.dag"', 'save "new.dag"', 'draw "new.svg"', 'rules "model.dag"', 'test("model.dag")?'],
)
def test_no_file_is_read_or_written(host, folder, statement):
    _, answer = fetch(host, "/ask", json.dumps({"model": MODEL, "question": statement}))
    assert "files cannot be read or written" in answer
    fetch(host, "/explore", json.dumps({"model": f"{MODEL}; {statement}"}))
    assert [file.name for file in folder.iterdir()] == ["model.dag"]
    assert "files cannot" in fetch(host, "/explore", json.dumps({"model": 'load "model.dag"'}))[1]


def test_a_slow_request_is_stopped_and_the_next_is_answered():
    sides = ("{" + ", ".join(f"{letter}{n}" for n in range(1400)) + "}" for letter in "AB")
    with closing(Worker(seconds=1)) as worker:
        assert "was stopped" in worker.reply("/explore", Request(" -> ".join(sides)))["error"]
        assert worker.reply("/explore", Request(MODEL))["verdict"] == "No"


def test_a_taken_port_and_a_missing_file_are_errors(cli, host):
    assert "cannot listen on port" in cli("lab", "--port", host.partition(":")[2]).stderr
    assert "cannot read" in cli("lab", Path("none.dag")).stderr


def test_choices_follow_the_model():
    shown = reply(
        "/explore", Request("A -> B -> C -> S; selected S", x="gone", y="A", given=("C", "gone", "A"))
    )
    assert (shown["x"], shown["y"], shown["given"]) == ("B", "A", ["C"])
    assert reply("/explore", Request("assume A _||_ B, C", x="A", y="B", given=("C",)))["verdict"] == "Yes"
    assert "two variables" in reply("/explore", Request("A"))["error"]


def test_a_large_model_says_what_is_left_out():
    shown = reply("/explore", Request("X -> {" + ", ".join(f"M{n}" for n in range(90)) + "} -> Y"))
    assert "not drawn" in shown["figure"]
    assert shown["paths"].count("<button") == MAX_PATHS_SHOWN
    assert f"first {MAX_PATHS_SHOWN} paths" in shown["paths"]
