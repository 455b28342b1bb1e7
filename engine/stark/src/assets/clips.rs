//! Video anims and full-screen videos.

use super::with_extension;
use crate::format::xrc::subtype;
use crate::library::Library;
use crate::tree::Anim;
use glam::IVec2;
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::gfx::Picture;
use wayfarer_core::video::Video;

/// A video anim. The original gives its size, timing and sound; a mod may give its pixels.
pub struct Clip {
    pub original: Video,
    pub replacement: Option<Video>,
    /// The anim's own frame rate, which a file with sound ignores.
    fps: Option<u32>,
}

impl Clip {
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.original.width() as i32, self.original.height() as i32)
    }

    pub fn length_ms(&self) -> u32 {
        let overridden =
            |fps: u32| (u64::from(self.original.frames()) * 1000).div_ceil(fps.into()) as u32;
        self.fps.map_or(self.original.duration_ms(), overridden)
    }

    pub fn frame_at(&self, ms: u32) -> u32 {
        let overridden =
            |fps: u32| (u64::from(ms) * u64::from(fps) / 1000).min(u32::MAX.into()) as u32;
        self.fps.map_or(self.original.frame_at(ms), overridden).min(self.original.frames() - 1)
    }

    pub fn picture(&self, frame: u32) -> Result<Arc<Picture>> {
        let video = self.replacement.as_ref().unwrap_or(&self.original);
        // A replacement may have been made at another frame rate.
        let own = u64::from(frame) * u64::from(video.frames()) / u64::from(self.original.frames());
        video.frame(own as u32)
    }
}

impl Library {
    pub fn clip<'d>(&self, anim: Anim<'d>) -> Option<&'d Clip> {
        if anim.subtype != subtype::ANIM_VIDEO {
            return None;
        }
        self.asset(anim.node, || {
            let (files, file) = (&anim.tree.files, &anim.data.file);
            let original = Video::open_keyed(files.vfs.require(files.loose_path(file))?)?;
            let open = |extension| {
                files.loose(&with_extension(file, extension))?.map(Video::open_keyed).transpose()
            };
            let extensions =
                [".bik", ".smk"].into_iter().filter(|_| self.install.reading.replacements);
            let replacement = extensions
                .filter_map(|extension| open(extension).transpose())
                .find_map(|video| self.or_original(anim.node, video));
            let fps =
                u32::try_from(anim.data.fps).ok().filter(|&fps| fps > 0 && !original.has_sound());
            Ok(Clip { original, replacement, fps })
        })
    }

    /// The length of a skeletal or video anim; 0 if its file cannot be read.
    #[inline]
    pub fn anim_length(&self, anim: Anim) -> u32 {
        match anim.subtype {
            subtype::ANIM_VIDEO => self.clip(anim).map_or(0, Clip::length_ms),
            _ => self.motion(anim).map_or(0, |motion| motion.length_ms),
        }
    }

    /// A video, in its small version if that is wanted and the edition has it.
    pub fn video(&self, file: &[u8], high_resolution: bool) -> Result<Arc<Video>> {
        let vfs = &self.install.vfs;
        let small = (!high_resolution).then(|| video_path(&small_video(file)));
        let path = small.filter(|path| vfs.exists(path)).unwrap_or_else(|| video_path(file));
        self.install.videos.get(path.clone(), || Ok(Arc::new(Video::open(vfs.require(&path)?)?)))
    }

    pub fn has_video(&self, file: &[u8]) -> bool {
        self.install.vfs.exists(video_path(file))
    }
}

/// The name of a video's small version.
pub fn small_video(file: &[u8]) -> Vec<u8> {
    with_extension(file, "_lo_res.bbb")
}

/// Whichever tree names a video, it lies with the global level.
pub fn video_path(file: &[u8]) -> Vec<u8> {
    [b"global/xarc/", file].concat()
}
