use serde_json::{Value, json};

use crate::harness::Folder;

/// Twelve rows whose reference is the text's last two sentences, of 4 and 3 words.
fn data_set() -> Folder {
    let text = "Rain fell all night. Nobody slept much. The dam held firm. Crews went home.";
    let row = |id| json!({ "id": format!("row{id}"), "text": text, "references": ["The dam held firm.\nCrews went home."] });
    let folder = Folder::new();
    folder.write("set.jsonl", (0..12).map(|id| format!("{}\n", row(id))).collect::<String>());
    folder
}

fn systems(folder: &Folder, args: &str) -> Vec<Value> {
    let args: Vec<_> = "eval set.jsonl --format json".split(' ').chain(args.split(' ')).collect();
    serde_json::from_value(folder.run(&args).json()["systems"].take()).unwrap()
}

#[test]
fn oracle_beats_lead_significantly_and_stops_when_nothing_gains() {
    let [lead, oracle] = &systems(&data_set(), "--method lead,oracle --sentences 3")[..] else {
        panic!()
    };
    assert_eq!(
        lead["scores"]["rouge1"]["recall"].as_f64().map(|recall| (recall * 7.0).round()),
        Some(4.0)
    );
    assert_eq!(
        [&oracle["scores"]["rouge2"]["f1"], &oracle["words"], &oracle["sentences"]],
        [1.0, 7.0, 2.0]
    );
    assert!(oracle["differences"]["rouge1"]["f1"]["p"].as_f64().unwrap() < 0.01);
    assert!(lead["per_second"].as_f64().unwrap() > 0.0 && lead.get("differences").is_none());
}

#[test]
fn oracle_keeps_to_any_budget() {
    let found = systems(
        &data_set(),
        "-m oracle:words=6,oracle:words=3,oracle:chars=34,oracle:words=2 -n 9",
    );
    assert_eq!(Vec::from_iter(found.iter().map(|system| &system["words"])), [4.0, 3.0, 4.0, 2.0]);
}

#[test]
fn sweep_varies_the_methods_that_have_the_parameter() {
    let folder = data_set();
    let found = systems(
        &folder,
        "-m lead,textrank:direction=backward --sweep damping=0.1..0.3:0.1 --chart curve.svg",
    );
    let names: Vec<_> = found.iter().map(|system| system["name"].as_str().unwrap()).collect();
    assert_eq!(
        (names.len(), names[0], names[3]),
        (4, "lead", "textrank:direction=backward:damping=0.3")
    );
    let chart = std::fs::read_to_string(folder.path("curve.svg")).unwrap();
    assert_eq!((chart.matches("<circle").count(), chart.contains("NaN")), (3 * 3, false));

    let found = systems(&folder, "-m lead --words 50 --sweep sentences=1,3");
    assert_eq!([&found[0]["sentences"], &found[1]["sentences"]], [1.0, 3.0]);
}

#[test]
fn halves_part_the_rows_and_a_stride_thins_them() {
    let ids = |args| {
        let items = systems(&data_set(), &format!("--per-item {args}")).remove(0)["items"].take();
        Vec::from_iter(
            items
                .as_array()
                .unwrap()
                .iter()
                .map(|item| item["id"].as_str().unwrap()[3..].parse::<u8>().unwrap()),
        )
    };
    assert_eq!(ids("--half even"), [4, 5, 6, 7, 10, 11]);
    assert_eq!(ids("--half odd"), [0, 1, 2, 3, 8, 9]);
    assert_eq!(ids("--first 10 --stride 4"), [0, 4, 8]);
}

#[test]
fn outputs_made_elsewhere_are_joined_by_id_and_their_name_stays_text() {
    let folder = data_set();
    let batch = folder.run(&["batch", "set.jsonl", "-m", "lead", "-n", "3"]).text();
    folder.write("a&b.jsonl", Vec::from_iter(batch.lines().rev()).join("\n"));
    let found = systems(&folder, "-m lead -n 3 --outputs a&b.jsonl --chart points.svg");
    assert_eq!(found[0]["scores"], found[1]["scores"]);
    assert!(std::fs::read_to_string(folder.path("points.svg")).unwrap().contains(">a&amp;b<"));

    folder.write("few.jsonl", Vec::from_iter(batch.lines().skip(1)).join("\n"));
    let run = folder.run(&["eval", "set.jsonl", "--outputs", "few.jsonl"]);
    run.fails(1, &["set.jsonl: line 1: few: it has no summary with the id row0"]);
    assert!(run.stdout.contains("11 rows, without 1 that failed"));
}

#[test]
fn wrong_call_names_the_remedy() {
    for (args, remedy) in [
        (["--method", "lead,lexrnk"], "`lexrank`"),
        (["--method", "textrank:backward"], "textrank:damping=0.9"),
        (["--sweep", "colour=1,2"], "a parameter `colour`"),
        (["--sweep", "words=1..9:0"], "at most 200 values"),
        (["--sweep", "words=0,5"], "1 or more"),
    ] {
        data_set().run(&[&["eval", "set.jsonl"], &args[..]].concat()).fails(2, &[remedy]);
    }
}
