//! Source text as nested forms, with `only` and `each` expanded.

use super::Dialect;
use std::iter::Peekable;
use std::str::Bytes;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(i32),
    Text(Vec<u8>),
    Word(String),
    List(Vec<Form>),
}

impl Form {
    #[track_caller]
    pub fn number(&self) -> i32 {
        let Self::Number(number) = self else { panic!("{self:?} is not a number") };
        *number
    }

    #[track_caller]
    pub fn text(&self) -> String {
        let Self::Text(text) = self else { panic!("{self:?} is not a string") };
        String::from_utf8_lossy(text).into_owned()
    }

    #[track_caller]
    pub fn word(&self) -> &str {
        let Self::Word(word) = self else { panic!("{self:?} is not a name") };
        word
    }

    #[track_caller]
    pub fn list(&self) -> &[Form] {
        let Self::List(list) = self else { panic!("{self:?} is not a list") };
        list
    }

    /// The first word of a list, and the rest.
    pub fn call(&self) -> Option<(&str, &[Form])> {
        let Self::List(list) = self else { return None };
        let [Self::Word(head), rest @ ..] = &list[..] else { return None };
        Some((head, rest))
    }

    /// The name in `name:`, which is a label or the selector of a message.
    pub fn label(&self) -> Option<&str> {
        let Self::Word(word) = self else { return None };
        word.strip_suffix(':')
    }

    fn replace(&self, name: &Form, value: &Form) -> Form {
        match self {
            Self::List(list) => Self::List(list.iter().map(|f| f.replace(name, value)).collect()),
            _ if self == name => value.clone(),
            _ => self.clone(),
        }
    }
}

/// The forms of a source, as they are for one dialect.
pub fn read(source: &str, dialect: Dialect) -> Vec<Form> {
    let mut bytes = source.bytes().peekable();
    let forms = read_list(&mut bytes);
    assert!(bytes.next().is_none(), "a `)` too many after {:?}", forms.last());
    expand(&forms, dialect)
}

/// Stops before a `)`.
fn read_list(bytes: &mut Peekable<Bytes>) -> Vec<Form> {
    let mut forms = Vec::new();
    while let Some(byte) = bytes.next_if(|&byte| byte != b')') {
        match byte {
            b';' => while bytes.next_if(|&byte| byte != b'\n').is_some() {},
            b'(' => {
                let list = read_list(bytes);
                assert!(bytes.next().is_some(), "no `)` closes {:?}", &list[..list.len().min(2)]);
                forms.push(Form::List(list));
            }
            b'"' => forms.push(Form::Text(read_text(bytes))),
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                let is_part = |byte: &u8| !byte.is_ascii_whitespace() && !b"();".contains(byte);
                let rest = std::iter::from_fn(|| bytes.next_if(is_part));
                let word: String = [byte].into_iter().chain(rest).map(char::from).collect();
                let number = match word.strip_prefix('$') {
                    Some(digits) => i32::from_str_radix(digits, 16),
                    None => word.parse(),
                };
                forms.push(number.map_or(Form::Word(word), Form::Number));
            }
        }
    }
    forms
}

fn read_text(bytes: &mut Peekable<Bytes>) -> Vec<u8> {
    let mut next = || bytes.next().expect("a string has no end");
    let mut text = Vec::new();
    loop {
        match next() {
            b'"' => return text,
            b'\\' => text.push(match next() {
                b'n' => b'\n',
                b'r' => b'\r',
                b'0' => 0,
                byte => byte,
            }),
            byte => text.push(byte),
        }
    }
}

fn expand(forms: &[Form], dialect: Dialect) -> Vec<Form> {
    let expand_one = |form: &Form| match (form.call(), form) {
        (Some(("only", [dialects, body @ ..])), _) => {
            let meant = [dialect, dialect.max(Dialect::Sci0)];
            let applies =
                dialects.list().iter().any(|name| meant.contains(&Dialect::named(name.word())));
            if applies { expand(body, dialect) } else { Vec::new() }
        }
        (Some(("each", [name, values, body @ ..])), _) => {
            let copy = |value| body.iter().map(move |form| form.replace(name, value));
            expand(&values.list().iter().flat_map(copy).collect::<Vec<_>>(), dialect)
        }
        (_, Form::List(list)) => vec![Form::List(expand(list, dialect))],
        _ => vec![form.clone()],
    };
    forms.iter().flat_map(expand_one).collect()
}
