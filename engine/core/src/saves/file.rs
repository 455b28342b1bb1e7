//! The save format, read and written. `docs/saves.md` has its layout.

use crate::bytes::{Reader, Writer};
use crate::game::{Game, Slot};
use crate::gfx::{Alpha, Picture};
use crate::{Error, Result, hash, limits};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::io::Read;
use std::sync::Arc;

const MAGIC: &[u8; 8] = b"WAYFSAVE";
const VERSION: u32 = 1;

/// How a save came about. Quick saves and autosaves replace only their own kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Manual = 0,
    Quick = 1,
    Auto = 2,
}

/// The content of a save file.
#[derive(Clone, Debug)]
pub struct Save {
    pub engine: String,
    pub save_name: String,
    pub kind: Kind,
    /// What a menu shows. The number is not stored: it is in the file's name.
    pub slot: Slot,
    state_version: u32,
    deflated_state: Vec<u8>,
}

impl Save {
    pub fn of(game: &dyn Game, kind: Kind, slot: Slot) -> Self {
        let identity = game.identity();
        Self {
            engine: identity.engine.into(),
            save_name: identity.save_name.clone(),
            kind,
            slot,
            state_version: identity.state_version,
            deflated_state: deflate(&game.snapshot()),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut w = Writer::default();
        w.bytes(MAGIC).u32(VERSION);
        w.str32(self.engine.as_bytes()).str32(self.save_name.as_bytes());
        w.u8(self.kind as u8).str32(self.slot.name.as_bytes());
        for part in self.slot.saved_at {
            w.u16(part);
        }
        w.u64(self.slot.play_ms);
        let png = |picture: &Arc<Picture>| picture.to_png(Alpha::Straight).ok();
        w.str32(&self.slot.thumbnail.as_ref().and_then(png).unwrap_or_default());
        w.u32(self.state_version).str32(&self.deflated_state);
        let checksum = hash::of_bytes(&w.0);
        w.u64(checksum);
        w.0
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if MAGIC.starts_with(bytes) {
            let length = bytes.len();
            return Err(Error::invalid(format!("the save is damaged: it has only {length} bytes")));
        } else if !bytes.starts_with(MAGIC) {
            return Err(Error::invalid("not a Wayfarer save"));
        }
        // Every version ends with the checksum, so damage is never taken for a newer version.
        let body = bytes
            .split_last_chunk()
            .filter(|(body, checksum)| hash::of_bytes(body) == u64::from_le_bytes(**checksum))
            .ok_or_else(|| Error::invalid("the save is damaged: its checksum is wrong"))?
            .0;
        let mut r = Reader::new(body);
        r.bytes("magic", MAGIC.len())?;
        let version = r.u32("version")?;
        if version > VERSION {
            return Err(Error::unsupported(format!(
                "the save is from a newer Wayfarer (format {version}; this one reads {VERSION})"
            )));
        }
        let text = |r: &mut Reader, field| -> Result<String> {
            Ok(String::from_utf8_lossy(r.str32(field)?).into_owned())
        };
        let (engine, save_name) = (text(&mut r, "engine")?, text(&mut r, "game id")?);
        let kind = match r.u8("kind")? {
            1 => Kind::Quick,
            2 => Kind::Auto,
            _ => Kind::Manual,
        };
        let mut slot = Slot { name: text(&mut r, "name")?, ..Slot::default() };
        for part in &mut slot.saved_at {
            *part = r.u16("date")?;
        }
        slot.play_ms = r.u64("play time")?;
        slot.thumbnail =
            Picture::from_png(r.str32("thumbnail")?, Alpha::Straight).ok().map(Arc::new);
        let state_version = r.u32("state version")?;
        Ok(Self {
            engine,
            save_name,
            kind,
            slot,
            state_version,
            deflated_state: r.str32("state")?.into(),
        })
    }

    /// Refuses a save of another game or of a newer state.
    pub(super) fn check_fit(&self, game: &dyn Game) -> Result<()> {
        let identity = game.identity();
        if (self.engine.as_str(), &self.save_name) != (identity.engine, &identity.save_name) {
            return Err(Error::invalid(format!(
                "the save is of another game: {}:{}, not {}:{}",
                self.engine, self.save_name, identity.engine, identity.save_name
            )));
        }
        if self.state_version > identity.state_version {
            return Err(Error::unsupported(format!(
                "the save is from a newer Wayfarer (state {}; this one reads up to {})",
                self.state_version, identity.state_version
            )));
        }
        Ok(())
    }

    fn restore(&self, game: &mut dyn Game) -> Result<()> {
        self.check_fit(game)?;
        game.restore(self.state_version, &inflate(&self.deflated_state)?)
    }
}

/// Continues from a save, ours or another program's. On failure the game is left as it was.
pub fn load_into(game: &mut dyn Game, file: &[u8]) -> Result<()> {
    if file.starts_with(MAGIC) || MAGIC.starts_with(file) {
        Save::from_bytes(file)?.restore(game)
    } else {
        game.import(file)
    }
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut deflated = Vec::new();
    let done = DeflateEncoder::new(bytes, Compression::fast()).read_to_end(&mut deflated);
    done.expect("memory can always be read");
    deflated
}

pub fn inflate(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut inflated = Vec::new();
    DeflateDecoder::new(bytes)
        .take(limits::SAVE_BYTES.most + 1)
        .read_to_end(&mut inflated)
        .map_err(|cause| Error::invalid(format!("the saved state is damaged: {cause}")))?;
    limits::SAVE_BYTES.check(inflated.len())?;
    Ok(inflated)
}
