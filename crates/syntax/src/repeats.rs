//! Parsing is slow beside all else, so a sentence that recurs is parsed once.

use foldhash::HashMap;

/// What `make` gives for each text, in order. A result is kept only until its text's last use.
pub fn once_each<'a, T: Clone>(
    texts: impl IntoIterator<Item = &'a str>,
    mut make: impl FnMut(&'a str) -> T,
) -> impl Iterator<Item = T> {
    let texts = Vec::from_iter(texts);
    let last: HashMap<_, _> = texts.iter().copied().zip(0..).collect();
    let mut kept = HashMap::<_, T>::default();
    texts.into_iter().zip(0_usize..).map(move |(text, at)| match last[text] == at {
        true => kept.remove(text).unwrap_or_else(|| make(text)),
        false => kept.entry(text).or_insert_with(|| make(text)).clone(),
    })
}
