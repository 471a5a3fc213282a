//! What stands in for the `syntax` module in a build without it.

use std::path::Path;

use gistmill_core::{Analysis, Recipe};
use serde_json::Value;

use crate::error::Error;
use crate::model::Kind;
use crate::options::Options;

pub(crate) fn kind(_: &Path) -> Option<Kind> {
    None
}

pub(crate) struct Syntax;

impl Syntax {
    pub fn new(options: &Options, _: &str) -> Result<Self, Error> {
        if options.compress || options.tree.is_some() || options.parser.is_some() {
            return Err(Error::Options(
                "this build has no parser; build it with the cargo feature `syntax`".into(),
            ));
        }
        Ok(Self)
    }

    pub fn equip<T>(
        &self,
        analysis: Analysis,
        recipe: Recipe,
        _: Option<&Value>,
        work: impl FnOnce(&Analysis, &Recipe) -> Result<T, gistmill_core::Error>,
    ) -> Result<T, Error> {
        Ok(work(&analysis, &recipe)?)
    }
}
