//! `--method llm` and `--to`, against a mock of an OpenAI-compatible server.

use serde_json::{Value, json};

use crate::harness::{Folder, Run, example};
use crate::mock::{Mock, Request, answer};

const TRUE: &str = "Wexmouth halved its winter flooding with a salt marsh.";

fn completion(text: &str) -> Vec<u8> {
    answer(
        200,
        "",
        json!({ "choices": [{ "message": { "content": text }, "finish_reason": "stop" }] })
            .to_string(),
    )
}

fn message(request: &Request, index: usize) -> String {
    serde_json::from_str::<Value>(&request.body).unwrap()["messages"][index]["content"]
        .as_str()
        .unwrap()
        .into()
}

fn ask(mock: &Mock, more: &[&str], variables: &[(&str, &str)]) -> Run {
    Folder::new()
        .with(variables)
        .run(&[&[&example("article.txt"), "--endpoint", &mock.url], more].concat())
}

#[test]
fn an_answer_is_checked_against_the_source() {
    let mock = Mock::new(|_, _| {
        completion(&format!("<think>Hm. 7.</think>{TRUE} The marsh cost £8.1 million."))
    });
    let summary =
        ask(&mock, &["--model", "Llama3.2:1b", "-n", "2", "-q", "marsh", "-f", "json"], &[]).json();
    let (first, second) = (&summary["passages"][0], &summary["passages"][1]);
    assert_eq!(
        (&first["text"], &first["kind"], &first["support"]),
        (&json!(TRUE), &json!("generated"), &json!(1.0))
    );
    assert_eq!(
        (&first["evidence"][0]["start"], &summary["method"]),
        (&first["start"], &json!("llm"))
    );
    assert!(second["text"].as_str().unwrap().starts_with("The marsh cost £1.8 million"));
    assert_eq!(second["replaced"]["text"], "The marsh cost £8.1 million.");
    assert!(summary["warnings"][0].as_str().unwrap().contains("\"8.1\""));

    let [request] = &mock.requests()[..] else { panic!() };
    assert!(
        request.head.starts_with("post /v1/chat/completions ")
            && request.body.contains(r#""model":"Llama3.2:1b""#)
    );
    assert!(
        message(request, 0).contains("at most 2 sentences")
            && message(request, 0).contains("\"marsh\"")
    );
    assert!(message(request, 1).contains("The town of Wexmouth"));
}

#[test]
fn a_model_that_spends_its_room_on_thinking_gets_more() {
    let thinking = r#"{"choices": [{"message": {"content": null}, "finish_reason": "length"}]}"#;
    let mock = Mock::new(
        move |_, count| if count == 0 { answer(200, "", thinking) } else { completion(TRUE) },
    );
    assert_eq!(ask(&mock, &["--words", "20"], &[]).text().trim(), TRUE);
    let room = |request: &Request| {
        serde_json::from_str::<Value>(&request.body).unwrap()["max_tokens"].as_u64().unwrap()
    };
    assert!(room(&mock.requests()[0]) < 200 && room(&mock.requests()[1]) > 4000);
}

#[test]
fn a_chat_model_s_markdown_is_no_part_of_the_summary() {
    let said = format!(
        "## Summary\nHere is what happened:\n\n1. {TRUE}\n- The marsh cost **£1.8 million**."
    );
    let run = ask(&Mock::new(move |_, _| completion(&said)), &[], &[]);
    assert_eq!(run.text(), format!("{TRUE}\nThe marsh cost £1.8 million.\n"));
}

#[test]
fn a_batch_resumes_without_asking_again() {
    let (mock, folder) = (Mock::new(|_, _| completion("The dam held.")), Folder::new());
    let done = "{\"id\":1,\"summary\":\"Another answer.\"}\n";
    folder.write("in.jsonl", "{\"text\": \"The dam held.\"}\n".repeat(2)).write("out.jsonl", done);
    folder
        .run(&["batch", "in.jsonl", "--endpoint", &mock.url, "-o", "out.jsonl", "--resume"])
        .text();
    let written = std::fs::read_to_string(folder.path("out.jsonl")).unwrap();
    assert_eq!(written, format!("{done}{{\"id\":2,\"summary\":\"The dam held.\"}}\n"));
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn only_our_own_key_is_sent_and_it_is_never_shown() {
    let mock = Mock::new(|_, count| match count {
        0 => completion(TRUE),
        _ => answer(401, "", r#"{"error": {"message": "wrong key sesame"}}"#),
    });
    ask(&mock, &[], &[("OPENAI_API_KEY", "elsewhere")]).text();
    let refused = ask(&mock, &[], &[("GISTMILL_API_KEY", "sesame")]);
    refused.fails(1, &["status 401", "wrong key", "GISTMILL_API_KEY"]);
    let [without, with] = &mock.requests()[..] else { panic!("a 401 is not retried") };
    assert!(
        !without.head.contains("authorization")
            && with.head.contains("authorization: bearer sesame")
    );
    assert!(!refused.stderr.contains("sesame"));
}

#[test]
fn a_busy_server_is_retried_but_not_for_ever() {
    let busy = |status| answer(status, "retry-after: 0\r\n", "");
    let mock = Mock::new(
        move |_, count| if count < 2 { busy([429, 503][count]) } else { completion(TRUE) },
    );
    assert_eq!(ask(&mock, &[], &[]).text().trim(), TRUE);
    let mock = Mock::new(move |_, _| busy(500));
    ask(&mock, &[], &[]).fails(1, &["status 500", "try again later"]);
    assert_eq!(mock.requests().len(), 4);
}

#[test]
fn a_silent_or_strange_server_gives_a_clear_error() {
    let silent = Mock::new(|_, _| {
        std::thread::sleep(std::time::Duration::from_secs(60));
        Vec::new()
    });
    ask(&silent, &["--set", "timeout=0.2"], &[]).fails(1, &["no answer came in 0.2 s", "timeout"]);
    ask(&Mock::new(|_, _| answer(200, "", "<html>")), &[], &[])
        .fails(1, &["not a chat completion"]);
    let empty = ask(&Mock::new(|_, _| completion("")), &[], &[]);
    assert!(empty.stderr.contains("this is an extract") && empty.text().contains("Wexmouth"));
    Folder::new().run(&["--method", "llm"]).fails(2, &["--endpoint"]);
    Folder::new().run(&["--endpoint", "localhost:11434"]).fails(2, &["http://"]);
}

#[test]
fn the_text_goes_to_no_other_address() {
    let other = Mock::new(|_, _| completion(TRUE));
    let location = format!("location: {}/v1/chat/completions\r\n", other.url);
    let mock = Mock::new(move |_, _| answer(307, &location, ""));
    ask(&mock, &[], &[("ALL_PROXY", &other.url), ("NO_PROXY", ""), ("no_proxy", "")])
        .fails(1, &["status 307"]);
    ask(&mock, &["--method", "lead"], &[]).fails(2, &["sends nothing"]);
    assert_eq!((mock.requests().len(), other.requests().len()), (1, 0));
}

#[test]
fn a_long_text_goes_in_parts_that_fit_and_is_merged() {
    let mock = Mock::new(|request, _| {
        completion(message(request, 1).split_inclusive(". ").next().unwrap())
    });
    let run = ask(&mock, &["--set", "window=300,long=sections"], &[]);
    let texts: Vec<_> = mock.requests().iter().map(|request| message(request, 1)).collect();
    assert!(texts.len() > 3 && texts.iter().all(|text| text.len() <= 900));
    assert!(texts[texts.len() - 1].starts_with(run.text().trim()));
}

#[test]
fn any_method_is_translated_by_the_endpoint() {
    let mock = Mock::new(|request, _| completion(&format!("¡{}!", message(request, 1))));
    let summary = ask(
        &mock,
        &["-m", "lead", "-n", "1", "--to", "Spanish", "--model", "m", "-f", "json"],
        &[],
    )
    .json();
    assert_eq!(
        summary["summary"],
        format!("¡{}!", summary["passages"][0]["original"].as_str().unwrap())
    );
    assert_eq!((&summary["language"], &summary["translated_to"]), (&json!("en"), &json!("es")));
    assert!(
        message(&mock.requests()[0], 0).contains("spanish")
            && mock.requests()[0].body.contains(r#""model":"m""#)
    );
}
