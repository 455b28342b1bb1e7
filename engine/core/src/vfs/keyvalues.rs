//! Valve's KeyValues text: ordered pairs and blocks, with conditionals. Text stays bytes, since
//! these files come in any code page.

use super::name::display;
use crate::{Error, Result, limits, typed};
use std::borrow::Cow;

/// The system that `$WINDOWS`, `$LINUX`, `$OSX` and `$POSIX` follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Windows,
    Linux,
    MacOs,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub platform: Platform,
    /// `\\` and `\"` are escapes, as in Steam's own files. Elsewhere a backslash is literal.
    pub escapes: bool,
}

/// Pairs in file order. Keys may repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block(pub Vec<Pair>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub key: Vec<u8>,
    pub value: Value,
    /// False if its conditional is.
    pub enabled: bool,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(Vec<u8>),
    Block(Block),
}

impl Pair {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key.as_bytes())
    }

    pub fn text(&self) -> Option<&[u8]> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn block(&self) -> Option<&Block> {
        if let Value::Block(block) = &self.value { Some(block) } else { None }
    }

    /// An error that names this pair's line and key.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(format!("line {}: `{}` {cause}", self.line, display(&self.key)))
    }
}

impl Block {
    /// The pairs that no conditional drops.
    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.0.iter().filter(|pair| pair.enabled)
    }

    pub fn text(&self, key: &str) -> Option<&[u8]> {
        self.pairs().filter(|pair| pair.is(key)).find_map(Pair::text)
    }

    pub fn block(&self, key: &str) -> Option<&Self> {
        self.pairs().filter(|pair| pair.is(key)).find_map(Pair::block)
    }
}

/// A file's first top-level block, whatever its name, and what was odd about the file.
pub fn parse(bytes: &[u8], dialect: Dialect) -> Result<(Block, Vec<String>)> {
    limits::TYPED_FILE_BYTES.check(bytes.len())?;
    let text = match typed::declared_encoding(bytes) {
        Some((encoding, body)) if encoding == encoding_rs::UTF_8 => Cow::Borrowed(body),
        Some((encoding, body)) => {
            encoding.decode_without_bom_handling(body).0.into_owned().into_bytes().into()
        }
        None => bytes.into(),
    };
    let text = text.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut parser = Parser { text, at: 0, line: 1, line_start: 0, dialect, cut_short: false };
    let (mut first, mut warnings) = (None, Vec::new());
    loop {
        match parser.pair(0) {
            Ok(Some(pair)) if pair.is("#base") || pair.is("#include") => {
                warnings.push(pair.fault("has no effect").to_string());
            }
            Ok(Some(pair)) if pair.enabled && first.is_some() => {
                warnings
                    .push(pair.fault("and all after it lie outside the first block").to_string());
                break;
            }
            Ok(Some(Pair { value: Value::Block(block), enabled: true, .. })) => first = Some(block),
            Ok(Some(_)) => {}
            Err(error) if first.is_none() => return Err(error),
            // Nothing after the first block is used, so damage there does no harm.
            Ok(None) | Err(_) => break,
        }
    }
    warnings.extend(parser.cut_short.then(|| "the final `}` is missing".into()));
    Ok((first.ok_or_else(|| Error::invalid("it holds no `NAME { ... }` block"))?, warnings))
}

enum Token {
    Open,
    Close,
    End,
    Text(Vec<u8>),
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    line: usize,
    line_start: usize,
    dialect: Dialect,
    cut_short: bool,
}

impl Parser<'_> {
    /// The next pair of a block at this depth; `None` at the block's end.
    fn pair(&mut self, depth: usize) -> Result<Option<Pair>> {
        self.skip_blanks();
        let (line, place) = (self.line, self.place());
        let key = match self.token()? {
            Token::Text(key) => key,
            Token::Open => return Err(Error::invalid("a key must come before `{`").within(place)),
            Token::Close => return Ok(None),
            Token::End => {
                self.cut_short |= depth > 0;
                return Ok(None);
            }
        };
        let mut enabled = self.conditional()?;
        let value = match self.token()? {
            Token::Text(text) => {
                enabled &= self.conditional()?;
                Value::Text(text)
            }
            Token::Open => {
                limits::KEYVALUES_NESTING.check(depth + 1).map_err(|error| error.within(place))?;
                let pairs = std::iter::from_fn(|| self.pair(depth + 1).transpose());
                Value::Block(Block(pairs.collect::<Result<_>>()?))
            }
            Token::Close | Token::End => {
                return Err(
                    Error::invalid(format!("`{}` has no value", display(&key))).within(place)
                );
            }
        };
        Ok(Some(Pair { key, value, enabled, line }))
    }

    fn token(&mut self) -> Result<Token> {
        self.skip_blanks();
        let (place, start) = (self.place(), self.at);
        let text = match self.next() {
            None => return Ok(Token::End),
            Some(b'{') => return Ok(Token::Open),
            Some(b'}') => return Ok(Token::Close),
            Some(b'"') => self
                .quoted()
                .ok_or_else(|| Error::invalid("this quote is never closed").within(place))?,
            Some(_) => {
                self.skip_while(|byte| !is_blank(byte) && !b"\"{}".contains(&byte));
                self.text[start..self.at].into()
            }
        };
        limits::KEYVALUES_TOKEN.check(text.len()).map_err(|error| error.within(place))?;
        Ok(Token::Text(text))
    }

    fn quoted(&mut self) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            text.push(match self.next()? {
                b'"' => return Some(text),
                b'\\' if self.dialect.escapes && matches!(self.peek(), Some(b'\\' | b'"')) => {
                    self.next()?
                }
                byte => byte,
            });
        }
    }

    /// Reads a `[...]` if one comes next, and gives its truth; true if there is none.
    fn conditional(&mut self) -> Result<bool> {
        self.skip_blanks();
        if self.peek() != Some(b'[') {
            return Ok(true);
        }
        let (place, start) = (self.place(), self.at + 1);
        self.skip_while(|byte| byte != b']');
        let condition = String::from_utf8_lossy(&self.text[start..self.at]).to_ascii_uppercase();
        self.next().ok_or_else(|| Error::invalid("this `[` is never closed").within(place))?;
        Ok(condition.split("||").any(|all| all.split("&&").all(|term| self.holds(term))))
    }

    fn holds(&self, term: &str) -> bool {
        let name = term.trim_start_matches(|c: char| c == '!' || c.is_whitespace());
        let negated = term[..term.len() - name.len()].matches('!').count() % 2 == 1;
        let value = match name.trim_end() {
            // Valve's word for any PC.
            "$WIN32" => true,
            "$WINDOWS" => self.dialect.platform == Platform::Windows,
            "$LINUX" => self.dialect.platform == Platform::Linux,
            "$OSX" => self.dialect.platform == Platform::MacOs,
            "$POSIX" => self.dialect.platform != Platform::Windows,
            _ => false,
        };
        value != negated
    }

    fn skip_blanks(&mut self) {
        self.skip_while(is_blank);
        while self.text[self.at..].starts_with(b"//") {
            self.skip_while(|byte| byte != b'\n' && byte != b'\r');
            self.skip_while(is_blank);
        }
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.next();
        }
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn next(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.at += 1;
        if byte == b'\n' || (byte == b'\r' && self.peek() != Some(b'\n')) {
            (self.line, self.line_start) = (self.line + 1, self.at);
        }
        Some(byte)
    }

    fn place(&self) -> Position {
        Position { line: self.line, column: self.at - self.line_start + 1 }
    }
}

fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

#[derive(Clone, Copy)]
struct Position {
    line: usize,
    column: usize,
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str, platform: Platform) -> String {
        let (block, _) = parse(text.as_bytes(), Dialect { platform, escapes: false }).unwrap();
        block.pairs().map(|pair| display(&pair.key)).collect()
    }

    fn error(text: &str) -> String {
        parse(text.as_bytes(), Dialect::default()).unwrap_err().to_string()
    }

    #[test]
    fn conditionals_follow_the_platform() {
        let text = "x { a 1 [$WIN32] b [$windows] 1 c [$POSIX && !$OSX] { } d 1 [!$UNKNOWN]
                        e 1 [$X360 && $DECK || $OSX] f 1 [$OSX || $LINUX && $X360] }";
        assert_eq!(keys(text, Platform::Windows), "abd");
        assert_eq!(keys(text, Platform::Linux), "acd");
        assert_eq!(keys(text, Platform::MacOs), "adef");
    }

    #[test]
    fn a_backslash_is_literal_unless_escapes_are_on() {
        let value = |text: &str, escapes| {
            let (block, _) =
                parse(text.as_bytes(), Dialect { escapes, ..Dialect::default() }).unwrap();
            String::from_utf8(block.text("PATH").unwrap().into()).unwrap()
        };
        assert_eq!(value(r#"x { path "..\new\" }"#, false), r"..\new\");
        assert_eq!(value(r#"x { path "D:\\a \"b\"" }"#, true), r#"D:\a "b""#);
    }

    #[test]
    fn what_was_read_before_a_missing_brace_is_kept() {
        let (block, warnings) = parse(b"#base a\nx { y { k v", Dialect::default()).unwrap();
        assert_eq!(block.block("y").unwrap().text("k"), Some(&b"v"[..]));
        assert_eq!(warnings, ["line 1: `#base` has no effect", "the final `}` is missing"]);
    }

    #[test]
    fn what_a_stray_brace_cuts_off_is_pointed_out() {
        let (_, warnings) = parse(b"x { a 1 }\n b { } }", Dialect::default()).unwrap();
        assert_eq!(warnings, ["line 2: `b` and all after it lie outside the first block"]);
    }

    #[test]
    fn errors_give_line_and_column() {
        assert_eq!(error("x {\r\n  k \"v }"), "line 2, column 5: this quote is never closed");
        assert_eq!(error("x {\n k }"), "line 2, column 2: `k` has no value");
        assert!(parse("k{".repeat(100).as_bytes(), Dialect::default()).is_ok());
        assert!(error(&"k{".repeat(101)).starts_with("line 1, column 201: levels of nesting"));
        assert!(
            error(&format!("x {{ k {} }}", "v".repeat(4096)))
                .starts_with("line 1, column 7: bytes")
        );
    }
}
