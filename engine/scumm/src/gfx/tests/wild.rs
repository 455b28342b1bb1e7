//! Scripts may pass any number to any operation, in any order.

use super::*;
use proptest::prelude::*;

fn value() -> impl Strategy<Value = i32> {
    let edges = &[i32::MIN, -32768, 253, 255, 256, 32767, 65535, i32::MAX][..];
    prop_oneof![3 => -20..340, 2 => 0..6, 1 => prop::sample::select(edges), 1 => any::<i32>()]
}

fn apply(set: &mut Set, operation: u8, [a, b, c, d, e]: [i32; 5], text: &[u8]) {
    let (p, q) = (Point::new(a, b), Point::new(c, d));
    let style = Style { position: p, right: c, colour: e as u8, charset: d, centred: e % 2 == 0 };
    let (graphics, scene) = set.parts();
    let Graphics { screen, palette, cursor, .. } = graphics;
    let object = scene.room.unwrap().object(20).unwrap();
    match operation {
        0 => screen.set_bands(a, b),
        1 => screen.set_scroll(a),
        2 => screen.fill_box(p, q, e),
        3 => screen.restore(scene, Rect::new(a, b, c, d), e as u8),
        4 => screen.invalidate(a, b),
        5 => {
            _ = (
                screen.pixel(p),
                screen.room_pixel(q),
                picture::draw_verb(screen, scene, object, p),
            )
        }
        6 => {
            graphics.paint_object(scene, Placed { object, x: a, y: b, state: 1, hides_all: c > 0 })
        }
        7 => _ = graphics.text.print(screen, scene, style, text, Layer::Back),
        8 => {
            _ = graphics.text.speak(
                screen,
                scene,
                style,
                text,
                Speech { continues: a < b, drawn: true },
            )
        }
        9 => palette.intensity(scene, [a, b, c], d, e),
        10 => palette.build_shadow(scene, [a, b, c], (d, e), (a, b)),
        11 => palette.transition(&[[9; 3]; 20], a, b, c),
        12 => {
            palette.set(a, [b, c, d]);
            palette.swap(a, b);
            palette.copy(c, palette.nearest([a, b, e]));
            palette.load(scene, a);
            palette.set_cycle_speed(a, b);
            palette.step(c);
        }
        13 => graphics.fade_in(a, b),
        14 => graphics.fade_out(a % 7, b),
        15 => graphics.blasts.queue(Blast {
            room: 1,
            object: 20,
            at: p,
            size: q,
            scale: [e as u8; 2],
            picture: 1,
        }),
        16 => {
            cursor.grab(screen, Rect::new(a, b, c, d));
            cursor.shape_from_glyph(scene.data, a, b);
            cursor.select(a);
            cursor.animate();
            cursor.draw(p, |_, _| {});
        }
        17 => {
            graphics.flashlight.set_size(a, b);
            set.lights = c;
        }
        18 => set.frame_with(a % 400, b as u8),
        _ => set.pose(a, b, |actor, stage| {
            actor.set_scale(Some(c), Some(d));
            actor.set_elevation(e / 8);
            actor.face(stage, 90 * (e % 4));
        }),
    }
    set.graphics.tick();
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn no_argument_panics_and_what_results_can_be_saved(
        version in prop::sample::select(&[Version::V4, Version::V5, Version::V6][..]),
        steps in prop::collection::vec((0..24u8, prop::array::uniform5(value())), 40),
        text in prop::collection::vec(prop::sample::select(&b"ab  @\r\xff\xfe\x01\x08\x09\x0e"[..]), 0..90),
    ) {
        let mut set = Set::with(version, |room| {
            room.objects[0].pictures[0].is_blast = version == Version::V6;
        });
        steps.into_iter().for_each(|(operation, values)| apply(&mut set, operation, values, &text));
        set.frame();
        prop_assert_eq!(set.graphics.frame(Some(Point::new(-3, 199))).pixels().len(), screen::PIXELS);
        let saved = postcard::to_stdvec(&set.graphics).unwrap();
        prop_assert_eq!(postcard::from_bytes::<Graphics>(&saved).unwrap(), set.graphics);
    }
}
