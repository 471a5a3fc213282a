//! The parser and the compressor, through the crate's own interface.

mod compress;
mod conllu;
mod parser;

/// Seeded sentences of words and marks in no sensible order.
fn jumbles(count: usize) -> Vec<String> {
    const PIECES: &str = "the a an not if said claims Ann dam held rose is and but , , ( ) \" `` '' ' - \
        -- . ? ; who old 3.5 U.S. don't well-known é café 🦉 大桥开放 $ 5% to of <unk>";
    let (pieces, mut rng) = (Vec::from_iter(PIECES.split(' ')), fastrand::Rng::with_seed(5));
    let mut jumble = |_| -> String {
        let length = rng.usize(..30);
        let piece =
            |_| [pieces[rng.usize(..pieces.len())], [" ", " ", " ", "", "\n"][rng.usize(..5)]];
        (0..length).flat_map(piece).collect()
    };
    (0..count).map(&mut jumble).collect()
}
