//! The settings screen.

use super::controls::{Action, Controls, Face};
use crate::format::xrc::Sound;
use crate::scene::{Shown, contains};
use crate::tree::Image;
use crate::world::{Stock, View, World};
use glam::IVec2;
use wayfarer_core::game::Settings;
use wayfarer_core::gfx::{Canvas, Colour, Look};

const FULL_VOLUME: i32 = 256;
const KNOB: u32 = 0;
const TRACK: u32 = 1;
/// An edition has small versions of its videos if it has one of the logo.
const SMALL_LOGO: &[u8] = b"1402_lo_res.bbb";

/// A setting with a check box.
#[derive(Clone, Copy)]
pub(super) struct Switch(fn(&mut Settings) -> &mut bool);

impl Switch {
    pub fn of(self, settings: &mut Settings) -> &mut bool {
        self.0(settings)
    }
}

/// The label of each, and its help.
const SWITCHES: [(&str, &str, Switch); 6] = [
    ("AprilHighRes", "HighResHelp", Switch(|it| &mut it.enable_high_resolution_models)),
    ("Subtitles", "SubtitleHelp", Switch(|it| &mut it.subtitles)),
    ("SpecialFX", "SpecialFXHelp", Switch(|it| &mut it.enable_special_effects)),
    ("Shadows", "ShadowsHelp", Switch(|it| &mut it.enable_shadows)),
    ("HighResFMV", "FMVHelp", Switch(|it| &mut it.play_high_resolution_videos)),
    ("AllowFF", "AllowFFHelp", Switch(|it| &mut it.enable_time_skip)),
];

impl Controls<'_, '_> {
    pub(super) fn settings(&mut self) {
        self.frame(["The Longest Journey", "Return", "Back"]);
        self.picture("GSettings");
        self.picture("VSettings");
        let mut settings = self.view.settings.clone();
        for (name, help, switch) in SWITCHES {
            let applies = name != "HighResFMV" || self.view.library.has_video(SMALL_LOGO);
            if let Some(label) = self.item(name).filter(|_| applies) {
                let face = Face::CheckBox(label, *switch.of(&mut settings));
                self.add(face, Some(Action::Toggle(switch))).help = self.item(help);
            }
        }
        for (name, help, bus) in [
            ("Voice", "VoiceHelp", Sound::VOICE),
            ("Music", "MusicHelp", Sound::MUSIC),
            ("Sfx", "SfxHelp", Sound::EFFECT),
        ] {
            if let Some(label) = self.item(name) {
                self.add(Face::Slider(label, bus), Some(Action::Drag(bus))).help = self.item(help);
            }
        }
    }
}

impl<'d: 's, 's> View<'d, 's> {
    fn stock_frame(self, stock: Stock, frame: u32) -> Option<Image<'d>> {
        self.stock_anim(stock)?.frame(frame)
    }

    pub(super) fn check_box(self, label: Shown<'d>) -> (IVec2, IVec2) {
        let size = self.size_of(self.stock_frame(Stock::CheckBox, 0));
        (self.get(label.item).point.saturating_sub(IVec2::new(size.x + 8, 4)), size)
    }

    pub(super) fn draw_check_box(
        self,
        canvas: &mut Canvas,
        label: Shown<'d>,
        on: bool,
        ink: Colour,
    ) {
        self.draw_flat(canvas, label, Some(ink));
        self.draw_anchored(
            canvas,
            self.stock_frame(Stock::CheckBox, on.into()),
            self.check_box(label).0,
            Look::PLAIN,
        );
    }

    pub(super) fn slider_track(self, bus: u32) -> (IVec2, IVec2) {
        let top = match bus {
            Sound::VOICE => 303,
            Sound::MUSIC => 354,
            _ => 405,
        };
        (IVec2::new(313, top), self.size_of(self.stock_frame(Stock::Slider, TRACK)))
    }

    /// The knob's width, and how far it can travel.
    fn knob(self, bus: u32) -> (i32, i32) {
        let width = self.size_of(self.stock_frame(Stock::Slider, KNOB)).x;
        (width, (self.slider_track(bus).1.x - width).max(1))
    }

    pub(super) fn draw_slider(self, canvas: &mut Canvas, label: Shown<'d>, bus: u32, ink: Colour) {
        let track = self.slider_track(bus);
        // White cannot be read on the paper of a built game.
        let is_white = contains(track, self.state.ui.pointer) && !self.is_modern();
        self.draw_flat(canvas, label, Some(if is_white { Colour::WHITE } else { ink }));
        let travelled = self.volume(bus) as i32 * self.knob(bus).1 / FULL_VOLUME;
        for (frame, x) in [(KNOB, travelled), (TRACK, 0)] {
            if let Some(image) = self.stock_frame(Stock::Slider, frame) {
                self.draw_still(canvas, image, track.0 + IVec2::new(x, 0), Look::PLAIN);
            }
        }
    }
}

impl World<'_> {
    pub(in crate::ui) fn release_slider(&mut self) {
        if let Some(screen) = self.state.ui.screens.last_mut() {
            screen.dragged = None;
        }
    }

    /// The knob's centre follows the pointer, and the bus's test sound repeats meanwhile.
    pub(super) fn drag_slider(&mut self) {
        let view = self.view();
        let Some(bus) = view.state.ui.screens.last().and_then(|screen| screen.dragged) else {
            return;
        };
        let (width, travel) = view.knob(bus);
        let travelled = view.state.ui.pointer.x - width / 2 - view.slider_track(bus).0.x;
        self.set_volume(bus, travelled * FULL_VOLUME / travel);
    }

    pub(super) fn set_volume(&mut self, bus: u32, volume: i32) {
        if let Some(sound) = self.view().menu_sound(bus as u16) {
            self.play_once(sound);
        }
        let settings = &mut self.host.settings;
        *match bus {
            Sound::VOICE => &mut settings.speech_volume,
            Sound::MUSIC => &mut settings.music_volume,
            _ => &mut settings.sfx_volume,
        } = volume.clamp(0, FULL_VOLUME) as u32;
    }
}
