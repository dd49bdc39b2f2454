"""What two pretrained models make of English words. Both come from the Hugging Face hub."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
import transformers  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from tqdm import tqdm

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
GUESSER = "HuggingFaceTB/SmolLM2-360M"
# Of nine prompts, a list for a party game foretold the fitting games best.
PROMPT = "Pictionary and charades words: ladder, otter, mango, dentist, comet, hockey,"
_BATCH = 384

Floats = NDArray[Any]  # of float32
Tokens = tuple[int, ...]


def embeddings(words: Sequence[str]) -> Floats:
    """A row for each word: the mean over its tokens, at unit length, as the model's card says."""
    model = transformers.AutoModel.from_pretrained(EMBEDDER, dtype=torch.bfloat16)
    tokens = transformers.AutoTokenizer.from_pretrained(EMBEDDER)(list(words))["input_ids"]
    sizes = np.array([len(row) for row in tokens])
    found = np.zeros((len(words), model.config.hidden_size), np.float32)
    for size in tqdm(np.unique(sizes), EMBEDDER):  # so that no batch needs padding
        alike = np.flatnonzero(sizes == size)
        for rows in np.array_split(alike, len(alike) // _BATCH + 1):
            with torch.inference_mode():
                states = model(torch.tensor([tokens[row] for row in rows])).last_hidden_state
            found[rows] = torch.nn.functional.normalize(states.float().mean(1)).numpy()
    return found


def guesses(words: Sequence[str]) -> Floats:
    """The logarithm of the chance that each word, in its given case, comes next in PROMPT."""
    model = transformers.AutoModelForCausalLM.from_pretrained(GUESSER, dtype=torch.bfloat16)
    tokenizer = transformers.AutoTokenizer.from_pretrained(GUESSER)
    prompt, comma = tokenizer.encode(PROMPT), tokenizer.encode(",")
    # One token may only begin a longer word, so it must be seen to end. Several seldom do.
    spelt = [
        tuple(tokens if len(tokens) > 1 else tokens + comma)
        for tokens in tokenizer([f" {word}" for word in words])["input_ids"]
    ]
    found: dict[Tokens, float] = {}
    for batch, stems in tqdm(list(_batches(sorted(set(spelt)))), GUESSER):
        chances = _next_tokens(model, prompt, stems)
        for tokens in batch:
            found[tokens] = sum(chances[tokens[:at]][token] for at, token in enumerate(tokens))
    return np.array([found[tokens] for tokens in spelt], np.float32)


def _batches(spelt: list[Tokens]) -> Iterator[tuple[list[Tokens], list[Tokens]]]:
    """Runs of words, each with the beginnings that they have among them."""
    batch: list[Tokens] = []
    stems: set[Tokens] = set()
    for tokens in spelt:
        batch.append(tokens)
        stems.update(tokens[:at] for at in range(1, len(tokens)))
        if len(stems) >= _BATCH or tokens == spelt[-1]:
            yield batch, sorted(stems)
            batch, stems = [], set()


def _next_tokens(model: Any, prompt: list[int], stems: list[Tokens]) -> dict[Tokens, Floats]:
    """In one pass over a trie: each stem's last token sees the prompt and the rest of its stem."""
    start = len(prompt)
    place = {(): start - 1} | {stem: start + at for at, stem in enumerate(stems)}
    sees = torch.ones(start + len(stems), start + len(stems), dtype=torch.bool).tril()
    for stem in stems:
        sees[place[stem]] = sees[place[stem[:-1]]]
        sees[place[stem], place[stem]] = True
    with torch.inference_mode():
        logits = model(
            torch.tensor([prompt + [stem[-1] for stem in stems]]),
            attention_mask=sees[None, None],
            position_ids=torch.tensor([[*range(start), *(start - 1 + len(s) for s in stems)]]),
            use_cache=False,
        ).logits[0]
    chances = logits.float().log_softmax(1).numpy()
    return {stem: chances[at] for stem, at in place.items()}
