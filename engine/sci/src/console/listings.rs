//! The commands that only look.

use super::names::{self, describe};
use crate::data::Data;
use crate::game::Sci;
use crate::gfx::format::Palette;
use crate::gfx::maps::{HEIGHT, WIDTH};
use crate::resource::Kind;
use crate::state::Phase;
use crate::vm::script::Definition;
use crate::vm::{Frame, Heap, Member, Selector, Value, disassemble, global};
use wayfarer_core::game::Output;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::{Error, Result};

/// The script of the class library that holds the class of rooms.
const GAME_SCRIPT: u16 = 994;
/// No class has more ancestors.
const MAX_DEPTH: usize = 32;

pub fn location(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    output.line(format_args!("location: {}", game.state.machine.heap.room_number()));
    Ok(())
}

/// The number and name of each script whose first export is a room.
pub fn rooms(data: &Data) -> Vec<(u16, &str)> {
    let library = &data.library;
    let picture = data.resources.selectors().number("picture");
    let is_room_class = |class: &Definition| {
        let script = class.class_number.and_then(|number| library.script_of_class(number));
        matches!(class.name.as_str(), "Rm" | "Room")
            || script == Some(GAME_SCRIPT)
                && picture.is_some_and(|it| class.selectors.contains(&it))
    };
    let room = |number| {
        let file = library.script(number).ok()?;
        let object = &file.objects[usize::from(file.object_at(file.export(0)?)?)];
        let classes = std::iter::successors(Some(object), |it| library.class(it.parent?));
        classes.skip(1).take(MAX_DEPTH).any(is_room_class).then_some((number, &*object.name))
    };
    data.resources.list(Kind::Script).into_iter().filter_map(room).collect()
}

pub fn list_locations(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    for (number, name) in rooms(&game.data) {
        output.line(format_args!("{number} {name}"));
    }
    Ok(())
}

pub fn dump_location(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    let heap = &game.state.machine.heap;
    let room = names::object(heap, "room")?;
    if heap.object(room).is_none() {
        return Err(Error::not_found("the game has not entered a room yet"));
    }
    dump_object(game, room, output)?;
    dump_variables(heap, heap.room_number(), "local", output);
    for actor in members(heap, global::CAST, "cast") {
        use Selector::{Cel, Loop, Priority, View, X, Y};
        let [view, loop_, cel, x, y, priority] =
            [View, Loop, Cel, X, Y, Priority].map(|selector| heap.get(actor, selector));
        output.line(format_args!(
            "{}: view {view}, loop {loop_}, cel {cel}, at {x} {y}, priority {priority}",
            heap.name(actor)
        ));
    }
    Ok(())
}

/// The members of one of the library's collections. Games keep it in different globals, so its
/// name, or that of its class, counts for more than the usual one.
pub fn members(heap: &Heap, usual: u16, name: &str) -> Vec<Value> {
    let is_it = |&object: &Value| {
        heap.has(object, Selector::Elements)
            && heap.ancestry(object).any(|class| heap.name(class).starts_with(name))
    };
    let collection = heap.locals(0).iter().copied().find(is_it).unwrap_or(heap.global(usual));
    heap.values(heap.get(collection, Selector::Elements))
}

fn dump_variables(heap: &Heap, script: u16, prefix: &str, output: &mut Output) {
    for (index, &value) in heap.locals(script).iter().enumerate().filter(|it| !it.1.is_null()) {
        output.line(format_args!("{prefix}{index} = {}", describe(heap, value)));
    }
}

pub fn dump_global(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    dump_variables(&game.state.machine.heap, 0, "global", output);
    Ok(())
}

pub fn globals(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    let count = words.first().map_or(Ok(u16::MAX), |word| names::number(word))?;
    for (index, value) in (0..count).zip(game.state.machine.heap.locals(0)) {
        let text = if value.is_pointer() { "pointer".to_owned() } else { value.to_string() };
        output.line(format_args!("global{index} = {text}"));
    }
    Ok(())
}

pub fn list_inventory_items(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    let heap = &game.state.machine.heap;
    let owner = names::selector(&game.data, "owner")?;
    for (index, item) in members(heap, global::INVENTORY, "Inv").into_iter().enumerate() {
        if let Some(owner) = heap.property(item, owner) {
            let owner = describe(heap, owner);
            output.line(format_args!("{index} {}: owner {owner}", heap.name(item)));
        }
    }
    Ok(())
}

pub fn list_scripts(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    for number in game.state.machine.heap.loaded_scripts() {
        let objects = game.data.library.script(number)?.objects.iter();
        let names: String = objects.map(|object| format!(" {}", object.name)).collect();
        output.line(format_args!("{number}:{names}"));
    }
    Ok(())
}

pub fn find(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    let scripts = match words.get(1).map(String::as_str) {
        None => game.state.machine.heap.loaded_scripts().collect(),
        Some("all") => game.data.resources.list(Kind::Script),
        Some(_) => return Err(Error::invalid("usage: find TEXT [all]")),
    };
    let wanted = words[0].to_lowercase();
    for number in scripts {
        // `check` names the scripts that cannot be read.
        let listing = disassemble::script(&game.data, number, None).unwrap_or_default();
        for line in listing.lines().filter(|line| line.to_lowercase().contains(&wanted)) {
            output.line(format_args!("{number} {}", line.trim()));
        }
    }
    Ok(())
}

pub fn decompile_script(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    let only = words.get(1).map(String::as_str);
    output.text += &disassemble::script(&game.data, names::number(&words[0])?, only)?;
    Ok(())
}

pub fn view_object(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    dump_object(game, names::object(&game.state.machine.heap, &words[0])?, output)
}

fn dump_object(game: &Sci, object: Value, output: &mut Output) -> Result<()> {
    let heap = &game.state.machine.heap;
    let definition = heap.definition(object).ok_or_else(|| Error::not_found("it is no object"))?;
    let ancestry: Vec<_> = heap.ancestry(object).map(|object| heap.name(object)).collect();
    output.line(format_args!("{object} {}", ancestry.join(" of ")));
    let properties = heap.members(object).filter_map(|(selector, member)| match member {
        Member::Property(index) => Some((index, selector)),
        Member::Method { .. } => None,
    });
    for (_, selector) in properties.collect::<std::collections::BTreeSet<_>>() {
        let value = describe(heap, heap.property(object, selector).unwrap_or_default());
        output.line(format_args!("  {} = {value}", game.data.selector_name(selector)));
    }
    for &(selector, _) in &definition.methods {
        output.line(format_args!("  method {}", game.data.selector_name(selector)));
    }
    Ok(())
}

/// Priorities and control values are shown as the sixteen EGA colours.
pub fn maps(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    let (screen, ega) = (&game.state.parts.screen, Palette::ega());
    let maps = [
        ("visual", &screen.maps.visual, screen.colours.on_screen()),
        ("priority", &screen.maps.priority, &ega),
        ("control", &screen.maps.control, &ega),
    ];
    for (name, plane, palette) in maps {
        let pixels = plane.iter().map(|&index| palette.rgb(index)).map(|[r, g, b]| [r, g, b, 255]);
        let png =
            Picture::new(WIDTH as u32, HEIGHT as u32, pixels.collect()).to_png(Alpha::Straight)?;
        output.files.push((vec![format!("{}-{name}.png", words[0])], png));
    }
    Ok(())
}

pub fn backtrace(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    let machine = &game.state.machine;
    for frame in machine.frames().iter().rev() {
        match frame {
            Frame::Script(frame) => output.line(game.data.place(&machine.heap, frame)),
            Frame::Kernel(site, _) => output.line(format_args!("kernel {}", site.kernel.name())),
            Frame::Send(to, _) => output.line(format_args!("send to {}", machine.heap.name(*to))),
            Frame::Interrupt(_) => output.line("console"),
        }
    }
    Ok(())
}

pub fn waiting(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    let machine = &game.state.machine;
    let script = machine.frames().iter().rev().find_map(Frame::script);
    let place = script.map(|frame| game.data.place(&machine.heap, frame));
    output.line(match (machine.frames().last(), place) {
        _ if game.state.phase == Phase::Ended => "the game has ended".to_owned(),
        (Some(Frame::Kernel(site, _)), Some(place)) => {
            format!("{place}: in {}", site.kernel.name())
        }
        (_, Some(place)) => format!("{place}: in a long loop"),
        (_, None) => "the game is about to start".to_owned(),
    });
    Ok(())
}

pub fn version(game: &Sci, _: &[String], output: &mut Output) -> Result<()> {
    for (name, value) in game.data.resources.features().describe() {
        output.line(format_args!("{name}: {value}"));
    }
    Ok(())
}
