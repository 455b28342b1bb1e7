//! The host's stock lines, the music and the effects: `host.toml` and `sound/host/`.

use super::resources::Archives;
use crate::build::Report;
use crate::build::document::Field;
use wayfarer_jack::archive_of_slot;
use wayfarer_jack::format::Tag;
use wayfarer_jack::format::sound::Codec;

pub fn compile(file: Option<Field>, archives: &mut Archives, report: &Report) {
    for cue in file.and_then(|file| file.get("lines")).map(Field::values).unwrap_or_default() {
        let slot = cue.key().to_ascii_lowercase();
        let Some(tag) = Tag::of_slot(&slot) else {
            let help = "a cue is a letter and two digits, such as c27";
            report.error(cue.key_span(), format!("`{}` is not a cue; {help}", cue.key()));
            continue;
        };
        let takes = if cue.is_list() { cue.list() } else { vec![cue] };
        for (take, id) in takes.into_iter().zip(1..) {
            archives.add_text(archive_of_slot(&slot), tag.captions(), id, take);
        }
    }
    for stem in archives.sounds_in("host/") {
        let (slot, take) = stem.split_once('-').unwrap_or((&stem, "1"));
        if let (Some(tag), Ok(id @ 1..)) = (Tag::of_slot(slot), take.parse()) {
            let archive = archive_of_slot(slot);
            // As on the discs, speech is compressed and music is not, so that loops have no seam.
            let codec =
                if archives.has(archive, tag.captions(), id) { Codec::Ima4 } else { Codec::Pcm16 };
            archives.claim_sound(archive, tag, id, &format!("host/{stem}"), codec);
        }
    }
}
