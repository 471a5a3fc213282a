//! The `gistmill` binary.

// It is quicker than the system allocator on batches and long texts, for some more memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gistmill_cli::run(std::env::args_os()).into()
}
