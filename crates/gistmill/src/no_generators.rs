//! What stands in for the `generators` module in a build without it.

use gistmill_core::Language;
use gistmill_core::generate::Models;

use crate::error::Error;
use crate::methods::Open;
use crate::options::Options;

pub(crate) fn check(options: &Options, _: &str, _: bool) -> Result<(), Error> {
    if options.asks_for_models() {
        let problem =
            "this build has no pretrained models; build it with the cargo feature `neural`";
        return Err(Error::Options(problem.into()));
    }
    Ok(())
}

pub(crate) fn models(
    _: &Options,
    _: Option<&dyn Open>,
    _: Option<Language>,
) -> Result<Models, Error> {
    Ok(Models::default())
}
