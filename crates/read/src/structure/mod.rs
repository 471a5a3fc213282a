//! Structure detection, shared by every format: headings, lists, speaker turns, abstracts and boilerplate.
//!
//! It sees only text and blocks, and never changes the text. Each cue is tried where it can occur, at
//! the start of a line or at a rare word, so a plain article costs a few microseconds.

mod cues;
mod dateline;
mod headings;
mod letter;
mod lists;
mod notices;
mod sections;
pub mod stamps;
pub mod tables;
pub mod title;
pub mod turns;

pub use cues::{is_name, mark_boilerplate};
use gistmill_core::Document;
pub use letter::{Medium, is_attribution, is_quoted};
pub use lists::marker_length;
#[cfg(feature = "documents")]
pub use notices::is_caption;

/// The document with the kind of each block detected.
pub fn annotate(mut document: Document, medium: Medium) -> Document {
    let (text, blocks) = document.blocks_mut();
    // In a mail, a short unpunctuated line is more often the message.
    if medium == Medium::Unknown {
        headings::unmark_prose(text, blocks);
        headings::mark(text, blocks);
    }
    let turns = turns::mark(text, blocks);
    if turns.is_empty() {
        letter::mark(text, blocks, medium);
        sections::mark(text, blocks);
        notices::mark(text, blocks);
        if medium != Medium::Unknown {
            letter::mark_bare_signature(text, blocks);
        }
        lists::mark(text, blocks);
        dateline::mark(text, blocks);
    }
    document.set_turns(turns);
    if medium == Medium::Unknown {
        title::mark(&mut document);
    }
    document
}
