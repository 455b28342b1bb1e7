//! Verifies all of a game, for a report that holds none of its content.

mod code;
mod rooms;
#[cfg(test)]
mod tests;

use crate::console;
use crate::export::{self, Part};
use crate::game::Sci;
use crate::resource::Kind;
use crate::texts;
use wayfarer_core::ErrorKind;
use wayfarer_core::game::Report;

pub fn check(game: &Sci, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
    let (data, resources) = (&game.data, &game.data.resources);
    let mut report = Report::default();
    let features = resources.features().describe();
    report.notes.extend(features.into_iter().map(|(name, value)| format!("{name} = {value}")));
    report.faults.extend(resources.damage().iter().map(ToString::to_string));

    let parts = export::parts(resources);
    let rooms: Vec<_> = console::rooms(data).into_iter().map(|(number, _)| number).collect();
    let total = parts.len() + rooms.len();
    for (done, part) in parts.iter().enumerate() {
        progress(done, total);
        part.convert(data, &mut |_, content| match content {
            // A game on floppies may have the audio maps of its CD.
            Err(error)
                if matches!(part, Part::Recording(..)) && error.kind() == ErrorKind::NotFound =>
            {
                report.notes.push(error.to_string());
            }
            content => report.faults.extend(content.err().map(|error| error.to_string())),
        });
    }
    let mut count =
        |what: String, count| report.counts.extend((count > 0).then_some((what, count)));
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Audio) {
        count(format!("{kind} resources"), resources.list(kind).len());
    }
    count("recordings".into(), resources.recordings().len());
    count("videos".into(), resources.videos().len());
    count("patch files".into(), resources.patch_count());

    if let Some(translator) = &data.translator {
        translator.translation.review(&texts::catalogue(data), translator.gaps(data), &mut report);
    }
    code::check(data, &mut report);
    rooms::enter(game, &rooms, &mut report, |done| progress(parts.len() + done, total));
    report
}
