//! DoSound, DoAudio and DoSync: what scripts ask of sound, and what is written to their objects.

mod audio;
mod poll;
mod songs;

pub use audio::{do_audio, do_sync};
pub use poll::poll_all;

use super::{Call, Step};
use crate::resource::SoundFlavour;
use crate::sound::MOST_MASTER_VOLUME;
use songs::*;

const MOST_REVERB: u16 = 10;

type Operation = fn(&mut Call) -> Step;

/// Each operation of DoSound, with its number in SCI0, in early SCI1 and in late SCI1.
const OPERATIONS: &[([i16; 3], Operation)] = &[
    ([0, 5, 6], init),
    ([1, 7, 8], play),
    ([3, 6, 7], dispose),
    ([4, 1, 1], switch),
    ([5, 8, 9], stop),
    ([6, NONE, NONE], pause_sci0),
    ([NONE, 9, 10], pause),
    ([8, 0, 0], master_volume),
    ([9, 4, 20], update),
    ([10, NONE, NONE], fade_sci0),
    ([NONE, 10, 11], fade),
    ([11, 3, 3], |call| Step::answer(call.services.sound.voices())),
    ([NONE, 11, 17], poll::update_cues),
    ([NONE, 12, 18], send_midi),
    ([NONE, 13, 19], reverb),
    ([NONE, 14, 12], hold),
    ([NONE, NONE, 14], set_volume),
    ([NONE, NONE, 15], set_priority),
    ([NONE, NONE, 16], set_loop),
    // Whether there is digital sound.
    ([NONE, NONE, 4], |_| Step::answer(true)),
    // Sierra's restore, suspend and "stop all". SCI0's library calls the last whenever a sound ends.
    ([2, 2, 2], |_| Step::Done),
    ([7, NONE, 5], |_| Step::Done),
    ([12, 15, 13], |_| Step::Done),
];
const NONE: i16 = -1;

pub fn do_sound(call: &mut Call) -> Step {
    let column = match call.data.sounds.flavour() {
        SoundFlavour::Sci0Early | SoundFlavour::Sci0Late => 0,
        SoundFlavour::Sci1Early => 1,
        SoundFlavour::Sci1Late => 2,
    };
    let number = call.args.signed(0);
    let found = OPERATIONS.iter().find(|(numbers, _)| number != NONE && numbers[column] == number);
    let Some((_, operation)) = found else {
        let _ = call.unknown(number);
        return Step::Done;
    };
    call.services.sound.profile_is_fixed = true;
    call.args = call.args.skip(1);
    operation(call)
}

fn master_volume(call: &mut Call) -> Step {
    let old = call.services.sound.master_volume;
    let new = call.args.signed_or(0, old.into());
    call.services.sound.master_volume = new.clamp(0, MOST_MASTER_VOLUME.into()) as u8;
    Step::answer(old)
}

fn switch(call: &mut Call) -> Step {
    let old = call.services.sound.is_on;
    call.services.sound.is_on = call.args.get(0).map_or(old, |on| !on.is_null());
    Step::answer(old)
}

fn reverb(call: &mut Call) -> Step {
    let old = call.services.sound.reverb;
    let mode = call.args.get(0).map(|mode| mode.unsigned() & 15).filter(|&it| it <= MOST_REVERB);
    call.services.sound.reverb = mode.map_or(old, |mode| mode as u8);
    Step::answer(old)
}
