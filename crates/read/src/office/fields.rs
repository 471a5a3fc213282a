//! Word's fields, in all three of its formats. A field is an instruction, which is never shown, and a
//! result. A form's check box or drop-down list and a `SYMBOL` have no result, but show something.

use crate::flow::{Flow, Font, Look, UNTICKED};

#[derive(Default)]
struct Field {
    instruction: String,
    /// What it shows in place of its result.
    answer: Option<String>,
    in_result: bool,
}

/// The fields that are open, the outermost first.
#[derive(Default)]
pub struct Fields(Vec<Field>);

pub const UNREAD_OBJECT: &str = "an object that another program embedded in it was not read";

/// Word nests them 20 deep.
const MAX_DEPTH: usize = 64;

/// What a check box shows.
pub fn check_box(is_ticked: bool) -> String {
    if is_ticked { "[x] " } else { UNTICKED }.into()
}

impl Fields {
    pub fn begin(&mut self) {
        if self.0.len() < MAX_DEPTH {
            self.0.push(Field::default());
        }
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Gives the innermost field the answer that was chosen in it.
    pub fn answer(&mut self, answer: Option<String>) {
        self.0
            .last_mut()
            .into_iter()
            .zip(answer)
            .for_each(|(field, answer)| field.answer = Some(answer));
    }

    /// Ends the instruction, and starts the result.
    pub fn separate(&mut self) {
        self.0.last_mut().into_iter().for_each(|field| field.in_result = true);
    }

    pub fn end(&mut self, look: Look, flow: &mut Flow) {
        let Some(field) = self.0.pop() else { return };
        let mut words = field.instruction.split_whitespace();
        match (field.answer, words.next()) {
            (Some(answer), _) => self.write(&answer, look, flow),
            (_, Some("SYMBOL")) if let Some(c) = words.next().and_then(character) => {
                let font = words.skip_while(|word| *word != "\\f").nth(1).map(Font::named);
                self.write(&c.to_string(), Look { font: font.or(look.font), ..look }, flow);
            }
            (_, Some("EMBED")) if words.next().is_some_and(is_equation) && !look.is_gone() => {
                flow.write_unread_equation();
            }
            (_, Some("EMBED")) if !look.is_gone() => flow.warn(UNREAD_OBJECT),
            (_, Some("EQ" | "eq")) if !field.in_result && !look.is_gone() => {
                flow.write_unread_equation()
            }
            _ => {}
        }
    }

    /// Adds text: to the page, or to the instruction that it stands in.
    pub fn write(&mut self, text: &str, look: Look, flow: &mut Flow) {
        let is_silent = |field: &&mut Field| {
            !field.in_result
                || field.answer.is_some()
                || field.instruction.trim_start().starts_with("SYMBOL")
        };
        match self.0.iter_mut().rfind(is_silent) {
            None => flow.write_run(text, look),
            Some(field) if !field.in_result && field.instruction.len() < 200 => {
                field.instruction += text
            }
            Some(_) => {}
        }
    }

    /// An instruction that a paragraph's end finds open was never closed, and must not hide the rest.
    pub fn end_paragraph(&mut self) {
        self.0.retain(|field| field.in_result && field.answer.is_none());
    }
}

/// Whether an embedded object of this class is an equation.
pub fn is_equation(class: &str) -> bool {
    class.contains("Equation") || class.contains("Math")
}

fn character(code: &str) -> Option<char> {
    let hexadecimal = code.strip_prefix("0x").map(|digits| u32::from_str_radix(digits, 16));
    char::from_u32(hexadecimal.unwrap_or_else(|| code.parse()).ok()?)
}
