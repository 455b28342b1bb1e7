//! Every opcode and dialog condition must matter to a recorded result: each in turn is taken out
//! of the games, and one of them must then fail.

use super::Case;
use rayon::prelude::*;
use std::sync::LazyLock;
use wayfarer_stark::format::opcode::{Flow, Opcode};
use wayfarer_stark::format::xrc::{AnimScriptItem, Argument, Kind, Payload, Reply, Resource};

/// Dumps of a tree print its data, and would differ even for a command that never runs.
const LISTINGS: [&str; 4] = ["dumpGlobal", "dumpLocation", "dumpLevel", "testDecompiler"];

const ANIMATION_OPCODES: [u32; 6] = [
    AnimScriptItem::SHOW_FRAME,
    AnimScriptItem::PLAY_SOUND,
    AnimScriptItem::JUMP,
    AnimScriptItem::SHOW_RANDOM_FRAME,
    AnimScriptItem::WAIT_RANDOM,
    AnimScriptItem::PLAY_STOCK_SOUND,
];

const CONDITIONS: [u32; 6] = [
    Reply::ALWAYS,
    Reply::IF_NOTHING_ELSE,
    Reply::IF_ITEM_ENABLED,
    Reply::IF_KNOWLEDGE,
    Reply::IF_KNOWLEDGE_ALTERNATE,
    Reply::IF_KNOWLEDGE_AFTER_SCRIPT,
];

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let read = |name: &str| {
        let mut case = Case::read(name, "play.steps");
        let mut steps = String::from("timeout 15\n");
        for line in case.steps.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["dump", file, command] if LISTINGS.contains(&command) => {
                    case.expected.remove(&format!("{file}.txt"));
                }
                _ => steps += &format!("{line}\n"),
            }
        }
        case.steps = steps;
        assert_eq!(case.play(), Ok(()), "{name} must pass as it is");
        case
    };
    ["logic", "talk", "places", "looks", "moves", "player"].map(read).into()
});

/// Whether some game fails once `spoil` has been applied to each of its resources.
fn is_noticed(spoil: impl Fn(&mut Resource)) -> bool {
    CASES.iter().any(|case| {
        let mut spoilt = case.clone();
        let is_world = |path: &&String| path.ends_with(".xarc") && !path.starts_with("static/");
        let mut differs = false;
        for archive in case.game.files.keys().filter(is_world) {
            let edit = |root: &mut Resource| {
                let before = root.clone();
                root.visit_mut(&mut |resource| spoil(resource));
                differs |= *root != before;
            };
            spoilt.game.edit_tree(archive, edit).unwrap();
        }
        differs && spoilt.play().is_err()
    })
}

/// Makes a command do nothing, or a branch always take the link in position `link`. Of the two
/// that do nothing already, `doNothing` ends its script and `end` starts it over.
fn spoil_command(resource: &mut Resource, opcode: Opcode, link: usize) {
    let (Kind::COMMAND, Payload::Command(command)) = (resource.kind, &mut resource.payload) else {
        return;
    };
    if resource.subtype != opcode.code() {
        return;
    }
    match opcode.flow() {
        Flow::Branch => command.arguments[1 - link] = command.arguments[link].clone(),
        _ if opcode == Opcode::DoNothing => resource.subtype = Opcode::End.code(),
        _ if opcode == Opcode::End => {
            resource.subtype = Opcode::DoNothing.code();
            command.arguments = vec![Argument::Integer(0)];
        }
        Flow::Stop => resource.subtype = Opcode::End.code(),
        _ => resource.subtype = Opcode::DoNothing.code(),
    }
}

#[test]
fn every_opcode_and_both_answers_of_every_branch_decide_a_recorded_result() {
    LazyLock::force(&CASES);
    let links = |opcode: Opcode| 0..opcode.flow().link_count().max(1);
    let all = Opcode::ALL.iter().flat_map(|&opcode| links(opcode).map(move |link| (opcode, link)));
    let mut missed: Vec<_> = all
        .par_bridge()
        .filter(|&(opcode, link)| !is_noticed(|resource| spoil_command(resource, opcode, link)))
        .collect();
    missed.sort();
    assert_eq!(missed, []);
}

#[test]
fn every_animation_opcode_decides_a_recorded_result() {
    let is_missed = |op: &u32| {
        !is_noticed(|resource| {
            if let Payload::AnimScriptItem(step) = &mut resource.payload
                && step.op == *op
            {
                // A frame that does not exist is ignored.
                (step.op, step.operand) = (AnimScriptItem::SHOW_FRAME, 999);
            }
        })
    };
    assert_eq!(ANIMATION_OPCODES.into_iter().filter(is_missed).collect::<Vec<_>>(), [0; 0]);
}

fn is_noticed_in_replies(condition: u32, spoil: impl Fn(&mut Reply)) -> bool {
    is_noticed(|resource| {
        if let Payload::Dialog(dialog) = &mut resource.payload {
            let replies = dialog.topics.iter_mut().flat_map(|topic| &mut topic.replies);
            replies.filter(|reply| reply.condition == condition).for_each(&spoil);
        }
    })
}

#[test]
fn every_dialog_condition_decides_a_recorded_result() {
    for condition in CONDITIONS {
        let other = if condition == Reply::ALWAYS { Reply::IF_NOTHING_ELSE } else { Reply::ALWAYS };
        assert!(is_noticed_in_replies(condition, |reply| reply.condition = other), "{condition}");
        if condition != Reply::ALWAYS && condition != Reply::IF_NOTHING_ELSE {
            let is_noticed = is_noticed_in_replies(condition, |reply| reply.negate = false);
            assert!(is_noticed, "{condition}, reversed");
        }
    }
}

#[test]
fn a_change_to_a_command_that_never_runs_goes_unnoticed() {
    assert!(!is_noticed(|script| {
        if script.kind == Kind::SCRIPT && script.name == b"for_dialogs" {
            let spoil = |it: &mut Resource| spoil_command(it, Opcode::KnowledgeSetBoolean, 0);
            let before = script.clone();
            script.children.iter_mut().for_each(spoil);
            assert_ne!(*script, before);
        }
    }));
}
