"""The browser harness notices what it promises to, or the tests that use it would prove little."""

import pytest

from tests.browsers import PHONE, browse

pytestmark = pytest.mark.slow


@pytest.fixture
def html(tmp_path):
    def write(body):
        path = tmp_path / "page.html"
        path.write_text(f"<!doctype html><meta charset=utf-8>{body}", encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "fault", ["<script>throw 'x'</script>", "<script>alert('x')</script>", "<img src=x>"]
)
def test_a_fault_fails_the_test_even_after_a_reload(fault, html):
    with pytest.raises(AssertionError, match="x"), browse(html(fault)) as page:
        html("mended")
        page.reload()


def test_a_phone_is_narrow_and_is_touched(html):
    body = """<button onpointerdown="kind = event.pointerType" onclick="taps++"></button>
        <a download=a.txt href="data:,saved">Save</a><p style="width: 400px">wide</p>
        <script>taps = 0</script>"""
    with browse(html(body), PHONE) as page:
        page.tap("button", times=2)
        page.wait(lambda: page.run("return taps") == 2)
        assert page.run("return [innerWidth, kind]") == [390, "touch"]
        assert page.overflows() and "button-name" in page.violations()
        page.click("a")
        assert page.downloaded("a.txt") == b"saved"
