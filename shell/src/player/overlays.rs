//! Small things that are drawn over a running game.

use crate::ui::text::fitted;
use crate::ui::theme::{GOLD, INK, NIGHT, bold, centred, regular};
use wayfarer_core::game::Game;
use wayfarer_core::gfx::{Canvas, Rect};
use wayfarer_core::text::Align;

/// A word on how the game is running, in the top left corner.
pub fn badge(canvas: &mut Canvas, text: &str) {
    let text = bold(14.0).line(text);
    let card = Rect::new(8.0, 30.0, text.width() + 24.0, 28.0);
    canvas.rounded(card, 14.0, NIGHT.with_alpha(225));
    canvas.rounded_outline(card, 14.0, 1.0, GOLD);
    centred(canvas, &text, card, INK);
}

/// Marks and names all that can be clicked.
pub fn marks(canvas: &mut Canvas, game: &dyn Game) {
    let mut taken: Vec<Rect> = Vec::new();
    for mark in game.assist().marks().unwrap_or_default() {
        let (x, y) = game.identity().screen.to_host(mark.at.0, mark.at.1);
        let spot = Rect::new(x as f32, y as f32, 0.0, 0.0);
        canvas.rounded(spot.inset(-5.5), 5.5, NIGHT.with_alpha(200));
        canvas.rounded(spot.inset(-3.5), 3.5, GOLD);
        let name = fitted(&regular(11.0), &mark.name, 160.0, 1, Align::Left);
        let width = name.width() + 10.0;
        let left = (spot.x - width / 2.0).clamp(0.0, Rect::SCREEN.width - width);
        // Below the mark, or above it, or further off if other names are in the way.
        let mut places = [8.0, -24.0, 25.0, -41.0]
            .into_iter()
            .map(|dy| Rect::new(left, spot.y + dy, width, 16.0));
        let is_free = |place: &Rect| {
            let meets = |other: &Rect| {
                other.intersection(*place).width * other.intersection(*place).height > 0.0
            };
            place.y >= 0.0 && !taken.iter().any(meets)
        };
        if let Some(place) = places.find(is_free).filter(|_| name.width() > 0.0) {
            canvas.rounded(place, 4.0, NIGHT.with_alpha(200));
            centred(canvas, &name, place, INK);
            taken.push(place);
        }
    }
}
