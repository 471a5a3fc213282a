//! The paths that a command is given, of which `-` is a standard stream.

use std::io;
use std::path::Path;

use gistmill::read::ErrorKind;
use gistmill::read::unpack;
use same_file::Handle;

use crate::report::Failure;
use crate::table;

/// The bytes of a file, or of standard input for `-`, decompressed if they are gzipped.
pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = match path == Path::new("-") {
        true => unpack(std::io::stdin()),
        false => std::fs::File::open(path).map_err(ErrorKind::from).and_then(unpack),
    };
    Ok(bytes.map_err(|kind| kind.with_name(&table::name(path)))?)
}

/// Refuses to write, be it through a link or a redirection, to a file that is being read.
pub fn check_not_input(
    outputs: impl IntoIterator<Item: AsRef<Path>>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), Failure> {
    let regular = |path: &Path, stream: fn() -> io::Result<Handle>| {
        let handle = match path == Path::new("-") {
            true => stream(),
            // To open a named pipe would wait for its other end.
            false => path.is_file().then(|| Handle::from_path(path))?,
        };
        handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
    };
    let outputs = outputs.into_iter().filter_map(|path| regular(path.as_ref(), Handle::stdout));
    let outputs: Vec<_> = outputs.collect();
    let is_output =
        |path: &Path| regular(path, Handle::stdin).is_some_and(|it| outputs.contains(&it));
    match inputs
        .into_iter()
        .take_while(|_| !outputs.is_empty())
        .find(|path| is_output(path.as_ref()))
    {
        Some(input) => Err(Failure::Usage(format!(
            "the output would overwrite the input, {}; write to another file",
            table::name(input.as_ref())
        ))),
        None => Ok(()),
    }
}
