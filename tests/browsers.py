"""Pages in headless Chromium, driven by Selenium, and in Firefox for one smoke test.

Chromium starts once in each process that needs it, with a port and a profile of its own. Firefox
lasts for one page, since it keeps a core busy long after it starts.
"""

import atexit
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.toolchains import node_package, tool

PHONE, SHORT_PHONE, DESKTOP = (390, 740), (320, 480), (1280, 800)

_QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
    "--no-proxy-server",
]
_LEAN_CHROMIUM = [  # fewer processes for each page, which saves a third of a test's work
    "--disable-site-isolation-trials",
    "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]
_QUIET_FIREFOX = {  # geckodriver turns off updates, telemetry and the like
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
# Runs before a page's own scripts. The list is kept in window.name, which outlives a reload.
_NOTE_FAULTS = """() => {
  const note = (fault) => { window.name += `${fault}\\n`; };
  addEventListener("error", ({ message, target }) => note(message ?? target.outerHTML), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  window.alert = console.error = note;
  new PerformanceObserver((list) => list.getEntries().forEach(({ name }) => note(name)))
    .observe({ type: "resource" });
}"""
_TAKE_FAULTS = """const faults = window.name;
window.name = ""; localStorage.clear(); sessionStorage.clear();
return faults"""
_VISIBLE = "[...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"


class Page:
    """An open page. A `target` is a CSS selector or an element, and a selector is waited for."""

    def __init__(self, driver, downloads):
        self.driver, self._downloads = driver, downloads

    def run(self, script, *arguments):
        """What a function body returns. A promise is awaited."""
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition):
        """The first true value of `condition()`."""
        waiting = WebDriverWait(self.driver, 30, 0.02, [StaleElementReferenceException])
        return waiting.until(lambda _: condition())

    def all(self, selector):
        """The visible elements that match now."""
        return self.run(f"return {_VISIBLE}", selector)

    def find(self, target):
        """The first visible element that matches."""
        return self.wait(lambda: self.all(target))[0] if isinstance(target, str) else target

    def text(self, target):
        return self.run("return arguments[0].innerText", self.find(target))

    def texts(self, selector):
        return self.run(f"return {_VISIBLE}.map((each) => each.innerText)", selector)

    def box(self, target):
        """Where it is in the window: x, y, width, height, left, top, right and bottom."""
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(target))

    def focused(self):
        return self.driver.switch_to.active_element

    def click(self, target):
        self._point("mouse", target, 1)

    def tap(self, target, times=1):
        """Touch its middle. Further taps land on the same spot, whatever is there by then."""
        self._point("touch", target, times)

    def _point(self, kind, target, times):
        element = self.find(target)
        self.run("arguments[0].scrollIntoView({block: 'nearest', behavior: 'instant'})", element)
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        actions.pointer_action.move_to(element)
        for _ in range(times):
            actions.pointer_action.pointer_down().pointer_up()
        actions.perform()

    def press(self, *keys):
        """Type text, or Selenium's `Keys`, wherever the focus is."""
        ActionChains(self.driver).send_keys(*keys).perform()

    def fill(self, target, text):
        """Replace a field's text by typing, and leave the focus there."""
        field = self.find(target)
        field.clear()
        field.send_keys(text)

    def choose(self, target, value):
        Select(self.find(target)).select_by_value(value)

    def reload(self):
        self.driver.refresh()

    def resize(self, size):
        if self.driver.name == "firefox":
            self.driver.set_window_size(*size)
        else:
            screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def downloaded(self, name):
        """The bytes of a file that the page has saved, or is about to."""
        path = self._downloads / name
        self.wait(lambda: [*self._downloads.iterdir()] == [path] and path.stat().st_size)
        data = path.read_bytes()
        path.unlink()
        return data

    def screenshot(self, path):
        self.driver.save_screenshot(path)

    def overflows(self):
        """Whether the page scrolls sideways."""
        return self.run("const e = document.documentElement; return e.scrollWidth > e.clientWidth")

    def violations(self):
        """axe-core's findings: each rule that is broken, with the elements that break it."""
        if not self.run("return 'axe' in window"):
            self.run((node_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
        found = self.run("return axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
        return {rule["id"]: [node["html"] for node in rule["nodes"]] for rule in found}


@contextmanager
def browse(path, size=DESKTOP, fragment="", browser="chromium"):
    """A file as a `Page`, which must raise no error, open no alert and fetch nothing."""
    with ExitStack() as stack:
        page = _lasting_chromium() if browser == "chromium" else _started(_firefox, stack)
        page.resize(size)
        page.driver.get(path.as_uri() + fragment)
        try:
            yield page
        finally:
            faults = page.run(_TAKE_FAULTS)
            page.driver.get("about:blank")
            assert not faults, faults  # also when the test failed, since this may be why


@cache
def _lasting_chromium():
    atexit.register((stack := ExitStack()).close)
    return _started(_chromium, stack)


def _started(start, stack):
    downloads = tempfile.mkdtemp()
    stack.callback(shutil.rmtree, downloads)
    return Page(stack.enter_context(start(downloads)), Path(downloads))


# Given the paths of both a browser and its driver, Selenium downloads and reports nothing.
def _chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = tool("chromium")
    # CI is root, where the sandbox cannot start, in a container, where /dev/shm is small.
    in_ci = ["--no-sandbox", "--disable-dev-shm-usage"]
    for argument in ["--headless", "--disable-gpu", *in_ci, *_QUIET_CHROMIUM, *_LEAN_CHROMIUM]:
        options.add_argument(argument)
    saving = {
        "download.default_directory": downloads,
        "profile.default_content_setting_values.automatic_downloads": 1,
    }
    options.add_experimental_option("prefs", saving)
    driver = webdriver.Chrome(options, webdriver.ChromeService(tool("chromedriver")))
    # By DevTools, since WebDriver BiDi would put a slow proxy before every command.
    script = {"source": f"({_NOTE_FAULTS})()"}
    driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", script)
    return driver


def _firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = tool("firefox-esr"), True
    options.add_argument("--headless")
    saving = {
        "browser.download.alwaysOpenPanel": False,
        "browser.download.dir": downloads,
        "browser.download.folderList": 2,
    }
    for name, value in (_QUIET_FIREFOX | saving).items():
        options.set_preference(name, value)
    driver = webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver")))
    driver.script.pin(_NOTE_FAULTS)
    return driver
