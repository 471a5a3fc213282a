//! Files in the safetensors format. They are read piece by piece, so only what is in use takes memory.

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use positioned_io::{RandomAccessFile, ReadAt};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::error::Error;

/// The format's own limit.
const MAX_HEADER: u64 = 100_000_000;

/// The tensors of one model.
pub struct Tensors {
    files: Vec<(PathBuf, RandomAccessFile)>,
    locations: HashMap<String, Location>,
}

struct Location {
    file: usize,
    start: u64,
    info: TensorInfo,
}

/// A tensor's name without what depends on the class that saved it, or on its age.
fn canonical_name(name: &str) -> String {
    let wrappers = ["model.", "bert.", "roberta.", "distilbert."];
    let name = wrappers.iter().find_map(|wrapper| name.strip_prefix(wrapper)).unwrap_or(name);
    name.replace(".gamma", ".weight").replace(".beta", ".bias")
}

fn header(
    file: &RandomAccessFile,
    size: u64,
) -> Result<(u64, Metadata), Box<dyn std::error::Error>> {
    let mut length = [0; 8];
    file.read_exact_at(0, &mut length)?;
    let length = u64::from_le_bytes(length);
    if length > MAX_HEADER.min(size) {
        return Err("it is not in the safetensors format".into());
    }
    let mut json = vec![0; length as usize];
    file.read_exact_at(8, &mut json)?;
    let metadata: Metadata = serde_json::from_slice(&json)?;
    match (8 + length).saturating_add(metadata.data_len() as u64) {
        expected if expected == size => Ok((8 + length, metadata)),
        expected => Err(format!("it has {size} bytes, and should have {expected}").into()),
    }
}

impl Tensors {
    pub fn open(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut tensors = Self { files: Vec::new(), locations: HashMap::new() };
        for (index, path) in paths.iter().enumerate() {
            let open = || {
                let file = RandomAccessFile::open(path)?;
                header(&file, path.metadata()?.len()).map(|header| (file, header))
            };
            let (file, (start, metadata)) =
                open().map_err(|cause| Error::unreadable(path, cause))?;
            for (name, info) in metadata.tensors() {
                let start = start + info.data_offsets.0 as u64;
                tensors.locations.insert(
                    canonical_name(&name),
                    Location { file: index, start, info: info.clone() },
                );
            }
            tensors.files.push((path.clone(), file));
        }
        Ok(tensors)
    }

    pub fn shape(&self, name: &str) -> Option<&[usize]> {
        self.locations.get(name).map(|location| &*location.info.shape)
    }

    /// An error about these weights.
    pub fn error(&self, problem: String) -> Error {
        Error::new(self.files.first().map_or(Path::new(""), |(path, _)| path).display(), problem)
    }

    /// Makes sure that the tensor is there, with this shape.
    pub fn check(&self, name: &str, shape: &[usize]) -> Result<(), Error> {
        let size =
            |shape: &[usize]| shape.iter().copied().filter(|&size| size != 1).collect::<Vec<_>>();
        match self.shape(name) {
            Some(found) if size(found) == size(shape) => Ok(()),
            Some(found) => Err(self.error(format!(
                "`{name}` has the shape {found:?}, where config.json implies {shape:?}; give files \
                 of the same model"
            ))),
            None => Err(self.error(format!(
                "it has no `{name}`, so it is not a model for this task; choose another"
            ))),
        }
    }

    /// Some of the bytes of a tensor that was checked.
    pub fn bytes(&self, name: &str, from: usize, out: &mut [u8]) -> Result<(), Error> {
        let location = &self.locations[name];
        let (path, file) = &self.files[location.file];
        file.read_exact_at(location.start + from as u64, out)
            .map_err(|error| Error::unreadable(path, error))
    }

    /// Some of the numbers of a tensor that was checked.
    pub fn floats(&self, name: &str, range: Range<usize>) -> Result<Vec<f32>, Error> {
        let widen: fn(u16) -> f32 = match self.locations[name].info.dtype {
            Dtype::F32 => {
                let mut bits = vec![0; range.len()];
                self.bytes(name, 4 * range.start, bytemuck::cast_slice_mut(&mut bits))?;
                return Ok(bits
                    .into_iter()
                    .map(|bits| f32::from_bits(u32::from_le(bits)))
                    .collect());
            }
            Dtype::F16 => |bits| rten_simd::f16::from_bits(bits).to_f32(),
            Dtype::BF16 => |bits| f32::from_bits(u32::from(bits) << 16),
            other => {
                return Err(
                    self.error(format!("`{name}` is in {other}; give weights in F32, F16 or BF16"))
                );
            }
        };
        let mut bits = vec![0; range.len()];
        self.bytes(name, 2 * range.start, bytemuck::cast_slice_mut(&mut bits))?;
        Ok(bits.into_iter().map(|bits| widen(u16::from_le(bits))).collect())
    }

    /// All the numbers of a tensor with this shape.
    pub fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Error> {
        self.check(name, shape)?;
        self.floats(name, 0..shape.iter().product())
    }
}

/// Writes flat tensors, each given by its name, type and little-endian bytes.
pub fn write(tensors: &[(String, Dtype, Vec<u8>)], out: &mut dyn Write) -> std::io::Result<()> {
    let mut end = 0;
    let describe = |(name, dtype, bytes): &(String, Dtype, Vec<u8>)| {
        end += bytes.len();
        let shape = vec![bytes.len() * 8 / dtype.bitsize()];
        (name.clone(), TensorInfo { dtype: *dtype, shape, data_offsets: (end - bytes.len(), end) })
    };
    let metadata = Metadata::new(None, tensors.iter().map(describe).collect());
    let header = serde_json::to_vec(&metadata.map_err(std::io::Error::other)?)?;
    out.write_all(&(header.len() as u64).to_le_bytes())?;
    out.write_all(&header)?;
    tensors.iter().try_for_each(|(.., bytes)| out.write_all(bytes))
}
