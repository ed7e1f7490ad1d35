#!/usr/bin/env python3
"""Check towerlab's HTML reports in headless Chromium.

Given pages, it checks those. Given --towerlab, or nothing, it first makes two: the default
report, and one of 40 house rules with long and awkward names.

Chromium is taken from $CHROMIUM, or else from PATH. It is driven over a pipe, which needs
Linux or macOS.
"""

from __future__ import annotations

import argparse
import base64
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Message = dict[str, Any]

DEFAULT_BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "towerlab"
PHONE, DESKTOP = 375, 1280
# A4 less the page's margins, in CSS pixels.
PAPER = 688
PATIENCE_SECONDS = 180
MOST_LISTED = 20

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]

AWKWARD_NAMES = [
    "=1+1 <b>Zoë's</b> ../x",
    "</script><script>throw 1</script>",
    '"><img src=x onerror=throw(1)>',
    "</text></svg><h1>&amp; ]]> <!--",
    "@SUM(A1) | *stars* [link](x) `tick",
    "CON",
    "氷の塔 Ледяная башня 🎲",
    "W" * 190,
    "A house rule with a name that goes on and on " * 4,
    "Tougher Lich",
]

# Each check is the body of a JavaScript function that calls `fail` for whatever it finds wrong.
PRELUDE = """
const problems = [];
const fail = (problem) => problems.push(problem);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const brief = (node) => JSON.stringify(node.textContent.trim().slice(0, 40));
"""

STRUCTURE = """
const links = all("nav a").map((link) => link.getAttribute("href"));
for (const link of all("a")) {
  const target = link.getAttribute("href");
  if (!target.startsWith("#") || !document.getElementById(target.slice(1))) fail(`${target} leads nowhere`);
}
for (const section of all("section")) {
  if (!links.includes("#" + section.id)) fail(`the contents omit ${brief(section)}`);
}
for (const part of all("header, section")) {
  if (!part.querySelector(".command code")?.textContent.includes("towerlab")) {
    fail(`no command reproduces ${brief(part)}`);
  }
}
const ids = all("[id]").map((element) => element.id);
if (new Set(ids).size < ids.length) fail("two elements share an id");
"""

INJECTION = """
const known = new Set(`html head meta title link style body main header nav section footer script h1 h2 h3
  article p a code span strong ol ul li div table thead tbody tr th td button figure
  svg rect circle line polygon polyline text`.split(/\\s+/));
for (const element of all("*")) {
  if (!known.has(element.localName)) fail(`a name made a <${element.localName}> element`);
  for (const name of element.getAttributeNames()) {
    if (name.startsWith("on") || name === "src") fail(`a name made a ${name} attribute`);
  }
}
for (const tag of ["script", "style", "h1"]) {
  if (all(tag).length !== 1) fail(`there are ${all(tag).length} <${tag}> elements`);
}
"""

SORTING = """
const collator = new Intl.Collator(undefined, { numeric: true });
for (const table of all("table")) {
  const rows = () => [...table.tBodies[0].rows];
  const count = rows().length;
  if (count < 2) continue;
  for (const header of all("th", table)) {
    const directions = new Set();
    for (let press = 0; press < 2; press++) {
      header.querySelector("button")?.click();
      const direction = header.getAttribute("aria-sort");
      directions.add(direction);
      const sign = direction === "descending" ? -1 : 1;
      const cells = rows().map((row) => row.cells[header.cellIndex]).filter(Boolean);
      const inOrder = (a, b) => {
        const [x, y] = [a.dataset.number, b.dataset.number];
        if (x !== undefined) return y === undefined || sign * (x - y) <= 0;
        return y === undefined && sign * collator.compare(a.textContent, b.textContent) <= 0;
      };
      if (rows().length !== count || !cells.slice(1).every((cell, at) => inOrder(cells[at], cell))) {
        fail(`column ${brief(header)} is out of order when ${direction}`);
      }
    }
    if (!directions.has("ascending") || !directions.has("descending")) {
      fail(`column ${brief(header)} does not sort both ways`);
    }
  }
}
"""

SIDEWAYS = """
const { scrollWidth, clientWidth } = document.documentElement;
if (scrollWidth > clientWidth) fail(`the page is ${scrollWidth - clientWidth} px too wide`);
"""

TWO_PAGES = """
// US Letter, which is shorter than A4, less the page's margins.
const HEIGHT = 935;
all("article").forEach((article, at) => {
  const top = (at ? article : document.body).getBoundingClientRect().top;
  // Its words fill one page, and its charts the next.
  const [words, charts] = [".words", ".charts"].map((part) => article.querySelector(part).getBoundingClientRect());
  const over = Math.ceil(Math.max(words.bottom - top, charts.height) - HEIGHT);
  if (over > 0) fail(`the brief ${brief(article)} is ${over} px too long for two pages`);
});
"""

CHART_TEXT = """
// A text's box includes some space above and below its letters.
const SLACK = 1.5;
for (const svg of all("figure > svg")) {
  const name = brief(svg.querySelector("title"));
  const frame = svg.getBoundingClientRect();
  const texts = all("text", svg).map((text) => [text, text.getBoundingClientRect()]);
  texts.forEach(([text, a], at) => {
    if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) {
      fail(`in ${name}, ${brief(text)} leaves the image`);
    }
    for (const [other, b] of texts.slice(0, at)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > SLACK && down > SLACK) fail(`in ${name}, ${brief(text)} overlaps ${brief(other)}`);
    }
  });
}
"""

WITHOUT_DEJAVU = """
for (const text of all("svg text")) text.style.fontFamily = "Helvetica, Arial, 'Liberation Sans', sans-serif";
"""


class Browser:
    """One tab of Chromium, driven by the DevTools protocol."""

    def __init__(self, commands: int, replies: int) -> None:
        self.events: list[Message] = []
        self._commands, self._replies = commands, replies
        self._unread = bytearray()
        self._sent = 0
        self._session: Message = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def _receive(self) -> Message:
        while b"\0" not in self._unread:
            ready, _, _ = select.select([self._replies], [], [], PATIENCE_SECONDS)
            chunk = os.read(self._replies, 1 << 20) if ready else b""
            if not chunk:
                sys.exit("Chromium stopped answering.")
            self._unread += chunk
        text, _, self._unread = self._unread.partition(b"\0")
        message: Message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: object) -> Message:
        self._sent += 1
        request = {"id": self._sent, "method": method, "params": params, **self._session}
        os.write(self._commands, json.dumps(request).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._sent:
            pass
        if "error" in reply:
            sys.exit(f"Chromium refused {method}: {reply['error']}")
        result: Message = reply["result"]
        return result

    def load(self, url: str) -> None:
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self._receive()

    def resize(self, width: int, media: str = "screen") -> None:
        self.call("Emulation.setEmulatedMedia", media=media)
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **screen)

    def check(self, script: str) -> list[str]:
        expression = f"(() => {{ {PRELUDE} {script}; return problems; }})()"
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in reply:
            return [f"a check could not run: {reply['result'].get('description')}"]
        return list(reply["result"]["value"])


@contextmanager
def chromium(profile: Path) -> Iterator[Browser]:
    program = shutil.which(os.environ.get("CHROMIUM") or "chromium")
    if not program:
        sys.exit("Chromium was not found. Install it, or set CHROMIUM to its path.")
    # As root, Chromium will not start with its sandbox.
    flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    its_input, commands = os.pipe()
    replies, its_output = os.pipe()
    # Chromium reads commands from descriptor 3 and replies on 4.
    launch = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
    process = subprocess.Popen(launch, stdin=its_input, stdout=its_output)
    os.close(its_input)
    os.close(its_output)
    try:
        yield Browser(commands, replies)
    finally:
        # It quits when its commands end.
        os.close(commands)
        try:
            process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        os.close(replies)


def complaints(events: list[Message], url: str) -> Iterator[str]:
    """Script errors, and requests for anything but the page, whether or not they were let through."""
    for event in events:
        method, params = event["method"], event["params"]
        if method == "Runtime.exceptionThrown":
            details = params["exceptionDetails"]
            yield f"script error: {details.get('exception', {}).get('description', details['text'])}"
        elif method == "Log.entryAdded" and params["entry"]["level"] == "error":
            yield f"browser error: {params['entry']['text']}"
        elif method == "Network.requestWillBeSent":
            wanted = params["request"]["url"]
            if wanted != url and not wanted.startswith("data:"):
                yield f"the page asks for {wanted}"


def check_page(browser: Browser, page: Path) -> list[str]:
    url = page.resolve().as_uri()
    browser.resize(DESKTOP)
    browser.load(url)
    problems = [problem for script in (STRUCTURE, INJECTION, SORTING) for problem in browser.check(script)]
    for width, media in ((PHONE, "screen"), (PAPER, "print"), (DESKTOP, "screen")):
        browser.resize(width, media)
        problems += [f"{media}, {width} px: {problem}" for problem in browser.check(SIDEWAYS)]
        if media == "print":
            problems += browser.check(TWO_PAGES)
    problems += browser.check(CHART_TEXT)
    problems += [f"without DejaVu: {problem}" for problem in browser.check(WITHOUT_DEJAVU + CHART_TEXT)]
    browser.resize(DESKTOP, media="")
    if not base64.b64decode(browser.call("Page.printToPDF")["data"]).startswith(b"%PDF"):
        problems.append("it does not print to PDF")
    return problems + list(complaints(browser.events, url))


def write_house_rules(folder: Path) -> None:
    folder.mkdir()
    for number in range(40):
        name = AWKWARD_NAMES[number % len(AWKWARD_NAMES)]
        game, key = ("tower-fall", "floors") if number % 3 == 2 else ("ice-lich", "lich_health")
        settings = {
            "extends": game,
            "name": name if number < len(AWKWARD_NAMES) else f"{name} {number}",
            "description": AWKWARD_NAMES[(number + 3) % len(AWKWARD_NAMES)],
            key: 3 + number % 7,
        }
        # These strings and numbers are written the same way in JSON and TOML.
        lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()]
        (folder / f"rule-{number:02}.toml").write_text("".join(lines), encoding="utf-8")


def make_pages(towerlab: Path, scratch: Path) -> list[Path]:
    if not towerlab.is_file():
        sys.exit(f"There is no {towerlab}. Run `cargo build --release`, or give --towerlab.")
    write_house_rules(scratch / "rules")
    pages = []
    for name, rules in (("house-rules", [str(scratch / "rules")]), ("default", [])):
        command = [str(towerlab.resolve()), "report", *rules, "-n", "2000", "--out", str(scratch / name)]
        if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode != 0:
            sys.exit(f"This failed: {' '.join(command)}")
        pages.append(scratch / name / "index.html")
    return pages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="a report's index.html")
    parser.add_argument("--towerlab", type=Path, metavar="BINARY", help="default: target/release/towerlab")
    arguments = parser.parse_args()
    pages: list[Path] = arguments.pages
    for page in pages:
        if not page.is_file():
            parser.error(f"there is no file {page}")

    failed = False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if arguments.towerlab or not pages:
            pages += make_pages(arguments.towerlab or DEFAULT_BINARY, Path(scratch))
        with chromium(Path(scratch) / "profile") as browser:
            for page in pages:
                problems = check_page(browser, page)
                print(f"{'FAILED' if problems else 'ok'}: {page}")
                for problem in problems[:MOST_LISTED]:
                    print(f"  {problem}")
                if len(problems) > MOST_LISTED:
                    print(f"  ... and {len(problems) - MOST_LISTED} more")
                failed |= bool(problems)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
