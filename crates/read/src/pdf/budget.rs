//! The bounds on what a PDF makes its parser do: decompress streams, and draw them again and again.

use std::collections::HashMap;

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::content::UntypedIter;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    CONTENTS, FORM, IMAGE, RESOURCES, SUBTYPE,
};
use hayro_interpret::hayro_syntax::object::{Array, Name, Object, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use memchr::memmem;

use super::filters;
use crate::error::ErrorKind;
use crate::limits;

/// The parser draws no form within more forms than this.
const MAX_FORM_DEPTH: usize = 50;
/// To draw any form takes as long as this many bytes of one.
const FORM_COST: usize = 256;
/// Each saved state takes a kilobyte. Some programs forget to restore them, so many are allowed.
const SAVED_STATES: usize = 100_000;

/// What is left for the pages that have not been drawn.
pub struct Budget {
    /// The bytes of their content and of each form once, which may be in memory together.
    content: usize,
    /// The bytes of forms, each as often as it is drawn.
    drawn: usize,
    forms: HashMap<ObjectIdentifier, usize>,
}

impl Budget {
    /// Checks the size of all streams but pictures, which are checked if OCR needs them.
    pub fn new(file: &[u8], stored: usize) -> Result<Self, ErrorKind> {
        if nests_too_deep(file) {
            return Err(ErrorKind::TooDeep);
        }
        let content = limits::unpacked_limit(stored);
        if let Ok(pdf) = Pdf::new(without_object_streams(file)) {
            let streams = pdf.objects().into_iter().filter_map(Object::into_stream);
            filters::check(
                &Vec::from_iter(streams.filter(|stream| !is(stream, IMAGE))),
                limits::UNPACKED,
            )?;
        }
        let drawn = limits::UNPACKED.max(stored.saturating_mul(limits::RATIO));
        Ok(Self { content, drawn, forms: HashMap::new() })
    }

    /// Counts a page that is about to be drawn.
    pub fn spend(&mut self, page: &Page) -> Result<(), ErrorKind> {
        let list = page.raw().get::<Array>(CONTENTS);
        let listed = list.iter().flat_map(|list| list.filter_iter());
        let streams: Vec<Stream> = page.raw().get(CONTENTS).into_iter().chain(listed).collect();
        filters::check(&streams, self.content)?;
        let content = page.page_stream().unwrap_or_default();
        self.content = self.content.saturating_sub(content.len());
        let drawn = self.forms_in(content, page.resources(), 0)?;
        self.drawn = self.drawn.checked_sub(drawn).ok_or(ErrorKind::TooComplex)?;
        Ok(())
    }

    /// The bytes of the forms that some content draws, with those that they draw.
    fn forms_in(
        &mut self,
        content: &[u8],
        resources: &Resources,
        depth: usize,
    ) -> Result<usize, ErrorKind> {
        let may_draw = !resources.x_objects.is_empty()
            && depth < MAX_FORM_DEPTH
            && memmem::find(content, b"Do").is_some();
        if !may_draw && content.len() < 2 * SAVED_STATES {
            return Ok(0);
        }
        let (mut instructions, mut saved, mut drawn) =
            (UntypedIter::new(content), 0_usize, 0_usize);
        while let Some(instruction) = instructions.next() {
            match (&**instruction.operator, instruction.operands().last()) {
                (b"q", _) if saved == SAVED_STATES => return Err(ErrorKind::TooComplex),
                (b"q", _) => saved += 1,
                (b"Q", _) => saved = saved.saturating_sub(1),
                (b"Do", Some(Object::Name(name))) if may_draw => {
                    if let Some(form) = resources.get_x_object(name).filter(|form| is(form, FORM)) {
                        drawn = drawn.saturating_add(self.form(&form, resources, depth)?);
                    }
                }
                _ => {}
            }
        }
        Ok(drawn)
    }

    fn form(&mut self, form: &Stream, outer: &Resources, depth: usize) -> Result<usize, ErrorKind> {
        if let Some(&size) = self.forms.get(&form.obj_id()) {
            return Ok(size);
        }
        filters::check(std::slice::from_ref(form), self.content)?;
        let content = form.decoded_data().unwrap_or_default();
        self.content = self.content.saturating_sub(content.len());
        let own = form.dict().get(RESOURCES).map(Resources::new);
        let inner = self.forms_in(&content, own.as_ref().unwrap_or(outer), depth + 1)?;
        let size = inner.saturating_add(content.len() + FORM_COST);
        self.forms.insert(form.obj_id(), size);
        Ok(size)
    }
}

/// The parser gives up on such a dictionary, but only to try again from each one within it.
fn nests_too_deep(file: &[u8]) -> bool {
    let (mut depth, mut last) = (0, 0);
    let opens = |&at: &usize| file[at + 2..].trim_ascii_start().starts_with(b"/");
    memmem::find_iter(file, "<<").filter(opens).any(|at| {
        let between = &file[std::mem::replace(&mut last, at)..at];
        depth = if between.contains(&b'>') { 1 } else { depth + 1 };
        depth > limits::NESTING
    })
}

fn is(stream: &Stream, subtype: &[u8]) -> bool {
    stream.dict().get::<Name>(SUBTYPE).as_deref() == Some(subtype)
}

/// A copy that the parser can open, and so decrypt, without decompressing anything. It lacks its index,
/// so it is scanned for objects; its streams of objects are not marked so; and its catalog, which may be
/// in one of those, is replaced by one with an empty page.
fn without_object_streams(file: &[u8]) -> Vec<u8> {
    let mut copy = file.to_vec();
    for word in ["startxref", "/ObjStm"] {
        memmem::find_iter(file, word).for_each(|at| copy[at + 1] = b'_');
    }
    let root = memmem::rfind_iter(file, "/Root").find_map(|at| {
        let rest = file[at + "/Root".len()..].trim_ascii_start();
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        str::from_utf8(&rest[..digits]).ok()?.parse::<i32>().ok()
    });
    let (root, pages) = (root.unwrap_or(i32::MAX - 1), i32::MAX);
    copy.extend(
        format!(
            "\n{root} 0 obj <</Type/Catalog/Pages {pages} 0 R>> endobj\n\
         {pages} 0 obj <</Type/Pages/Kids[<</Type/Page>>]>> endobj\n"
        )
        .bytes(),
    );
    copy
}
