//! What stands in for the `generators` module in a build without it.

use gistmill_core::generate::Models;

use crate::error::Error;
use crate::methods::Open;
use crate::options::Options;

pub(crate) fn models(options: &Options, _: &str, _: Option<&dyn Open>) -> Result<Models, Error> {
    if options.asks_for_models() {
        let problem =
            "this build has no pretrained models; build it with the cargo feature `neural`";
        return Err(Error::Options(problem.into()));
    }
    Ok(Models::default())
}
