//! The looks of a flat item: stills, flipbooks, videos, texts and particles.

use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::hotspot::pixel;
use super::names::{Scope, Sort, Word};
use super::picture::Picture;
use super::sound::{Role, stock_id};
use crate::build::Recording;
use crate::build::document::{Field, all};
use glam::IVec2;
use wayfarer_core::audio::Sound;
use wayfarer_core::video::smacker;
use wayfarer_stark::format::xrc::{
    Anim, AnimHierarchy, AnimScriptItem, Image, Kind, Payload, subtype,
};

/// The keys of which one gives a table a look.
pub const LOOKS: [&str; 6] = ["picture", "frames", "video", "text", "particles", "model"];

/// Where pictures lie in relation to their item.
pub enum Placing {
    /// Each by its middle, for a cursor.
    Centred,
    /// Each by its top-left corner, wherever it lay in its drawing.
    Cornered { offset: IVec2 },
    /// As they lay in their drawing. The item moves to the corner of its first picture, because
    /// the engine's rule for clicking small pictures goes wrong with a far anchor.
    Drawn { at: IVec2, offset: IVec2, corner: Option<IVec2> },
}

impl Placing {
    pub fn at(at: IVec2) -> Self {
        Self::Drawn { at, offset: IVec2::ZERO, corner: None }
    }

    /// The position of the item.
    pub fn position(&self) -> IVec2 {
        match self {
            Self::Drawn { at, corner, .. } => *at + corner.unwrap_or_default(),
            _ => IVec2::ZERO,
        }
    }

    fn anchor(&mut self, origin: IVec2, size: IVec2) -> IVec2 {
        match self {
            Self::Centred => size / 2,
            Self::Cornered { offset } => -*offset,
            Self::Drawn { offset, corner, .. } => {
                *corner.get_or_insert(origin + *offset) - origin - *offset
            }
        }
    }
}

/// An animation that is about to be added.
pub struct Slot<'s> {
    pub parent: Node,
    pub id: &'s Id,
    pub activity: i32,
    /// The scope and dotted name by which scripts know it.
    pub name: Option<(Scope, String)>,
}

impl Compiler<'_> {
    pub fn hierarchy(&mut self, item: Node, id: &Id) -> Node {
        self.add(
            item,
            id,
            Kind::ANIM_HIERARCHY,
            0,
            Payload::AnimHierarchy(AnimHierarchy::default()),
        )
    }

    pub fn enrol(&mut self, hierarchy: Node, anim: Node) {
        let address = self.forest.address(anim);
        if let Payload::AnimHierarchy(hierarchy) = self.forest.payload(hierarchy) {
            hierarchy.anims.push(address);
        }
    }

    pub fn add_anim(&mut self, slot: &Slot, subtype: u8, anim: Anim) -> Node {
        let payload = Payload::Anim(Box::new(Anim { activity: slot.activity, ..anim }));
        let node = self.add(slot.parent, slot.id, Kind::ANIM, subtype, payload);
        if let Some((scope, name)) = &slot.name {
            self.names.define(*scope, name, Sort::Animation, node);
        }
        node
    }

    /// The animation that a table describes. After a mistake it is empty, but has its name.
    pub fn look(&mut self, slot: &Slot, table: Field, placing: &mut Placing) -> Node {
        if let Placing::Drawn { offset, .. } | Placing::Cornered { offset } = placing {
            *offset = table.get("offset").and_then(pixel).unwrap_or_default();
        }
        let video = table.get("video").filter(|it| !it.is_flag() || it.flag() == Some(true));
        if let Some(video) = video {
            return self.video(slot, table, video, placing);
        }
        if let Some(text) = table.get("text") {
            let text = Word::of(text).map(|it| self.text(&it.text, it.span)).unwrap_or_default();
            return self.lettering(slot, text_image(table, text));
        }
        if let Some(kind) = table.get("particles") {
            let text = particles(table, kind).unwrap_or_default().into();
            let size = table.require("size").and_then(pixel).unwrap_or_default();
            return self.lettering(slot, Image { size, text, ..Image::default() });
        }
        let Some(frames) = table.get("frames") else {
            let picture = table.get("picture").or_else(|| {
                table.error(format!("this has no look; give it one of {}", LOOKS.join(", ")))
            });
            let picture = picture.and_then(|it| self.picture(it));
            return self.stills(slot, picture.as_slice(), placing);
        };
        let pictures = self.pictures(frames).unwrap_or_default();
        let anim = self.stills(slot, &pictures, placing);
        self.timeline(anim, slot, table, pictures.len());
        anim
    }

    fn frames(&mut self, slot: &Slot, count: usize) -> (Node, Node) {
        let anim = self.add_anim(
            slot,
            subtype::ANIM_IMAGES,
            Anim { frame_count: count as u32, ..Anim::default() },
        );
        (anim, self.append(anim, slot.id.name(), Kind::DIRECTION, 0, Payload::Direction([0; 3])))
    }

    pub fn stills(&mut self, slot: &Slot, pictures: &[Picture], placing: &mut Placing) -> Node {
        let (anim, direction) = self.frames(slot, pictures.len());
        for picture in pictures {
            let files = self.picture_files(picture);
            self.beside(anim, files.part(1), "png");
            let anchor = placing.anchor(picture.art.origin, picture.art.size);
            let image = Image {
                file: self.member(anim, files, "xmg"),
                anchor,
                keyed: true,
                ..Image::default()
            };
            let node = self.append(
                direction,
                &picture.label,
                Kind::IMAGE,
                subtype::IMAGE_STILL,
                Payload::Image(image.into()),
            );
            self.notes.image_sizes.insert(node, picture.art.size);
        }
        anim
    }

    pub fn lettering(&mut self, slot: &Slot, image: Image) -> Node {
        let ((anim, direction), size) = (self.frames(slot, 1), image.size);
        let node = self.append(
            direction,
            slot.id.name(),
            Kind::IMAGE,
            subtype::IMAGE_TEXT,
            Payload::Image(image.into()),
        );
        self.notes.image_sizes.insert(node, size);
        anim
    }

    fn timeline(&mut self, anim: Node, slot: &Slot, table: Field, frames: usize) {
        for sound in table.list_at("sounds") {
            self.anim_sound(anim, sound);
        }
        let (ms, loops) = (frame_ms(table), table.flag_or("loop", true));
        let step = |op, duration_ms, operand| AnimScriptItem { op, duration_ms, operand };
        let given = table.get("steps").map(Field::list);
        let ids: Vec<_> = given.iter().flatten().map(|it| it.text_at("id")).collect();
        let mut steps: Vec<_> = match &given {
            Some(given) => given
                .iter()
                .map(|&it| self.step(anim, it, ms, frames, &ids).unwrap_or_default())
                .collect(),
            None => (0..frames as u32)
                .map(|frame| step(AnimScriptItem::SHOW_FRAME, ms, frame))
                .collect(),
        };
        if steps.is_empty() {
            return;
        }
        if !loops {
            steps.push(step(AnimScriptItem::JUMP, 1000, steps.len() as u32));
            self.notes.finite.insert(anim);
        }
        let timeline = self.append(anim, slot.id.name(), Kind::ANIM_SCRIPT, 0, Payload::None);
        for (position, step) in steps.into_iter().enumerate() {
            let name = ids
                .get(position)
                .copied()
                .flatten()
                .map_or_else(|| position.to_string(), Into::into);
            let node = self.append(
                timeline,
                &name,
                Kind::ANIM_SCRIPT_ITEM,
                0,
                Payload::AnimScriptItem(step),
            );
            if let Some((scope, anim)) = &slot.name {
                self.names.define(*scope, &format!("{anim}.{name}"), Sort::Step, node);
            }
        }
    }

    /// ScummVM crashes when a script plays a picture or prop that has no steps, so it gets one.
    pub fn make_playable(&mut self, anim: Node) {
        if matches!(self.forest[anim].subtype, subtype::ANIM_IMAGES | subtype::ANIM_PROP)
            && self.forest.children(anim, Kind::ANIM_SCRIPT).next().is_none()
        {
            let timeline = self.append(anim, "still", Kind::ANIM_SCRIPT, 0, Payload::None);
            let stay = AnimScriptItem { op: AnimScriptItem::JUMP, duration_ms: 1000, operand: 0 };
            self.append(timeline, "0", Kind::ANIM_SCRIPT_ITEM, 0, Payload::AnimScriptItem(stay));
        }
    }

    /// Adds a sound to an animation's own, and gives its position among them.
    fn anim_sound(&mut self, anim: Node, field: Field) -> u32 {
        let container =
            self.shared(anim, "Sounds", Kind::CONTAINER, subtype::CONTAINER_SOUNDS, Payload::None);
        let position = self.forest.children(container, Kind::SOUND).count();
        self.sound(container, &Id::at(position, format!("Sound {position}")), field, Role::Effect);
        position as u32
    }

    fn step(
        &mut self,
        anim: Node,
        table: Field,
        frame_ms: u32,
        frames: usize,
        ids: &[Option<&str>],
    ) -> Option<AnimScriptItem> {
        let last = if frames == 0 { i32::MAX } else { frames as i32 - 1 };
        let frame = |field: Field| field.integer(0..=last).map(|it| it as u32);
        let given_ms =
            table.table()?.get("ms").and_then(|it| it.integer(0..=i32::MAX)).map(|it| it as u32);
        let (op, usual_ms, operand) = if let Some(field) = table.get("frame") {
            (AnimScriptItem::SHOW_FRAME, frame_ms, frame(field)?)
        } else if let Some(field) = table.get("random_frame") {
            match all(field.list().into_iter().map(frame))?[..] {
                [first, last] if first <= last => {
                    (AnimScriptItem::SHOW_RANDOM_FRAME, frame_ms, first << 16 | last)
                }
                _ => return field.error("`random_frame` must be [first, last]"),
            }
        } else if let Some(field) = table.get("random_wait") {
            (AnimScriptItem::WAIT_RANDOM, 0, field.integer(0..=i32::MAX)? as u32)
        } else if let Some(field) = table.get("sound") {
            (AnimScriptItem::PLAY_SOUND, 0, self.anim_sound(anim, field))
        } else if let Some(field) = table.get("stock") {
            (AnimScriptItem::PLAY_STOCK_SOUND, 0, stock_id(field.text()?))
        } else if let Some(field) = table.get("jump") {
            let position = match field.is_text() {
                true => ids
                    .iter()
                    .position(|id| *id == field.text())
                    .or_else(|| field.error("no step has this id"))?,
                false => field.integer(0..=ids.len() as i32 - 1)? as usize,
            };
            (AnimScriptItem::JUMP, 0, position as u32)
        } else {
            return table
                .error("a step needs one of frame, random_frame, random_wait, sound, stock, jump");
        };
        Some(AnimScriptItem { op, duration_ms: given_ms.unwrap_or(usual_ms), operand })
    }

    fn video(&mut self, slot: &Slot, table: Field, video: Field, placing: &mut Placing) -> Node {
        let made = match video.is_flag() {
            true => self.smacker_from_frames(table),
            false => self.video_file(video, b"SMK", "Smacker").map(|it| (it, IVec2::ZERO)),
        };
        let mut anim = Anim {
            loops: table.flag_or("loop", true),
            fps: table.integer_or("fps", 1..=1000, -1),
            ..Anim::default()
        };
        let positions = all(table.list_at("positions").into_iter().map(pixel)).unwrap_or_default();
        if let Some((file, origin)) = made {
            let anchor = placing.anchor(origin, IVec2::ZERO);
            let positions =
                if positions.is_empty() { vec![placing.position() - anchor] } else { positions };
            anim.placements = positions.into_iter().map(|it| (it, [0; 4])).collect();
            anim.file = self.beside(slot.parent, file, "sss");
        }
        let (ends, node) = (!anim.loops, self.add_anim(slot, subtype::ANIM_VIDEO, anim));
        self.notes.finite.extend(ends.then_some(node));
        node
    }

    /// The file, and where its top-left corner lies in the frames' drawing.
    fn smacker_from_frames(&self, table: Field) -> Option<(super::assets::Asset, IVec2)> {
        let (ms, sound) =
            (frame_ms(table), table.get("sound").and_then(|it| self.file(it)).map(String::from));
        let pictures = self.pictures(table.require("frames")?)?;
        let low = pictures.iter().map(|it| it.art.origin).reduce(IVec2::min)?;
        let size = pictures.iter().map(|it| it.art.origin + it.art.size).reduce(IVec2::max)? - low;
        let keys: Vec<_> = pictures.iter().map(|it| &it.key).collect();
        let (key, label, sources) = (
            format!("video {keys:?} {ms} {sound:?}"),
            pictures[0].label.clone(),
            self.sources.clone(),
        );
        let make = move || {
            let frame = |Picture { art, .. }: &Picture| {
                let shift = low - art.origin;
                Ok(art.draw(1)?.cropped(shift.x, shift.y, size.x as u32, size.y as u32))
            };
            let frames = pictures.iter().map(frame).collect::<wayfarer_core::Result<Vec<_>>>()?;
            let read = |path: &String| {
                let Recording { rate, channels, samples } = Recording::read(&sources.read(path)?)?;
                Sound::pcm(rate, channels, samples)
            };
            let sound = sound.as_ref().map(read).transpose()?;
            Ok(vec![smacker::encode(
                &smacker::Clip::from_pictures(&frames, ms * 1000)?,
                sound.as_ref(),
            )?])
        };
        Some((self.assets.job(&key, &label, table.span(), make), low))
    }
}

fn frame_ms(table: Field) -> u32 {
    table.integer_or("frame_ms", 1..=600_000, 100) as u32
}

pub fn text_image(table: Field, text: Vec<u8>) -> Image {
    let [red, green, blue] = table.colour_or("colour", [0; 3]);
    let size = table.get("size").and_then(pixel).unwrap_or(IVec2::new(600, 24));
    let font = table.integer_or("font", 0..=7, 4) as u32;
    Image { size, text, colour: [red, green, blue, 0], font, ..Image::default() }
}

/// The text by which the engine knows a particle effect and its parameters.
fn particles(table: Field, kind: Field) -> Option<String> {
    let name =
        kind.choice(&[("bubbles", "Bubbles"), ("fireflies", "FireFlies"), ("fish", "Fish")])?;
    let number = |key, range, default| table.integer_or(key, range, default);
    let colour = |default| table.colour_or("colour", default).map(i32::from);
    let mut numbers = vec![number("interval", 0..=1000, 1), number("count", 1..=300, 20)];
    match name {
        "Bubbles" => {
            numbers.extend([number("kind", 1..=3, 3), number("source", 0..=100, 50)]);
            numbers.extend([number("rise", 1..=5, 3), number("drift", 1..=10, 1)]);
            numbers.extend(colour([128, 128, 180]));
        }
        "FireFlies" => numbers.extend(colour([255, 220, 120])),
        _ => {
            numbers.extend(table.get("shoal").and_then(pixel).map_or([20, 30], Into::into));
            numbers.extend(colour([44, 97, 133]));
            numbers.extend([20, number("reach", 30..=200, 100)]);
        }
    }
    Some(format!(
        "GFX_{name}({})",
        numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(", ")
    ))
}
