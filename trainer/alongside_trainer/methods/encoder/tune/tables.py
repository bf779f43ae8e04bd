"""Makes room for private libraries in a pack's tables, and fills in their counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from alongside.model.pack import Sections
from alongside.model.sparse import Ids
from alongside.model.team.tables import BY_TERM, entries, with_counts, with_terms
from alongside.model.vocabulary import Vocabulary
from alongside_trainer.corpus.tables import SourceFile
from alongside_trainer.methods.encoder import tables
from alongside_trainer.methods.encoder.examples import LibrarySet

_EVERYDAY_WORD = 0.3
"""Factor on the weight of an imported name's word, if public code often has that word."""
_LEAST_TOGETHER = 2
_LEAST_SHARE, _SURE_SHARE = 0.2, 0.7
"""Shares of a library's projects that have a private one: with a strong tie, and without."""
_LEAST_TIE = 0.6
"""A tie is strong from this share of the strongest. tie = together^2 / the other's projects."""
_COMPANIONS = 24


def word_tables(
    sections: Sections, vocabulary: Vocabulary, files: Sequence[SourceFile], taught: Ids
) -> Sections:
    """The words that name the libraries `taught`, and those that their imports bind."""
    own_terms, own = tables.word_tables(vocabulary, files)
    terms = {term: row for row, term in enumerate(sections["vocabulary"]["terms"].splitlines())}
    public = np.diff(sections["bindings/offsets"].astype(np.intp))
    found: dict[str, dict[int, dict[int, float]]] = {name: defaultdict(dict) for name in BY_TERM}
    for name, cells in found.items():
        rows, columns, values = entries(own, name)
        for entry in np.flatnonzero(np.isin(columns, taught)):
            term, weight = own_terms[rows[entry]], float(values[entry])
            row = terms.setdefault(term, len(terms))
            # A word that the public binds or writes often says little, however the team uses it.
            if name == "bindings":
                weight /= (1 + (public[row] if row < len(public) else 0)) ** 0.375
                weight *= _EVERYDAY_WORD if term in vocabulary.words else 1
            cells[row][columns[entry]] = weight
    return with_terms(sections, terms, found)


def count_tables(
    sections: Sections, vocabulary: Vocabulary, sets: Sequence[LibrarySet], taught: Ids
) -> Sections:
    """Return the counts over the team's projects, which are never mixed with the public ones."""
    catalogue = vocabulary.catalogue
    totals = Counter(library for found in sets for library in found.libraries)
    pairs: dict[int, dict[int, int]] = defaultdict(dict)
    team_pairs: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for library in taught.tolist():
        own = [found for found in sets if library in found.libraries]
        together = Counter(other for found in own for other in found.libraries if other != library)
        sharing = Counter(o for _, o in {(s.repo, other) for s in own for other in s.libraries})
        # Dividing by its total makes what the team uses everywhere a poor companion.
        ties = {o: n * n / totals[o] for o, n in together.items() if sharing[o] >= _LEAST_TOGETHER}
        strongest = max((ties[other] for other in ties if not catalogue.private[other]), default=0)
        for other in sorted(ties, key=lambda other: (-ties[other], other)):
            count, total = together[other], totals[other]
            if catalogue.advisable[other] and len(pairs[library]) < _COMPANIONS:
                pairs[library][other] = count
            # Among a few dozen projects, many libraries meet by chance.
            is_strong = ties[other] >= _LEAST_TIE * strongest and count >= _LEAST_SHARE * total
            if is_strong or count >= _SURE_SHARE * (total + 2):
                team_pairs[other][library] = count, total
    for row, cells in team_pairs.items():
        team_pairs[row] = dict(sorted(cells.items(), key=lambda cell: -cell[1][0]))

    projects = {library: totals[library] for library in taught.tolist()}
    return with_counts(sections, projects, pairs, team_pairs)


def trait_tables(
    sections: Sections, vocabulary: Vocabulary, files: Sequence[SourceFile], taught: Ids
) -> Sections:
    own = tables.trait_tables(vocabulary.catalogue, files, sections["projects"], vocabulary, {})
    traits = sections["traits"].copy()
    traits[taught] = own["traits"][taught]
    return {"families": own["families"], "traits": traits}
