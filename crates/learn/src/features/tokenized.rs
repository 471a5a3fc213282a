//! A topic as term ids, which training keeps after the text is gone.

use gistmill_core::analysis::Term;

use super::Topic;

pub struct TokenizedTopic {
    pub terms: Vec<Term>,
    pub documents: usize,
    pub spoken: bool,
    pub has_query: bool,
    /// How well each sentence reads alone, as the untrained method has it.
    pub forms: Vec<f32>,
    /// The terms of each sentence, without filler, end to end, and where each sentence ends.
    pub tokens: Vec<u32>,
    pub ends: Vec<usize>,
}

impl TokenizedTopic {
    pub fn new(topic: &Topic) -> Self {
        let (analysis, terms) = (topic.analysis(), topic.analysis().terms());
        let (mut tokens, mut ends) =
            (Vec::with_capacity(analysis.token_count()), Vec::with_capacity(analysis.len()));
        for i in 0..analysis.len() {
            let all = analysis.tokens(i).iter().map(|token| token.term.index() as u32);
            if topic.lengths()[i] as usize == all.len() {
                tokens.extend(all);
            } else {
                tokens.extend(all.filter(|&term| !terms[term as usize].filler));
            }
            ends.push(tokens.len());
        }
        let (documents, spoken, has_query) =
            (analysis.documents().len(), analysis.is_spoken(), topic.has_query());
        let forms = topic
            .gist()
            .factors
            .iter()
            .filter(|(name, _)| *name == "form")
            .flat_map(|(_, forms)| forms);
        let forms = forms.map(|&form| form as f32).collect();
        Self { terms: terms.into(), forms, documents, spoken, has_query, tokens, ends }
    }

    pub fn sentence(&self, i: usize) -> &[u32] {
        &self.tokens[i.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[i]]
    }
}
