//! `wayfarer check`: reads every question, sound and picture of an install.

use super::art::Art;
use super::format::sound::Stored;
use super::format::{Layout, Tag};
use super::library::{Library, parse};
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::Result;
use wayfarer_core::game::Report;
use wayfarer_core::vfs::Srf;

#[derive(Default)]
struct Tally {
    counts: BTreeMap<String, usize>,
    report: Report,
}

impl Tally {
    fn count<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        *self.counts.entry(what.into()).or_default() += 1;
        result.map_err(|error| self.report.faults.push(error.to_string())).ok()
    }

    fn archive(&mut self, srf: &Srf, library: &Library) {
        self.count("archives", Ok(()));
        for resource in srf.resources() {
            let (tag, id) = (Tag(resource.kind), resource.id);
            match tag.layout() {
                Layout::Sound => {
                    self.count(
                        "sounds",
                        parse(srf, tag, id, |bytes| Stored::read(bytes)?.sound()?.samples()),
                    );
                }
                Layout::Animation => {
                    if let Some(art) =
                        self.count("animations", Art::read(srf, tag, id, library.palette))
                    {
                        self.art(&art, &format!("{}:{tag}/{id}", srf.name()));
                    }
                }
                _ => drop(self.count("other resources", srf.read(tag.0, id))),
            }
        }
    }

    fn art(&mut self, art: &Art, place: &str) {
        let casts = BTreeSet::from_iter(art.casts());
        for &cast in &casts {
            self.count(
                "pictures",
                art.picture(cast, [false; 2]).map_err(|error| error.within(place)),
            );
        }
        for frame in &art.animation.damaged {
            self.report.faults.push(format!("{place}: frame {frame} is damaged"));
        }
        // An animation with no pictures at all holds only the rectangles of screen transitions.
        let is_artless = casts.is_empty();
        let mut items = art.animation.frames.iter().flatten().flat_map(|frame| frame.placed());
        let is_missing = |cast: u16| cast != 0 && !casts.contains(&cast);
        if let Some((item, _)) =
            items.find(|(item, _)| !is_artless && item.text().is_none() && is_missing(item.cast))
        {
            self.report.notes.push(format!("{place}: cast {} has no picture", item.cast));
        }
    }
}

/// One note for each kind of question that play passes over.
pub fn passed_over(library: &Library) -> Vec<String> {
    let mut kinds = BTreeMap::<&str, usize>::new();
    let headers = library.floors.iter().flat_map(|floor| floor.headers.values());
    for header in headers.filter(|header| !header.can_be_staged()) {
        *kinds.entry(header.kind_name()).or_default() += 1;
    }
    let note = |(kind, count)| {
        format!(
            "questions of the kind `{kind}` are passed over, as its rules are not known ({count})"
        )
    };
    kinds.into_iter().map(note).collect()
}

pub fn check(library: &Library, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
    let mut tally = Tally::default();
    tally.report.faults.extend(library.faults.iter().map(ToString::to_string));
    tally.report.notes = passed_over(library);
    if !library.plays_cue_art() {
        tally
            .report
            .notes
            .push("there is no palette file, so Wayfarer's own screens stand in".into());
    }
    let total = library.shared.len()
        + library.floors.iter().map(|floor| floor.headers.len()).sum::<usize>();
    let mut done = 1..;
    for srf in library.shared.values() {
        tally.archive(srf, library);
        progress(done.next().unwrap_or(total), total);
    }
    for (floor, number) in library.floors.iter().zip(0..=u8::MAX) {
        for (&name, header) in &floor.headers {
            progress(done.next().unwrap_or(total), total);
            let what = format!("questions: {}", header.kind_name());
            match library.archive(number, name) {
                Ok(srf) if header.kind_name() == "unknown" => tally.archive(&srf, library),
                Ok(srf) => {
                    tally.count(&what, library.question(number, name));
                    tally.archive(&srf, library);
                }
                Err(error) => drop(tally.count::<()>(&what, Err(error))),
            }
            for link in header.next.into_iter().filter(|link| !floor.headers.contains_key(link)) {
                tally
                    .report
                    .faults
                    .push(format!("question {name}: the next, {link}, has no header"));
            }
        }
    }
    Report { counts: tally.counts.into_iter().collect(), ..tally.report }
}
