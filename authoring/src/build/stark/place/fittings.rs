//! A place's lights, paths and scroll positions.

use super::super::compiler::Compiler;
use super::super::forest::{Id, Node};
use super::super::hotspot::pixel;
use super::super::names::{Scope, Sort};
use super::stage::{Stage, vector};
use crate::build::document::{Field, all};
use glam::{DVec3, IVec2, Vec3};
use wayfarer_stark::format::xrc::{Kind, Light, Path, Payload, Scroll, subtype};

/// ScummVM has room for ten, and one is the ambient light.
const MOST_LIGHTS: usize = 9;

fn brightness(colour: [u8; 3]) -> Vec3 {
    colour.map(|it| f32::from(it) / 255.0).into()
}

fn raised(table: Field) -> DVec3 {
    DVec3::Z * f64::from(table.number_or("raise", -1e5..=1e5, 0.0))
}

impl Compiler<'_> {
    pub fn lights(&mut self, scope: Scope, layer: Node, place: Field, stage: &Stage) {
        let colour = brightness(place.colour_or("ambient", [0x8c, 0x8c, 0x94]));
        let ambient = Light { colour, direction: Vec3::NEG_Z, ..Light::default() };
        let node = self.append(
            layer,
            "ambient",
            Kind::LIGHT,
            subtype::LIGHT_AMBIENT,
            Payload::Light(ambient),
        );
        self.names.define(scope, "ambient", Sort::Light, node);
        if place.get("lights").is_none() {
            // From above the viewer's left shoulder.
            let direction =
                (stage.ahead() - 0.8 * stage.ahead().perp()).extend(-1.0).normalize().as_vec3();
            let sun = Light { colour: Vec3::new(0.62, 0.58, 0.5), direction, ..Light::default() };
            let node = self.append(
                layer,
                "sun",
                Kind::LIGHT,
                subtype::LIGHT_DIRECTIONAL,
                Payload::Light(sun),
            );
            self.names.define(scope, "sun", Sort::Light, node);
        }
        for (count, table) in place.tables("lights").into_iter().enumerate() {
            if count == MOST_LIGHTS {
                self.report
                    .error(table.key_span(), format!("a place may have {MOST_LIGHTS} lights"));
            }
            let node = self.light(layer, table, stage);
            self.names.define(scope, table.key(), Sort::Light, node);
        }
    }

    fn light(&mut self, layer: Node, table: Field, stage: &Stage) -> Node {
        let (at, direction) = (table.get("at"), table.get("direction"));
        let subtype = match (at, direction) {
            (None, None) => subtype::LIGHT_AMBIENT,
            (Some(_), None) => subtype::LIGHT_POINT,
            (None, Some(_)) => subtype::LIGHT_DIRECTIONAL,
            (Some(_), Some(_)) => subtype::LIGHT_SPOT,
        };
        let pair = |key, default| table.get(key).and_then(Field::numbers::<2>).unwrap_or(default);
        let ([falloff_start, falloff_end], [narrow_cone, wide_cone]) =
            (pair("reach", [200.0, 800.0]), pair("cone", [30.0, 60.0]));
        let strength = table.number_or("strength", -100.0..=100.0, 1.0);
        let direction = direction.and_then(|it| {
            vector(it)?.try_normalize().or_else(|| it.error("a direction cannot be all 0"))
        });
        let light = Light {
            colour: brightness(table.colour_or("colour", [255; 3])) * strength.abs(),
            position: (at.and_then(|it| stage.point(it)).unwrap_or_default() + raised(table))
                .as_vec3(),
            direction: direction.unwrap_or(DVec3::NEG_Z).as_vec3(),
            narrow_cone,
            wide_cone,
            falloff_start,
            falloff_end,
        };
        let node = self.add(layer, &Id::of(table), Kind::LIGHT, subtype, Payload::Light(light));
        if strength < 0.0 {
            // The engine knows a darkening light by its name.
            self.forest[node].name.splice(..0, *b"x_neg ");
        }
        node
    }

    /// Without a stage, every path is on the screen.
    pub fn path(&mut self, scope: Scope, layer: Node, table: Field, stage: Option<&Stage>) {
        let stage = if table.flag_or("screen", false) { None } else { stage };
        let points = table.require("points").map(Field::list).unwrap_or_default();
        if points.len() < 2 && table.get("points").is_some() {
            table.error::<()>("a path needs two points or more");
        }
        let speed = |field: Field| field.number(0.01..=1e5);
        let speeds = match table.get("speed") {
            Some(list) if list.is_list() && list.list().len() != points.len() => {
                list.error("give one speed, or one for each point")
            }
            Some(list) if list.is_list() => all(list.list().into_iter().map(speed)),
            one => Some(vec![one.and_then(speed).unwrap_or(100.0); points.len()]),
        };
        let (speeds, mut path) = (speeds.unwrap_or_default().into_iter(), Path::default());
        if let Some(stage) = stage {
            let world: Vec<_> = points
                .iter()
                .map(|&it| stage.point(it).unwrap_or_default() + raised(table))
                .collect();
            path.depth = table.number_or(
                "depth",
                -1e7..=1e7,
                world.first().map_or(0.0, |&it| stage.depth(it)),
            );
            path.world_points = speeds.zip(world.iter().map(|it| it.as_vec3())).collect();
        } else {
            path.screen_points =
                speeds.zip(points.iter().map(|&it| pixel(it).unwrap_or_default())).collect();
        }
        let subtype = if stage.is_some() { subtype::PATH_3D } else { subtype::PATH_2D };
        let node = self.add(layer, &Id::of(table), Kind::PATH, subtype, Payload::Path(path));
        self.names.define(scope, table.key(), Sort::Path, node);
    }

    pub fn scrolls(&mut self, scope: Scope, place: Field, size: IVec2) {
        let spare = (size - super::SCENE).max(IVec2::ZERO);
        for field in place.entries("scrolls") {
            // ScummVM would scroll for ever towards a position that it cannot reach.
            let most = if spare.x > 0 { spare.x } else { spare.y };
            let coordinate =
                field.main("at").and_then(|it| it.integer(0..=most)).unwrap_or(0) as u32;
            let payload = Payload::Scroll(Scroll { coordinate, ..Scroll::default() });
            let node = self.add(self.names.root(scope), &Id::of(field), Kind::SCROLL, 0, payload);
            self.names.define(scope, field.key(), Sort::Scroll, node);
        }
    }
}
