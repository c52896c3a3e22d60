"""Topics on wikibio-zh-en: coherence and time beside gensim, the map's accuracy, and memory.

python -m benchmarks.topics SCRATCH_FOLDER [--seeds 5] [--copies 10] [--parts coherence map memory]
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from gensim.corpora import Dictionary
from gensim.models import CoherenceModel, LdaModel

import corpusbuild
from benchmarks.data import DATA
from benchmarks.extraction import measure
from corpusbuild.languages.words import content_words
from corpusbuild.topics.engines import LdaSettings
from corpusbuild.topics.lda import fit_lda
from corpusbuild.topics.settings import DEFAULT_ITERATIONS
from corpusbuild.topics.store import UnitTopics
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import write

FILES = sorted((DATA / "corpora/wikibio-zh-en").iterdir())


def imported(workdir):
    corpusbuild.import_corpus(FILES, format="wikibio", workdir=workdir)
    return Corpus.open(Workdir(workdir), "zh-en")


def timed(call, *arguments, **options):
    started = time.perf_counter()
    return call(*arguments, **options), time.perf_counter() - started


def compare_coherence(scratch, options):
    sections = {}
    for row in imported(scratch / "corpus").passages("train"):
        sections.setdefault((row.document_id, row.target_section_index), []).extend(
            content_words(row.target_text, "en")
        )
    spread = Counter(word for words in sections.values() for word in set(words))
    texts = [[word for word in words if spread[word] >= 5] for words in sections.values()]
    dictionary = Dictionary(texts)
    bags = [dictionary.doc2bow(text) for text in texts]

    def npmi(topics):
        scorer = CoherenceModel(topics=topics, texts=texts, coherence="c_npmi", window_size=110, dictionary=dictionary)
        return scorer.get_coherence()

    def ours(seed, iterations=DEFAULT_ITERATIONS["tomotopy"]):
        return fit_lda({"en": sections.values}, LdaSettings(100, 0.001, 0.01, iterations, seed, "tomotopy"))[0]

    ours(0, iterations=1)
    for seed in range(options.seeds):
        model, seconds = timed(ours, seed)
        score, stored = npmi([model.top_words(topic, 10) for topic in range(100)]), statistics.mean(model.coherences)
        print(f"Seed {seed}: NPMI {score:.3f} (stored {stored:.3f}), {seconds:.1f} s")
        for name, changes in (("gensim", {}), ("gensim without its perplexity log", {"eval_every": None})):
            settings = {"passes": 10, "alpha": 0.001, "eta": 0.01, "random_state": seed}
            peer, peer_seconds = timed(LdaModel, bags, 100, dictionary, **settings, **changes)
            score = npmi([[word for word, _ in peer.show_topic(topic, 10)] for topic in range(100)])
            print(
                f"  {name}: NPMI {score:.3f}, {peer_seconds:.1f} s; ours takes {seconds / peer_seconds:.2f}", flush=True
            )


def compare_maps(scratch, options):
    corpus = imported(scratch / "corpus")
    for level in ("section", "document"):
        for bilingual in (False, True):
            found, guessed = [], []
            for seed in range(options.seeds):
                result = corpusbuild.train_topics(
                    level=level, bilingual=bilingual, seed=seed, workdir=corpus.workdir.root
                )
                found.append(result.details["map_accuracy"]["zh-en"])
                guessed.append(commonest_topic_accuracy(corpus, UnitTopics.load(corpus, "en", level)))
            print(
                f"{level}, bilingual {bilingual}, {result.kept['topics']} topics: {statistics.mean(found):.2f} "
                f"({min(found):.2f} to {max(found):.2f}); the commonest topic {statistics.mean(guessed):.2f}",
                flush=True,
            )


def commonest_topic_accuracy(corpus, topics):
    def targets(split):
        places = {
            (row.document_id, row.source_section_index, row.target_section_index) for row in corpus.passages(split)
        }
        places = places if topics.level == "section" else {(document, 0, 0) for document, _, _ in places}
        return [topics.of(document, section) for document, _, section in places]

    commonest = statistics.mode(targets("train"))
    return statistics.mean(topic == commonest for topic in targets("validation"))


def measure_memory(scratch, options):
    """The English side again and again, as monolingual articles."""
    for copies in (1, options.copies):
        workdir = scratch / f"copies-{copies}"
        rows = list(imported(workdir).passages("train"))
        if copies > 1:
            lines = (
                f"{row.document_id} {copy}\t{row.target_section_index}\t{row.target_text}\n"
                for copy in range(copies - 1)
                for row in rows
            )
            corpusbuild.import_corpus(
                write(scratch / "bios.en", "".join(lines)), format="wikibio-mono", workdir=workdir
            )
        command = [sys.executable, "-m", "corpusbuild", "topics", "--workers", 1, "--workdir"]
        seconds, megabytes = measure(command, workdir, keeps_output=True)
        print(f"{copies * len(rows):,} English sentences: {seconds:.0f} s, {megabytes:.0f} MB", flush=True)


PARTS = {"coherence": compare_coherence, "map": compare_maps, "memory": measure_memory}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options.scratch, options)


if __name__ == "__main__":
    main()
