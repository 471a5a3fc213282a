//! `gistmill man`: manual pages, from the definition that parses the flags.

use std::path::PathBuf;

use crate::report::Failure;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gistmill man | man -l -
  gistmill man --out ~/.local/share/man/man1")]
pub struct Args {
    /// Write every command's page into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, command: clap::Command) -> Result<(), Failure> {
    let Some(folder) = args.out else {
        return Ok(clap_mangen::Man::new(command).render(&mut std::io::stdout())?);
    };
    std::fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(command, &folder))
        .map_err(|error| {
            Failure::Input(format!(
                "{}: it cannot be written ({error}); give another folder",
                folder.display()
            ))
        })
}
