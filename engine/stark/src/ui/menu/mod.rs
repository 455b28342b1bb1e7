//! The menu screens. Each is a list of controls, worked out from state whenever it is needed.

mod controls;
mod diary;
mod keys;
mod navigation;
mod settings;
mod slots;

pub(super) use controls::HIGHLIGHT;
pub(super) use slots::describe_slot;

use crate::format::xrc::Kind;
use crate::scene::{Visual, contains};
use crate::state::{Pending, Question, ScreenKind};
use crate::texts::Phrase;
use crate::tree::{Node, TreeId};
use crate::world::{View, World};
use controls::{Action, Control, Controls, Face};
use glam::IVec2;

/// Where The Longest Journey's notice goes. The text stored for it is broken.
const NOTICE: (&str, IVec2) = ("©1999 Funcom", IVec2::new(16, 419));
/// From one button of a built game's title menu to the next.
const BUTTON_PITCH: IVec2 = IVec2::new(0, 30);
const BOOK_OF_SECRETS: TreeId = TreeId::Location(0x7c, 0);

impl<'d: 's, 's> View<'d, 's> {
    #[inline]
    pub fn screen_kind(self) -> Option<ScreenKind> {
        self.state.ui.screens.last().map(|screen| screen.kind)
    }

    /// The tree of the menu in view.
    #[inline]
    pub fn menu_tree(self) -> Option<TreeId> {
        self.screen_kind().filter(|_| !self.shows_video()).map(|kind| TreeId::Menu(kind.menu()))
    }

    /// Whether a button has been chosen, and waits for its moment.
    fn menu_is_busy(self) -> bool {
        self.state.ui.screens.last().is_some_and(|screen| screen.pending.is_some())
    }

    /// The controls of the screen in view, back to front.
    fn controls(self) -> Vec<Control<'d>> {
        let (Some(screen), Some(tree)) =
            (self.state.ui.screens.last(), self.menu_tree().and_then(|id| self.resident(id)))
        else {
            return Vec::new();
        };
        let mut list = Controls {
            view: self,
            screen,
            items: self.draw_list(tree),
            tree,
            controls: Vec::new(),
        };
        match screen.kind {
            ScreenKind::Main => list.main_menu(),
            ScreenKind::Index => list.diary_index(),
            ScreenKind::Pages => list.diary_pages(),
            ScreenKind::Videos => list.videos(),
            ScreenKind::Log => list.log(),
            ScreenKind::Save | ScreenKind::Load => list.slots(),
            ScreenKind::Settings => list.settings(),
        }
        list.controls
    }
}

impl Controls<'_, '_> {
    fn main_menu(&mut self) {
        self.picture("BGImage");
        for (name, help, action) in [
            ("NewGame", "BeginHelp", Action::Later(Pending::NewGame)),
            ("Continue", "ContinueHelp", Action::Open(ScreenKind::Load)),
            ("Options", "OptionHelp", Action::Open(ScreenKind::Settings)),
            ("Box", "BoxHelp", Action::BookOfSecrets),
            ("Quit", "QuitHelp", Action::Ask(Question::QuitGame)),
            ("Credits", "CreditHelp", Action::Later(Pending::Credits)),
        ] {
            let help = self.item(help);
            self.button(name, action).into_iter().for_each(|button| button.help = help);
        }
        self.continue_button();
        let notice = self.item("VERSION INFO").map(|shown| shown.visual);
        match notice {
            Some(Visual::Text(image, _)) if self.view.library.install.edition.funcom => {
                self.add(Face::Text(self.view.library.write(image, NOTICE.0), NOTICE.1), None);
            }
            _ => self.picture("VERSION INFO"),
        }
    }

    /// Loads the newest save. It is written like the topmost button, and stands above that.
    fn continue_button(&mut self) -> Option<()> {
        let view = self.view;
        let slots = view.slots.iter().filter(|_| view.is_modern());
        let newest = slots.max_by_key(|slot| (slot.saved_at, slot.play_ms))?;
        let buttons = self.controls.iter().filter(|it| it.action.is_some());
        let top = buttons.filter_map(Control::shown).min_by_key(|it| view.get(it.item).point.y)?;
        let Visual::Text(image, _) = top.visual else { return None };
        let text = view.library.write(image, &view.library.install.texts.phrase(Phrase::Continue));
        let face = Face::Text(text, view.get(top.item).point.saturating_sub(BUTTON_PITCH));
        let action = Some(Action::Slot(newest.number));
        // The first button is the one that Enter chooses.
        let first = self.controls.iter().position(|it| it.action.is_some())?;
        self.controls.insert(first, Control { face, action, has_sounds: true, help: None });
        Some(())
    }
}

impl World<'_> {
    /// Starts a play-through from the beginning.
    pub fn new_game(&mut self) {
        if self.start_at(TreeId::Location(self.library.install.edition.first_level(), 0)) {
            self.set_chapter(0);
        }
    }

    /// Starts a play-through in a location, with the chapter that the data gives.
    pub fn start_at(&mut self, location: TreeId) -> bool {
        if !self.begin_story(location) {
            self.quit_to_menu();
            return false;
        }
        self.close_screens();
        true
    }

    pub(super) fn click_menu(&mut self) {
        let view = self.view();
        let controls = view.controls();
        let pointed = view.pointed_control(&controls).filter(|_| !view.menu_is_busy());
        let Some(control) = pointed.map(|at| &controls[at]) else { return };
        if let Some(sound) =
            view.menu_sound(view.click_sound_index()).filter(|_| control.has_sounds)
        {
            self.stop(sound.id());
            self.play_once(sound);
        }
        if let Some(action) = control.action {
            self.perform_menu_action(action);
        }
    }

    fn perform_menu_action(&mut self, action: Action) {
        let may_open_book =
            self.host.settings.book_of_secrets && !self.library.install.edition.demo;
        let is_on_track = matches!(action, Action::Drag(bus) if contains(self.view().slider_track(bus), self.state.ui.pointer));
        let Some(screen) = self.state.ui.screens.last_mut() else { return };
        match action {
            Action::Open(kind) => self.open_screen(kind),
            Action::Back => self.go_back(),
            Action::Later(pending) => screen.pending = Some((pending, 0)),
            Action::Ask(question) => self.state.ui.question = Some(question),
            Action::BookOfSecrets => _ = may_open_book && self.start_at(BOOK_OF_SECRETS),
            Action::Page(page) => screen.page = page,
            Action::Read(reading) => screen.reading = reading,
            Action::Watch(video) => {
                let file = self.state.story.diary.videos.get(video).map(|video| video.file.clone());
                self.offer_video(&file.unwrap_or_default());
            }
            Action::Slot(slot) => self.choose_slot(slot),
            Action::Toggle(switch) => *switch.of(&mut self.host.settings) ^= true,
            Action::Drag(bus) if is_on_track => {
                screen.dragged = Some(bus);
                // The button may be up again before this tick ends.
                self.drag_slider();
            }
            Action::Drag(_) => {}
        }
    }

    pub(crate) fn update_menu(&mut self) {
        let view = self.view();
        let Some(tree) = view.menu_tree().and_then(|id| view.resident(id)) else { return };
        let controls = view.controls();
        let pointed = view.pointed_control(&controls);
        let has_sounds = |at: Option<usize>| {
            at.and_then(|at| controls.get(at)).is_some_and(|control| control.has_sounds)
        };
        let hover_sound = view.menu_sound(view.click_sound_index() - 1);
        let before = self
            .state
            .ui
            .screens
            .last_mut()
            .and_then(|screen| std::mem::replace(&mut screen.hovered, pointed));
        if let Some(sound) = hover_sound.filter(|_| before != pointed) {
            self.stop(sound.id());
            if has_sounds(pointed) {
                self.play(sound);
            }
        }
        let help = pointed.and_then(|at| controls[at].help);
        let visible: Vec<_> = controls
            .iter()
            .filter_map(Control::shown)
            .chain(help)
            .map(|shown| shown.item)
            .collect();
        let is_visible = |node: Node| node.ancestor().is_some_and(|item| visible.contains(&item));
        self.tick_tree(tree, |node| {
            matches!(node.kind, Kind::ANIM | Kind::ANIM_SCRIPT) && is_visible(node)
        });
        self.drag_slider();
        self.finish_pending();
    }
}
