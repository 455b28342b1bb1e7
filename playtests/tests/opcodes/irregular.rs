//! Data that the compiler never writes, and that another compiler may have.

use super::Case;
use wayfarer_stark::format::opcode::{Flow, Opcode};
use wayfarer_stark::format::xrc::{Argument, Kind, Payload, Resource};

/// Resources of these kinds are found by position or by link, so their numbers may be anything.
const RENUMBERED: [Kind; 3] = [Kind::COMMAND, Kind::ANIM_SCRIPT_ITEM, Kind::FLOOR_FACE];

fn arguments(command: &mut Resource) -> &mut Vec<Argument> {
    let Payload::Command(command) = &mut command.payload else { panic!("not a command") };
    &mut command.arguments
}

fn edit_script(name: &[u8], commands: &mut Vec<Resource>) {
    match name {
        b"unknown_opcode" => commands[2].subtype = 200,
        b"other_integers" => {
            arguments(&mut commands[1])[2] = Argument::Zero;
            arguments(&mut commands[2])[2] = Argument::OtherInteger(7);
        }
        b"surplus_arguments" => {
            arguments(&mut commands[1]).extend([Argument::Integer(9), Argument::Text("x".into())]);
        }
        b"twin_commands" | b"unreachable" => {
            let mut twin = commands[1].clone();
            arguments(&mut twin)[2] = Argument::Integer(10);
            twin.index = if name == b"unreachable" { 9 } else { twin.index };
            commands.push(twin);
        }
        b"two_entries" => {
            let mut entry = Resource { index: 9, ..commands[0].clone() };
            arguments(&mut entry)[0] = Argument::Integer(2);
            commands.push(entry);
        }
        b"dead_end" => arguments(&mut commands[1])[0] = Argument::Integer(99),
        b"no_entry" => commands[0].subtype = Opcode::DoNothing.code(),
        _ => {}
    }
}

fn renumber(resource: &mut Resource) {
    let sparse = |index: u16| 30_000 - 7 * index;
    if RENUMBERED.contains(&resource.kind) {
        resource.index = sparse(resource.index);
    }
    if resource.kind != Kind::COMMAND {
        return;
    }
    let links = Opcode::from_code(resource.subtype).map_or(Flow::Next, Opcode::flow).link_count();
    for (position, argument) in arguments(resource).iter_mut().enumerate() {
        match argument {
            Argument::Integer(link) if position < links => *link = sparse(*link as u16).into(),
            Argument::Reference(reference) => {
                let steps = reference.0.iter_mut().filter(|step| RENUMBERED.contains(&step.kind));
                steps.for_each(|step| step.index = sparse(step.index));
            }
            _ => {}
        }
    }
}

fn edit(root: &mut Resource) {
    root.visit_mut(&mut |resource| {
        if resource.kind == Kind::SCRIPT {
            edit_script(&resource.name, &mut resource.children);
        }
        if [Kind::SCRIPT, Kind::DIRECTION].contains(&resource.kind) {
            resource.children.reverse();
        }
        if resource.name.starts_with(b"missing") {
            resource.visit_mut(&mut |it| {
                if let Payload::Sound(sound) = &mut it.payload {
                    sound.file = "missing.iss".into();
                }
            });
        }
        renumber(resource);
    });
    let moved: Vec<_> = root.children.extract_if(.., |it| it.name == b"in_unknown_node").collect();
    if let Some(unknown) = root.children.iter_mut().find(|it| it.kind == Kind(99)) {
        unknown.children = moved;
    }
}

#[test]
fn irregular_data_plays_as_in_scummvm() {
    let mut case = Case::read("irregular", "edited.steps");
    for archive in ["45/45.xarc", "45/00/00.xarc"] {
        case.game.edit_tree(archive, edit).unwrap();
    }
    if let Some(folder) = std::env::var_os("WAYFARER_KEEP_GAME") {
        case.game.write_folder(folder.as_ref()).unwrap();
    }
    assert_eq!(case.play(), Ok(()));
}
