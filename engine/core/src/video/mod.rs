//! The Smacker and Bink codecs, behind one [`Video`] type that streams from its file.

mod bink;
mod bits;
mod quantiser;
pub mod smacker;
mod track;

pub use quantiser::Quantiser;

use crate::audio::Sound;
use crate::gfx::Picture;
use crate::vfs::File;
use crate::{Error, Result, limits};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Why a bit stream cannot be decoded. It is small, so that the inner loops stay fast.
type Damage = &'static str;

/// The first fault that playing went past.
type Fault = Arc<OnceLock<Error>>;

/// A video or animation. Frame `n` is the same picture whatever was asked for before; asking in
/// rising order is fast, and going back decodes from the start.
pub struct Video {
    file: File,
    facts: Facts,
    format: Box<dyn Format>,
    player: Mutex<Player>,
    sound: OnceLock<Result<Option<Arc<Sound>>>>,
    fault: Fault,
}

/// What a header says.
struct Facts {
    width: u32,
    height: u32,
    /// In seconds, as numerator and denominator.
    frame_duration: (u32, u32),
    has_alpha: bool,
    has_sound: bool,
    /// Where each frame that the header promises lies in the file.
    packets: Vec<Range<u64>>,
}

/// One of the two containers.
trait Format: Send + Sync {
    /// A decoder that stands before frame 0.
    fn decoder(&self, file: &File) -> Result<Box<dyn Frames>>;

    /// The first sound track. It reads a few bytes of each packet, to learn the length.
    fn track(&self, file: &File, packets: &[Range<u64>]) -> Result<Option<track::Track>>;
}

/// A picture that packets update.
trait Frames: Send {
    fn rewind(&mut self);
    fn decode(&mut self, frame: usize, packet: &[u8]) -> Result<(), Damage>;
    fn picture(&self) -> Picture;
    fn planes(&self) -> Vec<u8>;
}

#[derive(Default)]
struct Player {
    decoder: Option<Box<dyn Frames>>,
    /// How many frames the decoder has been through.
    decoded: usize,
    packet: Vec<u8>,
    shown: Option<(u32, Arc<Picture>)>,
}

impl Video {
    /// Whether a file that starts with these bytes is Smacker or Bink, of any revision.
    pub fn recognises(head: &[u8]) -> bool {
        matches!(head, [b'S', b'M', b'K', b'2' | b'4', ..])
            || matches!(
                head,
                [b'B', b'I', b'K', b'a'..=b'z', ..] | [b'K', b'B', b'2', b'a'..=b'z', ..]
            )
    }

    /// Reads the header and the frame table, and nothing more.
    pub fn open(file: File) -> Result<Self> {
        Self::with_key(file, None)
    }

    /// The same, but Smacker pixels of the colour [`smacker::KEY`] are transparent.
    pub fn open_keyed(file: File) -> Result<Self> {
        Self::with_key(file, Some(smacker::KEY))
    }

    fn with_key(file: File, key: Option<[u8; 3]>) -> Result<Self> {
        let (mut facts, format) = match &file.head(4)?[..] {
            b"SMK2" | b"SMK4" => smacker::open(&file, key),
            [b'B', b'I', b'K', b'f'..=b'i'] => bink::open(&file),
            other if Self::recognises(other) => Err(Error::unsupported(format!(
                "{} video is not played; SMK2, SMK4 and BIKf to BIKi are",
                other.escape_ascii()
            ))),
            _ => Err(Error::invalid("not a Smacker or Bink video")),
        }
        .map_err(|error| error.within(file.name()))?;

        let promised = facts.packets.len();
        facts.packets.retain(|packet| packet.end <= file.len());
        let present = facts.packets.len();
        let fault = Fault::default();
        if present < promised || present == 0 {
            let message = format!("truncated: it has {present} of {promised} frames");
            let error = Error::invalid(message).within(file.name());
            if present == 0 {
                return Err(error);
            }
            _ = fault.set(error);
        }
        Ok(Self { file, facts, format, player: Mutex::default(), sound: OnceLock::new(), fault })
    }

    pub fn width(&self) -> u32 {
        self.facts.width
    }

    pub fn height(&self) -> u32 {
        self.facts.height
    }

    /// At least 1. Of a truncated file, only whole frames count.
    pub fn frames(&self) -> u32 {
        self.facts.packets.len() as u32
    }

    /// How long a frame lasts in seconds, as numerator and denominator. Neither is 0.
    pub fn frame_duration(&self) -> (u32, u32) {
        self.facts.frame_duration
    }

    /// The length of all frames, rounded up.
    pub fn duration_ms(&self) -> u32 {
        let (seconds, frames) = self.frame_duration();
        let total = (u64::from(self.frames()) * 1000 * u64::from(seconds)).div_ceil(frames.into());
        total.try_into().unwrap_or(u32::MAX)
    }

    /// The frame that is due after so much time; [`Self::frames`] or more once the video is over.
    pub fn frame_at(&self, ms: u32) -> u32 {
        let (seconds, frames) = self.frame_duration();
        let due = u64::from(ms) * u64::from(frames) / (1000 * u64::from(seconds));
        due.try_into().unwrap_or(u32::MAX)
    }

    /// Whether it has an alpha plane, as only Bink can.
    pub fn has_alpha(&self) -> bool {
        self.facts.has_alpha
    }

    pub fn has_sound(&self) -> bool {
        self.facts.has_sound
    }

    /// Frame `number`, or the last one if there is no such frame. A damaged frame is played past
    /// and noted in [`Self::fault`]; an error means that the file cannot be played at all.
    pub fn frame(&self, number: u32) -> Result<Arc<Picture>> {
        let (number, mut player) = (number.min(self.frames() - 1), self.player());
        if let Some((_, picture)) = player.shown.take().filter(|(shown, _)| *shown == number) {
            return Ok(player.shown.insert((number, picture)).1.clone());
        }
        let picture = Arc::new(self.seek(&mut player, number)?.picture());
        Ok(player.shown.insert((number, picture)).1.clone())
    }

    /// A frame as FFmpeg's `rawvideo` gives it. Smacker: the indices, then 256 colours as B, G,
    /// R, 255. Bink: the planes Y, U and V, then alpha if there is one.
    pub fn planes(&self, number: u32) -> Result<Vec<u8>> {
        Ok(self.seek(&mut self.player(), number.min(self.frames() - 1))?.planes())
    }

    /// The first sound track, which starts with frame 0. It is decoded as it is played.
    pub fn sound(&self) -> Result<Option<Arc<Sound>>> {
        let open = || {
            let Some(track) = self.format.track(&self.file, &self.facts.packets)? else {
                return Ok(None);
            };
            Ok(Some(Arc::new(track.into_sound(self.file.clone(), self.fault.clone())?)))
        };
        self.sound.get_or_init(open).clone()
    }

    /// The first damage that was found so far.
    pub fn fault(&self) -> Option<Error> {
        self.fault.get().cloned()
    }

    /// Decodes every frame and all sound, and reports the first fault.
    pub fn verify(&self) -> Result<()> {
        self.seek(&mut self.player(), self.frames() - 1)?;
        self.sound()?.map(|sound| sound.samples()).transpose()?;
        self.fault().map_or(Ok(()), Err)
    }

    fn player(&self) -> MutexGuard<'_, Player> {
        self.player.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn seek<'a>(&self, player: &'a mut Player, number: u32) -> Result<&'a dyn Frames> {
        let decoder = match player.decoder.take() {
            Some(decoder) => decoder,
            None => self.format.decoder(&self.file)?,
        };
        let decoder = player.decoder.insert(decoder);
        if player.decoded > number as usize + 1 {
            decoder.rewind();
            player.decoded = 0;
        }
        for frame in player.decoded..=number as usize {
            let Range { start, end } = self.facts.packets[frame];
            limits::FILE_BYTES.check(end - start).map_err(|e| e.within(self.file.name()))?;
            player.packet.resize((end - start) as usize, 0);
            self.file.read_at(start, &mut player.packet)?;
            if let Err(damage) = decoder.decode(frame, &player.packet) {
                let place = format_args!("{}: frame {frame} at byte {start:#x}", self.file.name());
                self.fault.get_or_init(|| Error::invalid(damage).within(place));
            }
            player.decoded = frame + 1;
        }
        Ok(&**decoder)
    }
}

impl std::fmt::Debug for Video {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Video({}, {} frames)", self.file.name(), self.frames())
    }
}

fn check_size(width: u32, height: u32, frames: impl TryInto<u64>) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::invalid(format!("a video of {width}x{height} is empty")));
    }
    limits::PICTURE_SIDE.check(width.max(height))?;
    limits::VIDEO_PIXELS.check(u64::from(width) * u64::from(height))?;
    limits::VIDEO_FRAMES.check(frames)
}

/// The little-endian word at `offset`, if it lies wholly before `end`.
fn word_at(file: &File, offset: u64, end: u64) -> Result<Option<u32>> {
    let mut word = [0; 4];
    if offset + 4 > end {
        return Ok(None);
    }
    file.read_at(offset, &mut word)?;
    Ok(Some(u32::from_le_bytes(word)))
}

/// Splits off a leading little-endian word.
fn split_word(bytes: &[u8]) -> Result<(usize, &[u8]), Damage> {
    let (word, rest) = bytes.split_first_chunk().ok_or(CHUNK_TOO_LONG)?;
    Ok((u32::from_le_bytes(*word) as usize, rest))
}

const CHUNK_TOO_LONG: Damage = "a chunk does not fit in its frame";
