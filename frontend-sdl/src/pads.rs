//! Gamepads: numbering them as they come and go, and turning axes into buttons and directions.

use sdl2::controller::{Axis, Button, GameController};
use wayfarer_core::game::{Input, PadButton};

/// An axis counts as pushed beyond the first, and as let go below the second.
const PUSHED: (f32, f32) = (0.5, 0.35);

/// By number. A pad that is plugged in takes the lowest free one.
#[derive(Default)]
pub struct Pads {
    all: Vec<Option<Pad>>,
    /// How far a stick can lean before it counts, from 0 to 1.
    pub dead_zone: f32,
    pub left_stick_points: bool,
}

#[derive(Default)]
struct Pad {
    id: u32,
    /// It sends events for as long as this is kept.
    _device: Option<GameController>,
    held: Vec<PadButton>,
    walking: [i8; 2],
    /// Of the left and the right stick.
    pointing: [[f32; 2]; 2],
}

impl Pads {
    /// Gives the new pad's number, or none if it was known.
    pub fn add(&mut self, id: u32, device: Option<GameController>) -> Option<usize> {
        if self.find(id).is_some() {
            return None;
        }
        let number = self.all.iter().position(Option::is_none).unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(number + 1), || None);
        self.all[number] = Some(Pad { id, _device: device, ..Pad::default() });
        Some(number)
    }

    /// Lets go of all that the pad held.
    pub fn remove(&mut self, id: u32) -> Vec<Input> {
        let Some((number, pad)) = self.find(id) else { return Vec::new() };
        let releases = pad.held.iter().map(|button| Input::PadUp(number, *button));
        let inputs =
            releases.chain((pad.walking != [0, 0]).then_some(Input::Stick(number, 0, 0))).collect();
        self.all[usize::from(number)] = None;
        inputs
    }

    pub fn button(&mut self, id: u32, button: Button, down: bool) -> Option<Input> {
        let (number, pad) = self.find(id)?;
        pad.set(number, pad_button(button)?, down)
    }

    pub fn axis(&mut self, id: u32, axis: Axis, value: i16) -> Option<Input> {
        let dead_zone = self.dead_zone;
        let (number, pad) = self.find(id)?;
        let value = f32::from(value) / 32767.0;
        let pushed = |was: bool| value.abs() > dead_zone.max(if was { PUSHED.1 } else { PUSHED.0 });
        // Squared, for fine aim near the centre.
        let reach = ((value.abs() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
        let reach = (reach * reach).copysign(value);
        let side = usize::from(matches!(axis, Axis::LeftY | Axis::RightY));
        match axis {
            Axis::LeftX | Axis::LeftY => {
                pad.pointing[0][side] = reach;
                let (old, sign) = (pad.walking[side], value.signum() as i8);
                pad.walking[side] = if pushed(old == sign) { sign } else { 0 };
                (pad.walking[side] != old).then_some(Input::Stick(
                    number,
                    pad.walking[0],
                    pad.walking[1],
                ))
            }
            Axis::RightX | Axis::RightY => {
                pad.pointing[1][side] = reach;
                None
            }
            Axis::TriggerLeft | Axis::TriggerRight => {
                let left = axis == Axis::TriggerLeft;
                let button = if left { PadButton::LeftTrigger } else { PadButton::RightTrigger };
                pad.set(number, button, pushed(pad.held.contains(&button)))
            }
        }
    }

    /// How the sticks push the pointer, where 1 is full speed.
    pub fn pointing(&self) -> [f32; 2] {
        let first = usize::from(!self.left_stick_points);
        let sticks = || self.all.iter().flatten().flat_map(|pad| &pad.pointing[first..]);
        [0, 1].map(|side| sticks().map(|stick| stick[side]).sum())
    }

    fn find(&mut self, id: u32) -> Option<(u8, &mut Pad)> {
        let mut numbered = (0..=u8::MAX).zip(&mut self.all);
        numbered.find_map(|(number, pad)| Some((number, pad.as_mut().filter(|pad| pad.id == id)?)))
    }
}

impl Pad {
    fn set(&mut self, number: u8, button: PadButton, down: bool) -> Option<Input> {
        if self.held.contains(&button) == down {
            return None;
        }
        self.held.retain(|held| *held != button);
        self.held.extend(down.then_some(button));
        Some(if down { Input::PadDown(number, button) } else { Input::PadUp(number, button) })
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::A => PadButton::A,
        Button::B => PadButton::B,
        Button::X => PadButton::X,
        Button::Y => PadButton::Y,
        Button::Back => PadButton::Back,
        Button::Start => PadButton::Start,
        Button::LeftShoulder => PadButton::LeftShoulder,
        Button::RightShoulder => PadButton::RightShoulder,
        Button::LeftStick => PadButton::LeftStick,
        Button::RightStick => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unplugged_pad_lets_go_and_frees_its_number() {
        let mut pads = Pads::default();
        assert_eq!([7, 9, 7].map(|id| pads.add(id, None)), [Some(0), Some(1), None]);
        assert_eq!(pads.button(9, Button::B, true), Some(Input::PadDown(1, PadButton::B)));
        assert_eq!(
            pads.axis(7, Axis::TriggerLeft, 30000),
            Some(Input::PadDown(0, PadButton::LeftTrigger))
        );
        assert_eq!(pads.axis(7, Axis::LeftY, i16::MIN), Some(Input::Stick(0, 0, -1)));
        assert_eq!(
            pads.remove(7),
            [Input::PadUp(0, PadButton::LeftTrigger), Input::Stick(0, 0, 0)]
        );
        assert_eq!(pads.add(12, None), Some(0));
    }

    #[test]
    fn a_trembling_stick_sends_nothing() {
        let mut pads = Pads { dead_zone: 0.2, ..Pads::default() };
        pads.add(1, None);
        let sent = [15000, 17000, 15000, 17000, 9000].map(|value| pads.axis(1, Axis::LeftX, value));
        assert_eq!(
            sent,
            [None, Some(Input::Stick(0, 1, 0)), None, None, Some(Input::Stick(0, 0, 0))]
        );
        pads.axis(1, Axis::RightX, 4000);
        pads.axis(1, Axis::RightY, i16::MIN);
        assert_eq!(pads.pointing(), [0.0, -1.0]);
    }
}
