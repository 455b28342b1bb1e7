//! Characters: the templates that places share, the actors that stand for them, and their bodies.

use super::assets::{Asset, BUILT_IN, stem};
use super::compiler::Compiler;
use super::forest::{Id, Node, number_of};
use super::look::Slot;
use super::model::{self, Figure, Rig};
use super::names::{Scope, Sort, Word};
use super::sound::stock_id;
use super::speech::MOUTHS;
use crate::build::document::Field;
use crate::build::{Art, Span};
use std::sync::Arc;
use wayfarer_core::{Result, typed};
use wayfarer_stark::format::xrc::{Anim, AnimSoundTrigger, Item, Kind, Payload, activity, subtype};

/// ScummVM's shaders have room for no more.
const MOST_BONES: usize = 70;

/// A model, and the key that says all that it depends on.
#[derive(Clone)]
pub struct Body {
    rig: Arc<Rig>,
    key: String,
    label: String,
    span: Span,
}

/// The item that is being given a body, and how scripts name it.
#[derive(Clone, Copy)]
struct Wearer<'w> {
    item: Node,
    scope: Scope,
    name: &'w str,
}

/// The activity of an animation that names none.
pub fn usual_activity(id: &str) -> i32 {
    match id {
        "default" | "idle" => activity::IDLE,
        "walk" => activity::WALK,
        "talk" => activity::TALK,
        "run" => activity::RUN,
        _ if id.starts_with("fidget") => activity::FIDGET,
        _ => number_of(id).into(),
    }
}

impl<'a> Compiler<'a> {
    /// The game's characters. The engine takes the one directly under the global level for the
    /// player, so the others go into a container.
    pub fn cast(&mut self, manifest: Field<'a>) {
        let (game, tables) = (Scope::default(), manifest.tables("characters"));
        let first = tables.first().map_or("player", |it| it.key());
        let named = manifest.get("player").and_then(|field| match field.text()? {
            id if tables.is_empty() || tables.iter().any(|it| it.key() == id) => Some(id),
            id => field.error(format!(
                "there is no character `{id}`{}",
                typed::suggestion(id, tables.iter().map(|it| it.key()))
            )),
        });
        let player = named.unwrap_or(first);
        self.names.player = player.into();
        let global = self.names.root(game);
        if tables.is_empty() {
            self.figure_item(game, global, subtype::ITEM_GLOBAL_TEMPLATE, &Id::new(player), None);
        }
        for table in tables {
            let parent =
                if table.key() == player { global } else { self.folder(game, "Characters", 0) };
            self.figure_item(
                game,
                parent,
                subtype::ITEM_GLOBAL_TEMPLATE,
                &Id::of(table),
                Some(table),
            );
        }
    }

    pub fn level_character(&mut self, scope: Scope, table: Field<'a>) {
        self.figure_item(
            scope,
            self.names.root(scope),
            subtype::ITEM_LEVEL_TEMPLATE,
            &Id::of(table),
            Some(table),
        );
    }

    /// A template or an actor. It stands in for any character of the same id further out.
    pub fn figure_item(
        &mut self,
        scope: Scope,
        parent: Node,
        subtype: u8,
        id: &Id,
        table: Option<Field<'a>>,
    ) -> Node {
        let is_actor = subtype == subtype::ITEM_MODEL;
        let template = self.names.find(scope, &id.key, &[Sort::Character]).map(|it| it.node);
        let title = template
            .filter(|_| id.name.is_none())
            .map_or(id.title(), |it| self.notes.titles[&self.table_of(it)].clone());
        let enabled = table.is_none_or(|it| it.flag_or("enabled", true));
        let item = Item {
            enabled,
            character: self.person(id),
            reference: template.map(|it| self.forest.address(it)).unwrap_or_default(),
            ..Item::default()
        };
        let node = self.add(parent, id, Kind::ITEM, subtype, Payload::Item(item));
        self.names.define(
            scope,
            &id.key,
            if is_actor { Sort::Actor } else { Sort::Character },
            node,
        );
        self.notes.templates.extend(template.map(|it| (node, it)));
        self.own_hotspot(scope, node, &title, table);
        self.notes.scripts.extend(table.and_then(|it| it.get("script")).map(|it| (scope, it)));

        let is_described = |table: Field| {
            ["model", "figure", "animations", "sets", "mouths"]
                .iter()
                .any(|key| table.get(key).is_some())
        };
        match table {
            Some(table) if is_described(table) => {
                self.dress(Wearer { item: node, scope, name: &id.key }, Some(table))
            }
            // ScummVM crashes on loading a hidden actor that has no set of its own.
            _ if template.is_some() && is_actor && !enabled => {
                _ = self.hierarchy(node, &Id::at(0, "main"))
            }
            _ if template.is_some() => {}
            Some(table) if !is_actor && id.key != self.names.player => {
                _ = self.notes.bodiless.insert(node, (scope, table))
            }
            _ => self.dress(Wearer { item: node, scope, name: &id.key }, table),
        }
        let outermost =
            std::iter::successors(template, |it| self.notes.templates.get(it).copied()).last();
        if let Some(item) = outermost.filter(|_| is_actor)
            && let Some((scope, table)) = self.notes.bodiless.remove(&item)
        {
            self.dress(Wearer { item, scope, name: &id.key }, Some(table));
        }
        node
    }

    fn dress(&mut self, wearer: Wearer, table: Option<Field>) {
        // After a mistake the stock figure stands in, so that the rest of the table is still checked.
        let body = table
            .and_then(|it| self.own_body(it))
            .unwrap_or_else(|| self.stock_body(&Figure::default()));
        let Wearer { item, scope, name } = wearer;
        let define = |compiler: &mut Self, part: &str, sort, node| {
            compiler.names.define(scope, &format!("{name}.{part}"), sort, node)
        };
        let mesh = self.mesh(item, &Id::at(0, name), &body);
        define(self, "mesh", Sort::Mesh, mesh);
        let textures = self.textures(item, &Id::at(0, "body"), &body);
        define(self, "body", Sort::Textures, textures);
        if let Some(face) =
            self.face(item, &Id::at(1, "face"), table.and_then(|it| it.get("mouths")), &body)
        {
            define(self, "face", Sort::Textures, face);
        }
        let main = self.hierarchy(item, &Id::at(0, "main"));
        define(self, "main", Sort::Set, main);
        self.clips(main, wearer, table, &body, true);
        let Some(table) = table else { return };

        if let Some(low) =
            table.get("low_model").and_then(|it| self.matching_body(it, table, &body))
        {
            self.mesh(item, &Id::at(1, format!("{name}_LO_RES")), &low);
        }
        for field in table.entries("meshes") {
            let other = field.main("file").and_then(|it| self.matching_body(it, table, &body));
            let node = self.mesh(item, &Id::of(field), other.as_ref().unwrap_or(&body));
            define(self, field.key(), Sort::Mesh, node);
        }
        for field in table.entries("textures") {
            let node = match field.get("mouths") {
                Some(mouths) => self.face(item, &Id::of(field), Some(mouths), &body),
                None => field
                    .main("file")
                    .and_then(|it| self.model_body(it, table))
                    .map(|it| self.textures(item, &Id::of(field), &it)),
            };
            node.inspect(|&node| define(self, field.key(), Sort::Textures, node));
        }
        for set in table.tables("sets") {
            let base = match set.get("inherits") {
                Some(field) if field.is_flag() => field.flag().filter(|&it| it).map(|_| main),
                Some(field) => Word::of(field)
                    .and_then(|it| {
                        self.require(
                            scope,
                            &Word::new(format!("{name}.{}", it.text), it.span),
                            &[Sort::Set],
                        )
                    })
                    .map(|it| it.node),
                None => Some(main),
            };
            let (node, base) =
                (self.hierarchy(item, &Id::of(set)), base.map(|it| self.forest.address(it)));
            if let Payload::AnimHierarchy(hierarchy) = self.forest.payload(node) {
                hierarchy.base = base.unwrap_or_default();
            }
            define(self, set.key(), Sort::Set, node);
            let own = self.own_body(set);
            if let Some(own) = &own {
                self.mesh(node, &Id::at(0, set.key()), own);
                self.textures(node, &Id::at(0, "body"), own);
                self.face(node, &Id::at(1, "face"), set.get("mouths"), own);
            }
            let name = format!("{name}.{}", set.key());
            self.clips(
                node,
                Wearer { name: &name, ..wearer },
                Some(set),
                own.as_ref().unwrap_or(&body),
                own.is_some(),
            );
        }
    }

    fn own_body(&self, table: Field) -> Option<Body> {
        let Some(model) = table.get("model") else {
            return Some(self.stock_body(&Figure::read(table.get("figure")?.table()?)));
        };
        let body = self.model_body(model, table)?;
        match body.rig.mesh.bones.len() {
            ..=MOST_BONES => Some(body),
            bones => model.error(format!(
                "the model has {} bones; the most is {}",
                bones - 1,
                MOST_BONES - 1
            )),
        }
    }

    fn stock_body(&self, figure: &Figure) -> Body {
        let key = format!("{BUILT_IN}{figure:?}");
        let rig = self.assets.store(&key).rigs.get(&key, || Ok(Arc::new(figure.rig())));
        Body { rig: rig.unwrap_or_default(), key, label: "figure".into(), span: Span::default() }
    }

    /// The model that a field names, at the `scale` of its table.
    fn model_body(&self, field: Field, table: Field) -> Option<Body> {
        let scale = table.number_or("scale", 0.0001..=10000.0, 1.0);
        if field.is_table() {
            let colour = field.colour_or("colour", [150, 110, 70]);
            let rig = Arc::new(model::block(
                field.require("box")?.numbers::<3>()?.map(|it| it * scale),
                colour,
            ));
            return Some(Body {
                key: format!("{BUILT_IN}{:?}", rig.mesh),
                rig,
                label: "box".into(),
                span: field.span(),
            });
        }
        let path = self.file(field)?;
        let key = format!("model {path} {scale}");
        let read = || {
            model::read_gltf(self.sources, path, scale)
                .map(Arc::new)
                .map_err(|error| error.within(path))
        };
        let rig = field.check(self.assets.rigs.get(&key, read))?;
        self.report_omissions(path, rig.omissions.iter());
        Some(Body { rig, key, label: stem(path).into(), span: field.span() })
    }

    fn matching_body(&self, field: Field, table: Field, original: &Body) -> Option<Body> {
        let body = self.model_body(field, table)?;
        if body.rig.mesh.bones != original.rig.mesh.bones {
            return field.error(
                "this model's bones differ from the character's; export both with one skeleton",
            );
        }
        Some(body)
    }

    fn rig_file(
        &self,
        body: &Body,
        part: &str,
        make: impl Fn(&Rig) -> Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Asset {
        let rig = body.rig.clone();
        self.assets.job(&format!("{} {part}", body.key), &body.label, body.span, move || {
            Ok(vec![make(&rig)?])
        })
    }

    fn mesh(&mut self, parent: Node, id: &Id, body: &Body) -> Node {
        let file = self.member(parent, self.rig_file(body, "mesh", |rig| rig.mesh.write()), "cir");
        self.add(parent, id, Kind::BONES_MESH, 0, Payload::File(file))
    }

    fn texture_file(&mut self, parent: Node, body: &Body) -> Vec<u8> {
        self.member(
            parent,
            self.rig_file(body, "textures", |rig| model::texture_set(&rig.textures)),
            "tm",
        )
    }

    fn textures(&mut self, parent: Node, id: &Id, body: &Body) -> Node {
        let file = self.texture_file(parent, body);
        self.add(parent, id, Kind::TEXTURE_SET, subtype::TEXTURES_BODY, Payload::File(file))
    }

    fn face(&mut self, parent: Node, id: &Id, given: Option<Field>, body: &Body) -> Option<Node> {
        let (key, mouths): (String, Vec<Art>) = match given {
            Some(field) => {
                let pictures = self.pictures(field)?;
                if !body.rig.mesh.materials.iter().any(|it| it.name == "face") {
                    self.report.warning(
                        field.span(),
                        "the mouths are never shown; the model has no material named `face`",
                    );
                }
                (
                    format!("mouths {:?}", pictures.iter().map(|it| &it.key).collect::<Vec<_>>()),
                    pictures.into_iter().map(|it| it.art).collect(),
                )
            }
            None => (format!("{} mouths", body.key), body.rig.mouths.clone()),
        };
        let last = mouths.len().checked_sub(1)?;
        let shape = |(level, letter): (usize, &u8)| {
            (format!("{}.bmp", char::from(*letter)), mouths[(level * last + 1) / 3].clone())
        };
        let textures: Vec<_> = MOUTHS.iter().enumerate().map(shape).collect();
        let file = self
            .assets
            .job(&key, "mouths", body.span, move || Ok(vec![model::texture_set(&textures)?]));
        let file = self.member(parent, file, "tm");
        Some(self.add(parent, id, Kind::TEXTURE_SET, subtype::TEXTURES_FACE, Payload::File(file)))
    }

    /// The animations that a table lists and, if `with_unlisted`, the model's other clips.
    fn clips(
        &mut self,
        hierarchy: Node,
        wearer: Wearer,
        table: Option<Field>,
        body: &Body,
        with_unlisted: bool,
    ) {
        let listed = table.map(|it| it.tables("animations")).unwrap_or_default();
        let unlisted = body
            .rig
            .clips
            .iter()
            .filter(|(name, _)| with_unlisted && !listed.iter().any(|it| it.key() == name));
        let mut all: Vec<_> = unlisted.map(|(name, _)| (Id::new(name), None)).collect();
        all.extend(listed.iter().map(|&it| (Id::of(it), Some(it))));
        // An activity that has no animation shows the first.
        all.sort_by_key(|(id, _)| id.key != "idle");
        for (id, settings) in all {
            let usual = usual_activity(&id.key);
            let activity =
                settings.map_or(usual, |it| it.integer_or("activity", 0..=i32::MAX, usual));
            let slot = Slot {
                parent: hierarchy,
                id: &id,
                activity,
                name: Some((wearer.scope, format!("{}.{}", wearer.name, id.key))),
            };
            let other = settings
                .and_then(|it| it.get("file"))
                .zip(table)
                .and_then(|(file, table)| self.matching_body(file, table, body));
            let anim = self.clip(&slot, settings, other.as_ref().unwrap_or(body));
            self.enrol(hierarchy, anim);
        }
    }

    fn clip(&mut self, slot: &Slot, settings: Option<Field>, body: &Body) -> Node {
        let get = |key| settings?.get(key);
        let count = |key, default| {
            get(key).and_then(|it| it.integer(0..=1_000_000)).unwrap_or(default) as u32
        };
        let wanted =
            get("clip").and_then(Word::of).unwrap_or(Word::new(&slot.id.key, slot.id.span));
        let found =
            body.rig.clips.iter().position(|(name, _)| *name == model::clip_id(&wanted.text));
        if found.is_none() {
            let names: Vec<_> = body.rig.clips.iter().map(|(name, _)| name.as_str()).collect();
            self.report.error(
                wanted.span,
                format!("the model has no clip `{}`; it has {}", wanted.text, names.join(", ")),
            );
        }
        let file = found.map(|at| {
            self.rig_file(body, &format!("clip {at}"), move |rig| rig.clips[at].1.write())
        });
        let travels = [activity::WALK, activity::RUN].contains(&slot.activity);
        let anim = Anim {
            file: file.map(|it| self.member(slot.parent, it, "ani")).unwrap_or_default(),
            loops: get("loop")
                .and_then(Field::flag)
                .unwrap_or(travels || [activity::IDLE, activity::TALK].contains(&slot.activity)),
            speed: count("speed", if slot.activity == activity::RUN { 300 } else { 130 }),
            casts_shadow: get("shadow").and_then(Field::flag).unwrap_or(true),
            fidget_weight: count("weight", 1),
            ..Anim::default()
        };
        let (ends, node) = (!anim.loops, self.add_anim(slot, subtype::ANIM_SKELETAL, anim));
        self.notes.finite.extend(ends.then_some(node));

        let time = |field: Field| field.integer(0..=i32::MAX).map(|it| it as u32);
        let footfalls = match get("footfalls") {
            Some(list) => list.list().into_iter().filter_map(time).collect(),
            None if travels => vec![0, found.map_or(0, |at| body.rig.clips[at].1.length_ms / 2)],
            None => Vec::new(),
        };
        let cue = |cue: Field<'_>| {
            Some((time(cue.require("ms")?)?, cue.require("stock")?.text()?.to_owned()))
        };
        let cues = get("cues").map(Field::list).unwrap_or_default().into_iter().filter_map(cue);
        // A cue is armed again while the time is under one tick, so one there would sound twice.
        for (time_ms, sound) in
            footfalls.into_iter().map(|ms| (ms.max(33), "footsteps".into())).chain(cues)
        {
            let payload =
                Payload::AnimSoundTrigger(AnimSoundTrigger { time_ms, stock_id: stock_id(&sound) });
            self.append(
                node,
                &sound,
                Kind::ANIM_SOUND_TRIGGER,
                subtype::TRIGGER_STOCK_SOUND,
                payload,
            );
        }
        node
    }

    /// The look of a 3D prop.
    pub fn prop(&mut self, slot: &Slot, table: Field) -> Node {
        let mut anim =
            Anim { speed: table.integer_or("speed", 1..=1_000_000, 100) as u32, ..Anim::default() };
        if let Some(body) = table.require("model").and_then(|it| self.model_body(it, table)) {
            anim.mesh_files = vec![self.member(
                slot.parent,
                self.rig_file(&body, "prop", |rig| rig.to_prop().write()),
                "biff",
            )];
            anim.file = self.texture_file(slot.parent, &body);
        }
        self.add_anim(slot, subtype::ANIM_PROP, anim)
    }
}
