//! Prints each passage of a text's summary after its offsets in bytes.
//!
//! ```sh
//! cargo run --example passages -- '{"sentences": 2}' < examples/article.txt
//! ```

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = serde_json::from_str(&std::env::args().nth(1).unwrap_or("{}".into()))?;
    let text = std::io::read_to_string(std::io::stdin())?;
    for passage in gistmill::summarize(&text, &options)?.passages {
        println!("{}\t{}\t{}", passage.span.start, passage.span.end, passage.text);
    }
    Ok(())
}
