//! What a request holds, whether it came as JSON, as a form or as a bare file.

use axum::body::Bytes;
use axum::http::StatusCode;
use gistmill::batch::Input;
use gistmill::fields::{self, Fields, ReadOptions};
use gistmill::read::{Format, Progress, Reader};
use serde_json::Value;

use crate::admission::Admission;
use crate::body::Part;
use crate::error::ApiError;

/// The fields that say what is summarized, and not how.
const INPUT: [&str; 4] = ["text", "documents", "title", "background"];

/// A body.
#[derive(Clone)]
pub enum Content {
    Form(Vec<Part>),
    Whole { media_type: String, charset: Option<String>, bytes: Bytes },
}

pub struct Upload {
    /// What the client calls it. It chooses the format and is never opened.
    pub name: String,
    format: Option<Format>,
    pub bytes: Bytes,
}

pub struct Request {
    /// From the query string and the body. Each is one that the path declares.
    pub fields: Fields,
    pub uploads: Vec<Upload>,
}

impl Request {
    /// `declared` has the schema of each field that it may have.
    pub fn new(declared: &Fields, query: &str, content: Content) -> Result<Self, ApiError> {
        let mut request = Self { fields: Fields::new(), uploads: Vec::new() };
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            request.add_text(declared, &name, &text);
        }
        match content {
            Content::Form(parts) => {
                parts.into_iter().try_for_each(|part| request.add_part(declared, part))?
            }
            Content::Whole { media_type, charset, bytes } => {
                request.add_whole(&media_type, charset, bytes)?
            }
        }
        match request.fields.keys().find(|name| !declared.contains_key(*name)) {
            Some(name) => {
                Err(gistmill::Error::unknown("field", name, declared.keys().map(String::as_str))
                    .into())
            }
            None => Ok(request),
        }
    }

    /// Adds a field that came as text. It is JSON, unless it is declared a string or a list of them.
    fn add_text(&mut self, declared: &Fields, name: &str, text: &str) {
        let kind = declared.get(name).map_or(&Value::Null, |schema| &schema["type"]);
        // That of an optional field is a list of its own and `null`.
        let kind = kind.get(0).unwrap_or(kind);
        let parsed = || serde_json::from_str::<Value>(text).ok();
        match (kind.as_str(), self.fields.entry(name).or_insert(Value::Null)) {
            // A form sends its empty boxes too.
            _ if text.is_empty() => {}
            (Some("string"), slot) => *slot = text.into(),
            (Some("array"), Value::Array(items)) => items.push(text.into()),
            (Some("array"), slot) => {
                *slot = parsed().filter(Value::is_array).unwrap_or_else(|| vec![text].into())
            }
            (_, slot) => *slot = parsed().unwrap_or_else(|| text.into()),
        }
    }

    fn add_part(
        &mut self,
        declared: &Fields,
        Part { name, file, bytes }: Part,
    ) -> Result<(), ApiError> {
        match file {
            Some(file)
                if !declared.contains_key(&name)
                    || ["text", "documents", "rows"].contains(&&*name) =>
            {
                if !(file.is_empty() && bytes.is_empty()) {
                    self.uploads.push(Upload { name: file, format: None, bytes });
                }
            }
            _ => match str::from_utf8(&bytes) {
                Ok(text) => self.add_text(declared, &name, text),
                Err(_) => {
                    return Err(ApiError::malformed(format!(
                        "the field `{name}` is not UTF-8; send it as plain text"
                    )));
                }
            },
        }
        Ok(())
    }

    fn add_whole(
        &mut self,
        media_type: &str,
        charset: Option<String>,
        bytes: Bytes,
    ) -> Result<(), ApiError> {
        // This is what curl calls a body unless it is told.
        let is_unlabelled = ["", "application/x-www-form-urlencoded"].contains(&media_type);
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_start();
        if json.is_empty() {
            return Ok(());
        }
        if media_type == "application/json" || is_unlabelled && json.starts_with(b"{") {
            let fields: Fields = serde_json::from_slice(json).map_err(|error| {
                ApiError::malformed(format!(
                    "the body is not one JSON object ({error}); correct it, or its Content-Type"
                ))
            })?;
            self.fields.extend(fields);
        } else if is_unlabelled {
            let message = "the body's type is not known; give its Content-Type, or send a form as `curl -F file=@PATH` does";
            return Err(ApiError::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unknown_type", message));
        } else {
            if let Some(charset) = charset {
                self.fields.entry("encoding").or_insert(charset.into());
            }
            self.uploads.push(Upload {
                name: "the body".into(),
                format: Format::from_media_type(media_type),
                bytes,
            });
        }
        Ok(())
    }

    /// Removes those of these fields that it has.
    pub fn take_record(&mut self, names: &[&str]) -> Fields {
        names.iter().filter_map(|name| self.fields.swap_remove_entry(*name)).collect()
    }

    /// Removes what there is to summarize: the text, and then the files.
    pub fn take_input(&mut self, admission: &mut Admission) -> Result<Input, ApiError> {
        let mut given = self.take_record(&INPUT);
        given.retain(|_, value| !value.is_null());
        let mut reader = fields::take::<ReadOptions>(&mut self.fields)?.reader()?;
        // Without files, the options of reading can only mean the text.
        if self.uploads.is_empty() && !reader.is_plain() && !given.is_empty() {
            let Some(Value::String(text)) = given.remove("text") else {
                let cause = "`documents` are plain; for `input_format`, `pages` or `sections`, give `text` or files";
                return Err(ApiError::options(cause));
            };
            reader.encoding = Default::default();
            self.uploads.push(Upload { name: "the text".into(), format: None, bytes: text.into() });
        }
        if !given.contains_key("text") && !given.contains_key("documents") {
            if self.uploads.is_empty() {
                return Err(ApiError::input(
                    "there is nothing to summarize; give `text`, `documents` or a file",
                ));
            }
            given.insert("documents".into(), Value::Array(Vec::new()));
        }
        let title = given.get("title").and_then(Value::as_str).map(String::from);
        let mut input = Input::take(&mut given.into()).map_err(ApiError::input)?;
        admission.count_text(input.size())?;
        for Upload { name, format, bytes } in self.uploads.drain(..) {
            let cancel = admission.cancel.clone();
            let progress = Some(Progress::new(move |_, _, _| !cancel.is_raised()));
            let documents = Reader { format: reader.format.or(format), progress, ..reader.clone() }
                .read(&name, &bytes[..])?;
            admission.count_text(documents.iter().map(|document| document.text().len()).sum())?;
            input.documents.extend(documents);
        }
        if let Some(first) = input.documents.first_mut() {
            first.title = title.or(first.title.take());
        }
        Ok(Input { cancel: Some(admission.cancel.clone()), ..input })
    }
}
