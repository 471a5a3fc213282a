//! The `gistmill` binary.

fn main() -> std::process::ExitCode {
    gistmill_cli::run(std::env::args_os()).into()
}
