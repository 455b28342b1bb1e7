//! A game's own pixels, and how they lie on the 640x480 screen.

use crate::gfx::{SCREEN_HEIGHT, SCREEN_WIDTH};

/// The size of a game's own screen, which is stretched over the host's. It is never the larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    pub width: i32,
    pub height: i32,
}

impl Default for Resolution {
    fn default() -> Self {
        Self::HOST
    }
}

impl Resolution {
    /// The host's own.
    pub const HOST: Self = Self { width: SCREEN_WIDTH, height: SCREEN_HEIGHT };
    /// That of SCI and SCUMM games.
    pub const CLASSIC: Self = Self { width: 320, height: 200 };

    /// The game's pixel under a point of the host's screen. Both may lie outside.
    pub fn to_game(self, x: i32, y: i32) -> (i32, i32) {
        let scale = |at: i32, game: i32, host: i32| {
            // The pixel that is drawn at the middle of the host's.
            ((2 * i64::from(at) + 1) * i64::from(game)).div_euclid(2 * i64::from(host)) as i32
        };
        (scale(x, self.width, SCREEN_WIDTH), scale(y, self.height, SCREEN_HEIGHT))
    }

    /// The point of the host's screen in the middle of one of the game's pixels.
    pub fn to_host(self, x: i32, y: i32) -> (i32, i32) {
        let scale = |at: i32, game: i32, host: i32| {
            let point = ((2 * i64::from(at) + 1) * i64::from(host)).div_euclid(2 * i64::from(game));
            point.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        (scale(x, self.width, SCREEN_WIDTH), scale(y, self.height, SCREEN_HEIGHT))
    }
}

#[test]
fn every_pixel_of_a_game_can_be_pointed_at() {
    for screen in [Resolution::HOST, Resolution::CLASSIC] {
        for at in -700..700 {
            let (x, y) = screen.to_host(at, at);
            assert_eq!(screen.to_game(x, y), (at, at));
        }
    }
    assert_eq!(Resolution::HOST.to_host(-3, 479), (-3, 479));
    assert_eq!(Resolution::CLASSIC.to_game(639, 479), (319, 199));
    assert_eq!(Resolution::CLASSIC.to_game(0, -1), (0, -1));
}
