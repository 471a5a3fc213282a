//! Generation against what transformers wrote, as scripts/transformers_reference.py recorded it.

use gistmill_core::Language;
use gistmill_core::budget::Length;
use gistmill_core::generate::{Generator, Prompt};
use gistmill_neural::{
    EncoderDecoder, Error, GenerationConfig, LoadOptions, Precision, SummarizationPipeline,
};
use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models");

fn record() -> Value {
    serde_json::from_str(include_str!("models/written.json")).unwrap()
}

fn load(name: &str, precision: Precision, threads: usize) -> Result<EncoderDecoder, Error> {
    let name = if name.starts_with("tiny") { format!("{FOLDER}/{name}") } else { name.into() };
    EncoderDecoder::load(&name, LoadOptions { precision, threads })
}

fn t5(precision: Precision) -> EncoderDecoder {
    load("google-t5/t5-small", precision, 2).unwrap()
}

fn request(text: &str) -> Prompt<'_> {
    Prompt { text, language: Language::ENGLISH, query: None, length: Length::default() }
}

fn written(model: &EncoderDecoder, set: &Value, texts: &[Value]) -> Vec<String> {
    let decoding: GenerationConfig = serde_json::from_value(set.clone()).unwrap();
    let prompts: Vec<_> = texts.iter().map(|text| request(text.as_str().unwrap())).collect();
    let outputs =
        SummarizationPipeline::new(model.clone(), &decoding).unwrap().tokens(&prompts).unwrap();
    let line = |tokens: &[u32]| tokens.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    outputs.iter().map(|output| line(&output.tokens)).collect()
}

fn equals_transformers(name: &str, model: &EncoderDecoder) {
    let record = record();
    let (texts, runs) =
        (record["texts"].as_array().unwrap(), record["written"][name].as_array().unwrap());
    assert!(texts.len() == 20 && runs.len() > 1);
    for run in runs {
        assert_eq!(
            Value::from(written(model, &run["set"], texts)),
            run["tokens"],
            "{}",
            run["set"]
        );
    }
}

#[test]
fn tiny_bart_equals_transformers_token_for_token() {
    equals_transformers("tiny-bart", &load("tiny-bart", Precision::F32, 2).unwrap());
}

#[test]
fn tiny_gated_t5_in_shards_equals_transformers_token_for_token() {
    equals_transformers("tiny-t5", &load("tiny-t5", Precision::F32, 2).unwrap());
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn t5_small_equals_transformers_token_for_token() {
    equals_transformers("google-t5/t5-small", &t5(Precision::F32));
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn int8_mostly_writes_what_f32_does() {
    let (model, record) = (t5(Precision::Int8), record());
    let (run, texts) =
        (&record["written"]["google-t5/t5-small"][1], record["texts"].as_array().unwrap());
    let outputs = written(&model, &run["set"], texts);
    let same =
        outputs.iter().enumerate().filter(|(at, output)| run["tokens"][at] == **output).count();
    assert!(same >= 10, "{same} of 20");
}

#[test]
fn an_output_depends_neither_on_its_batch_nor_on_the_threads() {
    let record = record();
    let texts = record["texts"].as_array().unwrap();
    for (precision, set) in
        [Precision::Int8, Precision::F32].into_iter().zip([r#"{"beams":4}"#, r#"{"beams":1}"#])
    {
        let set = serde_json::from_str(set).unwrap();
        let (one, three) =
            (load("tiny-bart", precision, 1).unwrap(), load("tiny-bart", precision, 3).unwrap());
        let alone: Vec<_> = texts.chunks(1).flat_map(|text| written(&one, &set, text)).collect();
        let together = std::thread::scope(|scope| {
            let callers: Vec<_> =
                texts.chunks(3).map(|texts| scope.spawn(|| written(&three, &set, texts))).collect();
            callers.into_iter().flat_map(|caller| caller.join().unwrap()).collect::<Vec<_>>()
        });
        assert_eq!(together, alone);
    }
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn a_short_input_is_not_held_to_the_minimum_length() {
    let model = t5(Precision::F32);
    let tokens = |min_length| {
        let generator = SummarizationPipeline::new(
            model.clone(),
            &GenerationConfig { min_length, ..GenerationConfig::default() },
        )
        .unwrap();
        generator.tokens(&[request("The bridge reopened on Monday.")]).unwrap()[0].tokens.len()
    };
    assert!(tokens(None) < 20 && tokens(Some(30)) >= 29);
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn a_language_that_the_vocabulary_lacks_is_refused() {
    let model = t5(Precision::F32);
    let generator = SummarizationPipeline::new(model, &GenerationConfig::default()).unwrap();
    let known = Language::all().filter(|&language| generator.check(language).is_ok());
    assert_eq!(known.map(Language::code).collect::<Vec<_>>(), ["en", "und", "de", "fr", "ro"]);
}

#[test]
fn a_text_that_spells_a_special_token_stays_text() {
    let model = load("tiny-bart", Precision::F32, 1).unwrap();
    assert!(
        SummarizationPipeline::new(model, &GenerationConfig::default()).unwrap().measure("</s>")
            > 1
    );
}

#[test]
fn damaged_files_give_errors_and_no_panic() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(3), 0);
    let files = ["config.json", "generation_config.json", "model.safetensors", "tokenizer.json"];
    for round in 0..200 {
        let folder = tempfile::tempdir().unwrap();
        for (at, file) in files.iter().enumerate() {
            let mut bytes = std::fs::read(format!("{FOLDER}/tiny-bart/{file}")).unwrap();
            let digits: Vec<_> =
                (0..bytes.len().min(6000)).filter(|&at| bytes[at].is_ascii_digit()).collect();
            match (at == round % files.len(), random.u8(..4)) {
                (false, _) => {}
                (_, 0) => bytes.truncate(random.usize(..bytes.len())),
                _ => bytes[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9'),
            }
            std::fs::write(folder.path().join(file), bytes).unwrap();
        }
        let model = load(folder.path().to_str().unwrap(), Precision::F32, 1);
        let result = model.and_then(|model| {
            SummarizationPipeline::new(model, &GenerationConfig::default())?
                .tokens(&[request("It rained.")])
        });
        // A panic while writing would come back as this error.
        assert!(
            result
                .as_ref()
                .err()
                .is_none_or(|error| !error.to_string().contains("could not be run"))
        );
        refused += usize::from(result.is_err());
    }
    assert!(refused > 60, "{refused}");
}
