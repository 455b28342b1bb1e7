//! The state of graphics, and the primitives that draw through the current port.

use super::assets::Assets;
use super::bands::Bands;
use super::bits::Bits;
use super::controls::Caret;
use super::cursor::Cursor;
use super::format::View;
use super::maps::{Ink, Maps, Mask};
use super::menu::Menus;
use super::monitor::Monitor;
use super::palette::{Colours, Moment};
use super::ports::Ports;
use super::rect::{self, Point, Rect};
use super::sprite::Sprite;
use super::text::CodeLists;
use super::transition::{Style, Transition};
use super::undither::CommonBlends;
use super::video::Video;
use serde::{Deserialize, Serialize};

const PICTURES_IN_A_TICK: u8 = 16;

/// Everything about graphics that changes as a game runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screen {
    pub maps: Maps,
    pub monitor: Monitor,
    pub colours: Colours,
    pub ports: Ports,
    pub bands: Bands,
    pub menus: Menus,
    pub cursor: Cursor,
    pub caret: Caret,
    pub code_lists: CodeLists,
    /// The moving actors, as they were last drawn.
    pub last_cast: Vec<Sprite>,
    /// Not 0 while the maps hold a picture that has not been shown. Scripts call it picNotValid.
    pub new_picture: i16,
    /// The flag that SCI1.1 gives scripts in place of that one.
    pub scripts_new_picture: i16,
    /// How the next new picture appears.
    pub style: Style,
    pub transition: Option<Transition>,
    pub video: Option<Video>,
    /// Whether EGA pictures are undithered, from the next one on. It is the host's setting.
    #[serde(skip)]
    pub undithered: bool,
    pub(super) common_blends: Option<CommonBlends>,
    /// How many pictures have been drawn in this tick.
    pictures: u8,
    /// The clock, in sixtieths of a second.
    now: u64,
}

impl Screen {
    pub fn new(assets: &Assets) -> Self {
        let rules = &assets.rules;
        Self {
            maps: Maps::default(),
            monitor: Monitor::default(),
            colours: Colours::new(assets),
            ports: Ports::new(rules),
            bands: Bands::new(rules),
            menus: Menus::default(),
            cursor: Cursor::default(),
            caret: Caret::default(),
            code_lists: CodeLists::default(),
            last_cast: Vec::new(),
            new_picture: 0,
            scripts_new_picture: 0,
            style: Style::default(),
            transition: None,
            video: None,
            undithered: false,
            common_blends: None,
            pictures: 0,
            now: 0,
        }
    }

    /// Call it once in each sixtieth of a second, before scripts run.
    pub fn tick(&mut self, now: u64) {
        self.now = now;
        self.pictures = 0;
        self.colours.vary.tick();
        self.monitor.tick();
    }

    /// Counts a picture, unless this tick has had its share: a loop must not stall the host.
    pub fn has_time_for_picture(&mut self) -> bool {
        self.pictures = self.pictures.saturating_add(1);
        self.pictures <= PICTURES_IN_A_TICK
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    /// Whether clicks are lost now, and not queued.
    pub fn drops_input(&self) -> bool {
        self.transition.as_ref().is_some_and(Transition::drops_input)
    }

    /// For a script's RestartGame.
    pub fn restart(&mut self) {
        self.menus = Menus::default();
        self.ports.forget_bits();
    }

    /// For a script's RestoreGame, after which scripts draw the room again. `saved` is the screen
    /// at the time of saving.
    pub fn restore(&mut self, saved: &Self) {
        self.maps = Maps::default();
        self.monitor = Monitor::default();
        self.last_cast.clear();
        self.ports.restore(&saved.ports);
        self.colours.restore(&saved.colours);
        self.menus = saved.menus.closed();
    }

    pub fn moment(&self) -> Moment {
        Moment { now: self.now, picture_shown: self.new_picture == 0 }
    }

    /// A view, whose use is noted because it decides when palettes are merged again.
    pub fn view<'a>(&mut self, assets: &'a Assets, number: u16) -> &'a View {
        if assets.rules.is_vga() {
            self.colours.note_view(number);
        }
        assets.view(number)
    }

    pub fn show(&mut self, rect: Rect) {
        self.monitor.show(&self.maps, self.ports.current().on_screen(rect));
    }

    pub fn fill(&mut self, rect: Rect, ink: Ink) {
        self.maps.fill(self.ports.current().on_screen(rect), ink);
    }

    /// Fills with the port's back colour.
    pub fn erase(&mut self, rect: Rect) {
        self.fill(rect, Ink::colour(self.ports.current().back));
    }

    /// Fills with the port's pen colour.
    pub fn paint(&mut self, rect: Rect) {
        self.fill(rect, Ink::colour(self.ports.current().colour));
    }

    /// Paints the outermost rows and columns.
    pub fn frame(&mut self, rect: Rect) {
        self.paint(Rect { right: rect.left + 1, ..rect });
        self.paint(Rect { left: rect.right - 1, ..rect });
        self.paint(Rect { bottom: rect.top + 1, ..rect });
        self.paint(Rect { top: rect.bottom - 1, ..rect });
    }

    /// Exchanges the port's pen and back colours.
    pub fn invert(&mut self, rect: Rect) {
        let port = self.ports.current();
        self.maps.recolour(port.on_screen(rect), |colour| match colour {
            _ if colour == port.colour => Some(port.back),
            _ if colour == port.back => Some(port.colour),
            _ => None,
        });
    }

    /// A line whose ends are moved into the port.
    pub fn line(&mut self, from: Point, to: Point, ink: Ink) {
        let port = self.ports.current();
        let [from, to] =
            [from, to].map(|end| super::maps::SCREEN.nearest(port.rect.nearest(end) + port.origin));
        rect::line(from, to).for_each(|point| self.maps.fill(Rect::sized(point, 1, 1), ink));
    }

    pub fn save(&self, rect: Rect, mask: Mask) -> Option<Bits> {
        Bits::save(&self.maps, self.ports.current().on_screen(rect), mask)
    }
}
