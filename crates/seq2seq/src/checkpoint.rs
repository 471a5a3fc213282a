//! The stored form of a model or a run: a safetensors file.
//!
//! Its metadata has the one key `gistmill`, whose value is JSON: the format's `version`, an `about`
//! with all that is not a tensor, and a CRC-32 `checksum` of that and of the tensors' bytes in the
//! order of their names.

use std::collections::BTreeMap;

use gistmill_nn::Matrix;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Error;

const KEY: &str = "gistmill";
const VERSION: u32 = 1;

pub type StateDict = BTreeMap<String, Matrix>;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(default)]
    checksum: u32,
    #[serde(default)]
    about: serde_json::Value,
}

fn checksum<'a>(about: &str, tensors: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    sum.update(about.as_bytes());
    tensors.for_each(|bytes| sum.update(bytes));
    sum.finalize()
}

pub fn write(about: &impl Serialize, state_dict: StateDict) -> Result<Vec<u8>, Error> {
    let failed = |error: &dyn std::error::Error| Error::Compute(error.to_string());
    let bytes = |(name, matrix): (String, Matrix)| {
        let shape = (matrix.height(), matrix.width);
        (
            name,
            shape,
            matrix.values.into_iter().map(f32::to_le_bytes).collect::<Vec<_>>().into_flattened(),
        )
    };
    let tensors: Vec<_> = state_dict.into_iter().map(bytes).collect();
    // It is a string within the header, so that the checksum covers exactly the bytes that are read.
    let about = serde_json::to_string(about).map_err(|error| failed(&error))?;
    let checksum = checksum(&about, tensors.iter().map(|(_, _, bytes)| &bytes[..]));
    let header = Header { version: VERSION, checksum, about: about.into() };
    let header = serde_json::to_string(&header).map_err(|error| failed(&error))?;
    let views = tensors.iter().map(|(name, (rows, columns), bytes)| {
        TensorView::new(Dtype::F32, vec![*rows, *columns], bytes).map(|view| (name, view))
    });
    (views.collect::<Result<Vec<_>, _>>())
        .and_then(|views| safetensors::serialize(views, Some([(KEY.into(), header)].into())))
        .map_err(|error| failed(&error))
}

pub fn read<T: DeserializeOwned>(file: &[u8]) -> Result<(T, StateDict), Error> {
    let (_, metadata) = SafeTensors::read_metadata(file).map_err(damaged)?;
    let header = metadata.metadata().as_ref().and_then(|all| all.get(KEY));
    let header = header.ok_or_else(|| damaged("gistmill did not write it"))?;
    let header: Header = serde_json::from_str(header).map_err(damaged)?;
    if header.version > VERSION {
        return Err(Error::Newer(header.version));
    }
    let tensors = BTreeMap::from_iter(SafeTensors::deserialize(file).map_err(damaged)?.tensors());
    let about = header.about.as_str().unwrap_or_default();
    if checksum(about, tensors.values().map(TensorView::data)) != header.checksum {
        return Err(damaged("its checksum is wrong"));
    }
    let array = |(name, view): (String, TensorView)| match (view.dtype(), view.shape()) {
        (Dtype::F32, &[_, width]) => {
            let values = view.data().as_chunks().0.iter().copied().map(f32::from_le_bytes);
            match values.clone().all(f32::is_finite) {
                true => Ok((name, Matrix { width, values: values.collect() })),
                false => Err(damaged(format!("`{name}` has a weight that is no number"))),
            }
        }
        _ => Err(damaged(format!("`{name}` is not a matrix of floats"))),
    };
    let state_dict = tensors.into_iter().map(array).collect::<Result<_, _>>()?;
    Ok((serde_json::from_str(about).map_err(damaged)?, state_dict))
}

pub fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}
