//! The player's input on its way to the game: translated by the bindings, and never left held.

use wayfarer_core::game::{Button, Control, Gamepad, Input, Key, Press};
use wayfarer_core::steps::Session;

#[derive(Default)]
pub struct Controls {
    /// The last move, also while the game saw none.
    pub pointer: Option<Input>,
    /// For each thing that the game may think is held: what the player does to let go of it, and
    /// what the game is then sent.
    held: Vec<(Input, Input)>,
    /// The game has missed inputs, or has been replaced by an earlier self.
    is_out_of_touch: bool,
}

pub fn is_press(input: Input) -> bool {
    release_of(input).is_some()
}

pub fn release_of(press: Input) -> Option<Input> {
    match press {
        Input::KeyDown(key) => Some(Input::KeyUp(key)),
        Input::Press(button) => Some(Input::Release(button)),
        Input::PadDown(pad, button) => Some(Input::PadUp(pad, button)),
        Input::Stick(pad, ..) => Some(Input::Stick(pad, 0, 0)),
        _ => None,
    }
}

impl Controls {
    /// Sends an input, or what its control stands for.
    pub fn input(&mut self, input: Input, control: Option<Control>, session: &mut Session) {
        self.get_in_touch(session);
        let gamepad = session.game().assist().gamepad();
        let meant = match (input, control) {
            (Input::PadDown(pad, _), Some(Control { button: Some(own), .. }))
                if gamepad == Gamepad::Own =>
            {
                Input::PadDown(pad, own)
            }
            (_, Some(Control { press: Press::Key(key), .. })) => Input::KeyDown(key),
            (_, Some(Control { press: Press::Mouse(button), .. })) => Input::Press(button),
            (Input::Stick(_, right, down), _) if gamepad == Gamepad::WalksByKeys => {
                let key = Key::Keypad((5 + right - 3 * down) as u8);
                return [Input::KeyDown(key), Input::KeyUp(key)]
                    .into_iter()
                    .for_each(|it| session.input(it));
            }
            (Input::PadDown(..) | Input::Stick(..), _) if gamepad != Gamepad::Own => return,
            (Input::KeyUp(_) | Input::PadUp(..) | Input::Release(_), _) => {
                // The game never saw the press of a shortcut, so it is spared the release.
                let releases = self.held.extract_if(.., |(own, _)| *own == input);
                return releases.for_each(|(_, release)| session.input(release));
            }
            _ => input,
        };
        if let Some(pair) = release_of(input).zip(release_of(meant)) {
            self.hold(pair);
        }
        self.held.retain(|(own, _)| *own != input);
        session.input(meant);
        if let (Some(_), Input::KeyDown(Key::Char(letter))) = (control, meant) {
            session.input(Input::Text(letter));
        }
    }

    pub fn repeat(&self, input: Input, session: &mut Session) {
        if !session.game().status().repeats_keys {
            return;
        }
        let Input::KeyDown(key) = input else { return session.input(input) };
        if let Some((_, Input::KeyUp(meant))) =
            self.held.iter().find(|it| it.0 == Input::KeyUp(key))
        {
            session.input(Input::Repeat(*meant));
        }
    }

    pub fn lose_touch(&mut self) {
        self.is_out_of_touch = true;
    }

    /// A state from another moment may have anything held that moves a player.
    pub fn after_jump(&mut self) {
        let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Shift, Key::Control, Key::Alt];
        let others = [Input::Release(Button::Left), Input::Stick(0, 0, 0)];
        for release in keys.map(Input::KeyUp).into_iter().chain(others) {
            self.hold((release, release));
        }
        self.lose_touch();
    }

    /// Lets go of all that was held, and says where the pointer is now.
    pub fn get_in_touch(&mut self, session: &mut Session) {
        if std::mem::take(&mut self.is_out_of_touch) {
            let releases = self.held.drain(..).map(|(_, release)| release);
            releases.chain(self.pointer).for_each(|input| session.input(input));
        }
    }

    fn hold(&mut self, pair: (Input, Input)) {
        if !self.held.contains(&pair) {
            self.held.push(pair);
        }
    }
}
