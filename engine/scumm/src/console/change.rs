//! Commands that change the game.

use super::Outcome;
use super::variables::{Variable, lacking};
use crate::context::Context;
use crate::game::Scumm;
use crate::resource::Kind;
use crate::vm::scheduler;
use crate::vm::slots::{Code, Flags};
use crate::vm::variables::var;
use crate::world::{actors, camera, inventory, objects, rooms, targets};
use wayfarer_core::game::After;
use wayfarer_core::{Error, Result, typed};

/// Enough for a frame to show a change.
const NOTICE: After = After::Ticks(4);

fn numbers(words: &[&str]) -> Option<Vec<i32>> {
    words.iter().map(|word| word.parse().ok()).collect()
}

pub fn room_called(game: &Scumm, name: &str) -> Option<i32> {
    game.data.numbers(Kind::Room).into_iter().find(|&room| {
        let own = game.data.index.room_name(room as u8);
        own.is_some_and(|own| own.eq_ignore_ascii_case(name.as_bytes()))
    })
}

pub fn location(game: &mut Scumm, arguments: &[&str]) -> Outcome<After> {
    let [word] = arguments else { return None };
    let (data, room) = (&game.data, word.parse().ok().or_else(|| room_called(game, word)));
    let Some(room) = room.filter(|&it| data.room(game.state.world.room.data_of(it)).is_some())
    else {
        let hint = typed::suggestion(word, super::look::room_names(game));
        return Some(Err(Error::not_found(format!("there is no room `{word}`{hint}"))));
    };
    let cx = &mut game.context();
    let ego = cx.get(var::EGO);
    let has_ego = ego != 0 && cx.world.actors.get(ego).is_some();
    if has_ego {
        actors::place(cx, ego, targets::position(cx, ego), room);
    }
    rooms::change(cx, room, None);
    if has_ego && targets::point(cx, ego).is_some() {
        camera::follow(cx, ego);
    }
    Some(Ok(NOTICE))
}

pub fn variable(game: &mut Scumm, arguments: &[&str]) -> Outcome<After> {
    let [name, value] = arguments else { return None };
    Some(set(&mut game.context(), name, value.parse().ok()?).map(|()| After::Nothing))
}

fn set(cx: &mut Context, name: &str, value: i32) -> Result<()> {
    let variable = Variable::named(name)?;
    variable.read(cx.world).ok_or_else(|| lacking(name))?;
    match variable {
        Variable::Global(number) => cx.set(number, value),
        Variable::Bit(number) => _ = cx.world.variables.set_bit(number, value),
        Variable::Owner(number) => inventory::set_owner(cx, number.into(), value),
        Variable::State(number) => objects::set_state(cx, number.into(), value),
        Variable::Room | Variable::Actor { .. } => {
            return Err(Error::invalid(format!("`{name}` can only be read")));
        }
    }
    Ok(())
}

pub fn take(game: &mut Scumm, arguments: &[&str]) -> Outcome<After> {
    let (object, room) = match numbers(arguments)?[..] {
        [object] => (object, 0),
        [object, room] => (object, room),
        _ => return None,
    };
    let cx = &mut game.context();
    let room = if room == 0 { cx.world.room.data.into() } else { room };
    if cx.data.room(room).and_then(|room| room.object(object)).is_none() {
        return Some(Err(Error::not_found(format!("room {room} has no object {object}"))));
    }
    inventory::take(cx, object, room);
    Some(Ok(NOTICE))
}

pub fn start_script(game: &mut Scumm, arguments: &[&str]) -> Outcome<After> {
    let numbers = numbers(arguments)?;
    let (&script, arguments) = numbers.split_first()?;
    let cx = &mut game.context();
    if Code::of_script(script, cx.world.room.data).and_then(|code| code.bytes(cx.data)).is_none() {
        return Some(Err(Error::not_found(format!("there is no script {script}"))));
    }
    scheduler::start_script(cx, script, Flags::default(), arguments);
    Some(Ok(NOTICE))
}
