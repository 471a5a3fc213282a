//! A summary in the making.

use std::cell::RefCell;

use foldhash::HashMap;

use super::explain::Explainer;
use super::{Recipe, order};
use crate::analysis::{Analysis, TermKey};
use crate::budget::Limit;
use crate::error::Error;
use crate::focus::Focused;
use crate::rank::Context;
use crate::revise::{Reviser, Shortened, Wording};
use crate::select::{Pick, Selection};
use crate::shorten::{MARK, fitting_start};
use crate::summary::{Match, Passage, PassageKind, Summary};
use crate::words::for_each_word_in;

/// An input, ranked for its reader.
pub struct Draft<'a> {
    /// The input.
    pub analysis: &'a Analysis<'a>,
    /// How it is to be summarized.
    pub recipe: &'a Recipe<'a>,
    /// Its ranking.
    pub focused: Focused,
    /// The budget.
    pub limit: Limit,
    /// What the reader should know.
    pub warnings: Vec<String>,
    explainer: Option<Explainer>,
    /// What the recipe's shortener has made of sentences so far.
    shortened: RefCell<HashMap<String, Wording>>,
}

impl<'a> Draft<'a> {
    /// Ranks the input.
    pub fn new(analysis: &'a Analysis<'a>, recipe: &'a Recipe<'a>) -> Result<Self, Error> {
        let context =
            Context { corpus: recipe.corpus, explain: recipe.explain, ..Context::of(analysis) };
        let mut focused = recipe.focus.rank(recipe.ranker, context)?;
        let mut warnings = std::mem::take(&mut focused.ranking.warnings);
        warnings.extend(recipe.shortener.and_then(|shortener| shortener.warning()));
        let explainer = recipe.explain.then(|| Explainer::new(&focused.ranking));
        Ok(Self {
            analysis,
            recipe,
            limit: recipe.budget.limit(analysis),
            focused,
            warnings,
            explainer,
            shortened: RefCell::default(),
        })
    }

    /// The same ranking under a recipe that differs only in its budget.
    pub(crate) fn with_recipe<'b>(&self, recipe: &'b Recipe<'b>) -> Draft<'b>
    where
        'a: 'b,
    {
        Draft {
            analysis: self.analysis,
            recipe,
            limit: recipe.budget.limit(self.analysis),
            focused: self.focused.clone(),
            warnings: Vec::new(),
            explainer: None,
            shortened: RefCell::default(),
        }
    }

    /// The reviser followed by the recipe's shortener, if it has one.
    fn shortening<'b>(&'b self, first: Option<&'b dyn Reviser>) -> Option<Shortened<'b>> {
        let (worth, done) = (&self.focused.ranking.worth, &self.shortened);
        self.recipe.shortener.map(|shortener| Shortened { first, shortener, worth, done })
    }

    /// Whether the reader knows the sentence already.
    pub fn is_known(&self, sentence: usize) -> bool {
        self.focused.known.get(sentence) == Some(&true)
    }

    /// The selector's picks in its order, and the sentence to cut if there are none.
    pub fn select(&mut self, reviser: Option<&dyn Reviser>) -> (Vec<Pick>, Option<usize>) {
        let (analysis, Focused { ranking, query, known, meanings }) =
            (self.analysis, &self.focused);
        let context = Context {
            corpus: self.recipe.corpus,
            query: query.as_ref(),
            meanings: meanings.as_ref(),
            ..Context::of(analysis)
        };
        let shortened = self.shortening(reviser);
        let mut selection = Selection::new(analysis, &ranking.scores, self.limit)
            .within(context, &ranking.worth)
            .barring(known)
            .revised_by(shortened.as_ref().map_or(reviser, |both| Some(both)));
        self.recipe.selector.select(&mut selection);
        let best = selection.best();
        let (picks, mut warnings) = selection.finish();
        self.warnings.append(&mut warnings);
        (picks, best)
    }

    /// The summary of the sentences that the selector chooses.
    pub fn extract(&mut self, reviser: Option<&dyn Reviser>) -> Result<Summary, Error> {
        let (picks, best) = self.select(reviser);
        let quote =
            |(order, &pick): (usize, &Pick)| (pick.sentence, self.quote(order, pick, reviser));
        let passages = picks.iter().enumerate().map(quote).collect();
        let analysis = self.analysis;
        self.finish(passages, best, |passages| order::for_reading(analysis, passages))
    }

    /// The passage of the selector's pick number `order`, from 0.
    pub fn quote(&self, order: usize, pick: Pick, reviser: Option<&dyn Reviser>) -> Passage {
        self.passage(
            order,
            pick,
            self.shortening(reviser).as_ref().map_or(reviser, |both| Some(both)),
        )
    }

    fn passage(&self, order: usize, pick: Pick, reviser: Option<&dyn Reviser>) -> Passage {
        let (analysis, ranking) = (self.analysis, &self.focused.ranking);
        let sentence = &analysis.sentences()[pick.sentence];
        let Wording { text, spans, label } = Wording::by(reviser, analysis, pick.sentence);
        Passage {
            text,
            label,
            heading: None,
            document: sentence.document,
            span: sentence.span,
            kind: if spans.is_empty() { PassageKind::Verbatim } else { PassageKind::Compressed },
            spans,
            matches: Vec::new(),
            score: ranking.scores[pick.sentence],
            location: Default::default(),
            explanation: self
                .explainer
                .as_ref()
                .map(|why| why.explain(analysis, ranking, order, pick)),
            evidence: Vec::new(),
            support: None,
            replaced: None,
            original: None,
        }
    }

    /// The passage of a sentence that was chosen for its score alone. No shortener has it.
    pub fn cite(&self, order: usize, sentence: usize, reviser: Option<&dyn Reviser>) -> Passage {
        self.passage(order, Pick { sentence, gain: self.focused.ranking.scores[sentence] }, reviser)
    }

    /// Those of the passages that the budget has room for, taken in turn.
    pub fn fitting<K>(
        &self,
        passages: impl IntoIterator<Item = (K, Passage)>,
    ) -> Vec<(K, Passage)> {
        let mut room = self.limit.length.saturating_add(self.limit.separator);
        let fits = |(_, passage): &(K, Passage)| {
            let length = self.limit.measure(&passage.to_string()) + self.limit.separator;
            room.checked_sub(length).map(|left| room = left).is_some()
        };
        passages.into_iter().filter(fits).take(self.limit.sentences).collect()
    }

    /// The summary of these passages, which come best first, each with a key by which `arrange` puts
    /// them in order. If there are none, the sentence `best` is cut to fit.
    pub fn finish<K: Clone>(
        &mut self,
        mut passages: Vec<(K, Passage)>,
        best: Option<usize>,
        arrange: impl Fn(&mut Vec<(K, Passage)>),
    ) -> Result<Summary, Error> {
        // Token counts do not quite add up across sentences, so the final text is measured whole.
        while self.limit.separator > 0 && !passages.is_empty() {
            let mut arranged = passages.clone();
            arrange(&mut arranged);
            let lines: Vec<_> = arranged.iter().map(|(_, passage)| passage.to_string()).collect();
            if self.limit.measure(&lines.join("\n")) <= self.limit.length {
                break;
            }
            passages.pop();
        }
        arrange(&mut passages);
        let mut passages: Vec<_> = passages.into_iter().map(|(_, passage)| passage).collect();
        match best {
            _ if !passages.is_empty() => {}
            Some(best) => passages.push(self.cut(best)?),
            None => self.warnings.push("the text says nothing that is not known already".into()),
        }
        self.locate(&mut passages);
        Ok(Summary {
            passages,
            language: self.analysis.language(),
            translated_to: None,
            method: self.recipe.name.into(),
            decisions: Vec::new(),
            actions: Vec::new(),
            aspects: Vec::new(),
            warnings: std::mem::take(&mut self.warnings),
        })
    }

    /// The sentence, or as much of its start as fits.
    fn cut(&mut self, sentence: usize) -> Result<Passage, Error> {
        let mut passage = self.passage(0, Pick { sentence, gain: 0.0 }, None);
        if self.limit.measure(&passage.to_string()) > self.limit.length {
            if let Some(lead) = crate::cues::denying_lead_in(self.analysis, sentence) {
                return self.cut(lead);
            }
            self.warnings.push("no whole sentence fits the budget, so the best one was cut".into());
            let text = self.analysis.text(sentence);
            let end = fitting_start(text, &self.limit).ok_or(Error::BudgetTooSmall)?;
            passage.text = format!("{}{MARK}", crate::document::fold_whitespace(&text[..end]));
            passage.span.end = passage.span.start + end;
            passage.kind = PassageKind::Truncated;
        }
        Ok(passage)
    }

    /// Gives each passage its place in the source, and its matches with the query.
    pub fn locate(&self, passages: &mut [Passage]) {
        let mut passages: Vec<_> = passages.iter_mut().collect();
        passages.sort_by_key(|passage| passage.document);
        for run in passages.chunk_by_mut(|a, b| a.document == b.document) {
            let locate = self.analysis.documents()[run[0].document].locator();
            for passage in run {
                passage.location = locate(passage.span.start);
                passage.matches = self.matches(passage);
            }
        }
    }

    fn matches(&self, passage: &Passage) -> Vec<Match> {
        let query = self.focused.query.as_ref().filter(|_| passage.kind != PassageKind::Generated);
        let Some(query) = query else { return Vec::new() };
        let asked = query.term_keys(self.analysis);
        let find = |text: &str, span: crate::Span| {
            let mut found = Vec::new();
            for_each_word_in(text, span, |word| {
                if asked.contains(&TermKey::of(&text[word], self.analysis.language())) {
                    found.push(word);
                }
            });
            found
        };
        let source = self.analysis.documents()[passage.document].text();
        let kept = if passage.spans.is_empty() {
            std::slice::from_ref(&passage.span)
        } else {
            &passage.spans
        };
        let in_source = kept.iter().flat_map(|&span| find(source, span));
        let in_text = find(&passage.text, (0..passage.text.len()).into());
        in_text
            .into_iter()
            .zip(in_source)
            .map(|(in_text, in_source)| Match { in_text, in_source })
            .collect()
    }
}
