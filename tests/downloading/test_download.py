import gzip
import hashlib
import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.helpers import SAMPLES, write

DUMP = "/enwiki/20261201/enwiki-20261201-pages-articles.xml"
EXPORT = "/other/mediawiki_content_current/{0}/2026-12-01/xml/bzip2/"


class Mirror(ThreadingHTTPServer):
    """Laid out as dumps.wikimedia.org is. `faults` holds what a path's next requests meet."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.files, self.faults, self.requests = (
            f"http://127.0.0.1:{self.server_port}",
            {},
            defaultdict(list),
            [],
        )
        self.waits = []
        links = gzip.compress((SAMPLES / "frwiki-sample-langlinks.sql").read_bytes())
        for wiki in ("frwiki", "enwiki"):
            xml = (SAMPLES / f"{wiki}-sample.xml").read_bytes()
            self.files[f"/{wiki}/"] = b"".join(
                b'<a href="%s/">x</a>' % own for own in (b"20261201", b"20261220", b"latest")
            )
            for date in ("20261201", "20261220"):
                jobs = {"langlinkstable": ("langlinks.sql.gz", links), "articlesdump": ("pages-articles.xml", xml)}
                if wiki == "enwiki":
                    jobs |= {
                        "articlesdump": ("pages-articles1.xml-p1p9", b"part"),
                        "articlesdumprecombine": jobs["articlesdump"],
                    }
                self.add_dump(wiki, date, jobs, is_running=(wiki, date) == ("enwiki", "20261220"))
            name = f"{wiki}-2026-12-01-p1p99.xml.bz2"
            self.files[EXPORT.format(wiki) + name] = xml
            self.files[EXPORT.format(wiki) + "SHA256SUMS"] = f"{hashlib.sha256(xml).hexdigest()}  {name}\n".encode()

    def add_dump(self, wiki, date, jobs, is_running=False):
        status = {}
        for job, (ending, content) in jobs.items():
            name = f"{wiki}-{date}-{ending}"
            self.files[path := f"/{wiki}/{date}/{name}"] = content
            facts = {"size": len(content), "url": path, "sha1": hashlib.sha1(content).hexdigest()}
            status[job] = {
                "status": "in-progress" if is_running and "articles" in job else "done",
                "files": {name: facts},
            }
        self.files[f"/{wiki}/{date}/dumpstatus.json"] = json.dumps({"jobs": status, "version": "0.8"}).encode()

    def ranges(self, path):
        return [headers["Range"] for own, headers in self.requests if own == path]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        fault = self.server.faults[self.path].pop(0) if self.server.faults[self.path] else None
        if isinstance(fault, tuple) or self.path not in self.server.files:
            status, headers = fault or (404, {})
            return self.answer(status, b"", headers)
        content, asked = self.server.files[self.path], re.match(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and fault != "no ranges" else 0
        body = content[start:].replace(b"e", b"E") if fault == "corrupt" else content[start:]
        return self.answer(206 if start else 200, body, {}, 1000 if fault == "drop" else None)

    def do_HEAD(self):
        self.answer(200, self.server.files[self.path], {}, 0)

    def answer(self, status, body, headers, sent=None):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[:sent])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "127.0.0.1")
    with Mirror() as server:
        monkeypatch.setattr("corpusbuild.downloading.server.sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def download(mirror, workdir):
    return lambda **options: corpusbuild.download("fr", "EN", mirror=mirror.url, workdir=workdir, **options)


def test_the_newest_finished_dumps_arrive_and_their_recipe_runs(cli, mirror, workdir):
    status, out, err = cli("download", "fr", "en", "--mirror", mirror.url, "--contact", "me@example.org")
    assert status == 0
    assert re.search(r"\d+\.\d kB  enwiki-20261201-pages-articles.xml\n.*frwiki-20261201-langlinks.*\n.*in all", err)
    assert all(
        re.fullmatch(r"corpusbuild/\S+ \(me@example.org\) httpx/\S+", own["User-Agent"]) for _, own in mirror.requests
    )
    recipe = workdir / "dumps/fr-en-20261201.yaml"
    assert f"corpusbuild run {recipe}" in out
    assert corpusbuild.run(recipe, workdir=workdir).stages[2].noted["by langlinks"] == 30


def test_wikis_with_other_names_arrive_with_their_namespaces(mirror, workdir):
    for wiki in ("be_x_oldwiki", "simplewiki"):
        jobs = {
            "langlinkstable": ("langlinks.sql.gz", b"links"),
            "articlesdump": ("pages-articles.xml", b"pages"),
            "namespaces": ("siteinfo-namespaces.json.gz", b"names"),
        }
        mirror.add_dump(wiki, "20261201", jobs)
    found = corpusbuild.download("be-tarask", "simple", date="20261201", mirror=mirror.url, workdir=workdir)
    assert [path.name.partition("-")[0] for path in found.dumps] == ["be_x_oldwiki", "simplewiki"]
    assert (workdir / "dumps/simplewiki-20261201-siteinfo-namespaces.json.gz").read_bytes() == b"names"


def test_a_whole_file_is_not_fetched_again_and_a_changed_one_is(download, mirror):
    path = download().dumps[1]
    download()
    assert len(mirror.ranges(DUMP)) == 1
    write(path, path.read_bytes().swapcase())
    assert download().dumps[1].read_bytes() == mirror.files[DUMP]


def test_dropped_connections_resume_for_as_long_as_they_bring_something(download, mirror):
    mirror.faults[DUMP] = ["drop"] * 12
    assert download().dumps[1].read_bytes() == mirror.files[DUMP]
    assert mirror.ranges(DUMP) == [f"bytes={1000 * number}-" for number in range(13)]


def test_a_server_without_ranges_starts_the_file_over(download, mirror):
    mirror.faults[DUMP] = ["drop", "no ranges"]
    assert download().dumps[1].read_bytes() == mirror.files[DUMP]
    assert len(mirror.ranges(DUMP)) == 2


def test_it_waits_as_long_as_it_is_told_to_and_longer_each_time(download, mirror):
    mirror.faults[DUMP] = [
        (429, {"Retry-After": 77}),
        (429, {}),
        (503, {"Retry-After": "Thu, 01 Jan 1970 00:00:00 GMT"}),
    ]
    download()
    assert mirror.waits == [77, 10, 20]


def test_after_giving_up_the_next_run_goes_on(download, mirror, workdir):
    mirror.faults[DUMP] = ["drop", *[(429, {})] * 7]
    with pytest.raises(CorpusbuildError, match=r"429 Too Many Requests.*it resumes"):
        download()
    assert not list(workdir.rglob("enwiki*.xml"))
    assert download().dumps[1].read_bytes() == mirror.files[DUMP]
    assert mirror.ranges(DUMP)[-1] == "bytes=1000-"


def test_a_wrong_checksum_gets_one_more_try_and_never_the_files_name(download, mirror, workdir):
    mirror.faults[DUMP] = ["corrupt"] * 3
    with pytest.raises(CorpusbuildError, match="twice without its sha1"):
        download()
    assert not list(workdir.rglob("enwiki*"))
    assert download().dumps[1].read_bytes() == mirror.files[DUMP]


def test_talk_pages_come_from_the_content_exports_and_a_dry_run_writes_nothing(download, mirror, workdir):
    planned = download(talk_pages=True, dry_run=True)
    assert not workdir.exists()
    fetched = download(talk_pages=True, date="2026-12-01")
    assert [path.name for path in fetched.dumps] == [f"{code}wiki-2026-12-01-p1p99.xml.bz2" for code in ("fr", "en")]
    assert planned.sizes == {path.name: path.stat().st_size for path in (*fetched.dumps, *fetched.links)}


def test_the_content_exports_serve_where_there_are_no_dumps_of_articles(download, mirror):
    for wiki in ("frwiki", "enwiki"):
        for date in ("20261201", "20261220"):
            mirror.add_dump(wiki, date, {"langlinkstable": ("langlinks.sql.gz", b"links")})
    assert [path.name for path in download().dumps] == [f"{code}wiki-2026-12-01-p1p99.xml.bz2" for code in ("fr", "en")]


def test_mistakes_are_named(download, mirror, workdir):
    with pytest.raises(CorpusbuildError, match=r"for 20261220\. Its dates are: 20261201, 20261220"):
        download(date=20261220)
    with pytest.raises(CorpusbuildError, match="has no xxwiki"):
        corpusbuild.download("xx", "en", mirror=mirror.url, workdir=workdir)
    mirror.faults["/frwiki/"] = [(403, {})]
    with pytest.raises(CorpusbuildError, match=r"403 Forbidden\. Give your address as --contact"):
        download()
    mirror.add_dump("frwiki", "20261201", {"langlinkstable": ("/../../x", b"x")})
    with pytest.raises(CorpusbuildError, match="which no dump is"):
        download(date="20261201")
    assert not mirror.waits
