//! TOML files, read key by key. A value of the wrong type is reported where it stands and reads as
//! absent, so one build finds every mistake; a key that nobody asked for is reported at the end.

use super::{Report, Sources, Span};
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use wayfarer_core::typed;

/// A TOML value that knows where it was written.
pub struct Value {
    key: String,
    key_span: Span,
    span: Span,
    data: Data,
    /// The keys that readers have looked for in this table.
    asked: RefCell<Vec<&'static str>>,
    used: Cell<bool>,
    failed: Cell<bool>,
}

enum Data {
    Text(String),
    Integer(i64),
    Float(f64),
    Flag(bool),
    List(Vec<Value>),
    Table(Vec<Value>),
}

impl Value {
    /// Reads a file. `None` after a mistake of syntax, which is reported.
    pub fn read(sources: &Sources, path: &str, report: &Report) -> Option<Self> {
        let text = report.check(Span::default(), sources.text(path))?;
        Self::parse(&text, report.add_file(sources.shown(path), &text), report)
    }

    pub fn parse(text: &str, file: Span, report: &Report) -> Option<Self> {
        let (table, errors) = DeTable::parse_recoverable(text);
        let mut last_line = None;
        for error in &errors {
            // The parser's later complaints about one line follow from its first.
            let range = error.span().unwrap_or_default();
            let line = text.get(..range.start).map(|before| before.rfind('\n'));
            if last_line.replace(line) != Some(line) {
                let help = typed::unseen_cause(text, range.start).map(|it| format!("; {it}"));
                let message = format!("{}{}", error.message(), help.unwrap_or_default());
                report.error(file.part(range), message);
            }
        }
        let start = file.part(0..text.find('\n').unwrap_or(text.len()));
        errors.is_empty().then(|| Self::new("", start, start, table_data(table.get_ref(), file)))
    }

    /// A whole file as one text.
    pub fn from_text(text: String, span: Span) -> Self {
        Self::new("", span, span, Data::Text(text))
    }

    fn new(key: &str, key_span: Span, span: Span, data: Data) -> Self {
        let (asked, used, failed) = Default::default();
        Self { key: key.into(), key_span, span, data, asked, used, failed }
    }

    /// Puts the content of another file at a path of keys beneath this table.
    pub fn graft(&mut self, keys: &[&str], mut value: Self, report: &Report) {
        let twice = |own: &Self, span| {
            report.error(span, format!("`{}` is already given in another file", own.key));
        };
        let Data::Table(entries) = &mut self.data else { return twice(self, value.key_span) };
        let Some((&key, rest)) = keys.split_first() else {
            let Data::Table(added) = value.data else { return twice(self, value.key_span) };
            return added.into_iter().for_each(|it| self.graft(&[&it.key.clone()], it, report));
        };
        if let Some(own) = entries.iter_mut().find(|own| own.key == key) {
            own.graft(rest, value, report);
        } else if rest.is_empty() {
            value.key = key.into();
            entries.push(value);
        } else {
            let mut table = Self::new(key, value.key_span, value.key_span, Data::Table(Vec::new()));
            table.graft(rest, value, report);
            entries.push(table);
        }
    }

    pub fn field<'a>(&'a self, report: &'a Report) -> Field<'a> {
        self.used.set(true);
        Field { value: self, report }
    }

    /// Reports the keys that were never read.
    pub fn report_unknown_keys(&self, report: &Report) {
        let (Data::Table(entries) | Data::List(entries)) = &self.data else { return };
        let asked = self.asked.borrow();
        // After a mistake the reader may have stopped short of keys that are right.
        let cut_short = self.failed.get() || entries.iter().any(|it| it.failed.get());
        for entry in entries {
            if entry.used.get() {
                entry.report_unknown_keys(report);
            } else if !asked.is_empty() {
                let near = typed::suggestion(&entry.key, asked.iter());
                let help = match near.is_empty() {
                    true if cut_short => continue,
                    true => format!("; the keys here are {}", asked.join(", ")),
                    false => near,
                };
                report.error(entry.key_span, format!("unknown key `{}`{help}", entry.key));
            }
        }
    }
}

fn table_data(table: &DeTable, file: Span) -> Data {
    let entry = |(key, value): (&Spanned<toml::de::DeString>, _)| {
        convert(key.get_ref(), file.part(key.span()), value, file)
    };
    let mut entries: Vec<_> = table.iter().map(entry).collect();
    entries.sort_by_key(|it| it.key_span);
    Data::Table(entries)
}

fn convert(key: &str, key_span: Span, value: &Spanned<DeValue>, file: Span) -> Value {
    let data = match value.get_ref() {
        DeValue::String(text) => Data::Text(text.to_string()),
        DeValue::Integer(it) => {
            Data::Integer(i64::from_str_radix(it.as_str(), it.radix()).unwrap_or(i64::MAX))
        }
        DeValue::Float(it) => Data::Float(it.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Data::Flag(*flag),
        DeValue::Datetime(time) => Data::Text(time.to_string()),
        DeValue::Array(list) => {
            Data::List(list.iter().map(|it| convert(key, file.part(it.span()), it, file)).collect())
        }
        DeValue::Table(table) => table_data(table, file),
    };
    Value::new(key, key_span, file.part(value.span()), data)
}

/// A [`Value`] with the report that its mistakes go to.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    value: &'a Value,
    report: &'a Report,
}

impl<'a> Field<'a> {
    /// Its key; in a list, the list's key.
    pub fn key(self) -> &'a str {
        &self.value.key
    }

    pub fn key_span(self) -> Span {
        self.value.key_span
    }

    pub fn span(self) -> Span {
        self.value.span
    }

    /// Reports a mistake in this value. Always `None`, to be returned or passed to `?`.
    pub fn error<T>(self, message: impl Display) -> Option<T> {
        self.value.failed.set(true);
        self.report.error(self.span(), message);
        None
    }

    pub fn warning(self, message: impl Display) {
        self.report.warning(self.span(), message);
    }

    /// Reports a failure at this value, or passes a success on.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Option<T> {
        result.map_or_else(|error| self.error(error), Some)
    }

    fn expected<T>(self, what: impl Display) -> Option<T> {
        self.error(format!("`{}` must be {what}", self.key()))
    }

    pub fn is_table(self) -> bool {
        matches!(self.value.data, Data::Table(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.value.data, Data::List(_))
    }

    pub fn is_text(self) -> bool {
        matches!(self.value.data, Data::Text(_))
    }

    pub fn is_flag(self) -> bool {
        matches!(self.value.data, Data::Flag(_))
    }

    /// Itself, if it is a table.
    pub fn table(self) -> Option<Self> {
        if self.is_table() { Some(self) } else { self.expected("a table") }
    }

    /// The value of a key. Whatever is not a table has no keys.
    pub fn get(self, key: &'static str) -> Option<Self> {
        let Data::Table(entries) = &self.value.data else { return None };
        let mut asked = self.value.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
        entries.iter().find(|it| it.key == key).map(|it| it.field(self.report))
    }

    pub fn require(self, key: &'static str) -> Option<Self> {
        self.table()?.get(key).or_else(|| self.error(format!("the key `{key}` is missing")))
    }

    /// For a value with a short form: `key` if this is a table, or else this value itself.
    pub fn main(self, key: &'static str) -> Option<Self> {
        if self.is_table() { self.require(key) } else { Some(self) }
    }

    /// Every value of a table, in the order written.
    pub fn values(self) -> Vec<Self> {
        match &self.value.data {
            Data::Table(entries) => entries.iter().map(|it| it.field(self.report)).collect(),
            _ => self.expected("a table").unwrap_or_default(),
        }
    }

    /// The values of the table `key`, whose own keys must be ids.
    pub fn entries(self, key: &'static str) -> Vec<Self> {
        let entries = self.get(key).map(Self::values).unwrap_or_default();
        for entry in entries.iter().filter(|it| !is_id(it.key())) {
            let help = "an id has letters, digits and `_`, and does not start with a digit";
            self.report
                .error(entry.key_span(), format!("`{}` cannot be an id; {help}", entry.key()));
        }
        entries
    }

    /// The same, where each must be a table.
    pub fn tables(self, key: &'static str) -> Vec<Self> {
        self.entries(key).into_iter().filter_map(Self::table).collect()
    }

    pub fn list(self) -> Vec<Self> {
        match &self.value.data {
            Data::List(entries) => entries.iter().map(|it| it.field(self.report)).collect(),
            _ => self.expected("a list").unwrap_or_default(),
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match &self.value.data {
            Data::Text(text) => Some(text),
            _ => self.expected("a text in quotes"),
        }
    }

    pub fn flag(self) -> Option<bool> {
        match self.value.data {
            Data::Flag(flag) => Some(flag),
            _ => self.expected("`true` or `false`"),
        }
    }

    pub fn integer(self, range: RangeInclusive<i32>) -> Option<i32> {
        let number = match self.value.data {
            Data::Integer(number) => i32::try_from(number).ok(),
            _ => None,
        };
        number.filter(|it| range.contains(it)).or_else(|| {
            self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn number(self, range: RangeInclusive<f32>) -> Option<f32> {
        let number = match self.value.data {
            Data::Integer(number) => number as f32,
            Data::Float(number) => number as f32,
            _ => f32::NAN,
        };
        Some(number).filter(|it| range.contains(it)).or_else(|| {
            self.expected(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// A list of exactly `N` coordinates or sizes.
    pub fn numbers<const N: usize>(self) -> Option<[f32; N]> {
        let list = if self.is_list() { self.list() } else { Vec::new() };
        if list.len() != N {
            return self.expected(format_args!("a list of {N} numbers"));
        }
        all(list.iter().map(|it| it.number(-1e6..=1e6)))?.try_into().ok()
    }

    pub fn colour(self) -> Option<[u8; 3]> {
        parse_colour(self.text()?).or_else(|| self.expected("a colour such as \"#ffcc00\""))
    }

    /// The meaning of one of some words.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let found = choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(word.trim()));
        found.map(|&(_, meaning)| meaning).or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(own, _)| own).collect();
            let near = typed::suggestion(word, &words);
            self.expected(format_args!("one of {}{near}", words.join(", ")))
        })
    }

    pub fn text_at(self, key: &'static str) -> Option<&'a str> {
        self.get(key)?.text()
    }

    pub fn flag_or(self, key: &'static str, default: bool) -> bool {
        self.get(key).and_then(Self::flag).unwrap_or(default)
    }

    pub fn integer_or(self, key: &'static str, range: RangeInclusive<i32>, default: i32) -> i32 {
        self.get(key).and_then(|it| it.integer(range)).unwrap_or(default)
    }

    pub fn number_or(self, key: &'static str, range: RangeInclusive<f32>, default: f32) -> f32 {
        self.get(key).and_then(|it| it.number(range)).unwrap_or(default)
    }

    pub fn colour_or(self, key: &'static str, default: [u8; 3]) -> [u8; 3] {
        self.get(key).and_then(Self::colour).unwrap_or(default)
    }

    pub fn list_at(self, key: &'static str) -> Vec<Self> {
        self.get(key).map(Self::list).unwrap_or_default()
    }
}

/// Collects options without stopping at the first `None`, so that every mistake is reported.
pub fn all<T>(options: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    options.into_iter().collect::<Vec<_>>().into_iter().collect()
}

pub fn is_id(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Reads `#rrggbb` or `#rgb`.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let digit = |c: char| c.to_digit(16).map(|it| it as u8);
    match text.trim().strip_prefix('#')?.chars().map(digit).collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => Some([r * 17, g * 17, b * 17]),
        [r1, r0, g1, g0, b1, b0] => Some([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0]),
        _ => None,
    }
}
