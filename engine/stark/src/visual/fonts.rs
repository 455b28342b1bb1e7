//! The ten fonts of a game, from `gui.ini` and `fonts/`, or else bundled ones in their stead.

use super::leading_number;
use crate::format::ini::Ini;
use std::sync::{Mutex, PoisonError};
use wayfarer_core::hash::Table;
use wayfarer_core::text::{Align, Face, Font, Layout};
use wayfarer_core::vfs::Vfs;

/// Layouts are forgotten together when there are this many.
const REMEMBERED_LAYOUTS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontSlot {
    /// Tooltips and hints.
    Small,
    /// Subtitles, dialog options and confirmations.
    Big,
    /// Text images and menus, from 0 to 7. Any other number means 0.
    Custom(u32),
}

/// The face and cell height of `Small`, `Big` and each `Custom` font.
const DEFAULTS: [(&str, u32); 10] = [
    ("Garamond", 12),
    ("Florentine Script", 19),
    ("Folkard", 20),
    ("Folkard", 12),
    ("Arial", 14),
    ("Bradley Hand ITC", 16),
    ("Bradley Hand ITC", 20),
    ("Bradley Hand ITC", 16),
    ("Bradley Hand ITC", 15),
    ("Florentine Script", 13),
];

const FILES: [(&str, &str); 10] = [
    ("Garamond", "Gara.ttf"),
    ("Florentine Script", "flornt.TTF"),
    ("Folkard", "folkard.ttf"),
    ("Arial", "ARIAL.TTF"),
    ("Arial_tlj", "arial_tlj.ttf"),
    ("Bradley Hand ITC", "bradhitc.ttf"),
    ("Slurry", "SLURRY.TTF"),
    ("President Cyr", "President Cyr Regular.Ttf"),
    ("VictorianCyr", "Victorian Cyr.ttf"),
    ("Zapf Chance Italic", "Zapf Chance Italic.Ttf"),
];

/// Faces that `gui.ini` can name without a file.
const BUNDLED: [(&str, Face); 4] = [
    ("DejaVu Sans", Face::Regular),
    ("DejaVu Sans Bold", Face::Bold),
    ("DejaVu Serif", Face::Serif),
    ("DejaVu Sans Mono", Face::Mono),
];

/// A bundled font that sets lines about as long as a default face does, so that text keeps to the
/// boxes made for it. Arial's share is measured, on a font with the same widths, since links in
/// the archive computer depend on where its lines wrap. The others are estimates.
fn stand_in(face: &str, height: u32) -> Font {
    let (face, letters, stretch) = match face {
        "Arial" => (Face::Regular, 1.0, 0.92),
        "Garamond" => (Face::Regular, 1.0, 0.88),
        "Folkard" => (Face::Serif, 0.94, 0.9),
        "Florentine Script" => (Face::Regular, 0.88, 0.88),
        _ => (Face::Regular, 0.9, 0.9),
    };
    Font::bundled(face, height as f32).shrunk(letters).stretched(stretch)
}

#[derive(Debug)]
pub struct Fonts {
    fonts: [Font; 10],
    faults: Vec<String>,
    layouts: Mutex<Table<u64, Layout>>,
}

impl Fonts {
    /// Pass no `gui.ini` for an English edition, unless the player asks for it: those choose poorly.
    pub fn load(vfs: &Vfs, gui: Option<&Ini>) -> Self {
        let section = gui.and_then(|gui| gui.section("Western").or_else(|| gui.section("TEXT95")));
        let mut loader = Loader { vfs, read: Table::default(), faults: Vec::new() };
        let fonts = std::array::from_fn(|slot| {
            let (face_key, size_key) = match slot {
                0 => ("smallfont".into(), "smallheight".into()),
                1 => ("bigfont".into(), "bigheight".into()),
                _ => (format!("font{}", slot - 2), format!("fontsize{}", slot - 2)),
            };
            let chosen = section.and_then(|section| {
                let face = section.get(&face_key)?;
                let height = u32::try_from(leading_number(section.get(&size_key)?))
                    .ok()
                    .filter(|&size| size > 0)?;
                // With less, a link in the archive computer cannot be clicked.
                let least =
                    if face_key == "font2" && face.eq_ignore_ascii_case("Arial") { 14 } else { 0 };
                loader.font(face, height.max(least))
            });
            let (face, height) = DEFAULTS[slot];
            chosen.or_else(|| loader.font(face, height)).unwrap_or_else(|| stand_in(face, height))
        });
        Self { fonts, faults: loader.faults, layouts: Mutex::default() }
    }

    pub fn get(&self, slot: FontSlot) -> &Font {
        &self.fonts[match slot {
            FontSlot::Small => 0,
            FontSlot::Big => 1,
            FontSlot::Custom(number @ 0..8) => 2 + number as usize,
            FontSlot::Custom(_) => 2,
        }]
    }

    /// [`Font::layout`], remembered, so that it can be asked for in every tick and frame.
    pub fn layout(&self, font: &Font, text: &str, width: f32, align: Align) -> Layout {
        let key = font.layout_hash(text, width, align);
        let mut layouts = self.layouts.lock().unwrap_or_else(PoisonError::into_inner);
        if layouts.len() >= REMEMBERED_LAYOUTS {
            layouts.clear();
        }
        layouts.entry(key).or_insert_with(|| font.layout(text, width, align)).clone()
    }

    /// The font files that exist and could not be used, each with the cause.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }
}

/// Reads each file once.
struct Loader<'a> {
    vfs: &'a Vfs,
    read: Table<String, Option<Font>>,
    faults: Vec<String>,
}

impl Loader<'_> {
    /// A face that the game never shipped is looked for as `fonts/FACE.ttf`.
    fn font(&mut self, face: &str, height: u32) -> Option<Font> {
        let face = face.trim_end_matches(['\u{2122}', '\u{99}']);
        let named = |name: &str| name.eq_ignore_ascii_case(face);
        if let Some(&(_, bundled)) = BUNDLED.iter().find(|(name, _)| named(name)) {
            return Some(Font::bundled(bundled, height as f32));
        }
        let path = match FILES.iter().find(|(name, _)| named(name)) {
            Some((_, file)) => format!("fonts/{file}"),
            None => format!("fonts/{face}.ttf"),
        };
        let font = self.read.entry(path).or_insert_with_key(|path| {
            let file = self.vfs.exists(path).then(|| self.vfs.read(path))?;
            let font = file
                .and_then(|file| Font::from_bytes(file, 1.0).map_err(|error| error.within(path)));
            font.map_err(|error| self.faults.push(error.to_string())).ok()
        });
        font.as_ref().map(|font| font.sized(height as f32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(gui: &str, files: &[&str]) -> Fonts {
        let files = files.iter().map(|name| {
            let bytes = if name.contains("Gara") { b"junk" } else { dejavu::sans_mono::regular() };
            (name, bytes.to_vec())
        });
        Fonts::load(&Vfs::memory("game", files).unwrap(), Some(&Ini::parse(gui)))
    }

    /// The height, and whether the font came from a file: those all have a fixed pitch.
    fn describe(fonts: &Fonts, slot: FontSlot) -> (f32, bool) {
        let font = fonts.get(slot);
        (font.height(), font.width("iii") == font.width("WWW"))
    }

    #[test]
    fn gui_ini_chooses_and_each_fault_falls_back() {
        let gui = "[TEXT95]\nbigfont=Slurry\nbigheight=9\n[western]\nbigfont=Slurry\nbigheight=21.0\n\
            font0=Folkard\u{2122}\nfontsize0=22\nfont1=Folkard\nfontsize1=0\nfont2=ARIAL\nfontsize2=11\n\
            font3=ms sans serif\nfontsize3=30\nfont4=Quill\nfontsize4=31\nfont5=Slurry";
        let files = ["FONTS/slurry.ttf", "fonts/Folkard.TTF", "fonts/arial.ttf", "fonts/quill.ttf"];
        let fonts = load(gui, &files);
        assert_eq!(describe(&fonts, FontSlot::Big), (21.0, true));
        assert_eq!(
            [0, 1, 2, 3, 4, 5, 99].map(|number| describe(&fonts, FontSlot::Custom(number))),
            [
                (22., true),
                (12., true),
                (14., true),
                (16., false),
                (31., true),
                (16., false),
                (22., true)
            ]
        );
    }

    #[test]
    fn a_damaged_file_is_named_and_stood_in_for() {
        let fonts = load("", &["fonts/Gara.ttf"]);
        assert_eq!(fonts.faults(), ["fonts/Gara.ttf: not a TrueType font"]);
        assert_eq!(describe(&fonts, FontSlot::Small), (12.0, false));
    }

    #[test]
    fn the_stand_in_for_arial_is_as_wide() {
        let line = "The Church of Voltec was founded in the capital, and its archives are sealed.";
        // Measured on Liberation Sans, which has Arial's widths, at a cell height of 14.
        let arial = 425.6;
        let width = load("", &[]).get(FontSlot::Custom(2)).width(line);
        assert!((width / arial - 1.0).abs() < 0.01, "{width}");
    }
}
