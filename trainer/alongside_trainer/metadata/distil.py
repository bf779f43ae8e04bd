"""Distils a sentence encoder into word vectors, whose sum points where the sentence's would."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from alongside.model.metadata import DIMENSIONS
from alongside.model.pack import pack_bytes
from alongside.model.sparse import Floats, Rows
from alongside.model.terms import stems, with_pairs, words_in
from alongside.model.vectors import Vectors
from alongside_trainer.metadata.library_texts import LibraryText
from alongside_trainer.metadata.sentences import ENCODER, Embed, project

_LEAST_FOR_WORD = 3
_LEAST_FOR_PAIR = 6
_MOST_PAIRS = 4000
_WRITTEN_WEIGHT = 3
_EPOCHS = 12
_BATCH = 2048


def distil(
    libraries: Sequence[LibraryText], encoder: Embed, device: torch.device, seed: int
) -> bytes:
    public = sorted({library.public_text for library in libraries})
    written = sorted({library.written_text for library in libraries} - {""})
    spellings = _choose_terms([*public, *written * _WRITTEN_WEIGHT])
    phrases = _phrases(libraries, random.Random(seed))
    # Searches are short, so the space is that of phrases as much as of whole summaries.
    texts = [*spellings.values(), *phrases, *written, *public]
    wanted = encoder(texts)
    centre, axes = _principal_axes(wanted[len(spellings) :])
    wanted = project(wanted, centre, axes)
    rows = {term: row for row, term in enumerate(spellings)}
    bags = Rows.of(
        [[rows[t] for t in with_pairs(stems(words_in(text))) if t in rows] for text in texts]
    )
    start = wanted[: len(rows)] * np.array([[0.1 if " " in term else 1] for term in rows], "f")
    torch.manual_seed(seed)
    sections = {"terms": "\n".join(rows), "centre": centre, "axes": axes.astype(np.float16)}
    vectors = Vectors.of(_fit(start, bags, wanted, device))
    return pack_bytes({"encoder": ENCODER}, sections | vectors.sections("words"))


def _choose_terms(texts: Sequence[str]) -> dict[str, str]:
    """Each term that gets a vector, with its commonest spelling."""
    counts: Counter[str] = Counter()
    spelled: Counter[tuple[str, str]] = Counter()
    for words in map(words_in, texts):
        terms = with_pairs(stems(words))
        counts.update(set(terms))
        spelled.update(zip(terms, with_pairs(words), strict=True))
    pairs = [t for t in counts if " " in t and counts[t] >= _LEAST_FOR_PAIR]
    pairs.sort(
        key=lambda pair: (-(counts[pair] ** 3) / min(map(counts.__getitem__, pair.split())), pair)
    )
    kept = {t for t in counts if " " not in t and counts[t] >= _LEAST_FOR_WORD}
    kept.update(pairs[:_MOST_PAIRS])
    commonest = {term: word for (term, word), _ in reversed(spelled.most_common())}
    return {term: commonest[term] for term in sorted(kept)}


def _phrases(libraries: Sequence[LibraryText], chance: random.Random) -> list[str]:
    """Texts of a search's length."""
    phrases: set[str] = set()
    for library in libraries:
        if written := library.description:
            phrases.update([*written.jobs, written.line], (t for t in written.needs if " " in t))
        if len(words := library.release.summary.lower().split()) >= 4:
            length = chance.randint(2, min(len(words), 5))
            start = chance.randint(0, len(words) - length)
            phrases.add(" ".join(words[start : start + length]))
    return sorted(phrases)


def _principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    centre = vectors.mean(0)
    axes = np.linalg.eigh(np.cov(vectors.T))[1][:, ::-1][:, :DIMENSIONS]
    return centre, axes.astype(np.float16).astype(np.float32)


def _fit(start: Floats, bags: Rows, wanted: Floats, device: torch.device) -> Floats:
    table = torch.tensor(start, device=device, requires_grad=True)
    targets = torch.tensor(wanted, device=device)
    optimiser = torch.optim.Adam([table], fused=True)
    orders = (torch.randperm(len(wanted)) for _ in range(_EPOCHS))
    batches = [batch for order in orders for batch in torch.split(order, _BATCH)]
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = 0.01 * (1 - step / len(batches))
        places, columns, _ = bags.gather(batch.numpy())
        offsets = torch.tensor(np.searchsorted(places, np.arange(len(batch))), device=device)
        sums = functional.embedding_bag(
            torch.tensor(columns, device=device), table, offsets, mode="sum"
        )
        cosines = functional.cosine_similarity(sums, targets[batch.to(device)], eps=1e-3)
        optimiser.zero_grad()
        torch.autograd.backward(-cosines.mean())
        optimiser.step()
    return table.detach().cpu().numpy()
