//! ANI skeletal animations.

use super::fields::{MAGIC, ReadFields, WriteFields};
use glam::{Quat, Vec3};
use wayfarer_core::Result;
use wayfarer_core::bytes::{Reader, Writer};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    pub layout: Layout,
    pub length_ms: u32,
    /// In any bone order. Real files have both surplus and missing tracks, so a track's bone may
    /// not exist. ScummVM needs one track for each bone, each with a key at time 0.
    pub tracks: Vec<Track>,
}

/// The two headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Version3,
    Version256 {
        unknown: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub bone: u32,
    /// In ascending time.
    pub keys: Vec<Key>,
}

/// A bone's pose relative to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    pub time_ms: u32,
    pub rotation: Quat,
    pub position: Vec3,
}

impl Animation {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        let [_kind, version, third] = reader.numbers("animation header")?;
        reader.expect("animation marker", MAGIC)?;
        let (layout, length_ms) = match version {
            3 => (Layout::Version3, third),
            _ => (Layout::Version256 { unknown: third }, reader.u32("length")?),
        };
        let tracks = reader.list("tracks", 8, |reader| {
            Ok(Track { bone: reader.u32("bone")?, keys: reader.list("keys", 32, Key::read)? })
        })?;
        Ok(Self { layout, length_ms, tracks })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::default();
        match self.layout {
            Layout::Version3 => writer.numbers(&[3, 3, self.length_ms, MAGIC]),
            Layout::Version256 { unknown } => {
                writer.numbers(&[3, 256, unknown, MAGIC, self.length_ms])
            }
        };
        writer.list(&self.tracks, |writer, track| {
            writer.u32(track.bone).list(&track.keys, |writer, key| {
                writer.u32(key.time_ms).quat(key.rotation).vec3(key.position);
            });
        });
        Ok(writer.0)
    }
}

impl Key {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            time_ms: reader.u32("key time")?,
            rotation: reader.quat("key rotation")?,
            position: reader.vec3("key position")?,
        })
    }
}
