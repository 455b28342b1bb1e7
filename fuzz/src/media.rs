//! Pictures, sound and video.

use crate::{fixture, target};
use wayfarer_core::Result;
use wayfarer_core::audio::Sound;
use wayfarer_core::bytes::Writer;
use wayfarer_core::gfx::Picture;
use wayfarer_core::vfs::File;
use wayfarer_core::video::Video;
use wayfarer_stark::format::asset::xmg::{Colours, Quality};
use wayfarer_stark::format::asset::{self, Dds, Iss, Xmg};

/// Larger pictures are legal, and only slow the search down.
const PIXELS: u64 = 1 << 16;

target!(smacker, [fixture("engine/stark/tests/media/every_block.smk")], watch);
target!(
    bink,
    ["every_block", "alpha"].map(|name| fixture(&format!("engine/stark/tests/media/{name}.bik"))),
    watch
);
target!(
    xmg,
    [Xmg::from_picture(&picture(), Quality::Compact).unwrap().write().unwrap()],
    |bytes| {
        let (width, height) = Xmg::size(bytes)?;
        if u64::from(width) * u64::from(height) <= PIXELS {
            Xmg::decode(bytes, Colours::default())?;
            Xmg::read(bytes)?.write()?;
        }
        Ok(())
    }
);
target!(dds, [texture()], |bytes| Dds::read(bytes).map(drop));
target!(iss, sounds(), |bytes| listen(&asset::iss::sound(bytes)?));

fn watch(bytes: &[u8]) -> Result<()> {
    let video = Video::open_keyed(File::from_bytes("input", bytes.into()))?;
    video.frame_at(video.duration_ms());
    if u64::from(video.width()) * u64::from(video.height()) <= PIXELS {
        (0..video.frames().min(6)).try_for_each(|number| video.frame(number).map(drop))?;
    }
    video.sound()?.map_or(Ok(()), |sound| listen(&sound))
}

pub fn listen(sound: &Sound) -> Result<()> {
    sound.duration_ms();
    for start in [0, sound.frames().min(1 << 16) / 2] {
        sound.read(start..sound.frames().min(start + 4096), &mut Vec::new());
    }
    sound.fault().map_or(Ok(()), Err)
}

fn picture() -> Picture {
    Picture::from_fn(9, 7, |x, y| if x < 3 { [0; 4] } else { [(x * y * 4) as u8, 90, 200, 255] })
}

/// 2x2 pixels with alpha, and a second level.
fn texture() -> Vec<u8> {
    let mut header = [0; 31];
    header[..7].copy_from_slice(&[124, 0x2_1007, 2, 2, 8, 0, 2]);
    header[18..26].copy_from_slice(&[32, 0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000]);
    let mut file = Writer::default();
    file.bytes(b"DDS ");
    for word in header {
        file.u32(word);
    }
    file.bytes(&[200; 20]);
    file.0
}

fn sounds() -> Vec<Vec<u8>> {
    let samples = Vec::from_iter((0..200).map(|at| at % 17 * 900));
    let sounds = [Iss::pcm("a", 22050, 1, &samples), Iss::adpcm("b", 22050, 2, &samples)];
    let files = sounds.into_iter().map(|sound| sound.unwrap().write().unwrap());
    files.chain([fixture("authoring/tests/source-v1/sound/hum.ogg")]).collect()
}
