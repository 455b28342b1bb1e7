//! `dumpState`: what play has changed, in the terms that a ScummVM save has too.
//!
//! Clocks are left out and numbers are rounded, so the same scene prints alike at any frame rate.

use super::names::{name_of, path_of};
use super::{listings, say};
use crate::Stark;
use crate::format::xrc::{self, Kind, subtype};
use crate::state::{Caller, ItemState, LocationState, Part, ScriptState, SoundState, Stateful};
use crate::tree::{AnimScriptRecord, Id, Item, Node, Script, TreeId, Typed};
use crate::world::View;
use glam::Vec3;
use wayfarer_core::Result;
use wayfarer_core::game::{After, Output};

/// Each is a name and a value.
type Fields = Vec<(&'static str, String)>;

pub(super) fn dump_state(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let view = game.view();
    for node in view.ticked_trees().flat_map(|tree| tree.nodes()) {
        let changes: Vec<_> =
            changes_of(view, node).iter().map(|(name, value)| format!("{name} {value}")).collect();
        if !changes.is_empty() {
            let (kind, path) = (node.kind, path_of(view, node));
            output.line(format_args!("{kind} {path}: {}", changes.join(", ")));
        }
    }
    let carried =
        view.possessions().into_iter().map(|item| format!("carried: {}", name_of(view, item.node)));
    let close_ups = view.state.story.close_ups.iter().filter_map(|&(id, inventory_open)| {
        let TreeId::Location(level, own) = id else { return None };
        let inventory = if inventory_open { "open" } else { "closed" };
        Some(format!("returns to: {level:02x} {own:02x}, inventory {inventory}"))
    });
    say(output, carried.chain(close_ups))
}

fn changes_of<'d: 's, 's>(view: View<'d, 's>, node: Node<'d>) -> Fields {
    let fields = match node.kind {
        Kind::ITEM => changed(view, node, |item, state| item_fields(view, item, state)),
        Kind::SCRIPT => node.typed().map(|script| script_changes(view, script)),
        Kind::ANIM => {
            changed::<xrc::Anim>(view, node, |_, it| vec![("frame", it.frame.to_string())])
        }
        Kind::ANIM_SCRIPT => changed::<AnimScriptRecord>(view, node, |_, it| {
            vec![("next step", it.next.to_string())]
        }),
        Kind::LAYER => {
            changed::<xrc::Layer>(view, node, |_, it| vec![("enabled", flag(it.enabled))])
        }
        Kind::FLOOR => changed::<xrc::Floor>(view, node, |_, it| {
            let flags = it.edges.iter().flat_map(|edges| edges.flags()).zip(0..);
            vec![("closed edges", list(flags.filter(|(open, _)| !**open).map(|(_, edge)| edge)))]
        }),
        Kind::LIGHT => changed::<xrc::Light>(view, node, |_, it| {
            vec![("colour", vector(it.colour * 255.0)), ("at", vector(it.position))]
        }),
        Kind::PAT_TABLE => {
            changed::<xrc::PatTable>(view, node, |_, it| vec![("called", name(view, it.label))])
        }
        Kind::DIALOG => {
            changed::<xrc::Dialog>(view, node, |_, it| vec![("replies used", list(&it.used))])
        }
        Kind::SOUND if node.subtype != subtype::SOUND_BACKGROUND && view.is_playing(node.id()) => {
            node.typed::<xrc::Sound>().map(|sound| {
                let SoundState { volume, pan, .. } = view.get(sound);
                vec![("playing at", format!("{volume:.2}")), ("pan", format!("{pan:.2}"))]
            })
        }
        Kind::LOCATION => view.location_state().filter(|_| node.parent().is_none()).map(|own| {
            differing(location_fields(view, own), &location_fields(view, &LocationState::default()))
        }),
        _ => None,
    };
    fields.unwrap_or_default()
}

/// The fields of a resource that are not as its data has them.
fn changed<'d: 's, 's, R: Stateful + 'd>(
    view: View<'d, 's>,
    node: Node<'d>,
    fields: impl Fn(Typed<'d, R>, &R::State) -> Fields,
) -> Option<Fields> {
    let resource = node.typed()?;
    Some(differing(
        fields(resource, view.get(resource)),
        &fields(resource, &Part::initial(resource)),
    ))
}

fn differing(mut now: Fields, initial: &Fields) -> Fields {
    now.retain(|field| !initial.contains(field));
    now
}

fn item_fields(view: View, item: Item, state: &ItemState) -> Fields {
    let mut fields = vec![
        ("enabled", flag(state.enabled)),
        ("activity", state.activity.to_string()),
        ("set", name(view, state.hierarchy.or(state.stock))),
        ("action", name(view, state.action)),
        ("mesh", name(view, state.outfit.mesh)),
        ("body textures", name(view, state.outfit.body)),
        ("face textures", name(view, state.outfit.face)),
    ];
    if item.is_actor() {
        fields.extend([
            ("at", vector(state.position)),
            ("on face", state.face.to_string()),
            ("heading", (state.heading.round() as i32).rem_euclid(360).to_string()),
        ]);
    }
    fields
}

fn script_changes<'d: 's, 's>(view: View<'d, 's>, script: Script<'d>) -> Fields {
    let state = view.get(script);
    let mut fields = Vec::new();
    if script.can_be_disabled() && state.enabled != ScriptState::initial(script).enabled {
        fields.push(("enabled", flag(state.enabled)));
    }
    if view.is_active(script) {
        let place = |command: Node<'d>| {
            let owner = command.parent().map(|owner| name_of(view, owner)).unwrap_or_default();
            format!("{owner} #{}", command.index)
        };
        fields.extend(view.position(script).map(|command| ("at", place(command.node))));
        fields.extend(state.callers.iter().rev().filter_map(|caller| {
            let Caller::Command(call) = caller else { return None };
            Some(("called from", place(view.find::<xrc::Command>(*call)?.node)))
        }));
        fields.extend(listings::awaited(view, script).map(|it| ("waits for", name_of(view, it))));
    }
    fields
}

fn location_fields(view: View, own: &LocationState) -> Fields {
    let waves = [("sway", own.sway), ("float", own.float)].map(|(name, wave)| {
        let text =
            wave.map(|it| format!("{} ms {:.2} {:.2}", it.period_ms, it.amplitude, it.offset));
        (name, text.unwrap_or_default())
    });
    let view = [("scroll", list(own.scroll.to_array())), ("layer", name(view, own.layer))];
    view.into_iter().chain(waves).collect()
}

fn name(view: View, id: Option<Id>) -> String {
    let node = id.and_then(|id| view.resident(id.tree)?.by_key(id.key));
    node.map_or_else(|| "none".into(), |node| view.library.install.decode(&node.name))
}

fn flag(value: bool) -> String {
    u8::from(value).to_string()
}

fn vector(vector: Vec3) -> String {
    list(vector.round().as_ivec3().to_array())
}

fn list<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}
