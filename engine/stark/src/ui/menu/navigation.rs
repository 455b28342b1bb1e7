//! Opening and closing screens, which form a history.

use crate::Edition;
use crate::format::xrc::{self, Kind, subtype};
use crate::state::{Pending, Screen, ScreenKind};
use crate::tree::{Sound, TreeId};
use crate::world::World;
use std::sync::Arc;
use wayfarer_core::game::{Request, TICK_MS};

/// How long a new save shows in its slot.
const SHOW_SAVE_MS: u32 = 100;
/// A button waits this long at most for its click to be heard out.
const LONGEST_CLICK_MS: u32 = 5000;

impl World<'_> {
    pub fn quit_to_menu(&mut self) {
        self.close_screens();
        self.end_story();
        self.open_screen(ScreenKind::Main);
    }

    /// Shows the game.
    pub fn close_screens(&mut self) {
        while !self.state.ui.screens.is_empty() {
            self.close_screen();
        }
        self.state.ui.question = None;
    }

    /// A screen whose menu the game lacks stays shut.
    pub fn open_screen(&mut self, kind: ScreenKind) {
        if self.library.tree(TreeId::Menu(kind.menu())).is_none() {
            return;
        }
        let diary = &self.state.story.diary;
        let page = match kind {
            ScreenKind::Pages => diary.open_page.min(diary.pages.len().saturating_sub(1)),
            ScreenKind::Save | ScreenKind::Load => self.view().remembered_slot_page(),
            _ => 0,
        };
        self.state.ui.screens.push(Screen {
            kind,
            page,
            reading: None,
            hovered: None,
            dragged: None,
            pending: None,
        });
        self.load_open_menu();
    }

    pub(in crate::ui) fn go_back(&mut self) {
        if self.view().screen_kind() != Some(ScreenKind::Main) {
            self.close_screen();
            self.load_open_menu();
        }
    }

    fn close_screen(&mut self) {
        let Some(screen) = self.state.ui.screens.pop() else { return };
        match screen.kind {
            ScreenKind::Pages => {
                let diary = Arc::make_mut(&mut self.state.story.diary);
                (diary.open_page, diary.unread) = (screen.page, false);
            }
            ScreenKind::Save | ScreenKind::Load
                if self.host.settings.save_page != screen.page as u32 =>
            {
                self.host.settings.save_page = screen.page as u32;
                self.host.requests.push(Request::StoreSettings);
            }
            ScreenKind::Settings => self.host.requests.push(Request::StoreSettings),
            _ => {}
        }
    }

    /// A function key opens its screen from the game or the diary's index, and closes it again.
    pub(in crate::ui) fn toggle_screen(&mut self, kind: ScreenKind) {
        use ScreenKind::*;
        match (self.view().screen_kind(), kind) {
            _ if self.view().menu_is_busy() => {}
            (Some(open), _) if open.menu() == kind.menu() => self.go_back(),
            (_, Pages) if !self.view().has_diary() => {}
            (None | Some(Index), _) | (Some(Main), Load | Settings) => self.open_screen(kind),
            _ => {}
        }
    }

    /// Keeps in memory the menu that is in view, and no other.
    #[inline]
    pub fn load_open_menu(&mut self) {
        let wanted = self.view().menu_tree();
        let is_menu = |id: TreeId| matches!(id, TreeId::Menu(_));
        if self.state.resident.iter().map(|tree| tree.id).find(|id| is_menu(*id)) == wanted {
            return;
        }
        self.unload(|id| !is_menu(id));
        // Only a click outlives its screen: it is the one sound of a container that plays once.
        let library = self.library;
        self.state.sounds.retain(|playing| {
            let is_click = |sound: Sound| {
                let click =
                    if sound.tree.id == TreeId::Menu(ScreenKind::Settings.menu()) { 4 } else { 1 };
                sound.index == click
                    && sound.parent().is_some_and(|parent| parent.kind == Kind::CONTAINER)
            };
            !is_menu(playing.sound.tree) || library.find(playing.sound).is_some_and(is_click)
        });
        let Some(tree) = wanted.and_then(|id| self.load(id)) else { return };
        for sound in tree
            .root()
            .children::<xrc::Sound>()
            .filter(|it| it.subtype == subtype::SOUND_BACKGROUND)
        {
            self.play(sound);
        }
    }

    /// Does what a button asked for, once its moment has come.
    pub(super) fn finish_pending(&mut self) {
        let view = self.view();
        let click_is_heard = view
            .menu_sound(view.click_sound_index())
            .is_some_and(|sound| view.is_playing(sound.id()));
        let Some(screen) = self.state.ui.screens.last_mut() else { return };
        let Some((pending, waited_ms)) = screen.pending else { return };
        let is_due = match pending {
            Pending::Back => waited_ms >= SHOW_SAVE_MS,
            Pending::NewGame | Pending::Credits => !click_is_heard || waited_ms >= LONGEST_CLICK_MS,
        };
        screen.pending = (!is_due).then(|| (pending, waited_ms.saturating_add(TICK_MS)));
        match pending {
            _ if !is_due => {}
            Pending::Back => self.go_back(),
            Pending::NewGame => self.new_game(),
            Pending::Credits if self.library.install.edition.demo => {}
            Pending::Credits => self.offer_video(Edition::CREDITS),
        }
    }
}
