//! Sound, restarting and quitting, and what scripts store.

use super::{Operands, data, kernel};
use crate::context::{Context, Ending};
use crate::dialog::Dialog;
use crate::vm::opcodes::operations::System;
use crate::vm::variables::var;
use crate::{frame, shelf};

/// A sound command that begins with this runs those before it.
const FLUSH: i32 = -1;

pub fn run(cx: &mut Context, op: System, operands: &Operands) -> i32 {
    let Operands { values: [a, b, ..], ref list, text, .. } = *operands;
    match op {
        System::StartSound => frame::start_sound(cx, a),
        System::StartTimedSound => {
            cx.set(var::MUSIC_TIMER, 0);
            frame::start_sound(cx, a);
        }
        System::StopSound => cx.sound.stop(cx.data, a),
        System::StopSounds => cx.sound.stop_all(cx.data),
        System::IsSoundRunning if a == 0 => {}
        System::IsSoundRunning => return cx.sound.is_running(cx.data, a),
        System::SoundCommand if list.first() == Some(&FLUSH) => frame::sound_step(cx),
        System::SoundCommand => cx.sound.queue_command(list),
        System::PlayCd => {
            if (a as u16, b as u16) == (0, 0) {
                cx.set(var::MUSIC_TIMER, 0);
            }
            cx.sound.play_cd(cx.data, a as u16, b as u16);
        }
        System::Control => control(cx, a),
        System::SavedGames => return saved_games(a),
        System::StoreOrLoad => shelf::ask(cx, a, b),
        System::WriteFile => {
            if let Some(string) = cx.world.arrays.get(a) {
                shelf::write_file(cx, text, string.bytes());
            }
            cx.set(var::SOUND_RESULT, 0);
        }
        System::ReadFile => {
            if let Some(bytes) = cx.shelf.file(text).map(<[u8]>::to_vec) {
                data::put_string(cx, a, Some(bytes));
            }
        }
        System::KernelGet => return kernel::get(cx, list),
        System::KernelSet => kernel::set(cx, list),
    }
    0
}

fn control(cx: &mut Context, what: i32) {
    match what {
        1 => cx.end_tick(Ending::Restart),
        2 => {
            *cx.dialog = Some(Dialog::Pause);
            cx.end_slice();
        }
        3 => cx.end_tick(Ending::Quit),
        _ => cx.invalid(format_args!("{what} is not restart, pause or quit")),
    }
}

/// The scripts' own save screens of version 4 find a drive with no saves, and none can be made.
fn saved_games(request: i32) -> i32 {
    const SLOT_COUNT: i32 = 100;
    const DRIVE_CHOSEN: i32 = 1;
    const SAVE_FAILED: i32 = 2;
    const LOAD_FAILED: i32 = 5;
    const SLOT_EMPTY: i32 = 7;
    match request & 0xE0 {
        0x00 => SLOT_COUNT,
        0x20 => DRIVE_CHOSEN,
        0x40 => LOAD_FAILED,
        0x80 => SAVE_FAILED,
        0xC0 => SLOT_EMPTY,
        _ => 0,
    }
}
