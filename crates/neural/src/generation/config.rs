//! A model's generation settings, and the caller's changes to them.

use gistmill_decode::{EarlyStopping, GenerationConfig, SearchConfig};
use serde_json::Value;

use crate::error::Error;
use crate::model::Model;

/// The greatest length for a model that names none.
const MAX_LENGTH: usize = 200;
/// Each beam takes memory and time, and more than a few make summaries worse.
const MAX_BEAMS: usize = 64;

/// The text that a task's input opens with, and its settings. They are those that the model has for the
/// task, then those of its generation_config.json, then those of its config.json.
pub fn for_task(
    model: &Model,
    task: &str,
    overrides: &GenerationConfig,
) -> Result<(String, SearchConfig), Error> {
    let (config, general) = (&model.config.json, model.files.json("generation_config.json")?);
    let sources = [&config["task_specific_params"][task], &general, config];
    let get = |key: &str| sources.iter().map(|source| &source[key]).find(|value| !value.is_null());
    let size = |key| get(key).and_then(Value::as_u64).map(|size| size as usize);
    let number = |key| get(key).and_then(Value::as_f64).map(|number| number as f32);
    let vocabulary = model.network.encoder.embedding.words.rows as u64;
    let tokens = |value: &Value| {
        let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        Vec::from_iter(
            all.iter().filter_map(Value::as_u64).filter(|&id| id < vocabulary).map(|id| id as u32),
        )
    };
    let token = |key| get(key).and_then(|value| tokens(value).first().copied());
    let list = |key| get(key).and_then(Value::as_array).into_iter().flatten().map(tokens);
    let wrong = |problem: String| Err(Error::new(&model.files.name, problem));

    let (Some(start), Some(end)) = (token("decoder_start_token_id"), token("eos_token_id")) else {
        return wrong(
            "its settings lack `decoder_start_token_id` or `eos_token_id`; add them".into(),
        );
    };
    let own_max = size("max_new_tokens").map(|new| new.saturating_add(1)).or(size("max_length"));
    let own_min = size("min_new_tokens").map(|new| new.saturating_add(1)).or(size("min_length"));
    let search_config = SearchConfig {
        beams: overrides.beams.or(size("num_beams")).unwrap_or(1),
        start: [start].into_iter().chain(token("forced_bos_token_id")).collect(),
        end: Some(end),
        min_length: overrides.min_length.or(own_min).unwrap_or(0),
        max_length: overrides
            .max_length
            .or(own_max)
            .unwrap_or(MAX_LENGTH)
            .min(model.network.window),
        force_end: token("forced_eos_token_id").is_some(),
        length_penalty: overrides.length_penalty.or(number("length_penalty")).unwrap_or(1.0),
        early_stopping: match get("early_stopping") {
            Some(Value::Bool(true)) => EarlyStopping::Always,
            Some(never) if never == "never" => EarlyStopping::Never,
            _ => EarlyStopping::Heuristic,
        },
        no_repeat_ngram: overrides.no_repeat_ngram.or(size("no_repeat_ngram_size")).unwrap_or(0),
        repetition_penalty: number("repetition_penalty").unwrap_or(1.0),
        bad_words: list("bad_words_ids")
            .chain(list("suppress_tokens"))
            .filter(|run| *run != [end])
            .collect(),
    };
    if !(1..=MAX_BEAMS).contains(&search_config.beams) {
        return wrong(format!(
            "it cannot search with {} beams; set `beams` to 1 to {MAX_BEAMS}",
            search_config.beams
        ));
    }
    if search_config.max_length < search_config.start.len() + 2 {
        return wrong("`max_length` leaves no room for a word; raise it".into());
    }
    // A model's general prefix is at most a space, which transformers' `generate` does not add.
    let prefix = get("prefix").and_then(Value::as_str).filter(|prefix| !prefix.trim().is_empty());
    Ok((prefix.unwrap_or_default().into(), search_config))
}
