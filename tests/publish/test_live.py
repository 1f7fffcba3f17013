"""`raceboard live`, watched by a plain client and by a real Chromium, on the loopback."""

import asyncio
import io
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from board.cli import main
from board.publish.live.address import PageAddress, listen, local_page
from tests.publish.races import fight, race_of

PROGRAM = "import sys; from board.cli import main; sys.exit(main())"
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
AS_IN_OBS = ["--autoplay-policy=no-user-gesture-required"]
PICTURE = "canvas.toDataURL()"


@pytest.fixture
def race(tmp_path):
    with race_of(("Ada", "<b>Boris</b>", "Cleo", "Ёж"), title="</script>") as race:
        race.save_as(tmp_path / "cup.race")
        yield race


@contextmanager
def live(race, *flags):
    command = [sys.executable, "-c", PROGRAM, "live", race.path, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def ask(url, path=None, method="GET", **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    connection.request(method, path or parts.path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_only_its_own_address_gets_the_page_and_nothing_can_be_changed(race):
    before = race.path.read_bytes()
    with live(race, "--port", "0") as url:
        _, host, path, *_ = urlsplit(url)
        assert host.startswith("127.0.0.1:")
        status, page = ask(url)
        assert (status, "Boris" in page, page.count("</script>")) == (200, False, 1)
        assert ask(url, Host=host.replace("127.0.0.1", "localhost"))[0] == 200
        assert ask(url, Host=host.replace("127.0.0.1", "board.example"))[0] == 403
        for wrong in ("/", "/feed", f"{path[:-2]}/", f"{path}cup.race", "/%D0%81/"):
            assert ask(url, wrong)[0] == 404
        assert {ask(url, method=method)[0] for method in ("POST", "PUT", "DELETE")} == {405}

        async def first_frame():
            async with aiohttp.ClientSession() as web, web.ws_connect(f"{url}feed") as feed:
                await feed.send_str("pause")
                while (data := await feed.receive_bytes(timeout=60)).startswith(b"PCM"):
                    pass
                return Image.open(io.BytesIO(data))

        assert asyncio.run(first_frame()).size == (1280, 720)
    assert race.path.read_bytes() == before


def test_the_address_is_kept_and_differs_from_user_to_user(monkeypatch, tmp_path):
    address = PageAddress.kept()
    assert PageAddress.kept() == address
    assert address.feed in local_page().read_text(encoding="utf-8")
    monkeypatch.setenv("RACEBOARD_HOME", str(tmp_path / "other"))
    assert PageAddress.kept().key != address.key


def test_a_taken_port_and_a_missing_race_are_refused_by_name(race, capsys):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        assert main(["live", str(race.path), "--port", str(port)]) == 1
    assert main(["live", "nowhere.race", "--port", "0"]) == 1
    said = capsys.readouterr()
    assert (said.out, f"Port {port} is taken" in said.err, "nowhere" in said.err) == ("", 1, 1)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_local_page_waits_for_the_board_plays_it_and_outlasts_a_restart(race):
    with socket.create_server(("127.0.0.1", 0)) as free:
        PageAddress.kept().but(port=free.getsockname()[1]).keep()
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE + AS_IN_OBS)
        page, errors = browser.new_page(viewport={"width": 1920, "height": 1080}), []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(90_000)
        page.goto(local_page().as_uri())
        with live(race) as first_url:
            page.wait_for_function("() => canvas.height == 1080")
            grid = page.evaluate(PICTURE)
            fight(race)
            page.wait_for_function("() => voice?.source.buffer.getChannelData(0).some(x => x > .2)")
            page.wait_for_function(f"grid => {PICTURE} != grid", arg=grid, polling=500)
        page.wait_for_function("() => !voice && !decoding && socket.readyState != WebSocket.OPEN")
        assert len(page.evaluate(PICTURE)) > len(grid) / 2
        with live(race) as url:
            assert url == first_url
            page.set_viewport_size({"width": 800, "height": 600})
            page.wait_for_function("() => canvas.height == 720")
            page.goto(url)
            page.wait_for_function("() => canvas.height == 720")
        assert not errors
