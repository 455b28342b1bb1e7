//! The files of SCUMM games, which are decoded whole and then played.

use crate::target;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::game::Settings;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result, testing};
use wayfarer_scumm::Recogniser;
use wayfarer_scumm::export::Library;
use wayfarer_scumm::testing::{GameSource, Version};

const TICKS: usize = 12;

// The index and then the data file, each with its length before it; in version 4 then a charset.
target!(scumm_v4, [true, false].map(|it| seed(Version::V4, it)), |bytes| {
    play(bytes, &["000.lfl", "disk01.lec", "901.lfl"])
});
target!(scumm_v5, [seed(Version::V5, false)], |bytes| play(bytes, &["monkey2.000", "monkey2.001"]));
target!(scumm_v6, [seed(Version::V6, false)], |bytes| play(bytes, &["samnmax.000", "samnmax.001"]));

fn seed(version: Version, has_16_colours: bool) -> Vec<u8> {
    let mut input = Writer::default();
    for (_, bytes) in (GameSource { has_16_colours, ..GameSource::tiny(version) }).files("game") {
        input.str32(&bytes);
    }
    input.0
}

fn play(bytes: &[u8], names: &[&str]) -> Result<()> {
    let mut from = Reader::new(bytes);
    let files = names.iter().map(|name| Ok((name, from.str32(name)?.to_vec())));
    let vfs = Vfs::memory("input", files.collect::<Result<Vec<_>>>()?)?;
    let library = Library::open(&vfs).ok_or_else(|| Error::not_found("no game"))??;
    let mut damage = Ok(());
    library.convert(&mut |_, content| damage = damage.clone().and(content.map(drop)));
    let mut game = testing::start(&Recogniser, vfs, 1, Settings::default())?;
    (0..TICKS).for_each(|_| game.tick());
    drop(game.screen());
    damage
}
