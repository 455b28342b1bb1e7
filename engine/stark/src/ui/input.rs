//! Sends each input to the part of the interface that it is for.

use super::steering::direction_of;
use crate::scene::{SCENE_ORIGIN, SCENE_SIZE, contains};
use crate::state::{Question, ScreenKind, Ui};
use crate::world::{View, World};
use glam::IVec2;
use wayfarer_core::game::{Button, Input, Key, PadButton, Request, SCREEN_HEIGHT, SCREEN_WIDTH};

const SUBTITLE_SIZES: [u32; 6] = [75, 100, 125, 150, 175, 200];
/// A line is this old before a click skips it, so that a double click does not start and end it.
const UNSKIPPED_MS: u32 = 300;

/// The part of the interface that the pointer is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Area {
    Question,
    Video,
    Menu,
    ActionMenu,
    Inventory,
    Scene,
    TopMenu,
    Panel,
    Outside,
}

impl View<'_, '_> {
    #[inline]
    pub(super) fn area(self) -> Area {
        let ui = &self.state.ui;
        match ui.pointer {
            _ if ui.question.is_some() => Area::Question,
            _ if self.shows_video() => Area::Video,
            point if !contains((IVec2::ZERO, IVec2::new(SCREEN_WIDTH, SCREEN_HEIGHT)), point) => {
                Area::Outside
            }
            _ if !self.shows_game() => Area::Menu,
            point if ui.action_menu.as_ref().is_some_and(|menu| menu.covers(point)) => {
                Area::ActionMenu
            }
            point if point.y < SCENE_ORIGIN.y => Area::TopMenu,
            point if point.y >= SCENE_ORIGIN.y + SCENE_SIZE.y => Area::Panel,
            _ if ui.inventory.open => Area::Inventory,
            _ => Area::Scene,
        }
    }

    /// Whether directions lead among a menu's entries or a question's answers.
    fn offers_entries(self) -> bool {
        self.state.ui.question.is_some() || self.menu_tree().is_some()
    }

    pub(super) fn points_at_entry(self) -> bool {
        self.pointed_answer().is_some() || self.points_at_control()
    }

    /// A click that has another use, such as a walk or a choice, leaves the line alone.
    fn click_skips_line(self) -> bool {
        let story = &self.state.story;
        let is_idle = match self.area() {
            Area::Scene => !story.interactive,
            Area::Panel => self.choices().is_empty(),
            _ => false,
        };
        let mut shown =
            story.talk.speaking.iter().filter(|it| Some(it.speech) == story.talk.subtitle);
        self.is_modern() && is_idle && shown.any(|line| line.elapsed_ms >= UNSKIPPED_MS)
    }

    pub(super) fn is_down(self, key: Key) -> bool {
        self.state.ui.keys.contains(&key)
    }
}

impl World<'_> {
    pub(crate) fn handle(&mut self, input: Input) {
        let ui = &mut self.state.ui;
        match input {
            Input::Move(x, y) => {
                let point = Ui::near_screen(IVec2::new(x, y));
                if std::mem::replace(&mut ui.pointer, point) != point {
                    ui.still_ms = 0;
                    self.focus_pointed_option();
                }
            }
            Input::KeyDown(key) => {
                if !ui.keys.contains(&key) {
                    ui.keys.push(key);
                }
                // Steering comes first, or the key that closes a list would start a walk too.
                self.steer_by_key(key, true);
                self.press_key(key);
            }
            Input::KeyUp(key) => {
                ui.keys.retain(|down| *down != key);
                self.steer_by_key(key, false);
            }
            Input::Stick(_, x, y) => {
                let stick = IVec2::new(x.into(), y.into()).signum();
                if ui.steering.stick == IVec2::ZERO && stick != IVec2::ZERO {
                    self.move_among_entries(stick);
                }
                self.steer_by_stick(stick);
            }
            Input::PadDown(_, button) => self.press_pad(button),
            Input::PadUp(_, PadButton::A) => {
                self.release_slider();
                self.handle(Input::KeyUp(Key::Shift));
            }
            Input::Release(Button::Left) => self.release_slider(),
            _ if ui.paused => {}
            Input::Press(Button::Left) => self.click(),
            Input::Press(Button::Right) => self.right_click(),
            Input::DoubleClick if self.view().area() == Area::Scene => self.hurry(),
            Input::Wheel(notches) if notches != 0 && !self.view().offers_entries() => {
                self.press_key(if notches > 0 { Key::Up } else { Key::Down })
            }
            _ => {}
        }
    }

    fn skip_line(&mut self) {
        let subtitle = self.state.story.talk.subtitle;
        self.stop_speeches(|speaking| Some(speaking.speech) == subtitle);
    }

    fn click(&mut self) {
        if self.view().click_skips_line() {
            self.skip_line();
        }
        match self.view().area() {
            Area::Question => self.click_question(),
            Area::Menu => self.click_menu(),
            Area::ActionMenu => self.click_action_menu(),
            Area::Inventory => self.click_inventory(),
            Area::Scene => self.click_scene(),
            Area::TopMenu => self.click_top_menu(),
            Area::Panel => self.click_panel(),
            Area::Video | Area::Outside => {}
        }
    }

    fn right_click(&mut self) {
        let area = self.view().area();
        if area == Area::Panel {
            self.skip_line();
        } else if area == Area::Inventory || (area == Area::Scene && self.state.story.interactive) {
            self.close_action_menu();
            if self.state.story.held.take().is_none() {
                self.open_inventory(area == Area::Scene);
            }
        }
    }

    fn press_pad(&mut self, button: PadButton) {
        let view = self.view();
        let key = match button {
            PadButton::A if view.offers_entries() && !view.points_at_entry() => {
                return self.move_among_entries(IVec2::ZERO);
            }
            PadButton::B if view.offers_entries() || view.shows_video() => Key::Escape,
            PadButton::Left if view.offers_entries() => Key::Left,
            PadButton::Right if view.offers_entries() => Key::Right,
            PadButton::A if view.follows_stick() => {
                return self.handle(Input::KeyDown(Key::Shift));
            }
            PadButton::A => return self.handle(Input::Press(Button::Left)),
            PadButton::B => return self.handle(Input::Press(Button::Right)),
            PadButton::X | PadButton::Start => Key::F(1),
            PadButton::Y => Key::Char('i'),
            PadButton::Back => Key::Escape,
            PadButton::LeftTrigger => Key::Char('a'),
            PadButton::RightTrigger => Key::Char('s'),
            PadButton::LeftShoulder => Key::PageUp,
            PadButton::RightShoulder => Key::PageDown,
            PadButton::LeftStick => Key::Char('p'),
            PadButton::RightStick => Key::Char('x'),
            PadButton::Up => Key::Up,
            PadButton::Down => Key::Down,
            PadButton::Left => Key::Char('h'),
            PadButton::Right => Key::Enter,
            _ => return,
        };
        self.press_key(key);
    }

    fn press_key(&mut self, key: Key) {
        let view = self.view();
        let (ui, in_game) = (&view.state.ui, view.shows_game());
        match key {
            Key::Char('p') if in_game && ui.question.is_none() => self.state.ui.paused ^= true,
            _ if ui.paused => {}
            Key::Escape => self.escape(),
            _ if view.offers_entries()
                && let Some(direction) = direction_of(key) =>
            {
                self.move_among_entries(direction)
            }
            Key::Enter if ui.question.is_some() => {
                self.answer_question(view.pointed_answer().unwrap_or(true))
            }
            _ if ui.question.is_some() => {}
            Key::Char('x' | 'q') if view.is_down(Key::Alt) => {
                self.state.ui.question = Some(Question::QuitProgram)
            }
            _ if view.shows_video() => {}
            Key::F(number @ 1..=7) => {
                use ScreenKind::*;
                self.toggle_screen(
                    [Index, Save, Load, Log, Pages, Videos, Settings][usize::from(number) - 1],
                );
            }
            Key::F(10) if in_game || view.screen_kind() == Some(ScreenKind::Index) => {
                self.state.ui.question = Some(Question::QuitToMenu);
            }
            _ if in_game => self.press_game_key(key),
            Key::Enter => self.enter_in_menu(),
            _ => {}
        }
    }

    fn move_among_entries(&mut self, direction: IVec2) {
        if self.state.ui.question.is_some() {
            self.point_at_answer(direction.x <= 0);
        } else {
            self.move_in_menu(direction);
        }
    }

    fn press_game_key(&mut self, key: Key) {
        let (in_control, inventory_open) =
            (self.state.story.interactive, self.state.ui.inventory.open);
        match key {
            Key::Char(' ') if self.view().is_modern() => self.skip_line(),
            Key::F(9) => {
                self.host.settings.subtitles ^= true;
                self.host.requests.push(Request::StoreSettings);
            }
            Key::Char(sign @ ('+' | '=' | '-')) => {
                let size = &mut self.host.settings.subtitle_size;
                let mut sizes = SUBTITLE_SIZES.into_iter();
                *size = if sign == '-' {
                    sizes.rfind(|it| it < size)
                } else {
                    sizes.find(|it| it > size)
                }
                .unwrap_or(*size);
                self.host.requests.push(Request::StoreSettings);
            }
            Key::PageUp | Key::Up if inventory_open => self.page_inventory(false),
            Key::PageDown | Key::Down if inventory_open => self.page_inventory(true),
            Key::PageUp | Key::PageDown => self.page_options(key == Key::PageDown),
            Key::Up | Key::Down => self.move_focus(key == Key::Down),
            Key::Enter => self.choose(self.state.ui.options.focused),
            Key::Char(digit @ '1'..='9') => self.choose(digit as usize - '1' as usize),
            Key::Keypad(digit @ 1..=9) => self.choose(usize::from(digit) - 1),
            _ if !in_control => {}
            Key::Char(letter @ ('a' | 's')) => self.hold_neighbour(letter == 's'),
            Key::Char('i') => self.open_inventory(!inventory_open),
            Key::Char('x') => self.state.ui.marks_exits ^= true,
            Key::Char('h') => self.state.ui.marks_hotspots ^= true,
            Key::Char('u') => _ = self.rescue_player(),
            _ => {}
        }
    }

    /// Does the first of these that applies.
    fn escape(&mut self) {
        if self.state.ui.question.is_some() {
            self.answer_question(false);
        } else if self.view().shows_video() {
            self.state.ui.video = None;
        } else if !self.view().shows_game() {
            self.go_back();
        } else if self.state.ui.inventory.open {
            self.open_inventory(false);
        } else if !self.stop_speeches(|_| true) {
            self.fast_forward = self.host.settings.enable_time_skip;
        }
    }
}
