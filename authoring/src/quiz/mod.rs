//! Quizzes: TOML compiled to the SRF archives of You Don't Know Jack, and those archives converted
//! to open formats. `docs/jack.md` describes the sources.

mod art;
pub mod extract;
mod host;
mod question;
mod resources;

use crate::build::document::{Field, Value};
use crate::build::{Built, Report, Sources, Span};
use question::Compiled;
use resources::Archives;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use wayfarer_jack::format::header::Name;
use wayfarer_jack::format::{Tag, template};

/// The original keeps about this many questions in each folder.
const FOLDER_SIZE: usize = 40;
/// The headers of all questions are in one archive, whose directory has room for this many.
const MOST_QUESTIONS: usize = 5458;

/// Compiles a quiz into the layout of a generation 2 install. `None` after a mistake.
pub fn build(sources: &Sources, manifest: Field, report: &Report) -> Option<Built> {
    let is_toml = |path: &&str| path.to_ascii_lowercase().ends_with(".toml");
    let paths = sources.under("questions/").map(|(path, _)| path).filter(is_toml);
    let read = |path: &str| Value::read(sources, sources.find(path)?, report);
    let files: Vec<Value> = paths.filter_map(read).collect();
    let (host, art) = (read("host.toml"), read("art.toml"));

    let mut archives = Archives::new(sources);
    let tables = [manifest].into_iter().chain(files.iter().map(|file| file.field(report)));
    let entries: Vec<Field> = tables.flat_map(|table| table.list_at("question")).collect();
    if entries.is_empty() && report.error_count() == 0 {
        report.error(
            Span::default(),
            "the quiz has no questions; add a [[question]] table to a file in questions/",
        );
    }
    if let Some(entry) = entries.get(MOST_QUESTIONS) {
        let (count, help) = (entries.len(), "split it into several quizzes");
        return entry.error(format!(
            "the quiz has {count} questions, and at most {MOST_QUESTIONS} fit; {help}"
        ));
    }
    let (mut questions, mut titles) = (BTreeMap::new(), BTreeMap::new());
    for (index, &entry) in entries.iter().enumerate() {
        let folder = format!("QFold{}", 1 + index / FOLDER_SIZE);
        if let Some(compiled) = question::compile(entry, &folder, &mut archives) {
            add_question(&mut questions, &mut titles, compiled);
        }
    }
    for Compiled { header, entry, .. } in questions.values() {
        archives.add("QHeaders", Tag::HEADER, header.id(), entry.check(header.write()));
    }
    archives.add("QHeaders", Tag(*b"Used"), 1, Some(template::write_used(questions.into_keys())));
    host::compile(host.as_ref().map(|file| file.field(report)), &mut archives, report);
    if let Some(file) = &art {
        art::compile(file.field(report), &mut archives);
    }
    files.iter().chain(&host).chain(&art).for_each(|file| file.report_unknown_keys(report));
    archives.finish(report).filter(|_| report.error_count() == 0)
}

fn add_question<'a>(
    questions: &mut BTreeMap<Name, Compiled<'a>>,
    titles: &mut BTreeMap<String, Name>,
    question: Compiled<'a>,
) {
    let (name, title) = (question.header.name, &question.header.title);
    let Entry::Vacant(place) = questions.entry(name) else {
        question.id.error::<()>(format!("another question has the id `{name}`"));
        return;
    };
    if let Some(twin) = titles.get(title) {
        question.entry.error::<()>(format!(
            "{name} and {twin} have the same title; a game never repeats a title"
        ));
    } else {
        titles.insert(title.clone(), name);
        place.insert(question);
    }
}
