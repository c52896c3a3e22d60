"""The default aligner: lengths, numbers, names, links, a seed glossary and a lexicon learned from the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from corpusbuild.alignment.beads import Bead, DocumentPair
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.request import Documents, Method, Prepared, Request
from corpusbuild.alignment.search import best_beads, propose
from corpusbuild.alignment.weights import load_weights
from corpusbuild.alignment.windows import in_windows
from corpusbuild.workspace.manifest import Tally

# The shares of the sample that the early rounds read, if that is enough sentences.
_EARLY_ROUNDS = (1 / 16, 1 / 4)
_FEWEST_SENTENCES = 3000
# The last round reads this many. Learning is one process's work, and more would outweigh all the rest on a cluster.
MOST_SENTENCES = 600_000
# In a corpus of this many sentences, the rough pass alone teaches as much, in half the time.
_MUCH_TEXT = 6000


@dataclass(frozen=True)
class LexicalAligner:
    bilingual_model: BilingualModel
    one_to_one: bool = False

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        search, score = (load_weights()[f"lexical {use}"] for use in ("search", "score"))

        def align(parts: list[DocumentPair]) -> list[list[Bead]]:
            lattices = (propose(part, self.bilingual_model.evidence(part)) for part in parts)
            return [best_beads(lattice, search, score, self.one_to_one) for lattice in lattices]

        return in_windows(pairs, self.bilingual_model.evidence, align)


def prepare_lexical(request: Request, documents: Documents) -> Prepared:
    bilingual_model = learn_bilingual_model(request, documents)
    return Prepared(LexicalAligner(bilingual_model, request.one_to_one), bilingual_model)


def initial_bilingual_model(request: Request, documents: Documents) -> BilingualModel:
    """Return the model before any learning, for the methods that learn no lexicon."""
    return documents.learned(
        "first guess", lambda: BilingualModel.initial(request.direction, request.dictionary, documents.sample)
    )


def learn_bilingual_model(request: Request, documents: Documents) -> BilingualModel:
    return documents.learned("lexicon", partial(_learn_in_rounds, request, documents))


def _learn_in_rounds(request: Request, documents: Documents) -> BilingualModel:
    """Align, learn from the confident beads, and repeat."""
    first = bilingual_model = BilingualModel.initial(request.direction, request.dictionary, documents.sample)
    size = sum(sum(pair.size) for pair in documents.sample)
    limits = [*(max(share * size, _FEWEST_SENTENCES) for share in _EARLY_ROUNDS), MOST_SENTENCES]
    for number, limit in enumerate(limits, start=1):
        label = f"Learning the lexicon, round {number} of {len(limits)}"
        bilingual_model = first.retrained(
            documents.aligned(label, partial(bilingual_model.examples, roughly=size > _MUCH_TEXT), limit)
        )
    return bilingual_model


METHOD = Method(prepare_lexical, ("dictionary", "save_dictionary"), verifies_in_search=True)
