//! The line at the foot of a screen that says which keys do what.

use super::hands::Hands;
use super::theme::{FAINT, INK, MARGIN, NIGHT, SOFT, beside, bold, centred, glass, regular};
use wayfarer_core::gfx::{Canvas, Rect};
use wayfarer_core::text::Layout;

const HEIGHT: f32 = 28.0;

/// A key, what it does, and the command for a click on it.
pub struct Hint<C> {
    pub key: Layout,
    pub label: Layout,
    pub area: Rect,
    pub command: Option<C>,
}

pub fn area(screen: Rect) -> Rect {
    Rect::new(0.0, screen.height - HEIGHT, screen.width, HEIGHT)
}

/// From the left, but the last one on the right. One without a key is left out.
pub fn lay_out<C>(footer: Rect, all: Vec<(&str, &str, Option<C>)>) -> Vec<Hint<C>> {
    let (mut hints, mut x) = (Vec::new(), footer.x + MARGIN);
    let count = all.len();
    for (at, (key, label, command)) in all.into_iter().enumerate().filter(|it| !it.1.0.is_empty()) {
        let (key, label) = (bold(9.5).line(key), regular(11.0).line(label));
        let width = key.width() + label.width() + 16.0;
        if at + 1 == count {
            x = footer.right() - MARGIN - width;
        }
        hints.push(Hint { key, label, area: Rect { x, width, ..footer }, command });
        x += width + 16.0;
    }
    hints
}

pub fn draw<C>(canvas: &mut Canvas, footer: Rect, hints: &[Hint<C>], hands: &Hands) {
    canvas.fill(footer, NIGHT.with_alpha(235));
    canvas.fill(Rect { height: 1.0, ..footer }, glass(16));
    for hint in hints {
        let is_lit = hint.command.is_some() && hands.point_at(hint.area);
        let cap = Rect::new(hint.area.x, footer.centre().1 - 7.5, hint.key.width() + 10.0, 16.0);
        canvas.rounded(cap, 4.0, glass(if is_lit { 50 } else { 24 }));
        centred(canvas, &hint.key, cap, SOFT);
        beside(canvas, &hint.label, cap.right() + 6.0, cap, if is_lit { INK } else { FAINT });
    }
}
