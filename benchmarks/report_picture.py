"""Make docs/report.png, the README's picture, from the demo. Needs Playwright and chromium."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import ppidb

PICTURE = Path(__file__).parent.parent / "docs" / "report.png"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "demo.html"
        ppidb.demo(Path(folder) / "demo.duckdb", report=report)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1360, "height": 860})
        page.goto(report.as_uri())
        page.wait_for_selector("body[data-ready]")
        page.screenshot(path=PICTURE)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
