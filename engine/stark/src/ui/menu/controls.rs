//! What menus are made of, and how it is drawn and hit.

use super::settings::Switch;
use crate::assets::Written;
use crate::format::xrc::{Kind, subtype};
use crate::scene::{Shown, contains};
use crate::state::{Pending, Question, Screen, ScreenKind};
use crate::tree::{Sound, Tree};
use crate::ui::input::Area;
use crate::world::View;
use glam::IVec2;
use wayfarer_core::game::Slot;
use wayfarer_core::gfx::{Canvas, Colour};

/// Text under the pointer.
pub(in crate::ui) const HIGHLIGHT: Colour = Colour::hex(0x1e_1e96);
/// The same, for light text on a dark ground.
const LIGHT_HIGHLIGHT: Colour = Colour::hex(0xf0_be5a);

#[derive(Clone, Copy)]
pub(super) enum Action {
    Open(ScreenKind),
    Back,
    Later(Pending),
    Ask(Question),
    BookOfSecrets,
    Page(usize),
    /// A conversation and a page of it, or the index again.
    Read(Option<(usize, usize)>),
    Watch(usize),
    Slot(u32),
    Toggle(Switch),
    Drag(u32),
}

pub(super) enum Face<'d> {
    /// An item of the menu's location, as it is.
    Item(Shown<'d>),
    /// The same, with its text in black.
    Black(Shown<'d>),
    /// The same, with its text highlighted under the pointer.
    Label(Shown<'d>),
    CheckBox(Shown<'d>, bool),
    /// A label, and the slider of a bus.
    Slider(Shown<'d>, u32),
    /// It is highlighted under the pointer if it has an action.
    Text(Written, IVec2),
    Slot(IVec2, Option<Slot>),
}

pub(super) struct Control<'d> {
    pub face: Face<'d>,
    pub action: Option<Action>,
    pub has_sounds: bool,
    /// Shown while the pointer is on the control.
    pub help: Option<Shown<'d>>,
}

impl<'d> Control<'d> {
    pub fn shown(&self) -> Option<Shown<'d>> {
        match self.face {
            Face::Item(shown) | Face::Black(shown) | Face::Label(shown) => Some(shown),
            Face::CheckBox(shown, _) | Face::Slider(shown, _) => Some(shown),
            Face::Text(..) | Face::Slot(..) => None,
        }
    }
}

/// A screen's controls while they are being listed. One whose item the menu lacks is left out.
pub(super) struct Controls<'d, 's> {
    pub view: View<'d, 's>,
    pub screen: &'s Screen,
    pub tree: &'d Tree,
    pub items: Vec<Shown<'d>>,
    pub controls: Vec<Control<'d>>,
}

impl<'d> Controls<'d, '_> {
    pub fn item(&self, name: &str) -> Option<Shown<'d>> {
        self.items
            .iter()
            .copied()
            .find(|shown| shown.item.name.eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn add(&mut self, face: Face<'d>, action: Option<Action>) -> &mut Control<'d> {
        let has_sounds =
            action.is_some() && !matches!(face, Face::Text(..) | Face::Slot(..) | Face::Slider(..));
        self.controls.push_mut(Control { face, action, has_sounds, help: None })
    }

    pub fn picture(&mut self, name: &str) {
        self.item(name).map(|shown| self.add(Face::Item(shown), None));
    }

    pub fn button(&mut self, name: &str, action: Action) -> Option<&mut Control<'d>> {
        self.item(name).map(|shown| self.add(Face::Item(shown), Some(action)))
    }

    pub fn label(&mut self, name: &str, action: Action) {
        self.item(name).map(|shown| self.add(Face::Label(shown), Some(action)));
    }

    /// The background, and the two buttons that lead back.
    pub fn frame(&mut self, [background, back, other_back]: [&str; 3]) {
        self.picture(background);
        self.button(back, Action::Back);
        self.button(other_back, Action::Back);
    }

    /// The buttons that lead to the page before and the one after, where there is one.
    pub fn pager(
        &mut self,
        names: [&str; 2],
        page: usize,
        pages: usize,
        turn: impl Fn(usize) -> Action,
    ) {
        let neighbours = [page.checked_sub(1), page.checked_add(1).filter(|next| *next < pages)];
        for (name, neighbour) in names.into_iter().zip(neighbours) {
            neighbour.map(|page| self.button(name, turn(page)));
        }
    }
}

impl<'d: 's, 's> View<'d, 's> {
    /// The position of the first control under the pointer that does something.
    pub(super) fn pointed_control(self, controls: &[Control<'d>]) -> Option<usize> {
        self.control_at(controls, self.state.ui.pointer).filter(|_| self.area() == Area::Menu)
    }

    pub(super) fn control_at(self, controls: &[Control<'d>], pointer: IVec2) -> Option<usize> {
        let is_on_item = |shown: Shown<'d>| self.hit(shown, pointer, None).is_some();
        controls.iter().position(|control| {
            control.action.is_some()
                && match &control.face {
                    Face::Item(shown) | Face::Black(shown) | Face::Label(shown) => {
                        is_on_item(*shown)
                    }
                    Face::CheckBox(shown, _) => {
                        is_on_item(*shown) || contains(self.check_box(*shown), pointer)
                    }
                    Face::Slider(shown, bus) => {
                        is_on_item(*shown) || contains(self.slider_track(*bus), pointer)
                    }
                    Face::Text(text, corner) => contains((*corner, text.size), pointer),
                    Face::Slot(corner, _) => contains((*corner, super::slots::THUMBNAIL), pointer),
                }
        })
    }

    pub(in crate::ui) fn points_at_control(self) -> bool {
        self.pointed_control(&self.controls()).is_some()
    }

    pub(in crate::ui) fn draw_menu(self, canvas: &mut Canvas) {
        let controls = self.controls();
        let pointed = self.pointed_control(&controls);
        for (position, control) in controls.iter().enumerate() {
            let is_pointed = pointed == Some(position);
            let ink = if is_pointed { HIGHLIGHT } else { Colour::BLACK };
            match &control.face {
                Face::Item(shown) => self.draw_flat(canvas, *shown, None),
                Face::Black(shown) => self.draw_flat(canvas, *shown, Some(Colour::BLACK)),
                Face::Label(shown) => self.draw_flat(canvas, *shown, Some(ink)),
                Face::CheckBox(shown, on) => self.draw_check_box(canvas, *shown, *on, ink),
                Face::Slider(shown, bus) => self.draw_slider(canvas, *shown, *bus, ink),
                Face::Text(text, corner) => {
                    let is_light = text.colour.g > 0x80 && self.is_modern();
                    let lit = if is_light { LIGHT_HIGHLIGHT } else { HIGHLIGHT };
                    let colour = if is_pointed { lit } else { text.colour };
                    canvas.text(&text.layout, corner.x as f32, corner.y as f32, colour);
                }
                Face::Slot(corner, slot) => {
                    self.draw_slot(canvas, *corner, slot.as_ref(), is_pointed)
                }
            }
        }
        if let Some(help) = pointed.and_then(|position| controls[position].help) {
            self.draw_flat(canvas, help, None);
        }
    }

    /// A sound of the menu in view, by its index.
    pub(super) fn menu_sound(self, index: u16) -> Option<Sound<'d>> {
        self.resident(self.menu_tree()?)?
            .root()
            .child_of(Kind::CONTAINER, subtype::CONTAINER_SOUNDS)?
            .child(index)
    }

    /// The hover sound's index is one less. The settings' first three sounds test the volumes.
    pub(super) fn click_sound_index(self) -> u16 {
        if self.screen_kind() == Some(ScreenKind::Settings) { 4 } else { 1 }
    }
}
