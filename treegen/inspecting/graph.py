"""A subtree as a networkx graph."""

from collections.abc import Mapping
from ctypes import c_int64
from typing import Any

import networkx as nx

from treegen.format.opened import FileSource
from treegen.inspecting.subtree import DEFAULT_DEPTH, numbered, subtree


def to_networkx(
    file: FileSource,
    length: int | None = None,
    *,
    board: str | None = None,
    missed: str = "",
    depth: int | None = DEFAULT_DEPTH,
    branches: int | None = None,
) -> "nx.DiGraph[int]":
    """The subtree of `treegen show --json`, with root 0. `depth=None` gives all of it.

    An edge has its `pattern`. A node has the other fields, less those that are None, which
    networkx's writers refuse.
    """
    found = subtree(file, length, board=board, missed=missed, depth=depth, branches=branches)
    graph: nx.DiGraph[int] = nx.DiGraph(**_attributes(found))
    for number, parent, node in numbered(found["root"]):
        graph.add_node(number, **_attributes(node))
        if parent is not None:
            # GraphML's widest integer is signed, which matters to a word of 64 letters.
            graph.add_edge(parent, number, pattern=c_int64(node["pattern"] or 0).value)
    return graph


def _attributes(fields: Mapping[str, Any]) -> dict[str, Any]:
    apart = ("root", "branches", "pattern")
    return {key: value for key, value in fields.items() if value is not None and key not in apart}
