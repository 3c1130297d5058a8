"""Pasting, downloads and printing in Firefox, through its own protocol, Marionette."""

import base64
import io
import re
import shutil
import socket

import pandas as pd
import pypdf
import pytest

import ppidb
from tests.frontends.test_browser import CLIPPED

driver = pytest.importorskip("marionette_driver")
pytestmark = pytest.mark.browser
A4 = {"width": 21.0, "height": 29.7}


@pytest.fixture
def firefox(tmp_path, demo_page):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("no firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    browser = driver.marionette.Marionette(
        bin=program, port=port, headless=True, prefs=prefs, gecko_log=str(tmp_path / "log")
    )
    try:
        browser.start_session()
        browser.timeout.implicit = 20
        browser.navigate(demo_page.as_uri())
        browser.find_element("css selector", "body[data-ready]")
        yield browser
    finally:
        browser.cleanup()


def test_pasting_downloads_and_print(firefox, demo, tmp_path):
    def element(selector):
        return firefox.find_element("css selector", selector)

    def soon(condition):
        return driver.Wait(firefox, timeout=30).until(lambda _: condition())

    clusters = ppidb.clusters(demo, "demo").set_index("cluster")
    element("#search").send_keys("cluster 10" + driver.keys.Keys.ENTER)
    element("#details h3 button").click()
    soon(lambda: element("#details h3 button").text == "Copied")
    for box in ("#highlight", "#cluster-table textarea"):
        element(box).send_keys(driver.keys.Keys.CONTROL + "v")
    assert element("#highlighted").text == f"{clusters['size'][10]} proteins highlighted."

    for button, name in {
        "#cluster-table .tools button:last-child": "demo-clusters.csv",
        "#save-svg": "demo-cluster-10.svg",
    }.items():
        element(button).click()
        soon(lambda path=tmp_path / name: path.exists() and path.stat().st_size)
    assert pd.read_csv(tmp_path / "demo-clusters.csv")["Cluster"][0] == 10
    assert "</text>" in (tmp_path / "demo-cluster-10.svg").read_text("utf-8")

    firefox.refresh()
    element("body[data-ready]")
    element("#cluster-table textarea").clear()
    assert firefox.execute_script(f"return ({CLIPPED})()") == 0
    pdf = firefox._send_message("WebDriver:Print", {"page": A4}, key="value")
    text = "".join("".join(page.extract_text().split()) for page in read_pdf(pdf).pages)
    assert "log2_change:≤" in text
    for members in clusters["members"]:
        assert re.search(",".join([f"({'|'.join(members)})"] * 3), text)


def read_pdf(encoded):
    return pypdf.PdfReader(io.BytesIO(base64.b64decode(encoded)))
