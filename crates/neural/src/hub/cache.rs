//! The layout of the Hugging Face cache, and the variables that configure it.

use std::path::PathBuf;

pub fn env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn home() -> PathBuf {
    let caches = || match env_var("XDG_CACHE_HOME") {
        Some(caches) => caches.into(),
        None => std::env::home_dir().unwrap_or_default().join(".cache"),
    };
    env_var("HF_HOME").map_or_else(|| caches().join("huggingface"), PathBuf::from)
}

/// A model's folder in the standard cache.
pub fn repository(name: &str) -> PathBuf {
    let cache = env_var("HF_HUB_CACHE").map_or_else(|| home().join("hub"), PathBuf::from);
    cache.join(format!("models--{}", name.replace('/', "--")))
}

/// The folder for files that are derived from models.
pub fn assets() -> PathBuf {
    env_var("HF_ASSETS_CACHE").map_or_else(|| home().join("assets"), PathBuf::from).join("gistmill")
}

/// Whether this is safe as one component of a URL or a path.
pub fn is_safe_name(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_alphanumeric())
        && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

/// Bytes as lower-case hexadecimal digits.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
