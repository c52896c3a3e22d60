"""Decides which articles of two wikis are about the same subject. In SQL, since there are millions."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from pathlib import Path

import pyarrow as pa

from corpusbuild.languages.codes import current_code
from corpusbuild.wiki.gender import Gender, gender_of_pair
from corpusbuild.workspace.database import Database
from corpusbuild.workspace.direction import SIDES, Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import ArticlePair, Link, Mark, Page, Redirect, Title, schema_of
from corpusbuild.workspace.tables import chunks, read_columns, read_table, table_of
from corpusbuild.workspace.workdir import Workdir

EQUAL_TITLE, WIKIDATA_ID = "equal title", "wikidata id"

# Bits of a candidate's strength. Several articles may link to redirects into one; that which links to it by name is
# its counterpart.
_DIRECT, _LINKED, _MARKED, _SAME_TITLE = 8, 4, 2, 1
_ITEMS, _ROWS_AT_ONCE = pa.schema({"page_id": pa.int64(), "item": pa.string()}), 100_000


class Matcher:
    """Each side has the tables `pages`, of its kept articles, and `names`, of the titles that lead to one."""

    def __init__(self, database: Database, workdir: Workdir, direction: Direction, tally: Tally) -> None:
        self._database, self._workdir, self._tally = database, workdir, tally
        self._sides = dict(zip(direction, SIDES, strict=True))
        self.article_counts: dict[str, int] = {}
        for language, side in self._sides.items():
            columns = ("page_id", "revision_id", "title", "birth_year", "death_year", "gender", "gender_evidence")
            database.add_shards(f"{side}_pages", Page, workdir.shards(f"pages/{language}"), *columns)
            items = read_columns(workdir.shards(f"pages/{language}"), "page_id", "wikidata_id")
            batches = chunks(((page_id, item) for page_id, item in items if item), _ROWS_AT_ONCE)
            tables = (pa.table(list(zip(*batch, strict=True)), schema=_ITEMS) for batch in batches)
            database.add(f"{side}_items", _ITEMS, tables)
            database.add_shards("redirects", Redirect, workdir.shards(f"redirects/{language}"), "title", "target")
            database.run(f"""
                CREATE TABLE {side}_names AS
                SELECT title, max(page_id) AS page_id, true AS is_article FROM {side}_pages GROUP BY title;
                INSERT INTO {side}_names
                SELECT redirects.title, max(page_id), false
                FROM redirects JOIN {side}_names names ON names.title = target
                WHERE redirects.title NOT IN (SELECT title FROM {side}_names) GROUP BY redirects.title;
                DROP TABLE redirects
            """)
            self.article_counts[language] = database.value(f"SELECT count(*) FROM {side}_pages")
            database.add_shards(f"{side}_marks", Mark, workdir.shards(f"marks/{language}"), *schema_of(Mark).names)
        database.run("""
            CREATE TABLE evidence (source BIGINT, target BIGINT, kind TEXT, original TEXT, strength INT);
            CREATE TABLE declared (
                source BIGINT, target BIGINT, source_revision BIGINT, target_revision BIGINT, machine_share DOUBLE
            )
        """)

    def kept_among(self, language: str, titles: list[str]) -> set[str]:
        schema = pa.schema({"title": pa.string()})
        self._database.add("asked", schema, [pa.table([titles], schema=schema)])
        query = f"SELECT title FROM asked SEMI JOIN {self._sides[language]}_names USING (title)"
        found = {title for (title,) in self._database.rows(query)}
        self._database.run("DROP TABLE asked")
        return found

    def add_links(self, shards: list[Path], kind: str) -> None:
        self._database.add("links", schema_of(Link), map(read_table, shards))
        self._database.run("""
            CREATE TABLE ends AS
            SELECT here.page_id AS source, there.page_id AS target, here.is_article AND there.is_article AS is_direct
            FROM links
            LEFT JOIN source_names here ON here.title = source_title
            LEFT JOIN target_names there ON there.title = target_title
            WHERE here.page_id IS NOT NULL OR there.page_id IS NOT NULL;
            DROP TABLE links
        """)
        self._take_ends(
            "link to an article that was not kept", f"$kind, NULL, {_LINKED} + {_DIRECT} * is_direct::INT", kind=kind
        )

    def add_wikidata_ids(self) -> bool:
        """Say whether both wikis' pages have them."""
        query = f"""
            INSERT INTO evidence SELECT here.page_id, there.page_id, $kind, NULL, {_LINKED + _DIRECT}
            FROM source_items here JOIN target_items there USING (item)
        """
        self._database.run(query, kind=WIKIDATA_ID)
        return all(self._database.value(f"SELECT count(*) FROM {side}_items") for side in SIDES)

    def add_listed_marks(self, marks: Iterable[Mark]) -> None:
        """Take the translations that a link file declares, to be read by `add_marks` with those of the articles."""
        for batch in chunks(marks, _ROWS_AT_ONCE):
            for language, side in self._sides.items():
                own = [mark for mark in batch if mark.original_language != language]
                self._database.add("listed", schema_of(Mark), [table_of(Mark, own)])
                self._database.run(f"INSERT INTO {side}_marks FROM listed; DROP TABLE listed")

    def add_marks(self) -> None:
        """Call it after the links are in. They tell which article a mark means, if that has been renamed since."""
        database = self._database
        for (language, side), (other_language, other) in permutations(self._sides.items()):
            database.add_shards("titles", Title, self._workdir.shards(f"titles/{other_language}"), "title")
            query = rf"""
                CREATE TABLE ends AS
                WITH partners AS (
                    SELECT {side} AS page_id, min({other}) AS partner, min(title) AS partner_title
                    FROM evidence JOIN {other}_pages ON page_id = {other}
                    WHERE original IS NULL GROUP BY {side} HAVING count(DISTINCT {other}) = 1
                )
                SELECT here.page_id AS {side}, place, machine_share,
                    coalesce(there.page_id, CASE
                        WHEN original_title NOT IN (SELECT title FROM titles)
                            OR original_title = regexp_extract(partner_title, '^(.*) \(.*\)$', 1)
                        THEN partner END
                    ) AS {other},
                    revision_id AS {side}_revision, original_revision_id AS {other}_revision
                FROM {side}_marks marks
                JOIN {side}_names here ON here.title = marks.title
                LEFT JOIN {other}_names there ON there.title = original_title
                LEFT JOIN partners ON partners.page_id = here.page_id
                WHERE original_language IN ($original, $current)
            """
            database.run(query, original=other_language, current=current_code(other_language))
            database.run("INSERT INTO declared BY NAME SELECT * EXCLUDE (place) FROM ends; DROP TABLE titles")
            values = {"kind": f"mark in {language} ", "original": other_language}
            self._take_ends(
                "mark naming an article that was not kept", f"$kind || place, $original, {_MARKED}", **values
            )

    def _take_ends(self, reason: str, columns: str, **values: str) -> None:
        """A row of `ends` with one of the two articles only is dropped for that reason."""
        has_both = "source IS NOT NULL AND target IS NOT NULL"
        self._tally.dropped[reason] += self._database.value(f"SELECT count(*) FROM ends WHERE NOT ({has_both})")
        self._database.run(
            f"INSERT INTO evidence SELECT DISTINCT source, target, {columns} FROM ends WHERE {has_both}", **values
        )
        self._database.run("DROP TABLE ends")

    def add_equal_titles(self) -> None:
        """Equal titles are weak evidence: years must not conflict, and must agree where the name is shared."""
        # Wikis often differ by a year on the same person.
        self._database.run(r"""
            CREATE TABLE equal AS
            WITH namesakes AS (
                SELECT DISTINCT regexp_extract(title, '^(.*) \(.*\)$', 1) AS title
                FROM (SELECT title FROM source_pages UNION ALL SELECT title FROM target_pages)
            )
            SELECT here.page_id AS source, there.page_id AS target,
                greatest(abs(here.birth_year - there.birth_year), abs(here.death_year - there.death_year)) AS gap,
                coalesce(gap <= 1, here.title NOT IN (SELECT title FROM namesakes)) AS is_trusted
            FROM source_pages here JOIN target_pages there ON here.title = there.title
            WHERE here.page_id IN (SELECT page_id FROM source_names)
                AND there.page_id IN (SELECT page_id FROM target_names)
        """)
        doubted = """
            SELECT gap IS NULL, count(*) FROM equal ANTI JOIN evidence USING (source, target)
            WHERE NOT is_trusted GROUP BY 1
        """
        for lacks_years, count in self._database.rows(doubted):
            reason = "equal title shared by several people" if lacks_years else "equal title, other years of life"
            self._tally.dropped[reason] += count
        trusted = f"INSERT INTO evidence SELECT source, target, $kind, NULL, {_SAME_TITLE} FROM equal WHERE is_trusted"
        self._database.run(trusted, kind=EQUAL_TITLE)

    def pairs(self) -> Iterator[ArticlePair]:
        """Give each article one partner at most. Stronger evidence wins, and a tie pairs nobody."""
        database = self._database
        database.run("""
            CREATE TABLE candidates AS SELECT source, target, bit_or(strength) AS strength FROM evidence GROUP BY ALL;
            CREATE TABLE taken (source BIGINT, target BIGINT, is_alone BOOLEAN)
        """)
        for (strength,) in list(database.rows("SELECT DISTINCT strength FROM candidates ORDER BY strength DESC")):
            database.run(f"""
                INSERT INTO taken
                SELECT source, target, count(*) OVER (PARTITION BY source) + count(*) OVER (PARTITION BY target) = 2
                FROM candidates
                WHERE strength = {strength}
                    AND source NOT IN (SELECT source FROM taken) AND target NOT IN (SELECT target FROM taken)
            """)
        lost = "SELECT (SELECT count(*) FROM candidates) - (SELECT count(*) FROM taken WHERE is_alone)"
        self._tally.dropped["competing partners"] += database.value(lost)
        rows = database.rows("""
            SELECT source, target, here.title, there.title,
                list(DISTINCT original) FILTER (original IS NOT NULL), list_sort(list(DISTINCT kind)),
                here.gender, here.gender_evidence, there.gender, there.gender_evidence,
                bool_or(source_revision = here.revision_id), bool_or(target_revision = there.revision_id),
                max(machine_share)
            FROM taken JOIN evidence USING (source, target) LEFT JOIN declared USING (source, target)
            JOIN source_pages here ON here.page_id = source JOIN target_pages there ON there.page_id = target
            WHERE is_alone GROUP BY ALL ORDER BY source
        """)
        for source, target, here, there, originals, kinds, *genders, is_source, is_target, machine_share in rows:
            original = originals[0] if len(originals or ()) == 1 else None
            gender = gender_of_pair(dict(zip(self._sides, (Gender(*genders[:2]), Gender(*genders[2:])), strict=True)))
            yield ArticlePair(
                source, target, here, there, original, kinds, *gender, is_source, is_target, machine_share
            )
