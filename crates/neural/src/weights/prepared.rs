//! The cache of int8 weights. A model is quantized once, and later starts only read the result.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gistmill_nn::gemm::{Calibration, Quantized};
use rayon::prelude::*;
use ring::digest::{SHA256, digest};
use safetensors::Dtype;

use super::{Form, Loader, Source, Tensors, tensors};
use crate::error::Error;
use crate::hub;

/// It is part of each file's name. A change to the quantization or to the sample text must raise it.
const VERSION: u32 = 2;

/// What `build` makes of the int8 form of these weights for this purpose. If that is not cached, or is
/// damaged, `exercise` has to load the model and run it once on typical text.
pub fn prepared<T>(
    paths: &[PathBuf],
    weights: &Arc<Tensors>,
    purpose: &str,
    exercise: impl FnOnce(&Loader) -> Result<(), Error>,
    build: impl Fn(&Loader) -> Result<T, Error>,
) -> Result<T, Error> {
    let (folder, path) = location(paths, purpose)?;
    let load = |path: &Path| {
        build(&Loader { tensors: weights, form: &Form::Prepared(Tensors::open(&[path.into()])?) })
    };
    if let Ok(built) = load(&path) {
        return Ok(built);
    }
    let form = Form::Observing(Mutex::default());
    exercise(&Loader { tensors: weights, form: &form })?;
    let Form::Observing(maps) = form else { unreachable!("it was made so above") };
    let mut maps = maps.into_inner().unwrap_or_else(PoisonError::into_inner);
    maps.sort_by(|a, b| a.0.names.cmp(&b.0.names));
    let entries = maps.par_iter().map(|(source, observer)| {
        let calibration =
            observer.get().cloned().unwrap_or_else(|| Calibration::identity(source.inputs));
        let Quantized { weights, terms } = source.quantize(weights, calibration)?;
        let (sum, [of_weights, of_terms, of_sum]) = (checksum(&weights, &terms), names(source));
        let terms = terms.iter().flat_map(|term| term.to_le_bytes()).collect();
        Ok([
            (of_weights, Dtype::I8, weights),
            (of_terms, Dtype::F32, terms),
            (of_sum, Dtype::U8, sum.into()),
        ])
    });
    let entries = entries.collect::<Result<Vec<_>, Error>>()?.into_flattened();
    hub::place(
        &path,
        &folder,
        |path| load(path).is_ok(),
        |file| {
            // What was made from earlier weights in the same place is of no more use.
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

/// The folder, which stands for where the weights are, and the file, which stands for their state.
fn location(paths: &[PathBuf], purpose: &str) -> Result<(PathBuf, PathBuf), Error> {
    let (mut place, mut state) = (String::from(purpose), VERSION.to_string());
    for path in paths {
        let described = path.canonicalize().and_then(|real| Ok((real, path.metadata()?)));
        let (real, metadata) = described.map_err(|error| Error::unreadable(path, error))?;
        place += &real.to_string_lossy();
        state += &format!(" {} {:?}", metadata.len(), metadata.modified().ok());
    }
    let short = |text: &str| hub::hex(&digest(&SHA256, text.as_bytes()).as_ref()[..12]);
    let folder = hub::assets().join("int8").join(short(&place));
    let file = folder.join(format!("{}.safetensors", short(&state)));
    Ok((folder, file))
}

fn names(source: &Source) -> [String; 3] {
    ["int8", "terms", "crc32"].map(|part| format!("{}.{part}", source.names[0]))
}

/// Any bytes are valid weights, so nothing else would show that some have changed.
fn checksum(weights: &[u8], terms: &[f32]) -> [u8; 4] {
    let mut sum = crc32fast::Hasher::new();
    sum.update(weights);
    sum.update(bytemuck::cast_slice(terms));
    sum.finalize().to_le_bytes()
}

pub fn read(file: &Tensors, source: &Source) -> Result<Quantized, Error> {
    let bytes = |name: &str, count: usize| {
        file.check(name, &[count])?;
        let mut bytes = vec![0; count];
        file.bytes(name, 0, &mut bytes).map(|()| bytes)
    };
    let ([of_weights, of_terms, of_sum], outputs) =
        (names(source), source.names.len() * source.outputs);
    let terms = file.read(&of_terms, &[2 * (outputs + source.inputs) + 1])?;
    let weights = bytes(&of_weights, outputs * source.inputs)?;
    if bytes(&of_sum, 4)? != checksum(&weights, &terms) {
        return Err(file.wrong("it is damaged; delete it, and check the disk".into()));
    }
    Ok(Quantized { weights, terms })
}
