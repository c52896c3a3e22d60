"""A real MediaWiki on SQLite, served on the loopback, and a stand-in for the little that it lacks."""

import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

import httpx

PROGRAM = Path(os.environ.get("MEDIAWIKI", "/usr/share/mediawiki"))
IS_INSTALLED = bool(shutil.which("php")) and (PROGRAM / "maintenance/install.php").exists()
ABSENT = "MediaWiki is not installed; see CONTRIBUTING.md"

_SETTINGS = """
$wgArticlePath = '/wiki/$1';
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = $wgUseDatabaseMessages = false;
$wgJobRunRate = 0;
$wgDisableSearchUpdate = true;
$wgRateLimits = [];
foreach (['edit', 'delete', 'move', 'suppressredirect', 'deleterevision'] as $right) {
    $wgGroupPermissions['*'][$right] = true;
}
"""


class MediaWiki:
    def __init__(self, language, folder):
        self.language, self.folder = language, folder
        folder.mkdir(parents=True)
        self._environment = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._address = f"127.0.0.1:{free.getsockname()[1]}"
        self.url = f"http://{self._address}/api.php"
        self._script(
            *("install", "--dbtype=sqlite", f"--dbpath={folder}", f"--dbname={language}wiki", f"--lang={language}"),
            *(f"--confpath={folder}", f"--server=http://{self._address}", "--scriptpath=", "--pass=only-for-a-test"),
            *("--extensions=ParserFunctions,Cite", "Wikipedia", "Admin"),
        )
        with (folder / "LocalSettings.php").open("a") as settings:
            settings.write(f"{_SETTINGS}$wgCacheDirectory = '{folder}/cache';\n")
        for code in ("de", "en", "fr", "zh"):
            self.sql(
                "INSERT OR REPLACE INTO interwiki VALUES (?, ?, '', '', 1, 0)", code, f"http://127.0.0.1/{code}/$1"
            )

    def _script(self, name, *arguments, stdin=None):
        command = ["php", str(PROGRAM / f"maintenance/{name}.php"), *arguments]
        done = subprocess.run(command, input=stdin, env=self._environment, capture_output=True, check=False)
        assert not done.returncode, (done.stdout + done.stderr).decode()
        return done.stdout

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.folder / f"{self.language}wiki.sqlite")) as database, database:
            return database.execute(query, values).fetchall()

    def load(self, pages):
        """Takes each title's texts from the oldest on, and gives their revision ids. A text may be (text, summary)."""
        parts = []
        for title, texts in pages.items():
            revisions = "".join(
                f"<revision><timestamp>2020-01-{day:02d}T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>"
                f"<comment>{escape(summary)}</comment><text>{escape(text)}</text></revision>"
                for day, (text, summary) in enumerate(((own, "") if isinstance(own, str) else own for own in texts), 1)
            )
            parts.append(f"<page><title>{escape(title)}</title>{revisions}</page>")
        self._script("importDump", stdin=f'<mediawiki version="0.11">{"".join(parts)}</mediawiki>'.encode())
        query = """
            SELECT rev_id FROM revision JOIN page ON page_id = rev_page
            WHERE page_namespace = 0 AND page_title = ? ORDER BY rev_timestamp
        """
        return {title: [number for (number,) in self.sql(query, title.replace(" ", "_"))] for title in pages}

    def dump(self, path, kind):
        path.write_bytes(self._script("dumpBackup", f"--{kind}", "--quiet"))
        return path

    @contextmanager
    def served(self):
        command = [
            "php",
            "-d",
            "opcache.enable_cli=1",
            "-d",
            "memory_limit=1G",
            "-S",
            self._address,
            "-t",
            str(PROGRAM),
        ]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, env=self._environment, stdout=quiet, stderr=quiet) as server:
            try:
                host, port = self._address.split(":")
                while server.poll() is None:
                    with socket.socket() as probe:
                        if not probe.connect_ex((host, int(port))):
                            break
                    time.sleep(0.02)
                with httpx.Client(trust_env=False, timeout=120) as self.client:
                    yield self
            finally:
                server.kill()

    def ask(self, **parameters):
        answer = self.client.post(self.url, data=parameters | {"format": "json", "formatversion": 2}).json()
        assert "error" not in answer, answer
        return answer

    def change(self, action, **parameters):
        return self.ask(action=action, **parameters, token="+\\")

    def html(self, wikitext):
        return self.ask(action="parse", text=wikitext, contentmodel="wikitext", prop="text")["parse"]["text"]


class Front(ThreadingHTTPServer):
    """Passes /LANG/api.php on to that wiki, but answers for Content Translation. Each fault meets one request."""

    def __init__(self, wikis):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.wikis = {wiki.language: wiki for wiki in wikis}
        self.url = f"http://127.0.0.1:{self.server_port}/{{lang}}/api.php"
        self.published, self.faults, self.requests = [], [], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, source, target, titles, revisions=(None, None), machine_share=None):
        """The database gives numbers as strings."""
        row = {"sourceLanguage": source, "targetLanguage": target, "publishedDate": "20200101000000"}
        for side, title, revision in zip(("source", "target"), titles, revisions, strict=True):
            row |= {f"{side}Title": title, f"{side}RevisionId": revision and str(revision)}
        stats = machine_share and {"any": 1, "mt": machine_share, "human": 1 - machine_share}
        self.published.append(row | {"stats": stats})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        asked = dict(parse_qsl(urlsplit(self.path).query or body))
        front = self.server
        front.requests.append((asked, self.headers))
        fault = front.faults.pop(0) if front.faults else None
        status, headers = 200, {"Retry-After": "7"} if fault else {}
        if fault == "maxlag":
            content = json.dumps({"error": {"code": "maxlag", "info": "Waiting for a database server"}}).encode()
        elif fault:
            status, content = fault, b""
        elif asked.get("list") == "cxpublishedtranslations":
            rows = [
                row
                for row in front.published
                if (row["sourceLanguage"], row["targetLanguage"]) == (asked["from"], asked["to"])
            ]
            content = json.dumps(
                {"result": {"translations": rows[int(asked["offset"]) :][: int(asked["limit"])]}}
            ).encode()
        else:
            wiki = front.wikis[re.match(r"/(\w+)", self.path)[1]]
            content = wiki.client.post(wiki.url, data=asked).content
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
