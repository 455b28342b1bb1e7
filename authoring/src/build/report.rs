//! Mistakes in sources: collected during a build, then shown in the style of rustc.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::ops::Range;
use wayfarer_core::typed::for_terminal;

/// A stretch of a text file that was given to [`Report::add_file`]. The default is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// Counts from 1.
    file: u32,
    start: u32,
    end: u32,
}

impl Span {
    /// A part of this span, in bytes from its start.
    #[must_use]
    pub fn part(self, range: Range<usize>) -> Self {
        let at = |offset: usize| self.start.saturating_add(offset as u32).min(self.end);
        Self { file: self.file, start: at(range.start), end: at(range.end) }
    }

    /// From the start of this span to the end of a later one.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The line on which a span starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// As messages show it.
    pub file: String,
    /// Counts from 1.
    pub number: usize,
    pub text: String,
}

struct File {
    name: String,
    text: String,
    /// The offset of each line's end but the last.
    line_ends: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Diagnostic {
    is_warning: bool,
    span: Span,
    message: String,
}

/// Every error and warning of a build. A message that is given twice is kept once.
///
/// In a message, what follows the first `; ` is shown as help.
#[derive(Default)]
pub struct Report {
    files: RefCell<Vec<File>>,
    diagnostics: RefCell<BTreeSet<Diagnostic>>,
}

/// More than this many messages help nobody.
const MOST_SHOWN: usize = 200;

impl Report {
    /// Makes a file known, and gives the span of all its text.
    pub fn add_file(&self, name: String, text: &str) -> Span {
        let mut files = self.files.borrow_mut();
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        files.push(File { name, text: text.into(), line_ends });
        Span { file: files.len() as u32, start: 0, end: text.len() as u32 }
    }

    pub fn error(&self, span: Span, message: impl Display) {
        self.add(Diagnostic { is_warning: false, span, message: message.to_string() });
    }

    pub fn warning(&self, span: Span, message: impl Display) {
        self.add(Diagnostic { is_warning: true, span, message: message.to_string() });
    }

    /// Reports a failure, or passes a success on.
    pub fn check<T>(&self, span: Span, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.error(span, error)).ok()
    }

    fn add(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().insert(diagnostic);
    }

    pub fn error_count(&self) -> usize {
        self.diagnostics.borrow().iter().take_while(|it| !it.is_warning).count()
    }

    pub fn is_empty(&self) -> bool {
        self.diagnostics.borrow().is_empty()
    }

    /// Where `text` stands word for word inside `span`, as the content of a string does unless
    /// it has escapes.
    pub fn locate(&self, span: Span, text: &str) -> Option<Span> {
        let files = self.files.borrow();
        let source = &files.get((span.file as usize).checked_sub(1)?)?.text;
        let start = source.get(span.range())?.find(text)?;
        Some(span.part(start..start + text.len()))
    }

    pub fn line_at(&self, span: Span) -> Option<SourceLine> {
        let files = self.files.borrow();
        let File { name, text, line_ends } = files.get((span.file as usize).checked_sub(1)?)?;
        let before = line_ends.partition_point(|&end| end < span.start as usize);
        let start = before.checked_sub(1).map_or(0, |last| line_ends[last] + 1);
        let text = &text[start..line_ends.get(before).copied().unwrap_or(text.len())];
        Some(SourceLine { file: name.clone(), number: before + 1, text: text.into() })
    }

    /// The message of each error, with its line if it has one.
    pub fn errors(&self) -> Vec<(Option<SourceLine>, String)> {
        let diagnostics = self.diagnostics.borrow();
        let errors = diagnostics.iter().take_while(|it| !it.is_warning).take(MOST_SHOWN);
        errors.map(|it| (self.line_at(it.span), it.message.clone())).collect()
    }

    /// The messages with their source lines, errors first. Nothing from a source can steer a
    /// terminal; `colour` adds the only escape codes.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let (files, diagnostics) = (self.files.borrow(), self.diagnostics.borrow());
        let mut text = String::new();
        for Diagnostic { is_warning, span, message } in diagnostics.iter().take(MOST_SHOWN) {
            let message = for_terminal(message);
            let (title, help) = message.split_once("; ").unwrap_or((&message, ""));
            let level = if *is_warning { Level::WARNING } else { Level::ERROR };
            let mut group = Group::with_title(level.primary_title(title));
            let excerpt = (span.file as usize).checked_sub(1).and_then(|file| files.get(file));
            if let Some(File { name, text: source, .. }) = excerpt {
                let (lines, first_line, range) = lines_around(source, span.range());
                let snippet = Snippet::source(lines).line_start(first_line);
                let mark = AnnotationKind::Primary.span(range);
                group = group.element(snippet.path(for_terminal(name)).annotation(mark));
            }
            if !help.is_empty() {
                group = group.element(Level::HELP.message(help));
            }
            text += &renderer.render(&[group]);
            text += "\n\n";
        }
        if let Some(more @ 1..) = diagnostics.len().checked_sub(MOST_SHOWN) {
            text += &format!("and {more} more\n\n");
        }
        text
    }
}

/// The line on which a range starts, made safe to print; its number; and the range within it.
fn lines_around(source: &str, range: Range<usize>) -> (String, usize, Range<usize>) {
    let from = source.floor_char_boundary(range.start);
    let start = source[..from].rfind('\n').map_or(0, |at| at + 1);
    let end = source[from..].find('\n').map_or(source.len(), |at| from + at);
    let to = source.floor_char_boundary(range.end).clamp(from, end);
    let [before, marked, after] =
        [start..from, from..to, to..end].map(|it| for_terminal(&source[it]));
    let number = source[..start].matches('\n').count() + 1;
    (format!("{before}{marked}{after}"), number, before.len()..before.len() + marked.len())
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

/// Readable, so that a test may `unwrap` a build.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
