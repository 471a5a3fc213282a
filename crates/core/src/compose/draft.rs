//! A ranked input, and the steps from it to a summary that every composer shares.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::explain::Explainer;
use super::{Pipeline, highlight, order};
use crate::analysis::Analysis;
use crate::budget::Limit;
use crate::document::BlockKind;
use crate::error::Error;
use crate::focus::Focused;
use crate::query::Query;
use crate::rank::{Context, Priority, Ranking};
use crate::revise::{Reviser, Revision, ShorteningReviser};
use crate::select::{Pick, Selected, Selection};
use crate::summary::{Passage, PassageKind, Summary};

/// An input, ranked for its reader. It is a value: a composer derives other drafts, and changes none.
#[derive(Clone)]
pub struct Draft<'a> {
    analysis: &'a Analysis<'a>,
    pipeline: Pipeline<'a>,
    focused: Rc<Focused>,
    limit: Limit,
    warnings: Vec<String>,
    explainer: Option<Rc<Explainer>>,
    /// A cache of what the recipe's shortener has made of sentences.
    shortened: RefCell<HashMap<String, Revision>>,
}

impl<'a> Draft<'a> {
    /// Ranks the input.
    pub fn new(analysis: &'a Analysis<'a>, pipeline: &Pipeline<'a>) -> Result<Self, Error> {
        let Pipeline { corpus, explain, cancel, .. } = *pipeline;
        let context = Context { corpus, explain, cancel, ..Context::of(analysis) };
        let mut focused = pipeline.focus.rank(pipeline.ranker, pipeline.embedder, context)?;
        let mut warnings = std::mem::take(&mut focused.ranking.warnings);
        warnings.extend(pipeline.shortener.and_then(|shortener| shortener.warning()));
        Ok(Self {
            analysis,
            pipeline: *pipeline,
            limit: pipeline.budget.limit(analysis),
            explainer: explain.then(|| Explainer::new(&focused.ranking).into()),
            focused: focused.into(),
            warnings,
            shortened: RefCell::default(),
        })
    }

    /// The same under another limit.
    pub fn within(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    /// The same with warnings for its summary.
    pub fn warning(mut self, warnings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.warnings.extend(warnings.into_iter().map(Into::into));
        self
    }

    /// The same with a sentence's score overruled.
    pub fn prioritizing(mut self, sentence: usize, priority: Priority) -> Self {
        Rc::make_mut(&mut self.focused).ranking.prioritize(sentence, priority);
        self
    }

    /// The input.
    pub fn analysis(&self) -> &'a Analysis<'a> {
        self.analysis
    }

    /// How it is to be summarized.
    pub fn pipeline(&self) -> &Pipeline<'a> {
        &self.pipeline
    }

    /// Its ranking.
    pub fn ranking(&self) -> &Ranking {
        &self.focused.ranking
    }

    /// The query, if the input is relevant to it.
    pub fn query(&self) -> Option<&Query> {
        self.focused.query.as_ref()
    }

    /// The limit on the summary's length.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// Whether the sentence may be in the summary at all.
    pub fn allows(&self, sentence: usize) -> bool {
        self.ranking().priority(sentence) != Priority::Never
    }

    /// The reviser followed by the recipe's shortener, if it has one.
    fn shortening<'b>(&'b self, first: Option<&'b dyn Reviser>) -> Option<ShorteningReviser<'b>> {
        let (worth, done) = (&self.ranking().worth, &self.shortened);
        self.pipeline.shortener.map(|shortener| ShorteningReviser { first, shortener, worth, done })
    }

    /// Runs the selector.
    pub fn select(&self, reviser: Option<&dyn Reviser>) -> Selected {
        let (Pipeline { corpus, cancel, .. }, embeddings) =
            (self.pipeline, self.focused.embeddings.as_ref());
        let context = Context {
            corpus,
            cancel,
            query: self.query(),
            embeddings,
            ..Context::of(self.analysis)
        };
        let shortened = self.shortening(reviser);
        let mut selection = Selection::new(context, self.ranking(), self.limit)
            .revised_by(shortened.as_ref().map_or(reviser, |both| Some(both)));
        self.pipeline.selector.select(&mut selection);
        selection.finish()
    }

    /// The summary of the sentences that the selector chooses.
    pub fn extract(self, reviser: Option<&dyn Reviser>) -> Result<Summary, Error> {
        let (Selected { picks, best, warnings }, analysis) = (self.select(reviser), self.analysis);
        let quote =
            |(order, &pick): (usize, &Pick)| (pick.sentence, self.quote(order, pick, reviser));
        let passages = picks.iter().enumerate().map(quote).collect();
        self.warning(warnings)
            .finish(passages, best, |passages| order::for_reading(analysis, passages))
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
        let Revision { text, spans, label } = Revision::by(reviser, analysis, pick.sentence);
        Passage {
            text,
            label,
            heading: None,
            document: sentence.document,
            span: sentence.span,
            kind: match analysis.kind(pick.sentence) {
                _ if spans.is_empty() => PassageKind::Verbatim,
                BlockKind::Table => PassageKind::TableRow,
                _ => PassageKind::Compressed,
            },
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

    /// The summary of these passages, which come best first, each with a key by which `arrange` puts
    /// them in order. If there are none, the sentence `best` is cut to fit.
    pub fn finish<K: Clone>(
        mut self,
        mut passages: Vec<(K, Passage)>,
        best: Option<usize>,
        arrange: impl Fn(&mut Vec<(K, Passage)>),
    ) -> Result<Summary, Error> {
        while self.limit.is_estimate() && !passages.is_empty() {
            let mut arranged = passages.clone();
            arrange(&mut arranged);
            if self.limit.fits_lines(arranged.iter().map(|(_, passage)| passage)) {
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
            genre: self.pipeline.genre,
            method: self.pipeline.name.into(),
            decisions: Vec::new(),
            actions: Vec::new(),
            aspects: Vec::new(),
            warnings: self.warnings,
        })
    }

    /// The sentence, or as much of its start as fits.
    fn cut(&mut self, sentence: usize) -> Result<Passage, Error> {
        let mut passage = self.passage(0, Pick { sentence, gain: 0.0 }, None);
        if !self.limit.fits(&passage.to_string()) {
            if let Some(lead) = crate::cues::denying_lead_in(self.analysis, sentence) {
                return self.cut(lead);
            }
            self.warnings.push("no whole sentence fits the budget, so the best one was cut".into());
            let (text, end) = self.limit.truncate(self.analysis.text(sentence))?;
            (passage.text, passage.label, passage.spans) = (text, None, Vec::new());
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
                if let Some(query) = self.query().filter(|_| passage.kind != PassageKind::Generated)
                {
                    passage.matches = highlight::matches(self.analysis, query, passage);
                }
                if passage.kind == PassageKind::TableRow {
                    // Its headers stand outside its span.
                    passage.spans.clear();
                }
            }
        }
    }
}
