//! Links the command at a fixed address on Linux.
//!
//! Its tables of glyph names, entities and stop words hold some 100,000 pointers. A position-independent
//! program has the loader rewrite each at every start, which takes longer than summarizing an article.
//! The stack, the heap and shared libraries are still placed at random.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    let is_static =
        std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
