import json
import multiprocessing
import pickle
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gistmill
import pytest
from support import ACCENTED, ARTICLE, ROOT, Server, command

TINY = ROOT / "crates/neural/tests/models/tiny-bart"
RAW = {"model": TINY, "set": {"grounding": False}}
TEXTS = [f"The marsh gained {n} birds. The wall cost {n + 9} pounds more." for n in range(12)]


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path_factory.getbasetemp() / "assets"))


@pytest.fixture(scope="module")
def endpoint():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
            text = "The owner ran out of coffee by noon. Zoë’s café opened on Friday."
            if "Translate" in asked["messages"][0]["content"]:
                text = f"{asked['model']} says: {asked['messages'][1]['content']}"
            body = json.dumps({"choices": [{"message": {"content": text}}]}).encode()
            self.send_response(200)
            self.send_header("content-length", len(body))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def test_every_front_end_writes_the_same():
    expected = gistmill.summarize(TEXTS[0], **RAW).to_dict()
    assert expected["passages"][0]["kind"] == "generated"
    flags = ["--model", TINY, "--set", "grounding=false", "--format", "json"]
    assert json.loads(command(*flags, stdin=TEXTS[0]))["passages"] == expected["passages"]
    with Server("--model", TINY) as server:
        for ask in [{}, {"method": "abstractive"}, {"model": "tiny-bart"}]:
            reply = server.post("/v1/summarize", {"text": TEXTS[0], "set": RAW["set"], **ask})
            assert reply.json()["passages"] == expected["passages"]
        assert server.get("/v1/methods").json()["models"] == [
            {"name": "tiny-bart", "method": "abstractive"}
        ]
        many = {"text": TEXTS[0], "set": {"beams": 64}}
        assert "beams" in server.post("/v1/summarize", many).text


def write(summarizer):
    return str(summarizer(TEXTS[0]))


def test_many_texts_a_copy_and_a_forked_child_write_the_same():
    summarizer = gistmill.Summarizer(**RAW)
    assert summarizer.summarize_many(TEXTS) == [summarizer(text) for text in TEXTS]
    assert write(pickle.loads(pickle.dumps(summarizer))) == write(summarizer)
    if "fork" in multiprocessing.get_all_start_methods():
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(write, [summarizer]).get(60) == write(summarizer)


def test_evidence_indexes_the_callers_string(endpoint):
    written, quoted = gistmill.summarize(ACCENTED, endpoint=endpoint).passages
    (evidence,) = written.evidence
    assert ACCENTED[evidence["start"] : evidence["end"]].startswith("The naïve owner ran out")
    assert (written.kind, written.support, written.replaced) == ("generated", 1.0, None)
    assert quoted.text == ACCENTED[quoted.start : quoted.end]
    assert "Friday" in quoted.replaced["reason"]


def test_a_models_failure_is_a_model_error(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(gistmill.errors.ModelError, match="gpt2"):
        gistmill.summarize(ARTICLE, model=tmp_path)
    with pytest.raises(gistmill.errors.ModelError, match="cannot translate"):
        gistmill.summarize(ARTICLE, to="ja")


def test_a_request_can_name_no_model_or_address_and_cause_no_download(server, endpoint):
    asks = {
        "--allow abstractive": [{"method": "Abstractive"}],
        "--allow embeddings": [{"embeddings": True}],
        "--allow to": [{"to": "de"}],
        "--endpoint": [{"method": "llm"}],
        "started with": [{"model": "google-t5/t5-small"}, {"model": str(TINY)}],
        "unknown field": [{"endpoint": endpoint}, {"verifier": "a/b"}, {"threads": 99}],
    }
    for phrase, fields in asks.items():
        for ask in fields:
            reply = server.post("/v1/summarize", {"text": ARTICLE, **ask})
            assert reply.status == 422 and phrase in reply.text, ask
    names = [method["name"] for method in server.get("/v1/methods").json()["methods"]]
    assert "lead" in names and not {"abstractive", "llm"} & set(names)


def test_the_operators_endpoint_serves_llm_and_translation(endpoint):
    with Server("--endpoint", endpoint, "--model", "qwen2.5") as server:
        summary = server.post("/v1/summarize", {"text": ACCENTED}).json()
        assert summary["method"] == "llm" and summary["passages"][1]["replaced"]
        ask = {"text": "The bridge reopened.", "method": "lead", "to": "es"}
        translated = server.post("/v1/summarize", ask).json()
        assert translated["summary"] == "qwen2.5 says: The bridge reopened."
