//! The cache of int8 weights. A model is quantized once, and later starts only read the result.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use ring::digest::{SHA256, digest};
use safetensors::Dtype;

use super::{Form, Loader, Source, Tensors, tensors};
use crate::error::Error;
use crate::hub;
use crate::kernels::{Profile, Quantized};

/// It is part of each file's name. A change to the quantization or to the sample text must raise it.
const VERSION: u32 = 1;

/// The int8 form of these weights for this purpose. If it is not cached, `exercise` has to load the model
/// and run it once on typical text.
pub fn prepared(
    paths: &[PathBuf],
    weights: &Arc<Tensors>,
    purpose: &str,
    exercise: impl FnOnce(&Loader) -> Result<(), Error>,
) -> Result<Form, Error> {
    let (folder, path) = location(paths, purpose)?;
    let open = |path: &Path| Tensors::open(&[path.into()]);
    if let Ok(file) = open(&path) {
        return Ok(Form::Prepared(file));
    }
    let form = Form::Observing(Mutex::default());
    exercise(&Loader { tensors: weights, form: &form })?;
    let Form::Observing(maps) = form else { unreachable!("it was made so above") };
    let mut maps = maps.into_inner().unwrap_or_else(PoisonError::into_inner);
    maps.sort_by(|a, b| a.0.names.cmp(&b.0.names));
    let entries = maps.par_iter().map(|(source, seen)| {
        let profile = seen.get().cloned().unwrap_or_else(|| Profile::plain(source.inputs));
        let Quantized { weights, terms } = source.quantize(weights, profile)?;
        let terms = terms.iter().flat_map(|term| term.to_le_bytes()).collect();
        let [of_weights, of_terms] = names(source);
        Ok([(of_weights, Dtype::I8, weights), (of_terms, Dtype::F32, terms)])
    });
    let entries = entries.collect::<Result<Vec<_>, Error>>()?.into_flattened();
    hub::place(
        &path,
        &folder,
        |path| open(path).is_ok(),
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
    open(&path).map(Form::Prepared)
}

/// The folder, which stands for where the weights are, and the file, which stands for their state.
fn location(paths: &[PathBuf], purpose: &str) -> Result<(PathBuf, PathBuf), Error> {
    let (mut place, mut state) = (String::from(purpose), VERSION.to_string());
    for path in paths {
        let described = path.canonicalize().and_then(|real| Ok((real, path.metadata()?)));
        let (real, metadata) = described.map_err(|error| Error::broken(path, error))?;
        place += &real.to_string_lossy();
        state += &format!(" {} {:?}", metadata.len(), metadata.modified().ok());
    }
    let short = |text: &str| hub::hex(&digest(&SHA256, text.as_bytes()).as_ref()[..12]);
    let folder = hub::assets().join("int8").join(short(&place));
    let file = folder.join(format!("{}.safetensors", short(&state)));
    Ok((folder, file))
}

fn names(source: &Source) -> [String; 2] {
    ["int8", "terms"].map(|part| format!("{}.{part}", source.names[0]))
}

pub fn read(file: &Tensors, source: &Source) -> Result<Quantized, Error> {
    let ([of_weights, of_terms], outputs) = (names(source), source.names.len() * source.outputs);
    let terms = file.read(&of_terms, &[2 * (outputs + source.inputs) + 1])?;
    file.check(&of_weights, &[outputs * source.inputs])?;
    let mut weights = vec![0; outputs * source.inputs];
    file.bytes(&of_weights, 0, &mut weights)?;
    Ok(Quantized { weights, terms })
}
