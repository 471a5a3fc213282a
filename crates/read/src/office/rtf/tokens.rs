//! The tokens of RTF.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    /// A control word or symbol, with its number.
    Control(&'a [u8], Option<i32>),
    /// Text in the encoding of its font.
    Bytes(&'a [u8]),
    Byte(u8),
}

pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count.min(self.0.len()));
        taken
    }

    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        self.take(self.0.iter().take_while(|byte| test(byte)).count())
    }

    fn control(&mut self) -> Token<'a> {
        let word = self.take_while(u8::is_ascii_alphabetic);
        if word.is_empty() {
            return match self.take(1) {
                b"'" => Token::Byte(hexadecimal(self.take(2))),
                literal @ (b"\\" | b"{" | b"}") => Token::Bytes(literal),
                b"\n" | b"\r" => Token::Control(b"par", None),
                symbol => Token::Control(symbol, None),
            };
        }
        let sign = if matches!(self.0, [b'-', b'0'..=b'9', ..]) {
            self.take(1);
            -1
        } else {
            1
        };
        let digits = str::from_utf8(self.take_while(u8::is_ascii_digit)).unwrap_or_default();
        let number = digits.parse::<i32>().ok().map(|number| number * sign);
        self.0 = self.0.trim_prefix(b" ");
        if word == b"bin" {
            self.take(number.unwrap_or(0).max(0) as usize);
        }
        Token::Control(word, number)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.take_while(|byte| matches!(byte, b'\r' | b'\n'));
        Some(match self.take_while(|byte| !matches!(byte, b'{' | b'}' | b'\\' | b'\r' | b'\n')) {
            [] => match self.take(1).first()? {
                b'{' => Token::Open,
                b'}' => Token::Close,
                _ => self.control(),
            },
            text => Token::Bytes(text),
        })
    }
}

fn hexadecimal(digits: &[u8]) -> u8 {
    str::from_utf8(digits)
        .ok()
        .and_then(|digits| u8::from_str_radix(digits, 16).ok())
        .unwrap_or(b'?')
}
