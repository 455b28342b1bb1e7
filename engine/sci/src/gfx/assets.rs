//! A game's graphics resources, decoded when they are first used and then shared by all its copies.

use super::format::{Cursor, Font, Palette, View};
use super::rules::Rules;
use crate::resource::{Kind, Resources, ViewFormat};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use wayfarer_core::{Error, Result};

/// Some scripts ask for a font with these bits added.
const FONT_FLAGS: u16 = !0x7FF;

/// Where graphics come from.
pub(super) trait Source: Send + Sync {
    fn resource(&self, kind: Kind, number: u16) -> Result<Arc<[u8]>>;
    fn file(&self, name: &str) -> Result<Arc<[u8]>>;
}

impl Source for Resources {
    fn resource(&self, kind: Kind, number: u16) -> Result<Arc<[u8]>> {
        self.get(kind, number)
    }

    fn file(&self, name: &str) -> Result<Arc<[u8]>> {
        let file = self.file(name).ok_or_else(|| Error::not_found("there is no such file"))?;
        file.read_all().map(Arc::from)
    }
}

/// The part of graphics that never changes.
pub struct Assets {
    pub rules: Rules,
    source: Arc<dyn Source>,
    views: Shelf<View>,
    fonts: Shelf<Font>,
    /// The video that was last asked for, by its name.
    video: Mutex<Option<(String, Arc<[u8]>)>>,
}

impl Assets {
    pub fn new(resources: &Arc<Resources>) -> Self {
        Self::with_source(Rules::new(resources), resources.clone())
    }

    pub(super) fn with_source(rules: Rules, source: Arc<dyn Source>) -> Self {
        Self { rules, source, views: Shelf::new(), fonts: Shelf::new(), video: Mutex::default() }
    }

    /// One that is missing is blank, and says so in its `damage`.
    pub fn view(&self, number: u16) -> &View {
        self.views.get_or_init(number, || {
            let data = match self.source.resource(Kind::View, number) {
                Ok(data) => data,
                Err(cause) => return View::missing(cause),
            };
            let mut view = View::parse(&data, &self.rules);
            view.damage = view.damage.map(|cause| cause.within(format!("view {number}")));
            if self.rules.is_game("qfg3") && number == 39 && self.rules.views == ViewFormat::Vga {
                // In the demo, the hero would hang above the rope.
                let cels = view.loops.iter_mut().flat_map(|one| &mut one.cels);
                cels.for_each(|cel| cel.displacement.y = 98);
            }
            view
        })
    }

    /// The first font stands for one that is missing.
    pub fn font(&self, number: u16) -> &Font {
        self.fonts.get_or_init(number, || {
            let read = |number| Font::parse(&self.source.resource(Kind::Font, number).ok()?).ok();
            [number, number & !FONT_FLAGS, 0].into_iter().find_map(read).unwrap_or_default()
        })
    }

    pub fn palette(&self, number: u16) -> Option<Palette> {
        Some(Palette::parse(&self.source.resource(Kind::Palette, number).ok()?))
    }

    pub fn cursor(&self, number: u16) -> Result<Cursor> {
        let data = self.source.resource(Kind::Cursor, number)?;
        Cursor::parse(&data, &self.rules).map_err(|cause| cause.within(format!("cursor {number}")))
    }

    pub fn video(&self, name: &str) -> Result<Arc<[u8]>> {
        let mut last = self.video.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bytes)) = last.as_ref().filter(|(other, _)| other == name) {
            return Ok(bytes.clone());
        }
        let bytes = self.source.file(name)?;
        *last = Some((name.into(), bytes.clone()));
        Ok(bytes)
    }

    pub(super) fn picture(&self, number: u16) -> Result<Arc<[u8]>> {
        self.source.resource(Kind::Pic, number)
    }
}

/// A place for each resource number, found with no lock and no search.
struct Shelf<T>(Places<Places<T>>);

/// One for each value of a byte.
type Places<T> = Box<[OnceLock<T>]>;

impl<T> Shelf<T> {
    fn new() -> Self {
        Self(Self::empty_places())
    }

    fn empty_places<U>() -> Places<U> {
        (0..256).map(|_| OnceLock::new()).collect()
    }

    fn get_or_init(&self, number: u16, make: impl FnOnce() -> T) -> &T {
        let [high, low] = number.to_be_bytes().map(usize::from);
        self.0[high].get_or_init(Self::empty_places)[low].get_or_init(make)
    }
}
