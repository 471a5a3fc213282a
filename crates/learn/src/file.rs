//! A model as bytes: a mark, the format's version, a CRC-32, and the features' names and the weights in
//! the postcard encoding. The two numbers have four bytes each, the lowest first.

use crate::error::Error;
use crate::features;
use crate::learners::Scorer;
use crate::model::Model;

const MARK: &[u8; 16] = b"gistmill ranker\n";
const VERSION: u32 = 1;

impl Model {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let names: Vec<_> = self.features.iter().map(|feature| feature.name).collect();
        let body = postcard::to_allocvec(&(names, &self.scorer)).expect("a vector takes any value");
        [&MARK[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// The model in a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let cut_short = !bytes.is_empty() && MARK.starts_with(bytes);
        let rest = bytes.strip_prefix(MARK).ok_or(if cut_short {
            Error::Damaged
        } else {
            Error::NotAModel
        })?;
        let (version, rest) = rest.split_first_chunk().ok_or(Error::Damaged)?;
        let (checksum, body) = rest.split_first_chunk().ok_or(Error::Damaged)?;
        match u32::from_le_bytes(*version) {
            VERSION if crc32fast::hash(body) == u32::from_le_bytes(*checksum) => {}
            version if version > VERSION => {
                return Err(Error::Newer(format!("format {version}; this reads {VERSION}")));
            }
            _ => return Err(Error::Damaged),
        }
        let (names, scorer): (Vec<&str>, Scorer) =
            postcard::from_bytes(body).map_err(|_| Error::Damaged)?;
        let known = |name: &&str| {
            features::find(name).ok_or_else(|| Error::Newer(format!("it has a feature {name:?}")))
        };
        let features = names.iter().map(known).collect::<Result<Vec<_>, _>>()?;
        let fits = match &scorer {
            Scorer::Networks(networks) => networks.takes(features.len()),
            Scorer::Svm(ensemble) => ensemble.takes(features.len()),
            Scorer::Svr(svr) => svr.takes(features.len()),
            Scorer::Crf(crf) => crf.takes(features.len()),
        };
        if fits && !features.is_empty() {
            Ok(Self { features, scorer })
        } else {
            Err(Error::Damaged)
        }
    }
}
