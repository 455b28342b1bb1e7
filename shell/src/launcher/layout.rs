//! Where everything lies, on a screen of any shape. Drawing and clicking both ask here.

use super::menu::{Command, Menu};
use crate::ui::footer::{self, Hint};
use crate::ui::rows::Shape;
use crate::ui::theme::{MARGIN, bold};
use wayfarer_core::detection::words::language_name;
use wayfarer_core::gfx::Rect;
use wayfarer_core::text::Layout;

/// What lies under the cover: title, blurb, buttons and save.
const DETAILS_HEIGHT: f32 = 166.0;
const BUTTON_HEIGHT: f32 = 32.0;

pub struct Page {
    pub side: Rect,
    pub search: Rect,
    pub list: Rect,
    pub add: Rect,
    pub cover: Rect,
    pub details: Rect,
    pub footer: Rect,
}

pub struct Button {
    pub label: Layout,
    pub area: Rect,
    pub command: Command,
}

impl Menu {
    pub fn page(&self) -> Page {
        let (width, footer) = (self.screen.width, footer::area(self.screen));
        let side = Rect::new(0.0, 0.0, (width * 0.33).clamp(236.0, 320.0).round(), footer.y);
        let search = Rect::new(MARGIN, 56.0, side.width - 2.0 * MARGIN, 24.0);
        let add = Rect { y: footer.y - 52.0, height: 40.0, ..search };
        let list = Rect::from_edges(7.0, search.bottom() + 9.0, side.width - 7.0, add.y - 8.0);
        let room = Rect::from_edges(side.width, 0.0, width, footer.y);
        let tallest = room.height * 0.93 - DETAILS_HEIGHT;
        let across = (room.width - 48.0).min(tallest * 4.0 / 3.0);
        let top = (room.height - across * 0.75 - DETAILS_HEIGHT) * 0.62;
        let top = top.min(20.0 + top * 0.6);
        let cover = Rect::new(room.centre().0 - across / 2.0, top, across, across * 0.75);
        let details = Rect { y: cover.bottom(), height: DETAILS_HEIGHT, ..cover };
        Page { side, search, list, add, cover, details, footer }
    }

    pub fn list_shape(&self) -> Shape {
        Shape { area: self.page().list, row_height: 52.0, count: self.shown.len() }
    }

    /// Those of the selected game, from the left.
    pub fn buttons(&self) -> Vec<Button> {
        let Some(item) = self.selected().filter(|_| self.starting.is_none()) else { return vec![] };
        let (entry, details) = (&item.entry, self.page().details);
        let language = entry.languages.get(item.language).map(|code| language_name(code));
        let all = [
            item.progress.as_ref().map(|_| ("Continue".into(), Command::Continue)),
            entry.is_playable().then(|| ("Play".into(), Command::Play)),
            language
                .filter(|_| entry.is_playable())
                .map(|it| (format!("{it} ▾"), Command::ChooseLanguage)),
            entry.is_playable().then(|| ("More ▾".into(), Command::More)),
            (!entry.is_playable()).then(|| ("Details".into(), Command::Play)),
            (!entry.is_playable()).then(|| ("Take off the list".into(), Command::AskToRemove)),
        ];
        let (mut x, y) = (details.x, details.bottom() - BUTTON_HEIGHT - 20.0);
        let button = |(label, command): (String, _)| {
            let label = bold(13.0).line(&label);
            let least = if x == details.x { 96.0 } else { 56.0 };
            let width = (label.width() + 22.0).max(least).min(details.right() - x);
            let area = Rect::new(x, y, width, BUTTON_HEIGHT);
            x += width + 6.0;
            Button { label, area, command }
        };
        all.into_iter().flatten().map(button).collect()
    }

    pub fn hints(&self) -> Vec<Hint<Command>> {
        let key = |keyboard, pad| self.hands.name(keyboard, pad);
        let can_remove = self.selected().is_some_and(|item| !item.entry.is_bundled());
        let all = match self.starting {
            Some(_) => vec![(key("Esc", "B"), "Cancel", Some(Command::Back))],
            None => vec![
                ("↑↓", "Choose", None),
                (key("Enter", "A"), "Start", None),
                (key("Ctrl+O", "Y"), "Add games", Some(Command::ChooseFolder)),
                (
                    key(if can_remove { "Del" } else { "" }, ""),
                    "Take off",
                    Some(Command::AskToRemove),
                ),
                (key("Ctrl+Q", "Back"), "Quit", Some(Command::Quit)),
            ],
        };
        footer::lay_out(self.page().footer, all)
    }

    /// All that a click can press just now, lists aside.
    pub fn targets(&self) -> Vec<(Rect, Command)> {
        let hints = self.hints().into_iter();
        let mut targets: Vec<_> = hints.filter_map(|it| Some((it.area, it.command?))).collect();
        if self.starting.is_none() {
            let page = self.page();
            targets.extend(self.buttons().into_iter().map(|button| (button.area, button.command)));
            targets
                .extend([(page.add, Command::ChooseFolder), (cross(page.search), Command::Back)]);
        }
        targets
    }
}

/// The part of the search field that empties it.
pub fn cross(search: Rect) -> Rect {
    Rect { x: search.right() - search.height, width: search.height, ..search }
}
