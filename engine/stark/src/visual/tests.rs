//! Cameras, lights and figures, against values worked out by hand.

use super::*;
use crate::format::asset::{Animation, ani, cir, prop};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use std::sync::Arc;
use wayfarer_core::gfx::{Canvas, Colour, Picture, Rect, Texture};

/// Looks along +Y at the origin, where a unit of the world is a pixel and (0, 0, 0) is at (320, 240).
fn level_camera() -> Camera {
    Camera::new(vec3(0.0, -320.0, 0.0), Vec3::Y * 5.0, 90.0, vec2(640.0, 480.0), 1.0, 9000.0)
}

fn light(kind: LightKind, colour: f32) -> Light {
    Light {
        kind,
        colour: Vec3::splat(colour),
        position: vec3(0.0, 0.0, 300.0),
        direction: Vec3::NEG_Z * 2.0,
        narrow_cone: 0.0,
        wide_cone: 120.0,
        falloff_start: 100.0,
        falloff_end: 500.0,
    }
}

/// A square from (0, 0) to (40, 40) on bone 1, a child of bone 0.
fn model(material: &str) -> Model {
    let vertex = |(x, y)| cir::Vertex {
        positions: [vec3(x, y, 0.0); 2],
        normal: Vec3::Z,
        bones: [1, 1],
        weight: 0.25,
        ..Default::default()
    };
    let vertices = [(0.0, 0.0), (40.0, 0.0), (0.0, 40.0), (40.0, 40.0)].map(vertex).into();
    let batch = cir::Batch { material: 0, vertices, triangles: vec![[0, 1, 2], [1, 2, 3]] };
    Model::new(&cir::Model {
        materials: vec![cir::Material {
            name: material.into(),
            colour: Vec3::X,
            ..Default::default()
        }],
        bones: vec![cir::Bone { children: vec![1], ..Default::default() }, cir::Bone::default()],
        groups: vec![cir::Group { batches: vec![batch], ..Default::default() }],
        ..Default::default()
    })
}

/// Time, turn about z in degrees, and x.
type Key = (u32, f32, f32);

/// Each track is a bone and its keys.
fn animation(tracks: &[(u32, &[Key])]) -> Animation {
    let key = |&(time_ms, degrees, x): &Key| ani::Key {
        time_ms,
        rotation: Quat::from_rotation_z(degrees.to_radians()),
        position: Vec3::X * x,
    };
    let track =
        |&(bone, keys): &(u32, &[_])| ani::Track { bone, keys: keys.iter().map(key).collect() };
    Animation { tracks: tracks.iter().map(track).collect(), ..Default::default() }
}

/// With a heading of 270 a figure faces away from the level camera, and its x is the screen's.
const AWAY: Placement = Placement { position: Vec3::ZERO, heading: 270.0, sway: 0.0, float: 0.0 };

fn edges(rect: Option<Rect>) -> [i32; 4] {
    let rect = rect.unwrap();
    [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge.round() as i32)
}

#[test]
fn rays_and_projection_agree_under_scroll_and_pitch() {
    let scrolled = level_camera().scrolled(vec2(100.0, 0.0));
    assert!(scrolled.project(vec3(10.0, 320.0, 50.0)).abs_diff_eq(vec2(225.0, 215.0), 1e-3));
    let camera = Camera::new(
        vec3(5.0, 9.0, 300.0),
        vec3(1.0, 1.0, -1.0),
        50.0,
        vec2(900.0, 365.0),
        1.0,
        9e3,
    );
    let camera = camera.scrolled(vec2(77.0, 0.0));
    for pixel in [Vec2::ZERO, vec2(639.0, 364.0), vec2(200.0, 31.0)] {
        let Ray { origin, direction } = camera.ray(pixel);
        assert!(camera.project(origin + direction * 700.0).abs_diff_eq(pixel, 0.01));
    }
    assert!((camera.angle() + 54.7356).abs() < 1e-3);
}

#[test]
fn each_kind_of_light_shades() {
    use LightKind::*;
    let shade = |all: &[Light], x| Lights::from_iter(all.to_vec()).shade(Vec3::X * x, Vec3::Z).x;
    let near = |actual: f32, expected: f32| assert!((actual - expected).abs() < 1e-4, "{actual}");
    near(shade(&[light(Ambient, 0.9), light(Ambient, 0.2), light(Directional, 0.5)], 0.0), 0.7);
    near(shade(&[light(Ambient, 0.9), light(Point, 1.0).named("x_neg1")], 0.0), 0.4);
    // At x = 225 the distance is 375 and the cosine 0.8, which is 0.6 of the way into the cone.
    near(shade(&[light(Point, 1.0)], 225.0), 0.3125 * 0.8);
    near(shade(&[light(Spot, 1.0)], 225.0), 0.3125 * 0.8 * 0.6);
    near(shade(&[light(Directional, 3.0)], 0.0), 1.0);
}

#[test]
fn shadows_point_away_from_bright_lights_within_the_limit() {
    let cast =
        |light, longest| Lights::from_iter([light]).shadow_direction(Vec3::X * 225.0, longest);
    let point = light(LightKind::Point, 1.0);
    assert!(cast(point, 1000).abs_diff_eq(vec3(0.3125 * 0.6, 0.0, -1.0), 1e-5));
    assert!(cast(point, 75).abs_diff_eq(vec3(0.075, 0.0, -1.0), 1e-5));
    assert_eq!(cast(point.named("x_neg"), 75), Vec3::NEG_Z);
    assert_eq!(cast(Light { falloff_start: 374.5, falloff_end: 375.5, ..point }, 75), Vec3::NEG_Z);
}

#[test]
fn poses_interpolate_hold_and_blend() {
    let model = model("");
    let bounds = |pose: &Pose| edges(model.figure(pose, &AWAY, &level_camera()).screen_bounds());
    let slide = animation(&[(9, &[]), (0, &[(100, 0.0, 0.0), (200, 0.0, 50.0)])]);
    assert_eq!(
        [0.0, 140.0, 999.0].map(|time| bounds(&model.pose(&slide, time))[0]),
        [320, 340, 370]
    );
    // The short way from 350 to 190 degrees passes 270, which carries the child's offset down.
    let turn = animation(&[(0, &[(0, 350.0, 0.0), (100, 190.0, 0.0)]), (1, &[(0, 0.0, 10.0)])]);
    assert_eq!(bounds(&model.pose(&turn, 50.0)), [320, 250, 360, 290]);
    let (start, end) = (model.pose(&slide, 0.0), model.pose(&slide, 200.0));
    assert_eq!(bounds(&start.blended(end.clone(), 0.2))[0], 330);
    assert_eq!(model.pose(&animation(&[]), 0.0).blended(end.clone(), 0.2), end);
}

#[test]
fn sway_and_float_move_a_figure_and_its_hits() {
    let (model, camera) = (model(""), level_camera());
    let pose = model.pose(&animation(&[]), 0.0);
    let placement = Placement { sway: sway_degrees(90.0, 2.0, 0.125, 0.125), float: 100.0, ..AWAY };
    let figure = model.figure(&pose, &placement, &camera);
    // A right-handed turn about the look vector is clockwise on the screen.
    assert_eq!(edges(figure.screen_bounds()), [420, 240, 460, 280]);
    assert!(figure.is_hit(camera.ray(vec2(421.0, 279.0))));
    assert!(!figure.is_hit(camera.ray(vec2(419.0, 279.0))));
    let behind =
        Ray { direction: -camera.ray(vec2(440.0, 260.0)).direction, ..camera.ray(Vec2::ZERO) };
    assert!(!figure.is_hit(behind));
}

#[test]
fn only_a_face_takes_the_lip_sync_texture() {
    let green = Arc::new(Texture::new([Picture::filled(1, 1, Colour::hex(0xff00))]));
    let lights = Lights::from_iter([light(LightKind::Ambient, 1.0)]);
    let shown = ["face", "faceEmma", "Face"].map(|material| {
        let (model, mut canvas) = (model(material), Canvas::new());
        let camera = level_camera().scrolled(vec2(300.0, 0.0));
        let figure = model.figure(&model.pose(&animation(&[]), 0.0), &AWAY, &camera);
        figure.draw(&mut canvas, &lights, Skin { textures: None, face: Some(&green) });
        canvas.render(640, 480).pixel(40, 220)
    });
    assert_eq!(shown, [[0, 255, 0, 255], [0, 255, 0, 255], [255, 0, 0, 255]]);
}

#[test]
fn a_shadow_lies_on_the_ground_along_the_light() {
    let camera = Camera::new(Vec3::Z * 320.0, Vec3::NEG_Z, 90.0, vec2(640.0, 480.0), 1.0, 9000.0);
    let sun = Light { direction: vec3(0.0, 0.6, -0.8), ..light(LightKind::Directional, 1.0) };
    let (model, mut canvas) = (model(""), Canvas::new());
    canvas.fill(Rect::SCREEN, Colour::WHITE);
    let figure = model.figure(&model.pose(&animation(&[]), 0.0), &AWAY, &camera);
    figure.draw_shadow(&mut canvas, &Lights::from_iter([sun]), 500);
    let picture = canvas.render(640, 480);
    assert_eq!(picture.pixels().iter().filter(|pixel| pixel[0] == 127).count(), 40 * 20);
    assert_eq!(picture.pixel(321, 221)[0], 127);
}

#[test]
fn a_prop_takes_its_own_transform_and_faces_backwards() {
    let points = [vec3(0.0, 0.0, 0.0), vec3(0.0, 10.0, 0.0), vec3(0.0, 0.0, 20.0)];
    let prop = Prop::new(&prop::Prop {
        geometry: prop::Geometry {
            keys: vec![prop::Key {
                scale: Vec3::splat(2.0),
                translation: Vec3::Y * 5.0,
                ..Default::default()
            }],
            vertices: points.map(|position| prop::Vertex { position, ..Default::default() }).into(),
            normals: vec![Vec3::X],
            uvs: vec![Vec3::ZERO],
            triangles: vec![prop::Triangle { vertices: [0, 1, 2], ..Default::default() }],
            ..Default::default()
        },
        materials: vec![prop::Material { diffuse: Vec3::Z, ..Default::default() }],
    });
    let (camera, east) = (level_camera(), Placement { float: 50.0, ..Placement::default() });
    assert_eq!(edges(prop.screen_bounds(&east, &camera)), [280, 215, 320, 235]);
    assert!(prop.is_hit(camera.ray(vec2(281.0, 216.0)), &east));
    let mut canvas = Canvas::new();
    prop.draw(
        &mut canvas,
        &east,
        &camera,
        &Lights::from_iter([light(LightKind::Ambient, 0.2)]),
        None,
    );
    assert_eq!(canvas.render(640, 480).pixel(315, 230), [0, 0, 51, 255]);
}
