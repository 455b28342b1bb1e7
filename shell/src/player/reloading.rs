//! Playing on in each new build of a game's sources, and showing the mistakes that prevent one.

use crate::locate;
use crate::ui::text::fitted;
use crate::ui::theme::{ALARM, INK, MARGIN, NIGHT, SOFT, bold, regular};
use crate::watcher::{Failure, Mailbox, News};
use wayfarer_core::game::Game;
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::steps::{Recorder, Session};
use wayfarer_core::text::{Align, Layout};

const MOST_MISTAKES: usize = 3;
/// The card of mistakes ends above a game's subtitles and choices.
const CARD_BOTTOM: f32 = 394.0;
const PADDING: f32 = 10.0;
const CARD_WIDTH: f32 = Rect::SCREEN.width - 2.0 * MARGIN;

/// Starts the recording of a new build.
type Record<'a> = &'a dyn Fn(&dyn Game) -> Option<Recorder>;

pub struct Reloading<'a> {
    mailbox: Mailbox,
    record: Record<'a>,
    is_building: bool,
    /// The rows of the card, which stays until a build succeeds.
    pub(super) card: Vec<(Layout, Colour)>,
}

impl<'a> Reloading<'a> {
    pub fn new(mailbox: Mailbox, record: Record<'a>) -> Self {
        Self { mailbox, record, is_building: false, card: Vec::new() }
    }

    pub fn has_news(&self) -> bool {
        self.mailbox.news().is_some()
    }

    pub fn is_building(&self) -> bool {
        self.is_building
    }

    /// Acts on any news, and says whether the session has another game now.
    pub fn tick(&mut self, session: &mut Session) -> bool {
        let Some(news) = self.mailbox.news().take() else { return false };
        self.is_building = matches!(news, News::Building);
        match news {
            News::Building => {}
            News::Failed(failure) => self.card = rows(&failure),
            News::Built(game, folder) => match session.continue_in(game, self.record) {
                Ok(()) => {
                    locate::release_others(&folder);
                    self.card.clear();
                    return true;
                }
                Err(error) => {
                    let cause = format!("Start the game again to play the new build: {error}");
                    self.card = rows(&Failure::because(cause));
                }
            },
        }
        false
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.card.is_empty() {
            return;
        }
        let height = self.card.iter().map(|(row, _)| row.height()).sum::<f32>() + 2.0 * PADDING;
        let area = Rect::new(MARGIN, CARD_BOTTOM - height, CARD_WIDTH, height);
        canvas.rounded(area, 6.0, NIGHT.with_alpha(235));
        canvas.rounded_outline(area, 6.0, 1.0, ALARM);
        let mut y = area.y + PADDING;
        for (row, colour) in &self.card {
            canvas.text(row, area.x + PADDING, y, *colour);
            y += row.height();
        }
    }
}

fn rows(Failure { mistakes, count }: &Failure) -> Vec<(Layout, Colour)> {
    let row = |font, text: &str, lines| {
        fitted(&font, text, CARD_WIDTH - 2.0 * PADDING, lines, Align::Left)
    };
    let mut rows = vec![(row(bold(14.0), "Not reloaded; the old game plays on", 1), ALARM)];
    for (line, message) in mistakes.iter().take(MOST_MISTAKES) {
        let place = line.as_ref().map(|line| format!("{}:{}: ", line.file, line.number));
        rows.push((row(regular(13.0), &format!("{}{message}", place.unwrap_or_default()), 2), INK));
        rows.extend(
            line.iter()
                .map(|line| (row(regular(12.0), &format!("›  {}", line.text.trim()), 1), SOFT)),
        );
    }
    if *count > MOST_MISTAKES {
        let more = format!("The terminal lists {} more.", count - MOST_MISTAKES);
        rows.push((row(regular(12.0), &more, 1), SOFT));
    }
    rows
}
