//! Stills and laid-out text.

use crate::format::asset::xmg::{Colours, Xmg};
use crate::format::xrc::subtype;
use crate::library::Library;
use crate::tree::{Files, Image};
use crate::visual::{Effect, FontSlot};
use glam::IVec2;
use std::sync::{Arc, OnceLock};
use wayfarer_core::gfx::{Alpha, Colour, Picture};
use wayfarer_core::text::{Align, Layout};
use wayfarer_core::vfs::{Found, name};
use wayfarer_core::{Error, Result};

/// Text with no width of its own wraps at this.
const USUAL_WRAP: i32 = 600;

/// A still's size, and its pixels once something has needed them.
pub struct Still {
    /// That of the original, whatever replaces it.
    pub size: IVec2,
    picture: OnceLock<Result<Arc<Picture>>>,
}

/// The text of a text image.
#[derive(Clone)]
pub struct Written {
    pub layout: Layout,
    pub colour: Colour,
    /// What can be clicked: the text as laid out or, if it is blank, the whole declared box.
    pub size: IVec2,
}

impl Image<'_> {
    pub fn is_effect(self) -> bool {
        self.subtype == subtype::IMAGE_TEXT && Effect::is_named_by(&self.data.text)
    }
}

impl Library {
    /// `None` for a text image, for one that names no picture, and after a fault.
    pub fn still<'d>(&self, image: Image<'d>) -> Option<&'d Still> {
        let file = &image.data.file;
        if image.subtype == subtype::IMAGE_TEXT || file == b"noname" || file == b"noname.xmg" {
            return None;
        }
        self.asset(image.node, || {
            let files = &image.tree.files;
            let (width, height) = match (files.member(file)?, self.replacement(image)) {
                (Some(member), _) => Xmg::size(&member.head(Xmg::HEADER_BYTES as u64)?)
                    .map_err(|error| error.within(name::display(file)))?,
                // A mod's own picture has no original.
                (None, Some(found)) => {
                    let picture = self.read_replacement(files, &found)?;
                    (picture.width(), picture.height())
                }
                (None, None) => files.parse(file, Xmg::size)?,
            };
            Ok(Still { size: IVec2::new(width as i32, height as i32), picture: OnceLock::new() })
        })
    }

    /// A still's pixels, which a mod may supply at any resolution.
    pub fn picture<'d>(&self, image: Image<'d>) -> Option<&'d Arc<Picture>> {
        let picture = self.still(image)?.picture.get_or_init(|| {
            let replacement = self.replacement(image).and_then(|found| {
                self.or_original(image.node, self.read_replacement(&image.tree.files, &found))
            });
            let colours =
                if self.install.reading.scummvm_colours { Colours::ScummVm } else { Colours::Jfif };
            let original =
                || image.tree.files.parse(&image.data.file, |bytes| Xmg::decode(bytes, colours));
            replacement.map_or_else(original, Ok).map(Arc::new)
        });
        picture.as_ref().map_err(|error| self.failure(image.node, error)).ok()
    }

    /// The PNG file that stands for a still.
    pub fn replacement(&self, image: Image) -> Option<Found> {
        let files = &image.tree.files;
        let paths = files.stand_in_paths(&image.data.file, ".png");
        files.vfs.topmost(if self.install.reading.replacements { &paths } else { &paths[..1] })
    }

    /// Mods made for ScummVM have premultiplied alpha; what `extract` writes has not.
    pub fn read_replacement(&self, files: &Files, found: &Found) -> Result<Picture> {
        let is_straight = self.install.reading.straight_alpha || files.is_member(found);
        let alpha = if is_straight { Alpha::Straight } else { Alpha::Premultiplied };
        let file = found.open()?;
        Picture::from_png(&file.read_all()?, alpha).map_err(|error| error.within(file.name()))
    }

    /// `None` for a still and for a particle effect.
    pub fn written<'d>(&self, image: Image<'d>) -> Option<&'d Written> {
        if image.subtype != subtype::IMAGE_TEXT || image.is_effect() {
            return None;
        }
        self.asset(image.node, || Ok(self.write(image, &self.install.shown(&image.data.text))))
    }

    pub fn effect<'d>(&self, image: Image<'d>) -> Option<&'d Effect> {
        let (text, size) = (&image.data.text, image.data.size.max(IVec2::ZERO).as_uvec2());
        let parse = || Effect::parse(&self.install.decode(text), size.x, size.y);
        image.is_effect().then(|| {
            self.asset(image.node, || {
                parse().ok_or_else(|| Error::unsupported("unknown particle effect"))
            })
        })?
    }

    /// Text that wraps at a width or, given 0, at the usual one.
    pub fn lay_out(&self, font: FontSlot, text: &str, wrap: i32, colour: Colour) -> Written {
        let (fonts, wrap) = (&self.install.texts.fonts, if wrap > 0 { wrap } else { USUAL_WRAP });
        let layout = fonts.layout(fonts.get(font), text, wrap as f32, Align::Left);
        Written {
            size: IVec2::new(layout.ink().end.max(0), layout.height() as i32),
            layout,
            colour,
        }
    }

    /// Other words in a text image's font, colour and box.
    pub fn write(&self, image: Image, text: &str) -> Written {
        let [red, green, blue, _] = image.data.colour;
        let mut written = self.lay_out(
            FontSlot::Custom(image.data.font),
            text,
            image.data.size.x,
            Colour::rgb(red, green, blue),
        );
        if text.trim().is_empty() {
            written.size = image.data.size;
        }
        written
    }
}
