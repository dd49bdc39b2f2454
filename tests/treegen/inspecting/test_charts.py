"""The report's charts, read back by their own axes as a person would read them."""

import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import treegen
from treegen.inspecting.page.charts import COLOURS


def read_off(html, name):
    """The first series' points. A bar gives the middle of its top."""
    encoded = re.search(rf'data-name="{name}">\s*<img .*base64,(.*)"', html)[1]
    svg = ElementTree.fromstring(base64.b64decode(encoded))
    across = [t for t in svg.iterfind("{*}g/{*}text") if t.text.isdigit()]
    up = svg.findall("{*}text[@text-anchor='end']")
    x = np.polyfit([float(t.get("x")) for t in across], [int(t.text) for t in across], 1)
    y = np.polyfit([float(t.get("y")) for t in up], [float(t.text.strip("%")) for t in up], 1)
    if (bars := svg.find(f"{{*}}path[@fill='{COLOURS[0]}']")) is not None:
        tops = np.array(re.findall(r"M([\d.]+) \d+V([\d.]+)H([\d.]+)", bars.get("d")), float)
        points = np.stack([(tops[:, 0] + tops[:, 2]) / 2, tops[:, 1]], axis=1)
    else:
        line = svg.find(f"{{*}}g[@stroke='{COLOURS[0]}']/{{*}}path").get("d")
        points = np.array(re.findall(r"[ML]([\d.]+) ([\d.]+)", line)[1:], float)  # after its key
    return np.polyval(x, points[:, 0]), np.polyval(y, points[:, 1])


def test_bars_and_lines_show_the_figures(trees):
    html, found = treegen.report(trees.entropy), treegen.stats(trees.entropy)
    weight = np.array([*found["all"]["misses"]["weight"], 0])
    misses, shares = read_off(html, "misses-all")
    assert misses == pytest.approx(np.arange(len(weight)), abs=0.01)
    assert shares == pytest.approx(100 * weight / weight.sum(), abs=0.02)
    lengths, means = read_off(html, "misses-by-length")
    assert lengths == pytest.approx([3, 4, 5], abs=0.01)
    expected = [row["mean_misses"] for row in found["lengths"].values()]
    assert means == pytest.approx(expected, abs=0.01)


def test_a_mixs_curve_meets_its_table_at_its_own_floor(mix):
    row = treegen.stats(mix.path)["lengths"]["4"]
    curve = read_off(treegen.report(mix.path), "floor-A-4")
    assert np.interp(100 * row["floor"], *curve) == pytest.approx(100 * row["win_rate"], abs=0.02)
