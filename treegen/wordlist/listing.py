"""A saved list: what `treegen words` prints, and what reading it again takes from its head."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treegen.core.credit import Credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon, strings
from treegen.core.provenance import Provenance
from treegen.wordlist.entries import Entries
from treegen.wordlist.words import Cleaning, clean

_BLOCK = 20_000
_HEAD = re.compile(r"(?>(?:# \w+: .*\n)*)")


def listing(lexicon: Lexicon) -> Iterator[bytes]:
    """UTF-8: any head, then `word<TAB>weight` lines, heaviest first and then alphabetical."""
    if lexicon.credit.full:
        yield f"# Credit: {' '.join(lexicon.credit.full.splitlines())}\n".encode()
    if lexicon.credit.full or lexicon.language:
        yield f"# Provenance: {json.dumps(lexicon.provenance.to_record(brief=True))}\n".encode()
    words = np.concatenate([strings(words.letters) for words in lexicon.by_length.values()])
    weights = np.concatenate([words.weights for words in lexicon.by_length.values()])
    order = np.argsort(words, kind="stable")  # which merges the lengths, each already in order
    order = order[np.argsort(-weights[order], kind="stable")]
    alphabet = lexicon.alphabet
    letters = np.array([b"", *map(str.encode, alphabet.letters)])
    for start in range(0, len(order), _BLOCK):
        block = order[start : start + _BLOCK]
        distinct, which = np.unique(weights[block], return_inverse=True)
        ends = np.array([b"\t%d\n" % weight for weight in distinct.tolist()])
        cells = letters.take(words.take(block).view(np.uint8)), ends.take(which)
        padded = np.hstack([cell.view(np.uint8).reshape(len(block), -1) for cell in cells])
        lines = padded.tobytes().translate(None, b"\0")
        yield alphabet.written(lines.decode()).encode() if alphabet.finals else lines


def split_head(text: str) -> tuple[dict[str, str], str]:
    """The `# Key: value` lines that a text starts with, and the text with those lines empty."""
    head = found[0] if (found := _HEAD.match(text)) else ""
    about, top = dict(re.findall(r"# (\w+): (.*)", head)), "\n" * head.count("\n")
    if "Provenance" in about and "\t" in text:  # `listing` wrote it, and left out the header
        top = top[1:] + "word\tweight\n"
    return about, top + text[len(head) :]


def own_list(entries: Entries, how: Cleaning, lengths: list[int] | None) -> Lexicon:
    """A user's list. If it was saved, it keeps its credit, language, folding and weighting."""
    credit = Credit.of(entries.about.get("Credit", "").strip())
    if "Provenance" not in entries.about:
        return replace(clean(entries, how, lengths), credit=credit)
    try:
        saved = Provenance.from_record(json.loads(entries.about["Provenance"]))
    except (ValueError, RecursionError):
        raise TreegenError('its "# Provenance:" line is damaged: delete that line') from None
    if how.language is None:
        fold = saved.fold_accents if how.fold_accents is None else how.fold_accents
        how = how._replace(language=saved.language, fold_accents=fold)
    lexicon = clean(entries, how, lengths)
    lists = tuple(origin._replace(built_in=False) for origin in saved.lists)  # it may be edited
    provenance = replace(lexicon.provenance, lists=lists, phrases=saved.phrases)
    return replace(lexicon, credit=credit, provenance=provenance)
