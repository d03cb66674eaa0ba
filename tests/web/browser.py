"""Starting Chromium and a server on loopback. The benchmark of the page uses these too."""

import contextlib
import os
import shutil
import threading

from web.build import PageHandler, server_for

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
TIMEOUT_MS = 120_000
"""Python can take long to start on a busy machine, and no test is about speed."""


def find_chromium():
    names = os.environ.get("ANTIYOY_CODEC_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        arguments = ["--disable-gpu", *NO_BACKGROUND_NETWORKING]
        with contextlib.closing(
            playwright.chromium.launch(executable_path=find_chromium(), args=arguments)
        ) as browser:
            yield browser


def new_profile(browser, screen, **options):
    """A browser context with nothing stored, which may use the clipboard."""
    context = browser.new_context(
        **SCREENS[screen] | options, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(TIMEOUT_MS)
    return context


class Host:
    """A static host. It notes each path asked for, and can hold back or refuse Python's files."""

    def __init__(self, folder, media_types=None):
        host = self
        self.requests, self.refused, self.open = [], (), threading.Event()
        self.open.set()

        class Handler(PageHandler):
            extensions_map = PageHandler.extensions_map | (media_types or {})

            def do_GET(self):
                host.requests.append(self.path)
                if self.path.endswith(".wasm"):
                    host.open.wait()
                if self.path.endswith(host.refused):
                    self.send_error(503)
                else:
                    super().do_GET()

        self._server = server_for(folder, handler=Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.shutdown()
        self._server.server_close()
