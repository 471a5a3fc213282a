import gzip
import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import gistmill
import pytest
from support import ARTICLE, ARTICLE_PATH, NOTES_PATH, Server, command

ONE = "The bridge reopened on Monday."
ASK = {"text": ONE}


def test_a_body_may_be_json_a_form_or_a_file(server):
    expected, data = str(gistmill.summarize(ARTICLE, sentences=2)), ARTICLE.encode()
    latin = "text/plain; charset=ISO-8859-1"
    replies = [
        server.send("POST", "/v1/summarize", json.dumps({"text": ARTICLE, "sentences": 2})),
        server.form("/v1/summarize", {"a.txt": data}, sentences=2, query=""),
        server.form("/v1/summarize?sentences=2", {}, text=ARTICLE),
        server.send("POST", "/v1/summarize?sentences=2", data, Content_Type="text/plain"),
        server.send(
            "POST", "/v1/summarize?sentences=2", ARTICLE.encode("latin-1"), Content_Type=latin
        ),
        server.send("POST", "/v1/summarize?sentences=2", iter([data]), Content_Type="text/plain"),
    ]
    assert [reply.json()["summary"] for reply in replies] == [expected] * 6
    asked = server.form(
        "/v1/summarize", {"a.txt": data, "b.md": b"# B\n\nText."}, query=1964, sentences=1
    )
    assert "1964" in asked.json()["summary"] and asked.json()["sources"] == ["a.txt", "b.md"]


def test_a_text_may_have_a_format(server):
    ask = {"text": "<p>Café <b>opens</b> today.</p>", "input_format": "html"}
    assert server.post("/v1/summarize", ask).json()["summary"] == "Café opens today."


def test_a_bad_row_fails_alone(server):
    rows = server.post("/v1/batch", {"rows": [ONE, {"id": "b", "text": " "}, 7]}).json()["rows"]
    assert [(row["id"], row.get("summary")) for row in rows] == [(1, ONE), ("b", None), (3, None)]
    assert rows[1]["error"].startswith("row 2: there are no words")
    table = server.form("/v1/batch", {"t.csv": f"id;body\n9;{ONE}\n".encode()}, column="text=body")
    assert table.json() == {"rows": [{"id": "9", "summary": ONE}]}


def test_one_pair_is_scored(server):
    pair = {"summary": "red fish red fish", "references": ["red fish red fish blue"]}
    assert server.post("/v1/score", pair).json()["scores"]["rouge1"]["recall"] == 0.8


def test_a_study_is_scored(server):
    ask = {"summary": ONE, "scus": ["a", "b"], "scus_present": [1, 0]}
    scores = server.post("/v1/score?metrics=pyramid-modified", ask).json()["scores"]
    assert scores == {"pyramid-modified": {"score": 0.5}}


def test_a_metric_s_model_is_the_operator_s(server):
    ask = {"summary": ONE, "documents": [ONE], "metrics": "Support"}
    server.post("/v1/score", ask).refuses(422, "bad_options", "--allow support")
    server.post("/v1/score", {**ask, "judge": "a/b"}).refuses(422, "bad_options", "`judge`")
    assert "support" not in [it["name"] for it in server.get("/v1/methods").json()["metrics"]]
    judge = "cross-encoder/nli-MiniLM2-L6-H768"
    try:
        expected = gistmill.score(ONE, documents=ONE, metrics="support", judge=judge)
    except gistmill.ModelError as error:
        pytest.skip(f"support, for want of its model: {error}")
    with Server("--allow", "support", "--verifier", judge) as allowed:
        assert allowed.post("/v1/score", ask).json()["scores"] == expected
        assert expected["support"]["score"] > 0.9
        long = {**ask, "summary": ONE * 5000}
        allowed.post("/v1/score", long).refuses(422, "too_much_work", "keep a model busy")


def test_the_graph_has_the_scores_and_joins_sentences_that_share_words(server):
    ask = {"text": "Owls hunt. Foxes dig. Owls and foxes share woods.", "method": "lexrank"}
    graph = server.post("/v1/graph", ask).json()
    assert [(edge["from"], edge["to"]) for edge in graph["edges"]] == [(0, 2), (1, 2)]
    [best] = server.post("/v1/summarize", {**ask, "sentences": 1}).json()["passages"]
    assert (graph["nodes"][2]["rank"], graph["nodes"][2]["score"]) == (1, best["score"])


def test_every_error_has_the_one_shape(server):
    path = "/v1/summarize"
    server.post(path, {**ASK, "sentense": 1}).refuses(422, "bad_options", "`sentences`")
    server.post(path, {**ASK, "words": "many"}).refuses(422, "bad_options", "`words`")
    server.post(path, {}).refuses(422, "bad_input", "give `text`")
    server.post(path, {"text": "…"}).refuses(422, "bad_input", "no words")
    server.post(path, [ONE]).refuses(400, "malformed", "JSON object")
    server.form(path, {"a.pdf": b"%PDF-1.4"}).refuses(422, "bad_input", "a.pdf")
    server.send("POST", path, "x", Content_Type="multipart/form-data").refuses(400, "malformed")
    server.send("POST", path, "text=Hello").refuses(415, "unknown_type", "curl -F")
    server.post("/v1/score", {"summary": ONE}).refuses(422, "bad_input", "`references`")
    server.get(path).refuses(405, "wrong_method")
    server.get("/v1/nothing").refuses(404, "not_found")


def test_an_error_gives_its_remedy_as_data_and_names_no_flag(server):
    reply = server.post("/v1/summarize", {**ASK, "tree": {"text": "Go."}})
    error = json.loads(reply.text)["error"]
    assert error["remedies"] == [{"option": "method", "value": "discourse"}]
    assert "--" not in error["message"]


def test_a_request_opens_no_path_and_fetches_no_address(server, examples, tmp_path):
    gistmill.train("svm", examples, model := tmp_path / "rockets.model", sentences=1)
    server.post("/v1/summarize", {**ASK, "model": str(model)}).refuses(
        422, "bad_options", "`model`"
    )
    for path, field in [("summarize", "wordnet"), ("score", "wordnet"), ("score", "rouge_data")]:
        server.post(f"/v1/{path}", {field: str(tmp_path)}).refuses(422, "bad_options", "unknown")
        server.post(f"/v1/{path}?{field}=.", {}).refuses(422, "bad_options", "unknown")
    for text in str(ARTICLE_PATH), f"{server.url}/health":
        assert server.post("/v1/summarize", {"text": text}).json()["summary"] == text
    assert server.form("/v1/summarize", {NOTES_PATH: ONE.encode()}).json()["summary"] == ONE
    known = server.post("/v1/summarize", {"text": ARTICLE, "known": [str(ARTICLE_PATH)]})
    assert known.json()["passages"]

    with Server("--model", model) as own:
        model.unlink()
        asks = [{}, {"model": "rockets"}, {"method": "lead"}]
        methods = [own.post("/v1/summarize", {**ASK, **ask}).json()["method"] for ask in asks]
        assert methods == ["svm", "svm", "lead"]


def test_loopback_checks_host_and_origin():
    with Server("--allow-host", "gist.example") as server:
        for host in "localhost:1", "127.0.0.1", "[::1]:80", "Gist.example":
            assert (
                server.post("/v1/summarize", ASK, Host=host, Origin=f"http://{host}").status == 200
            )
        for host in "other.example", "localhost.other.example", "127.0.0.1.other.example", "":
            server.get("/", Host=host).refuses(403, "forbidden")
        for origin in "http://other.example", "null", "http://127.0.0.1:1":
            server.post("/v1/summarize", ASK, Origin=origin).refuses(403, "forbidden")


def test_any_other_address_demands_a_token():
    env = {name: value for name, value in os.environ.items() if name != "GISTMILL_TOKEN"}
    for more in {}, {"GISTMILL_TOKEN": " "}:
        run = command("serve", "--host=0.0.0.0", "-p0", check=False, env=env | more, timeout=20)
        assert run.returncode == 2 and b"token" in run.stderr
    with Server(GISTMILL_TOKEN="sesame") as server:
        for given in "", "Bearer", "Bearer sesam", "Basic sesame":
            server.post("/v1/summarize", ASK, Authorization=given).refuses(401, "unauthorized")
        assert server.post("/v1/summarize", ASK, Authorization="Bearer sesame").status == 200
        assert [server.get(path).status for path in ("/", "/health", "/metrics")] == [200, 200, 401]


def test_size_and_work_are_bounded():
    with Server("--max-body=1", "--max-text=0.25", "--max-rows=3", "--timeout=1") as server:
        path, plain = "/v1/summarize", {"Content_Type": "text/plain"}
        server.post(path, {"text": ARTICLE * 3000}).refuses(413, "too_large", "1 MiB")
        server.send("POST", path, iter([b"a " * 99] * 9999), **plain).refuses(413, "too_large")
        server.post(path, {"text": ARTICLE * 200}).refuses(422, "too_much_work", "0.25 MiB")
        server.post(path, {**ASK, "known": [ARTICLE] * 200}).refuses(422, "too_much_work")
        search = {**ASK, "method": "ilp", "set": {"nodes": 10**9}}
        server.post(path, search).refuses(422, "too_much_work", "`nodes`")
        server.post("/v1/batch", {"rows": [ONE] * 4}).refuses(422, "too_much_work", "3 rows")
        packed = gzip.compress(json.dumps({"text": ARTICLE * 500}).encode())
        server.form("/v1/batch", {"t.jsonl.gz": packed}).refuses(422, "too_much_work")
        server.send("POST", path, "Half", Content_Length="9", **plain).refuses(408, "timeout")
        assert server.post(path, ASK).json()["summary"] == ONE


def test_a_full_queue_of_huge_documents_refuses_more_but_not_small_ones():
    huge = {"text": ARTICLE * 4000}
    with Server("--threads=1", "--queue=0") as server, ThreadPoolExecutor(4) as pool:
        replies = [pool.submit(server.post, "/v1/summarize", huge) for _ in range(4)]
        while 'gistmill_jobs{lane="large"} 1' not in server.get("/metrics").text:
            assert not all(reply.done() for reply in replies)
        assert server.post("/v1/summarize", ASK).status == 200
        assert 'gistmill_jobs{lane="large"} 0' not in server.get("/metrics").text
        done, *_, refused = sorted((reply.result() for reply in replies), key=lambda it: it.status)
        refused.refuses(503, "busy")
        assert (done.status, refused.headers["Retry-After"]) == (200, "1")


def test_parsing_is_counted_has_a_slower_lane_and_ends_when_its_client_goes():
    def jobs(lane):
        return f'gistmill_jobs{{lane="{lane}"}} 1' in server.get("/metrics").text

    with Server("--threads=1", "--queue=0") as server:
        slow = {"text": ARTICLE * 2500, "method": "compress"}
        server.post("/v1/summarize", slow).refuses(422, "too_much_work", "to parse")
        client = server.connect()
        client.request("POST", "/v1/summarize", json.dumps({**slow, "text": ARTICLE * 1000}))
        while not jobs("large"):
            pass
        assert not jobs("medium")
        client.close()
        while jobs("large"):
            pass
        assert server.post("/v1/summarize", {**slow, "text": ARTICLE * 2}).status == 200


@pytest.mark.skipif(os.name != "posix", reason="signals, for want of POSIX")
def test_it_finishes_a_request_before_it_stops_and_logs_no_text():
    with Server() as server:
        server.post("/v1/summarize?query=secret", {"text": "secret", "method": "secret"})
        server.get("/secret")
        counts = server.get("/metrics").text
        assert 'gistmill_requests_total{route="/v1/summarize",status="422"} 1\n' in counts
        assert 'seconds_bucket{route="other",le="+Inf"} 1\n' in counts and "secret" not in counts

        def slowly():
            yield ONE[:9].encode()
            time.sleep(0.3)
            server.process.send_signal(signal.SIGTERM)
            time.sleep(0.3)
            yield ONE[9:].encode()

        reply = server.send("POST", "/v1/summarize", slowly(), Content_Type="text/plain")
        assert reply.json()["summary"] == ONE
        assert (server.process.wait(20), server.process.stdout.read()) == (0, "")


def test_the_description_is_whole_and_its_paths_answer(server):
    description = server.get("/openapi.json").json()
    for kind, name in re.findall(r"#/components/(\w+)/(\w+)", json.dumps(description)):
        assert name in description["components"][kind]
    for path, operations in description["paths"].items():
        for method in operations:
            assert server.send(method.upper(), path).status == {"get": 200, "post": 422}[method]
    summary = server.post("/v1/summarize", ASK).json()
    assert summary.keys() <= description["components"]["schemas"]["Summary"]["properties"].keys()
