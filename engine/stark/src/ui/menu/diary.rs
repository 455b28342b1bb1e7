//! The diary's screens: its index, its pages, the videos seen and the conversations held.

use super::controls::{Action, Controls, Face};
use crate::assets::Written;
use crate::format::xrc;
use crate::scene::Visual;
use crate::state::{Conversation, Question, ScreenKind};
use crate::visual::FontSlot;
use glam::IVec2;
use wayfarer_core::gfx::Colour;

const ROW_FONT: u32 = 3;
const HEADING_FONT: u32 = 5;
const ROW_GAP: i32 = 4;
const LINE_GAP: i32 = 16;
const PLAYER: Colour = Colour::hex(0x68_0504);
const OTHERS: Colour = Colour::hex(0x1e_1e96);

/// Texts with their places and actions, one list for each page.
type Pages = Vec<Vec<(Written, IVec2, Option<Action>)>>;

/// Fills pages greedily with blocks of text.
struct Filler {
    corner: IVec2,
    size: IVec2,
    pages: Pages,
    used: i32,
}

impl Filler {
    fn new((corner, size): (IVec2, IVec2)) -> Self {
        Self { corner, size, pages: vec![Vec::new()], used: 0 }
    }

    /// Turns the page unless a block of this height fits, and says whether the page is empty.
    fn make_room(&mut self, height: i32) -> bool {
        if self.used > 0 && self.used.saturating_add(height) > self.size.y {
            self.pages.push(Vec::new());
            self.used = 0;
        }
        self.used == 0
    }

    fn put(&mut self, text: Written, indent: i32, gap: i32, action: Option<Action>) {
        let corner = self.corner.saturating_add(IVec2::new(indent, self.used));
        self.used = self.used.saturating_add(text.size.y + gap);
        self.pages
            .last_mut()
            .into_iter()
            .zip([text])
            .for_each(|(page, text)| page.push((text, corner, action)));
    }
}

impl Controls<'_, '_> {
    pub(super) fn diary_index(&mut self) {
        self.picture("BGImage");
        for (name, kind) in [
            ("SaveGame", ScreenKind::Save),
            ("Continue", ScreenKind::Load),
            ("Options", ScreenKind::Settings),
            ("Log", ScreenKind::Log),
            ("Fmv", ScreenKind::Videos),
            ("Diary", ScreenKind::Pages),
        ] {
            if kind != ScreenKind::Pages || self.view.has_diary() {
                self.label(name, Action::Open(kind));
            }
        }
        self.button("Return", Action::Back);
        self.label("Quit", Action::Ask(Question::QuitToMenu));
        self.button("Back", Action::Back);
    }

    pub(super) fn diary_pages(&mut self) {
        self.frame(["BGImage", "Return", "GoBack"]);
        let (pages, page) = (&self.view.state.story.diary.pages, self.screen.page);
        self.pager(["Back", "Next"], page, pages.len(), Action::Page);
        let mut layers = self.tree.root().children::<xrc::Layer>();
        let layer = pages
            .get(page)
            .and_then(|name| layers.find(|layer| layer.name.eq_ignore_ascii_case(name)));
        if let Some(shown) = layer.and_then(|layer| self.view.layer_list(layer).into_iter().next())
        {
            self.add(Face::Item(shown), None);
        }
    }

    pub(super) fn videos(&mut self) {
        self.frame(["BGImage", "Return", "Back"]);
        let (corner, line, rows) =
            match self.item("FormatRectangle").map(|shown| (shown.item, shown.visual)) {
                Some((item, Visual::Text(image, written))) => {
                    let line =
                        Some(written.layout.height() as i32).filter(|line| *line > 0).unwrap_or(16);
                    (
                        self.view.get(item).point,
                        line,
                        (image.data.size.y / (line + ROW_GAP)).max(1) as usize,
                    )
                }
                _ => (IVec2::new(202, 61), 16, 18),
            };
        let (videos, page) = (&self.view.state.story.diary.videos, self.screen.page);
        self.pager(["PreviousPage", "NextPage"], page, videos.len().div_ceil(rows), Action::Page);
        for (row, (number, video)) in
            videos.iter().enumerate().skip(page.saturating_mul(rows)).take(rows).enumerate()
        {
            let title = self.write(ROW_FONT, &self.shown(&video.title), 0, Colour::BLACK);
            let corner = corner.saturating_add(IVec2::new(0, row as i32 * (line + ROW_GAP)));
            self.add(Face::Text(title, corner), Some(Action::Watch(number)));
        }
    }

    pub(super) fn log(&mut self) {
        self.frame(["BGImage", "Return", "Back"]);
        let conversations = &self.view.state.story.diary.conversations;
        let reading = self
            .screen
            .reading
            .and_then(|(number, page)| Some((number, conversations.get(number)?, page)));
        let (pages, page) = if let Some((number, conversation, page)) = reading {
            let pages = self.log_pages(conversation);
            self.pager(["LogBack", "LogNext"], page, pages.len(), |page| {
                Action::Read(Some((number, page)))
            });
            self.button("Index", Action::Read(None));
            (pages, page)
        } else {
            let pages = self.index_pages(conversations);
            self.pager(["IndexBack", "IndexNext"], self.screen.page, pages.len(), Action::Page);
            (pages, self.screen.page)
        };
        for (text, corner, action) in pages.into_iter().nth(page).unwrap_or_default() {
            self.add(Face::Text(text, corner), action);
        }
    }

    fn index_pages(&self, conversations: &[Conversation]) -> Pages {
        let mut filler = Filler::new(self.text_box("IndexFrame"));
        let mut last_chapter = None;
        for (number, conversation) in conversations.iter().enumerate() {
            let row = self.write(ROW_FONT, &self.shown(&conversation.title), 0, Colour::BLACK);
            let (title, subtitle) = self.view.library.install.texts.chapter(conversation.chapter);
            let heading = || {
                self.write(HEADING_FONT, &format!("{title}: {subtitle}").to_uppercase(), 0, PLAYER)
            };
            let is_new_chapter =
                last_chapter.replace(conversation.chapter) != Some(conversation.chapter);
            let heading_height = if is_new_chapter { heading().size.y + 2 * ROW_GAP } else { 0 };
            if filler.make_room(heading_height + row.size.y) || is_new_chapter {
                filler.used += ROW_GAP;
                filler.put(heading(), 0, ROW_GAP, None);
            }
            filler.put(row, 0, ROW_GAP, Some(Action::Read(Some((number, 0)))));
        }
        filler.pages
    }

    fn log_pages(&self, conversation: &Conversation) -> Pages {
        let mut filler = Filler::new(self.text_box("LogFrame"));
        for (text, character) in &conversation.lines {
            let colour =
                if self.view.player_character() == Some(*character) { PLAYER } else { OTHERS };
            let name = self.write(
                HEADING_FONT,
                &self.shown(self.view.character_name(*character)).to_uppercase(),
                0,
                colour,
            );
            let line = self.write(ROW_FONT, &self.shown(text), filler.size.x, colour);
            filler.make_room(name.size.y + ROW_GAP + line.size.y + LINE_GAP);
            let indent = filler.size.x.saturating_sub(name.size.x) / 2;
            filler.put(name, indent, ROW_GAP, None);
            filler.put(line, 0, LINE_GAP, None);
        }
        filler.pages
    }

    /// The box of a text item that is not drawn.
    fn text_box(&self, name: &str) -> (IVec2, IVec2) {
        match self.item(name).map(|shown| (shown.item, shown.visual)) {
            Some((item, Visual::Text(image, _))) => (self.view.get(item).point, image.data.size),
            _ => (IVec2::new(202, 61), IVec2::new(360, 360)),
        }
    }

    fn shown(&self, text: &[u8]) -> String {
        self.view.library.install.shown(text)
    }

    fn write(&self, font: u32, text: &str, wrap: i32, colour: Colour) -> Written {
        self.view.library.lay_out(FontSlot::Custom(font), text, wrap, colour)
    }
}
