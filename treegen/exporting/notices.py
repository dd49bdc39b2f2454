"""The sources whose data an export holds, with the licence texts that must travel with it."""

import tomllib
from collections.abc import Iterator

from treegen.core.provenance import Provenance
from treegen.core.resources import DATA


def sources_of(
    provenances: list[Provenance | None], credit: str, language: str | None
) -> list[dict[str, str]]:
    """Each with its `name`, its `licence`, and its `text` if the licence asks for that."""
    kinds = {kind for provenance in provenances if provenance for kind in _kinds(provenance)}
    folder = DATA / "licences"
    texts = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.txt")}
    held = []
    for name, source in tomllib.loads((DATA / "sources.toml").read_text("utf-8")).items():
        is_credited = "credited" in source and source["credited"] in credit
        if is_credited or kinds.intersection(source.get("held_by", ())):
            path = texts.get(source.get("text", "").format(language=language))
            text = path.read_text("utf-8").strip() if path else ""
            held.append({"name": name, "licence": source["licence"], "text": text})
    return held


def _kinds(provenance: Provenance) -> Iterator[str]:
    """As the table's `held_by` names them."""
    if any(origin.built_in for origin in provenance.lists):
        yield "built-in"
    if provenance.uses("chosen"):
        yield "chosen" if provenance.language in ("en", None) else "translated"
