"""Serves the page and its feed on the loopback. No request can change anything."""

import asyncio
import logging
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from board.publish.film.clip import HEIGHTS
from board.publish.film.on_air import Programme
from board.publish.live.address import LOOPBACK, PageAddress
from board.publish.live.feed import Feed, Viewer

_MOST_VIEWERS = 16


def serve(
    address: PageAddress,
    listener: socket.socket,
    programmes: Iterator[Programme],
    count_viewers: Callable[[int], object] = lambda count: None,
) -> None:
    """Returns when the programmes run out. They are waited for in a thread of their own."""
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # It logs each malformed request.
    # Windows' usual loop cannot take a socket that another process has made.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(address, listener, programmes, count_viewers))


async def _serve(
    address: PageAddress,
    listener: socket.socket,
    programmes: Iterator[Programme],
    count_viewers: Callable[[int], object],
) -> None:
    loop, feed = asyncio.get_running_loop(), Feed(next(programmes))
    playing = asyncio.create_task(feed.run())

    def follow() -> None:
        with suppress(RuntimeError):  # The loop has ended first.
            try:
                for programme in programmes:
                    loop.call_soon_threadsafe(feed.show, programme)
            finally:
                loop.call_soon_threadsafe(playing.cancel)

    threading.Thread(target=follow, name="programmes", daemon=True).start()
    site = _LiveSite(address, feed, count_viewers)
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        await asyncio.wait([playing])
        if not playing.cancelled():
            playing.result()
    finally:
        await runner.cleanup()


class _LiveSite:
    def __init__(
        self, address: PageAddress, feed: Feed, count_viewers: Callable[[int], object]
    ) -> None:
        self._address, self._feed, self._count_viewers = address, feed, count_viewers

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard])
        application.router.add_get("/{key}/", self._page)
        application.router.add_get("/{key}", self._page)
        application.router.add_get("/{key}/feed", self._watch)
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # A site on the internet can point a name of its own at the loopback.
        hosts = [f"{name}:{self._address.port}" for name in (LOOPBACK, "localhost")]
        if request.headers.get("Host", "").lower() not in hosts:
            raise web.HTTPForbidden
        key = request.path[1:].partition("/")[0].encode(errors="replace")
        if not secrets.compare_digest(key, self._address.key.encode()):
            raise web.HTTPNotFound
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        allowed = "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
        policy = f"default-src 'none'; {allowed}; connect-src {self._address.feed}"
        headers = {"Cache-Control": "no-store", "Content-Security-Policy": policy}
        return web.Response(text=self._address.page(), content_type="text/html", headers=headers)

    async def _watch(self, request: web.Request) -> web.WebSocketResponse:
        feed, heights = self._feed, {str(height): height for height in HEIGHTS}
        if len(feed.viewers) >= _MOST_VIEWERS:
            raise web.HTTPServiceUnavailable
        page = web.WebSocketResponse(compress=False, max_msg_size=256)
        await page.prepare(request)
        viewer = Viewer(heights.get(request.query.get("height", ""), HEIGHTS[0]))
        feed.join(viewer)
        self._count_viewers(len(feed.viewers))
        sending = asyncio.create_task(self._send(viewer, page))
        try:
            async for _ in page:
                pass
        finally:
            sending.cancel()
            feed.leave(viewer)
            self._count_viewers(len(feed.viewers))
        return page

    async def _send(self, viewer: Viewer, page: web.WebSocketResponse) -> None:
        """Sends a viewer the newest frame and sound, so that a slow one holds nobody up."""
        feed, jpeg, sound = self._feed, None, None
        with suppress(ConnectionError):
            while await viewer.news.wait():
                viewer.news.clear()
                if feed.sound is not sound and (sound := feed.sound):
                    await page.send_bytes(sound.from_now())
                if feed.jpeg is not jpeg and (jpeg := feed.jpeg):
                    await page.send_bytes(jpeg)
