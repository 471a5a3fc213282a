//! The numerals of lists and pages. A number that they cannot spell briefly is given in digits.

/// `iv` for 4.
pub fn roman(mut number: usize) -> String {
    #[rustfmt::skip]
    const SIGNS: [(usize, &str); 13] = [
        (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
        (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
    ];
    if !(1..4000).contains(&number) {
        return number.to_string();
    }
    let mut text = String::new();
    for (value, sign) in SIGNS {
        text += &sign.repeat(number / value);
        number %= value;
    }
    text
}

/// `a` for 1 and `bb` for 28.
pub fn letters(number: usize) -> String {
    match number {
        1..=260 => {
            char::from(b'a' + ((number - 1) % 26) as u8).to_string().repeat(number.div_ceil(26))
        }
        _ => number.to_string(),
    }
}

/// 4 for `iv`, up to 99.
pub fn from_roman(numeral: &str) -> Option<usize> {
    let has_signs = numeral.len() <= 8 && numeral.bytes().all(|sign| b"ivxlc".contains(&sign));
    (1..100).take_while(|_| has_signs).find(|&number| roman(number) == numeral)
}
