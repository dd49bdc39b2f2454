"""A subtree as a networkx graph."""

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
    root = found.pop("root")
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.graph.update({key: value for key, value in found.items() if value is not None})
    for number, parent, node in numbered(root):
        fields = (key for key in node if key not in ("pattern", "branches"))
        graph.add_node(number, **{key: node[key] for key in fields if node[key] is not None})
        if parent is not None:
            graph.add_edge(parent, number, pattern=node["pattern"])
    return graph
