"""Texts, the real binary, and a real server on loopback."""

import http.client
import importlib.util
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GISTMILL_BUILD", ROOT / "target/debug"))
ARTICLE_PATH = ROOT / "examples/article.txt"
NOTES_PATH = ROOT / "examples/notes.md"
ARTICLE = ARTICLE_PATH.read_text(encoding="utf-8")

# Its offsets differ in bytes, in code points and in UTF-16 units.
ACCENTED = (
    "Zoë’s café 🎉 opened in São Paulo on Monday.\r\n"
    "The cafe\u0301 👩🏽‍🍳 serves crème brûlée\nand strong coffee to the whole street. "
    "Neighbours 𝒜 and 𝒷 queued for the café’s coffee from dawn.\n\n"
    "Rain 🌧️ fell on the queue. The naïve owner ran out of coffee by noon. 🙃 She promised more."
)
MEETING = (
    "Ana: Um, the launch slipped because the payment tests failed last week.\n"
    "Ben: The payment tests need a new sandbox account from the bank.\n"
    "Ana: We decided to move the launch to June.\n"
    "Ben: I will send the bank the sandbox request by Friday.\n"
    "Ana: Okay, thanks everyone.\n"
)
REVIEWS = [
    "The battery is excellent and lasts for days. The screen is terrible in the sun.",
    "I love the battery. Sadly the screen is awful.",
    "Great battery, and the screen is good indoors.",
    "The battery is wonderful. The screen is bad.",
]
MARKUP = "The <img src=x onerror=alert(1)> tag & <b>bold</b> <script>alert(2)</script> stay text."


def needs(what, *, packages=(), program=None):
    """Skips a test, or a module of them, for want of something, and says how to get it."""
    missing = [name for name in packages if importlib.util.find_spec(name) is None]
    if missing:
        remedy = "pip install -r python/tests/requirements.txt"
        pytest.skip(f"{what}, for want of {', '.join(missing)}: {remedy}", allow_module_level=True)
    if program and not shutil.which(program):
        pytest.skip(f"{what}, for want of `{program}` on the PATH", allow_module_level=True)


def command(*args, stdin="", check=True, **more):
    # Bytes, so that no line end is translated.
    run = subprocess.run(
        [BUILD / "gistmill", *map(str, args)], input=stdin.encode(), capture_output=True, **more
    )
    assert not check or run.returncode == 0, run.stderr
    return run.stdout.decode() if check else run


def flags(options):
    return [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()
    ]


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.text)

    def refuses(self, status, code, phrase=""):
        error = json.loads(self.text)["error"]
        assert (self.status, error["code"]) == (status, code), error
        assert list(error) in (["code", "message"], ["code", "message", "remedies"])
        assert phrase in error["message"]


class Server:
    def __init__(self, *args, **env):
        self.process = subprocess.Popen(
            [BUILD / "gistmill", "serve", "--port", "0", *map(str, args)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**{k: v for k, v in os.environ.items() if k != "GISTMILL_TOKEN"}, **env},
            text=True,
        )
        self.url = self.process.stdout.readline().split()[-1]
        assert self.url.startswith("http://127.0.0.1:")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def connect(self):
        return http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=60)

    def send(self, method, path, body=None, **headers):
        connection = self.connect()
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        reply = Reply(response.status, response.headers, response.read().decode())
        connection.close()
        return reply

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, fields, **headers):
        return self.send(
            "POST", path, json.dumps(fields), Content_Type="application/json", **headers
        )

    def form(self, path, files, **fields):
        parts = [(f'name="file"; filename="{name}"', content) for name, content in files.items()]
        parts += [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
        body = b"".join(
            f"--edge\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + content + b"\r\n"
            for head, content in parts
        )
        kind = "multipart/form-data; boundary=edge"
        return self.send("POST", path, body + b"--edge--\r\n", Content_Type=kind)
