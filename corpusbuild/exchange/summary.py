"""What an export's card tells of the passages of one split."""

from collections import Counter
from dataclasses import dataclass, field

from corpusbuild.workspace.genders import UNKNOWN, gender_group
from corpusbuild.workspace.schemas import Passage

# A column, and one of its values.
Group = tuple[str, str]

WHOLE: Group = ("", "")


@dataclass
class Summary:
    passages: Counter[Group] = field(default_factory=Counter)
    documents: Counter[Group] = field(default_factory=Counter)
    # Stretches of passages without a hole on either side.
    runs: int = 0
    rated: int = 0
    equivalence: float = 0.0
    _last_documents: dict[Group, str] = field(default_factory=dict)

    def add(self, passage: Passage) -> None:
        language = ("original_language", passage.original_language or UNKNOWN)
        for group in (WHOLE, language, ("gender", gender_group(passage.gender))):
            self.passages[group] += 1
            self.documents[group] += self._last_documents.get(group) != passage.document_id
            self._last_documents[group] = passage.document_id
        self.runs += not (passage.source_follows and passage.target_follows)
        self.rated += passage.equivalence is not None
        self.equivalence += passage.equivalence or 0
