"""What an export carries only when asked: a hint file, and the play page's texts."""

import json
import os
from collections.abc import Mapping

from treegen.core.credit import full_credit
from treegen.core.errors import TreegenError
from treegen.exporting.payload import Payload
from treegen.format.opened import OpenFile

MAX_TEXTS_BYTES = 1 << 20


def with_hints(
    payload: Payload, target: str, file: OpenFile, source: bool | str | os.PathLike[str] | bytes
) -> Payload:
    """True asks for the hints that go with the tree file."""
    if source is False:
        return payload
    if target not in ("js", "python"):
        raise TreegenError(f"only the js and python exports can carry hints, not {target}")
    from treegen.playing.solvers import hints_for, is_from_default_list

    if source is True and file.meta.is_pruned() and not is_from_default_list(file):
        raise TreegenError(
            "a pruned file lacks some of its words: make a hint file from the list with "
            "`treegen build-hints`, and give it to --hint-file"
        )
    hints = hints_for(file, hints=None if source is True else source)
    if target == "js" and (more := sorted(set(hints.alphabet) - set(file.alphabet.letters))):
        raise TreegenError(f"the page plays the trees' letters, which lack {', '.join(more)}")
    return payload._replace(hints=hints.data, hints_credit=full_credit(hints.credit))


def with_texts(
    payload: Payload, target: str, source: Mapping[str, str] | str | os.PathLike[str] | None
) -> Payload:
    if source is None:
        return payload
    if target != "js":
        raise TreegenError(f"texts are for the play page, which js has and {target} has not")
    return payload._replace(texts=source if isinstance(source, Mapping) else _read_texts(source))


def _read_texts(path: str | os.PathLike[str]) -> dict[str, object]:
    with open(path, "rb") as file:
        data = file.read(MAX_TEXTS_BYTES + 1)
    if len(data) > MAX_TEXTS_BYTES:
        raise TreegenError(f"{path} is too large for a file of texts, which has at most 1 MiB")
    try:
        texts = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise TreegenError(f"{path} is not JSON in UTF-8: {error}") from None
    if not isinstance(texts, dict):
        raise TreegenError(f"{path} must hold one JSON object, from each text's name to the text")
    return texts
