//! Usage: `peer-scorers rougers|bleuscore FILE`, on as many threads as `RAYON_NUM_THREADS` says.
//!
//! Prints the seconds that the peer takes to score the file's rows, once they are in memory. It is a
//! process for each round because bleuscore remembers every text's tokens for good.

use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, peer, file] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a peer and a file".into());
    };
    let threads: usize = std::env::var("RAYON_NUM_THREADS")?.parse()?;
    let (mut summaries, mut references) = (Vec::<String>::new(), Vec::<Vec<String>>::new());
    for line in std::fs::read_to_string(file)?.lines() {
        let mut row: serde_json::Value = serde_json::from_str(line)?;
        summaries.push(serde_json::from_value(row["summary"].take())?);
        references.push(serde_json::from_value(row["references"].take())?);
    }
    let start = Instant::now();
    if peer == "bleuscore" {
        let closest = bleuscore::RefLenMethod::Closest;
        black_box(bleuscore::compute_score(&references, &summaries, 4, false, closest));
    } else {
        let scorer = rougers::RougeScorer::new(["rouge1", "rouge2", "rougeL", "rougeLsum"], true)?;
        let pairs: Vec<_> = references.iter().zip(&summaries).collect();
        std::thread::scope(|scope| {
            for share in pairs.chunks(pairs.len().div_ceil(threads)) {
                scope.spawn(|| {
                    for (references, summary) in share.iter() {
                        black_box(scorer.score_multi(references, summary));
                    }
                });
            }
        });
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
