//! Where everything lies, on a screen of any shape. Drawing and clicking both ask here.

use super::dialog::Dialog;
use super::menu::{Command, Menu};
use super::rows::Shape;
use super::words;
use wayfarer_core::detection::words::language_name;
use wayfarer_core::gfx::Rect;
use wayfarer_core::text::{Align, Face, Font, Layout};

pub const MARGIN: f32 = 14.0;
const FOOTER_HEIGHT: f32 = 28.0;
/// What lies under the cover: title, blurb, buttons and save.
const DETAILS_HEIGHT: f32 = 166.0;
const BUTTON_HEIGHT: f32 = 32.0;
const CHOICE_HEIGHT: f32 = 28.0;
/// Between a dialog's edge and what it holds.
pub const PADDING: f32 = 20.0;

pub fn regular(height: f32) -> Font {
    Font::bundled(Face::Regular, height)
}

pub fn bold(height: f32) -> Font {
    Font::bundled(Face::Bold, height)
}

pub fn serif(height: f32) -> Font {
    Font::bundled(Face::Serif, height)
}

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

/// A key and what it does, in the footer.
pub struct Hint {
    pub key: Layout,
    pub label: Layout,
    pub area: Rect,
    pub command: Option<Command>,
}

/// A dialog, laid out.
pub struct Sheet {
    pub area: Rect,
    pub title: Layout,
    pub text: Layout,
    pub choices: Shape,
}

impl Menu {
    pub fn page(&self) -> Page {
        let Rect { width, height, .. } = self.screen;
        let footer = Rect::new(0.0, height - FOOTER_HEIGHT, width, FOOTER_HEIGHT);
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
            (!entry.is_playable()).then(|| ("Details".into(), Command::Play)),
            (!entry.is_playable()).then(|| ("Take off the list".into(), Command::AskToRemove)),
        ];
        let (mut x, y) = (details.x, details.bottom() - BUTTON_HEIGHT - 20.0);
        let button = |(label, command): (String, _)| {
            let label = bold(13.0).line(&label);
            let least = if x == details.x { 112.0 } else { 76.0 };
            let width = (label.width() + 28.0).max(least).min(details.right() - x);
            let area = Rect::new(x, y, width, BUTTON_HEIGHT);
            x += width + 8.0;
            Button { label, area, command }
        };
        all.into_iter().flatten().map(button).collect()
    }

    /// From the left, but the last one on the right.
    pub fn hints(&self) -> Vec<Hint> {
        let key = |keyboard, pad| if self.hands.uses_pad { pad } else { keyboard };
        let can_remove = self.selected().is_some_and(|item| !item.entry.is_bundled());
        let choose = (key("↑↓", "↑↓"), "Choose", None);
        let all = match &self.dialog {
            None if self.starting.is_some() => {
                vec![(key("Esc", "B"), "Cancel", Some(Command::Back))]
            }
            Some(_) => vec![
                choose,
                (key("Enter", "A"), "Confirm", None),
                (key("Esc", "B"), "Back", Some(Command::Back)),
            ],
            None => vec![
                choose,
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
        let (footer, mut x) = (self.page().footer, MARGIN);
        let hint = |(key, label, command)| {
            let (key, label) = (bold(9.5).line(key), regular(11.0).line(label));
            let area = Rect { x, width: key.width() + label.width() + 16.0, ..footer };
            x += area.width + 16.0;
            Hint { key, label, area, command }
        };
        let mut hints: Vec<_> =
            all.into_iter().filter(|(key, ..)| !key.is_empty()).map(hint).collect();
        hints
            .last_mut()
            .into_iter()
            .for_each(|it| it.area.x = footer.right() - MARGIN - it.area.width);
        hints
    }

    pub fn sheet(&self, dialog: &Dialog) -> Sheet {
        let room = Rect { height: self.page().footer.y, ..self.screen };
        let (width, tallest) = (460.0, (room.height - 40.0).min(520.0));
        let inner = width - 2.0 * PADDING;
        let title = words::fitted(&serif(19.0), &dialog.title, inner, 2, Align::Left);
        let text = words::fitted(&regular(13.0), &dialog.text, inner, 19, Align::Left);
        let gap = if text.height() > 0.0 { 14.0 } else { 2.0 };
        let head = PADDING + title.height() + 8.0 + text.height() + gap;
        let fitting = ((tallest - head - MARGIN) / CHOICE_HEIGHT).floor();
        let count = dialog.choices.len();
        let rows = if dialog.is_tall { fitting } else { fitting.min(count as f32) };
        let height = head + rows * CHOICE_HEIGHT + MARGIN;
        let area =
            Rect::new((room.width - width) / 2.0, (room.height - height) / 2.0, width, height);
        let list =
            Rect { y: area.y + head, height: rows * CHOICE_HEIGHT, ..area.inset(PADDING - 10.0) };
        Sheet { area, title, text, choices: Shape { area: list, row_height: CHOICE_HEIGHT, count } }
    }

    /// All that a click can press just now, lists aside.
    pub fn targets(&self) -> Vec<(Rect, Command)> {
        let hints = self.hints().into_iter();
        let mut targets: Vec<_> = hints.filter_map(|it| Some((it.area, it.command?))).collect();
        if self.dialog.is_none() && self.starting.is_none() {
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
