//! The records of a ScummVM save that outlast unloading.

use super::{each_record, id, vector};
use crate::floor::Edges;
use crate::format::save::{SavedTree, flag};
use crate::format::xrc::{self, Kind, subtype};
use crate::install::Install;
use crate::state::{Stateful, Story, Tables};
use crate::tree::{AnimScriptRecord, Item, Node, Tree};
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::bytes::Reader;

pub(super) fn read(
    install: &Install,
    tree: &Tree,
    saved: &SavedTree,
    story: &mut Story,
) -> Result<()> {
    let mut tables = tree.initial.clone();
    each_record(install, tree, saved, |node, reader| {
        if (node.kind, node.subtype) == (Kind::KNOWLEDGE_SET, subtype::SET_INVENTORY) {
            for index in reader.list("acquired items", 2, |reader| reader.u16("item"))? {
                story.acquired.retain(|earlier| *earlier != index);
                story.acquired.push(index);
            }
        }
        read_record(&mut tables, node, reader)
    })?;
    Arc::make_mut(&mut story.stored)
        .insert(tree.id, Arc::new(tables.lasting_changes(&tree.initial)));
    Ok(())
}

fn state<'t, R: Stateful>(tables: &'t mut Tables, node: Node) -> Option<&'t mut R::State> {
    Some(&mut R::table_mut(tables)[node.typed::<R>()?.slot()])
}

/// The rest of a record, as words.
fn words<'a>(reader: &Reader<'a>) -> impl Iterator<Item = i32> + use<'a> {
    reader.rest().as_chunks().0.iter().map(|word| i32::from_le_bytes(*word))
}

fn read_record(tables: &mut Tables, node: Node, reader: &mut Reader) -> Result<()> {
    if let Some(item) = node.typed() {
        read_item(tables, item, reader)?;
    } else if let Some(layer) = state::<xrc::Layer>(tables, node) {
        layer.enabled = flag(reader, "enabled")?;
    } else if let Some(floor) = state::<xrc::Floor>(tables, node) {
        let open: Vec<_> = words(reader).map(|word| word != 0).collect();
        floor.edges = open.contains(&false).then(|| Edges::from_flags(open));
    } else if let Some(script) = state::<xrc::Script>(tables, node) {
        script.enabled = flag(reader, "enabled")?;
    } else if let Some(anim) = state::<xrc::Anim>(tables, node) {
        anim.frame = reader.u32("frame")?;
    } else if let Some(script) = state::<AnimScriptRecord>(tables, node) {
        script.next = reader.i32("next step")?.max(0) as u32;
    } else if let Some(variable) = state::<xrc::Knowledge>(tables, node) {
        (variable.integer, variable.boolean) = (reader.i32("integer")?, flag(reader, "flag")?);
    } else if let Some(hotspot) = state::<xrc::PatTable>(tables, node) {
        hotspot.label = node.child_at(Kind::STRING, reader.i32("label")?).map(Node::id);
    } else if let Some(dialog) = state::<xrc::Dialog>(tables, node) {
        dialog.used = words(reader).map(|last| last.max(-1).saturating_add(1) as u32).collect();
        while dialog.used.pop_if(|used| *used == 0).is_some() {}
    } else if let Some(light) = state::<xrc::Light>(tables, node) {
        (light.colour, light.position) = (vector(reader, "colour")?, vector(reader, "position")?);
    }
    Ok(())
}

fn read_item(tables: &mut Tables, item: Item, reader: &mut Reader) -> Result<()> {
    let state = &mut tables.items[item.slot()];
    state.enabled = flag(reader, "enabled")?;
    if !item.is_template() {
        state.activity = reader.i32("activity")?;
        state.hierarchy = id(reader, "hierarchy")?.or(state.hierarchy);
        state.action = id(reader, "action anim")?;
    }
    if item.is_actor() {
        (state.position, state.heading, state.face) =
            (vector(reader, "position")?, reader.f32("heading")?, reader.i32("face")?);
    }
    Ok(())
}
