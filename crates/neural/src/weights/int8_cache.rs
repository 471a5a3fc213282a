//! The cache of int8 weights. A model is quantized once, and later starts only read the result.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gistmill_nn::gemm::{Calibration, Quantized};
use rayon::prelude::*;
use ring::digest::{SHA256, digest};
use safetensors::Dtype;

use super::linear::{checksum, names};
use super::loader::{Loader, Mode};
use super::tensors::{self, Tensors};
use crate::error::Error;
use crate::hub;

/// It is part of each file's name. A change to the quantization or to the calibration text must raise it.
const VERSION: u32 = 2;

/// Calls `build` with the int8 form of these weights for this purpose. If that is not cached, or is
/// damaged, `calibrate` must load the model and run it once on typical text.
pub fn load_int8<T>(
    paths: &[PathBuf],
    weights: &Arc<Tensors>,
    purpose: &str,
    calibrate: impl FnOnce(&Loader) -> Result<(), Error>,
    build: impl Fn(&Loader) -> Result<T, Error>,
) -> Result<T, Error> {
    let (folder, path) = location(paths, purpose)?;
    let load = |path: &Path| {
        build(&Loader { tensors: weights, mode: &Mode::Int8(Tensors::open(&[path.into()])?) })
    };
    if let Ok(built) = load(&path) {
        return Ok(built);
    }
    let mode = Mode::Calibrating(Mutex::default());
    calibrate(&Loader { tensors: weights, mode: &mode })?;
    let Mode::Calibrating(layers) = mode else { unreachable!("it was made so above") };
    let mut layers = layers.into_inner().unwrap_or_else(PoisonError::into_inner);
    layers.sort_by(|a, b| a.0.names.cmp(&b.0.names));
    let entries = layers.par_iter().map(|(linear, observer)| {
        let calibration =
            observer.get().cloned().unwrap_or_else(|| Calibration::identity(linear.inputs));
        let Quantized { weights, terms } = linear.quantize(weights, calibration)?;
        let (sum, [of_weights, of_terms, of_sum]) = (checksum(&weights, &terms), names(linear));
        let terms = terms.iter().flat_map(|term| term.to_le_bytes()).collect();
        Ok([
            (of_weights, Dtype::I8, weights),
            (of_terms, Dtype::F32, terms),
            (of_sum, Dtype::U8, sum.into()),
        ])
    });
    let entries = entries.collect::<Result<Vec<_>, Error>>()?.into_flattened();
    hub::write_atomically(
        &path,
        &folder,
        |path| load(path).is_ok(),
        |file| {
            // Files that were made from earlier weights at the same path are stale.
            for stale in std::fs::read_dir(&folder)?.flatten().map(|entry| entry.path()) {
                if stale.extension() == path.extension() {
                    let _ = std::fs::remove_file(stale);
                }
            }
            Ok(tensors::write(&entries, file)?)
        },
    )?;
    load(&path)
}

/// The folder, named after the paths of the weights, and the file, named after their sizes and times.
fn location(paths: &[PathBuf], purpose: &str) -> Result<(PathBuf, PathBuf), Error> {
    let (mut origin, mut state) = (String::from(purpose), VERSION.to_string());
    for path in paths {
        let described = path.canonicalize().and_then(|real| Ok((real, path.metadata()?)));
        let (real, metadata) = described.map_err(|error| Error::unreadable(path, error))?;
        origin += &real.to_string_lossy();
        state += &format!(" {} {:?}", metadata.len(), metadata.modified().ok());
    }
    let short = |text: &str| hub::hex(&digest(&SHA256, text.as_bytes()).as_ref()[..12]);
    let folder = hub::assets().join("int8").join(short(&origin));
    let file = folder.join(format!("{}.safetensors", short(&state)));
    Ok((folder, file))
}
