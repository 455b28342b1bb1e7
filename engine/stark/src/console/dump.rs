//! Resources as text, in the format of ScummVM's `dump` commands. Values are the present ones.

use super::decompiler::{Printer, decompile};
use super::facts::{printed, value_of};
use super::names::name_of;
use crate::format::xrc::{self, Kind, Payload, subtype};
use crate::tree::{Item, Layer, Light, Node, Script};
use crate::world::View;
use glam::{IVec2, Vec3};
use std::fmt::{Display, Write};

pub struct Dumper<'d, 's> {
    view: View<'d, 's>,
    text: String,
}

/// Appends `label: value` lines.
macro_rules! fields {
    ($dumper:ident; $($label:literal $value:expr),* $(,)?) => {{
        $(let value = $value.to_string(); $dumper.line(format_args!("{}: {value}", $label));)*
    }};
}

/// As C's `%f`.
fn fixed(number: f32) -> String {
    if number.is_nan() { "nan".into() } else { format!("{number:.6}") }
}

/// As C's `%g`: six significant digits, and an exponent only for the very large and small.
fn general(number: f32) -> String {
    let scientific = format!("{number:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific.to_lowercase();
    };
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let trim = |text: &str| {
        if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        } else {
            text.to_owned()
        }
    };
    match exponent {
        -4..6 => trim(&format!("{number:.0$}", (5 - exponent) as usize)),
        _ => format!("{}e{exponent:+03}", trim(digits)),
    }
}

fn vector(vector: Vec3) -> String {
    format!("Vector<3>({})", vector.to_array().map(general).join(", "))
}

fn point(IVec2 { x, y }: IVec2) -> String {
    format!("x {x}, y {y}")
}

fn bit(flag: bool) -> u8 {
    flag.into()
}

impl<'d: 's, 's> Dumper<'d, 's> {
    pub fn live(view: View<'d, 's>) -> Self {
        Self { view, text: String::new() }
    }

    /// A resource and all beneath it.
    pub fn dump(mut self, node: Node<'d>) -> String {
        self.resource(node, 0);
        self.text
    }

    fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    /// ScummVM prints these through a stream that puts a space after each part.
    fn spaced(&mut self, lines: impl IntoIterator<Item = String>) {
        self.text.extend(lines.into_iter().map(|line| format!("{line} \n ")));
        self.line("");
    }

    fn decode(&self, text: &[u8]) -> String {
        self.view.library.install.decode(text)
    }

    fn resource(&mut self, node: Node<'d>, depth: usize) {
        let (dashes, name) = ("-".repeat(depth), name_of(self.view, node));
        self.line(format_args!(
            "{dashes} {} - {name} - (sub={}, index={})",
            node.kind, node.subtype, node.index
        ));
        self.data(node);
        let script: Option<Script> = node.typed();
        for child in node.nodes().filter(|child| script.is_none() || child.kind != Kind::COMMAND) {
            self.resource(child, depth + 1);
        }
        if let Some(script) = script {
            self.line(format_args!("{dashes}- Decompiled output"));
            let decompiled = decompile(script);
            match &decompiled.failure {
                Some(reason) => self.line(format_args!("Decompilation failure: {reason}")),
                None => self.text += &Printer::live(self.view).listing(&decompiled),
            }
        }
    }

    fn data(&mut self, node: Node<'d>) -> Option<()> {
        match &node.entry.payload {
            Payload::None => {}
            Payload::Unknown(bytes) => self.hex(bytes),
            Payload::Layer(_) => self.layer(node.typed()?),
            Payload::Item(_) => self.item(node.typed()?),
            Payload::Light(_) => self.light(node.typed()?),
            Payload::Script(_) => self.script(node.typed()?),
            Payload::Knowledge(_) => {
                fields!(self; "value" printed(value_of(self.view, node.typed()?)))
            }
            Payload::Command(_) => {
                let call = Printer::live(self.view).call(node.typed()?);
                self.line(call);
            }
            Payload::Anim(anim) => self.anim(anim, node.subtype),
            Payload::Image(image) => self.image(image, node.subtype),
            Payload::Path(path) => self.path(path, node.subtype),
            Payload::Dialog(dialog) => self.dialog(dialog),
            Payload::Sound(_) => self.sound(node.typed()?),
            Payload::Camera(it) => {
                let [left, top, right, bottom] = it.frame;
                self.spaced([
                    format!("position:  {}", vector(it.eye)),
                    format!("lookDirection:  {}", vector(it.look)),
                    format!("f1:  {}", general(it.unknown1)),
                    format!("fov:  {}", general(it.fov)),
                    format!("viewSize: {left} {top} {right} {bottom}"),
                    format!("v4:  {}", vector(it.unknown2)),
                ]);
            }
            Payload::Floor(floor) => {
                fields!(self; "face count" floor.face_count as i32);
                self.spaced(
                    floor
                        .vertices
                        .iter()
                        .enumerate()
                        .map(|(number, vertex)| format!("{number} :  {}", vector(*vertex))),
                );
            }
            Payload::FloorFace(xrc::FloorFace { corners: [a, b, c], depth, unknown2, .. }) => {
                self.line(format_args!(
                    "indices: {a} {b} {c}, distanceFromCamera {}, unk2 {}",
                    fixed(*depth),
                    fixed(*unknown2)
                ));
            }
            Payload::FloorField(field) => {
                field.faces.iter().enumerate().for_each(|(face, byte)| {
                    self.line(format_args!("faceInFloorField[{face}]: {byte}"))
                });
            }
            Payload::Bookmark(it) => {
                self.spaced([format!("position:  {}", vector(it.position.extend(0.0)))])
            }
            Payload::Scroll(it) => fields!(self;
                "coordinate" it.coordinate as i32, "field_30" it.unknown1 as i32, "field_34" it.unknown2 as i32,
                "bookmarkIndex" it.bookmark_index as i32,
            ),
            Payload::AnimHierarchy(it) => {
                it.anims
                    .iter()
                    .enumerate()
                    .for_each(|(number, anim)| self.line(format_args!("anim {number}: {anim}")));
                fields!(self; "animHierarchy" it.base, "field_5C" fixed(it.unknown));
            }
            Payload::Direction([a, b, c]) => {
                fields!(self; "field_34" *a as i32, "field_38" *b as i32, "field_3C" *c as i32)
            }
            Payload::AnimScriptItem(it) => {
                self.line(format_args!(
                    "op: {}, duration: {} ms, operand: {}",
                    it.op as i32, it.duration_ms as i32, it.operand as i32
                ));
            }
            Payload::AnimSoundTrigger(it) => {
                fields!(self; "triggerTime" it.time_ms as i32, "soundStockType" it.stock_id as i32)
            }
            Payload::File(file) => fields!(self; "filename" self.decode(file)),
            Payload::PatTable(table) => {
                for (number, (action, script)) in table.entries.iter().enumerate() {
                    self.line(format_args!("entry[{number}].actionType: {action}\nentry[{number}].scriptIndex: {script}"));
                }
                fields!(self; "defaultAction" table.default_action);
            }
            Payload::Speech(it) => {
                fields!(self; "phrase" self.decode(&it.text), "character" it.character)
            }
            Payload::LipSync(it) => {
                fields!(self; "shapes" self.decode(&it.shapes.iter().map(|(shape, _)| *shape as u8).collect::<Vec<_>>()));
            }
            Payload::Fmv(it) => {
                fields!(self; "filename" self.decode(&it.file), "diaryAddEntryOnPlay" bit(it.add_to_diary), "gameDisc" it.disc as i32);
            }
        }
        Some(())
    }

    fn hex(&mut self, bytes: &[u8]) {
        for (row, bytes) in bytes.chunks(16).enumerate() {
            let cell = |at: usize| {
                bytes.get(at).map_or("   ".into(), |byte| format!("{byte:02x} "))
                    + if at % 4 == 3 { " " } else { "" }
            };
            let letters: String = bytes
                .iter()
                .map(|&byte| if (32..127).contains(&byte) { byte.into() } else { '.' })
                .collect();
            self.line(format_args!(
                "{:06x}: {} |{letters:16}|",
                row * 16,
                (0..16).map(cell).collect::<String>()
            ));
        }
    }

    fn layer(&mut self, layer: Layer<'d>) {
        let it = layer.data;
        fields!(self; "scrollScale" fixed(it.parallax), "enabled" bit(self.view.get(layer).enabled));
        if layer.subtype == subtype::LAYER_3D {
            fields!(self;
                "shouldRenderShadows" bit(it.shadows), "maxShadowLength" it.shadow_length as i32,
                "nearClipPlane" fixed(it.near_clip), "farClipPlane" fixed(it.far_clip),
            );
        }
    }

    fn item(&mut self, item: Item<'d>) {
        let (it, state) = (item.data, self.view.get(item));
        fields!(self; "enabled" bit(state.enabled), "character" it.character);
        if !item.is_template() {
            fields!(self; "clickable" bit(it.clickable));
        }
        match item.subtype {
            subtype::ITEM_LEVEL_TEMPLATE | subtype::ITEM_MODEL => {
                fields!(self; "reference" it.reference)
            }
            subtype::ITEM_STATIC_PROP | subtype::ITEM_ANIMATED_PROP => {
                fields!(self; "floorFaceIndex" state.face, "position" point(state.point))
            }
            subtype::ITEM_BACKGROUND_ELEMENT | subtype::ITEM_BACKGROUND => {
                fields!(self; "reference" it.reference, "position" point(state.point))
            }
            _ => {}
        }
    }

    fn light(&mut self, light: Light<'d>) {
        let (it, state) = (light.data, self.view.get(light));
        let vectors =
            [("color", state.colour), ("position", state.position), ("direction", it.direction)];
        let numbers = [
            ("innerConeAngle", it.wide_cone),
            ("outerConeAngle", it.narrow_cone),
            ("falloffNear", it.falloff_start),
            ("falloffFar", it.falloff_end),
        ];
        let vectors = vectors.map(|(label, value)| format!("{label}:  {}", vector(value)));
        self.spaced(
            vectors
                .into_iter()
                .chain(numbers.map(|(label, value)| format!("{label}:  {}", general(value)))),
        );
    }

    fn script(&mut self, script: Script<'d>) {
        let kind = match script.subtype {
            subtype::SCRIPT_ACTION => 2,
            subtype::SCRIPT_SUBROUTINE => 4,
            _ => bit(script.is_for_dialogs()),
        };
        let it = script.data;
        fields!(self;
            "scriptType" kind, "runEvent" it.trigger as i32, "minChapter" it.first_chapter, "maxChapter" it.end_chapter,
            "shouldResetGameSpeed" bit(it.ends_fast_forward),
        );
    }

    fn anim(&mut self, it: &xrc::Anim, subtype: u8) {
        fields!(self; "activity" it.activity, "numFrames" it.frame_count as i32);
        match subtype {
            subtype::ANIM_PROP => {
                fields!(self; "field_3C" self.decode(&it.unknown_texts[0]));
                for (number, file) in it.mesh_files.iter().enumerate() {
                    self.line(format!("meshFilename[{number}]: {}", self.decode(file)));
                }
                fields!(self; "textureFilename" self.decode(&it.file), "movementSpeed" it.speed as i32);
            }
            subtype::ANIM_VIDEO => {
                let corners =
                    it.placements.iter().map(|(corner, _)| format!("({}) ", point(*corner)));
                let sizes = it
                    .placements
                    .iter()
                    .map(|(_, [l, t, r, b])| format!("(l {l}, t {t}, r {r}, b {b}) "));
                fields!(self;
                    "smackerFile" self.decode(&it.file), "size" point(it.size), "positions" corners.collect::<String>(),
                    "sizes" sizes.collect::<String>(), "frameRateOverride" it.fps, "preload" bit(it.preload), "loop" bit(it.loops),
                );
            }
            subtype::ANIM_SKELETAL => fields!(self;
                "filename" self.decode(&it.file), "castsShadow" bit(it.casts_shadow), "loop" bit(it.loops),
                "movementSpeed" it.speed as i32, "idleActionFrequency" it.fidget_weight as i32,
            ),
            _ => fields!(self; "field_3C" fixed(it.unknown_number)),
        }
    }

    fn image(&mut self, it: &xrc::Image, subtype: u8) {
        fields!(self;
            "filename" self.decode(&it.file), "hotspot" point(it.anchor), "transparent" bit(it.keyed),
            "transparentColor" it.key_colour as i32, "field_44" it.unknown1 / 33, "field_48" it.unknown2 as i32,
        );
        for (number, polygon) in it.polygons.iter().enumerate() {
            let corners: String =
                polygon.iter().map(|corner| format!("({}) ", point(*corner))).collect();
            self.line(format_args!("polygon {number}: {corners}"));
        }
        if subtype == subtype::IMAGE_TEXT {
            let [red, green, blue, _] = it.colour;
            fields!(self;
                "size" point(it.size), "text" self.decode(&it.text), "color" format!("({red}, {green}, {blue}, 255)"), "font" it.font as i32,
            );
        }
    }

    fn path(&mut self, it: &xrc::Path, subtype: u8) {
        fields!(self; "field_30" it.unknown1 as i32);
        let flat = it.screen_points.iter().map(|(speed, at)| (speed, point(*at)));
        let deep = it.world_points.iter().map(|(speed, at)| {
            (speed, format!("x {}, y {}, z {}", fixed(at.x), fixed(at.y), fixed(at.z)))
        });
        for (number, (speed, at)) in flat.chain(deep).enumerate() {
            self.line(format_args!("vertex[{number}]: ({at}), weight: {}", fixed(*speed)));
        }
        if subtype == subtype::PATH_3D {
            fields!(self; "sortKey" fixed(it.depth));
        }
    }

    fn sound(&mut self, sound: crate::tree::Sound<'d>) {
        let (it, state) = (sound.data, self.view.get(sound));
        fields!(self;
            "filename" self.decode(&it.file), "enabled" it.enabled as i32, "looping" bit(it.loops), "field_64" it.unknown1 as i32,
            "loopIndefinitely" bit(it.loops_forever), "maxDuration" it.loop_ms as i32, "loadFromFile" bit(it.loose),
            "stockSoundType" it.stock_id as i32, "soundName" self.decode(&it.label), "field_6C" it.unknown2 as i32,
            "soundType" it.bus as i32, "pan" fixed(state.pan), "volume" fixed(state.volume),
        );
    }

    fn dialog(&mut self, dialog: &xrc::Dialog) {
        fields!(self; "character" dialog.character, "hasAskAbout" dialog.has_ask_about as i32);
        for (topic_number, topic) in dialog.topics.iter().enumerate() {
            self.line(format_args!(
                "topic[{topic_number}].removeOnceDepleted: {}",
                bit(topic.drop_when_used_up)
            ));
            for (number, it) in topic.replies.iter().enumerate() {
                let mut field = |label: &str, value: &dyn Display| {
                    self.line(format_args!(
                        "topic[{topic_number}].reply[{number}].{label}: {value}"
                    ))
                };
                field("conditionType", &(it.condition as i32));
                field("conditionReference", &it.subject);
                field("conditionScriptReference", &it.condition_script);
                field("conditionReversed", &bit(it.negate));
                field("minChapter", &it.first_chapter);
                field("maxChapter", &it.end_chapter);
                field("noCaption", &bit(it.speak_caption));
                field("field_88", &(it.unknown as i32));
                field("nextScriptReference", &it.next_script);
                field("nextDialogIndex", &it.next_dialog);
                it.lines()
                    .iter()
                    .enumerate()
                    .for_each(|(line, speech)| field(&format!("line[{line}]"), speech));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    /// The expected text is what `printf %g` gives.
    #[test]
    fn general_numbers_print_as_in_c() {
        let printed = [
            0.0,
            -0.0,
            52.0,
            0.911_505_3,
            123_456.7,
            999_999.6,
            0.0001,
            0.000_012_5,
            f32::INFINITY,
        ]
        .map(super::general);
        assert_eq!(
            printed,
            ["0", "-0", "52", "0.911505", "123457", "1e+06", "0.0001", "1.25e-05", "inf"]
        );
    }
}
