"""The gender that each real biography of the sample dumps is given, for reading.

python -m benchmarks.genders SCRATCH_FOLDER
"""

import sys
from collections import Counter
from pathlib import Path

import corpusbuild
from tests.helpers import rows, shared_files

DUMPS = {"en": ("dumps/en-2016-head*", "dumps/en-truncated*", "dumps/en-loose-pages*"), "ja": ("dumps/ja-head*",)}


def main(scratch):
    for language, patterns in DUMPS.items():
        pages = {}
        for dump in (path for pattern in patterns for path in shared_files(pattern)):
            corpusbuild.extract(dump, lang=language, workers=1, workdir=scratch / dump.name)
            pages |= {row["title"]: row for row in rows(scratch / dump.name / "pages")}
        for title, row in pages.items():
            print(title, row["gender"], row["gender_evidence"], sep="\t")
        print(language, Counter((row["gender_evidence"] or "none").partition(":")[0] for row in pages.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
