//! What the renderer draws, and that its shortcuts change nothing.

use super::*;
use crate::gfx::{Batch, Look, Mesh, Rect, Shadow, Texture, Vertex};
use crate::hash::mix;
use crate::text::{Align, Face, Font};
use std::sync::Arc;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Picture {
    let mut canvas = Canvas::new();
    draw(&mut canvas);
    canvas.render(640, 480)
}

fn count(picture: &Picture, colour: [u8; 4]) -> usize {
    picture.pixels().iter().filter(|pixel| **pixel == colour).count()
}

fn vertex(x: f32, y: f32, depth: f32, uv: [f32; 2]) -> Vertex {
    Vertex { position: [x * depth, y * depth, depth], uv, light: [1.0; 3] }
}

/// A rectangle whose left and right sides have their own depth and u.
fn quad(rect: Rect, depths: [f32; 2], u: [f32; 2], texture: Option<Arc<Texture>>) -> Mesh {
    let sides = [(rect.x, depths[0], u[0]), (rect.right(), depths[1], u[1])];
    let row = |y| sides.map(|(x, depth, u)| vertex(x, y, depth, [u, 0.5]));
    let batches = vec![Batch { triangles: [[0, 1, 2], [1, 2, 3]].into(), texture }];
    Mesh { vertices: [row(rect.y), row(rect.bottom())].concat(), batches, near: 1.0, far: 100.0 }
}

fn flat(rect: Rect, depth: f32, light: [f32; 3]) -> Mesh {
    let mut mesh = quad(rect, [depth; 2], [0.0; 2], None);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.light = light);
    mesh
}

fn shadow_of(mesh: &Mesh) -> Shadow {
    let positions = mesh.vertices.iter().map(|vertex| vertex.position).collect();
    Shadow { positions, triangles: mesh.batches[0].triangles.clone(), near: 1.0, far: 100.0 }
}

#[test]
fn the_screen_is_centred_or_stretched() {
    let mut canvas = Canvas::new();
    canvas.fill(Rect::SCREEN.inset(-50.0), Colour::WHITE);
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(200, 75));
    renderer.stretch = true;
    renderer.draw(&canvas, &mut frame);
    assert_eq!(count(frame.picture(), WHITE), 200 * 75);
    renderer.stretch = false;
    assert_eq!(renderer.view(200, 75), Region { x: 50, y: 0, width: 100, height: 75 });
    assert_eq!(renderer.draw(&canvas, &mut frame), [Region { x: 0, y: 0, width: 200, height: 75 }]);
    assert_eq!(count(frame.picture(), WHITE), 100 * 75);
}

#[test]
fn areas_clip_and_move_their_content() {
    let picture = drawn(|canvas| {
        canvas.within(Rect::whole(10, 36, 100, 50), |canvas| {
            canvas.shifted(-5.0, 0.0, |canvas| {
                canvas.fill(Rect::whole(0, 40, 20, 20), Colour::WHITE)
            });
        });
    });
    assert_eq!((count(&picture, WHITE), picture.pixel(10, 76)), (15 * 10, WHITE));
}

#[test]
fn pictures_blend_with_brightness_and_opacity() {
    // Wider than one vector, so that both the vector and the single-pixel code run.
    let sprite = Arc::new(Picture::new(19, 1, vec![[100, 50, 0, 102]; 19]));
    for (look, expected) in [
        (Look::PLAIN, [160, 110, 60, 255]),
        (Look::brightness(0.5), [211, 161, 111, 255]),
        (Look::brightness(-0.5), [109, 60, 60, 255]),
        (Look::opacity(0.5), [130, 105, 80, 255]),
    ] {
        let picture = drawn(|canvas| {
            canvas.fill(Rect::SCREEN, Colour::rgb(100, 100, 100));
            canvas.picture_with(&sprite, Rect::whole(3, 3, 19, 1), look);
        });
        assert_eq!(count(&picture, expected), 19, "{look:?}: {:?}", picture.pixel(3, 3));
    }
}

#[test]
fn pictures_scale_smoothly_or_by_repeating() {
    let pair = Arc::new(Picture::new(2, 1, vec![BLACK, [200, 0, 0, 255]]));
    let stripes = Arc::new(Picture::from_fn(64, 8, |x, _| if x % 8 == 0 { WHITE } else { BLACK }));
    let mut canvas = Canvas::new();
    canvas.picture(&pair, Rect::whole(0, 0, 4, 1));
    canvas.picture(&stripes, Rect::whole(0, 1, 8, 1));
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(640, 480));
    let reds = |frame: &Frame, y| [0, 1, 2, 3].map(|x| frame.picture().pixel(x, y)[0]);
    renderer.draw(&canvas, &mut frame);
    assert_eq!((reds(&frame, 0), reds(&frame, 1)), ([0, 50, 150, 200], [31; 4]));
    renderer.linear = false;
    renderer.draw(&canvas, &mut frame);
    assert_eq!(reds(&frame, 0), [0, 0, 200, 200]);
}

#[test]
fn shapes_cover_their_area() {
    use std::f32::consts::PI;
    let check = |expected: f32, draw: &dyn Fn(&mut Canvas)| {
        let ink = drawn(draw).pixels().iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum::<f32>();
        assert!((ink / expected - 1.0).abs() < 0.01, "{ink} for {expected}");
    };
    let square = Rect::whole(10, 10, 100, 100);
    check(PI * 2500.0, &|canvas| canvas.rounded(square, 500.0, Colour::WHITE));
    check(PI * (2500.0 - 1600.0), &|canvas| {
        canvas.rounded_outline(square, 50.0, 10.0, Colour::WHITE)
    });
    check(10000.0 - 96.0 * 96.0, &|canvas| canvas.outline(square, 2.0, Colour::WHITE));
    check(5000.0, &|canvas| canvas.gradient(square, Colour::BLACK, Colour::WHITE));
    check(2000.0 + PI * 4.0, &|canvas| canvas.line((9.0, 9.0), (309.0, 409.0), 4.0, Colour::WHITE));
}

#[test]
fn triangles_that_share_edges_leave_no_gap() {
    let mut random = Random(7);
    let mut mesh = flat(Rect::SCREEN, 2.0, [1.0; 3]);
    // A grid whose inner points are shaken, some of them onto the centres of pixels.
    let point = |index: u32| {
        let [x, y] = [index % 11, index / 11].map(|step| {
            let shake = [random.below(6.0), random.below(6.0).floor() + 0.5][index as usize % 2];
            step as f32 * 10.0 + if step % 10 == 0 { 0.5 } else { shake / 2.0 }
        });
        vertex(x, y, 2.0, [0.0; 2])
    };
    mesh.vertices = (0..121).map(point).collect();
    let cells = (0..110).filter(|at| at % 11 < 10);
    mesh.batches[0].triangles =
        cells.flat_map(|at| [[at, at + 1, at + 11], [at + 1, at + 11, at + 12]]).collect();
    assert_eq!(count(&drawn(|canvas| canvas.mesh(mesh)), WHITE), 100 * 100);
}

#[test]
fn meshes_share_depth_under_a_picture_that_hides_one() {
    let picture = drawn(|canvas| {
        canvas.mesh(flat(Rect::whole(0, 0, 40, 40), 5.0, [1.0, 0.0, 0.0]));
        canvas.fill(Rect::SCREEN, Colour::hex(0xff));
        canvas.mesh(flat(Rect::whole(0, 0, 50, 40), 6.0, [1.0; 3]));
    });
    assert_eq!((count(&picture, WHITE), picture.pixel(5, 5)), (10 * 40, [0, 0, 255, 255]));
}

#[test]
fn a_pixel_is_shadowed_once_and_not_through_a_mesh() {
    let picture = drawn(|canvas| {
        canvas.fill(Rect::SCREEN, Colour::WHITE);
        canvas.mesh(flat(Rect::whole(0, 0, 10, 10), 5.0, [1.0; 3]));
        canvas.shadow(shadow_of(&flat(Rect::whole(0, 0, 30, 10), 7.0, [0.0; 3])));
        canvas.shadow(shadow_of(&flat(Rect::whole(20, 0, 30, 10), 6.0, [0.0; 3])));
    });
    assert_eq!((count(&picture, [127, 127, 127, 255]), picture.pixel(5, 5)), (400, WHITE));
}

#[test]
fn meshes_are_cut_at_both_planes() {
    // 1 / depth runs from 1.25 to 0.005 across 400 pixels, so it is 1 at 80.3 and 0.01 at 398.4.
    let mesh = quad(Rect::whole(0, 0, 400, 10), [0.8, 200.0], [0.0; 2], None);
    assert_eq!(count(&drawn(|canvas| canvas.mesh(mesh)), WHITE), (398 - 80) * 10);
}

#[test]
fn textures_are_mirrored_mipped_and_in_perspective() {
    let ramp = Picture::from_fn(256, 1, |x, _| [x as u8, 0, 0, 255]);
    let texture = Arc::new(Texture::new([ramp, Picture::filled(128, 1, Colour::WHITE)]));
    let sample = |width, depths, u, x| {
        let mesh = quad(Rect::whole(0, 0, width, 8), depths, u, Some(texture.clone()));
        drawn(|canvas| canvas.mesh(mesh)).pixel(x, 4)
    };
    assert_eq!(sample(512, [2.0; 2], [0.0, 2.0], 100), [100, 0, 0, 255]);
    assert_eq!(sample(512, [2.0; 2], [0.0, 2.0], 300), [211, 0, 0, 255]);
    assert_eq!(sample(512, [2.0; 2], [0.0, -2.0], 100), [100, 0, 0, 255]);
    assert_eq!(sample(512, [2.0, 6.0], [0.0, 1.0], 256), [64, 0, 0, 255]);
    assert_eq!(sample(160, [2.0; 2], [0.0, 1.0], 50), WHITE);
}

struct Random(u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 += 1;
        mix(self.0, 0)
    }

    fn below(&mut self, most: f32) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32 * most
    }
}

/// Adds an item of any kind. In a `wild` one, some numbers are huge or not numbers.
fn add_any(canvas: &mut Canvas, seed: u64, pictures: &[Arc<Picture>], wild: bool) {
    let mut random = Random(seed << 16);
    let (kind, [r, g, b, a, ..]) = (random.bits() % 8, random.bits().to_le_bytes());
    let colour = Colour::rgba(r, g, b, a | if r < 128 { 255 } else { 0 });
    let picture = &pictures[usize::from(g) % pictures.len()];
    let mut number = |most: f32| match random.bits() % 40 {
        odd @ 0..6 if wild => [f32::NAN, f32::INFINITY, -1e30, 1e9, -1e-40, 0.0][odd as usize],
        _ => random.below(most),
    };
    let rect =
        Rect::new(number(700.0) - 100.0, number(500.0) - 100.0, number(400.0), number(400.0));
    let clip =
        Rect::new(number(100.0), number(100.0), 400.0 + number(300.0), 300.0 + number(300.0));
    canvas.within(clip, |canvas| match kind {
        0 => canvas.picture(picture, rect),
        1 => canvas.picture_with(
            picture,
            rect,
            Look { brightness: number(2.0) - 1.0, opacity: number(2.0), filter: None },
        ),
        2 => canvas.rounded_gradient(rect, number(100.0) - 50.0, colour, Colour::WHITE),
        3 => canvas.rounded_outline(rect, number(50.0), number(20.0), colour),
        4 => canvas.line((rect.x, rect.y), (rect.width, rect.height), number(20.0), colour),
        5 => {
            let font = Font::bundled(Face::Serif, number(80.0).floor());
            canvas.text(
                &font.layout("Mind the tide", rect.width, Align::Centre),
                rect.x,
                rect.y,
                colour,
            );
        }
        _ => {
            let texture = Arc::new(Texture::new([(**picture).clone()]));
            let mut mesh =
                quad(rect, [number(9.0), number(9.0)], [number(3.0), -number(3.0)], Some(texture));
            mesh.vertices[1] = vertex(number(640.0), number(480.0), number(9.0) - 1.0, [0.0; 2]);
            mesh.vertices[2].light = [number(1.0), number(2.0), 0.0];
            if kind == 6 { canvas.mesh(mesh) } else { canvas.shadow(shadow_of(&mesh)) }
        }
    });
}

fn any_canvas(seeds: &[u64], pictures: &[Arc<Picture>], wild: bool) -> Canvas {
    let mut canvas = Canvas::new();
    seeds.iter().for_each(|&seed| add_any(&mut canvas, seed, pictures, wild));
    canvas
}

fn any_pictures() -> Vec<Arc<Picture>> {
    let noise = |x: u32, y: u32| mix(x.into(), u64::from(y) << 32).to_le_bytes();
    let opaque = |x, y| [noise(x, y)[0], noise(x, y)[1], 9, 255];
    let holed = |x: u32, y: u32| if x < y { [0; 4] } else { [0, 9, 0, noise(x, y)[0].max(9)] };
    [
        Picture::from_fn(9, 7, opaque),
        Picture::from_fn(150, 99, opaque),
        Picture::from_fn(31, 40, holed),
    ]
    .map(Arc::new)
    .into()
}

#[test]
fn redrawing_changes_equals_drawing_afresh() {
    let pictures = any_pictures();
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(203, 131));
    let mut uploaded = frame.picture().clone();
    let (mut seeds, mut random): (Vec<u64>, _) = ((0..12).collect(), Random(0));
    for step in 100..220 {
        let [a, b] = [(); 2].map(|()| random.bits() as usize % seeds.len());
        if step % 4 == 0 {
            seeds.swap(a, b)
        } else {
            seeds[a] = step
        }
        let canvas = any_canvas(&seeds, &pictures, false);
        for Region { x, y, width, height } in renderer.draw(&canvas, &mut frame) {
            for at in
                (y..y + height).flat_map(|y| (x..x + width).map(move |x| (y * 203 + x) as usize))
            {
                uploaded.pixels_mut()[at] = frame.picture().pixels()[at];
            }
        }
        assert_eq!(uploaded, canvas.render(203, 131), "step {step}");
        assert!(uploaded.is_opaque());
        assert_eq!(renderer.draw(&canvas, &mut frame), []);
    }
}

#[test]
fn a_small_change_is_reported_small() {
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(640, 480));
    let changes = [100, 140].map(|x| {
        let mut canvas = Canvas::new();
        canvas.fill(Rect::SCREEN, Colour::WHITE);
        canvas.fill(Rect::whole(x, 60, 10, 10), Colour::BLACK);
        renderer.draw(&canvas, &mut frame)
    });
    assert_eq!(changes[1], [Region { x: 96, y: 32, width: 64, height: 64 }]);
}

#[test]
fn a_changed_pixel_of_pixel_art_repaints_only_its_tiles_and_all_that_it_touches() {
    let mut random = Random(0);
    for filter in [Filter::Sharp, Filter::Nearest, Filter::Smooth] {
        for (width, height) in [(128, 96), (203, 131), (331, 400)] {
            let mut renderer = Renderer { pixel_art: filter, ..Renderer::new() };
            let mut frame = Frame::new(width, height);
            let mut art = Picture::filled(32, 20, Colour::WHITE);
            for step in 0..100 {
                art.pixels_mut()[random.bits() as usize % 640] = [step, 0, 0, 255];
                let mut canvas = Canvas::new();
                canvas.pixel_art(&Arc::new(art.clone()), Rect::SCREEN);
                let regions = renderer.draw(&canvas, &mut frame);
                let painted: u32 = regions.iter().map(|it| it.width * it.height).sum();
                assert!(step == 0 || painted <= 96 * 96, "{regions:?}");

                let mut fresh = Frame::new(width, height);
                Renderer { pixel_art: filter, ..Renderer::new() }.draw(&canvas, &mut fresh);
                assert_eq!(frame.picture(), fresh.picture(), "{filter:?} at {width}, {step}");
            }
        }
    }
}

/// Every instruction set that this CPU has, beyond the baseline.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let older = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [None];
    older.into_iter().flatten().chain([best]).collect()
}

#[test]
fn threads_and_instruction_sets_change_no_pixel() {
    let canvas = any_canvas(&(0..24).collect::<Vec<_>>(), &any_pictures(), false);
    let draw = |threads, level| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut frame = Frame::new(3000, 350);
        pool.install(|| Renderer { level, ..Renderer::new() }.draw(&canvas, &mut frame));
        frame.into_picture()
    };
    let picture = draw(1, Level::baseline());
    for (threads, level) in (2..).zip(levels()) {
        assert_eq!(picture, draw(threads, level), "{level:?}");
    }
    // Recorded from this renderer; another machine must agree.
    assert_eq!(picture.hash(), 14_611_651_128_763_536_938);
}

#[test]
fn wild_numbers_draw_the_same_with_any_instruction_set() {
    let pictures = any_pictures();
    for seed in 0..40 {
        let canvas = any_canvas(&(seed * 10..seed * 10 + 10).collect::<Vec<_>>(), &pictures, true);
        let mut frame = Frame::new(67, 45);
        Renderer { level: Level::baseline(), ..Renderer::new() }.draw(&canvas, &mut frame);
        assert_eq!(frame.into_picture(), canvas.render(67, 45), "seed {seed}");
    }
}

#[test]
fn the_cache_is_bounded_and_follows_its_sources() {
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(64, 48));
    let pictures: Vec<_> =
        (0..30).map(|red| Arc::new(Picture::filled(2, 2, Colour::rgb(red, 0, 0)))).collect();
    for picture in pictures.iter().flat_map(|picture| [picture; 4]) {
        let mut canvas = Canvas::new();
        canvas.picture(picture, Rect::SCREEN);
        frame.invalidate();
        renderer.draw(&canvas, &mut frame);
    }
    assert!((8 * 64 * 48..=12 * 64 * 48).contains(&renderer.pictures.pixels()));
    drop(pictures);
    renderer.draw(&Canvas::new(), &mut frame);
    assert_eq!(renderer.pictures.pixels(), 0);
}

#[test]
fn pixel_art_is_sharp_and_even_at_any_size() {
    let stripes = Arc::new(Picture::from_fn(320, 200, |_, y| [255 * (y % 2) as u8, 0, 0, 255]));
    let mut canvas = Canvas::new();
    canvas.pixel_art(&stripes, Rect::SCREEN);
    for height in [480, 600, 777, 1080, 1200] {
        let picture = canvas.render(height * 4 / 3, height);
        let column: Vec<_> = (0..height).map(|y| picture.row(y)[9][0]).collect();
        // Each red stripe gives the same light, and only its two edges are blends.
        for stripe in column.split(|red| *red == 0).filter(|stripe| !stripe.is_empty()) {
            let light: u32 = stripe.iter().copied().map(u32::from).sum();
            assert!(light.abs_diff(255 * height / 200) <= 2, "{stripe:?} at {height}");
            assert!(stripe[1..stripe.len() - 1].iter().all(|red| *red == 255), "{stripe:?}");
        }
    }
}

#[test]
fn whole_multiples_come_as_near_to_4_by_3_as_they_can() {
    let renderer = Renderer { multiples_of: Some((320, 200)), ..Renderer::new() };
    let size =
        |(width, height)| (renderer.view(width, height).width, renderer.view(width, height).height);
    let windows = [(640, 480), (1920, 1080), (1600, 1200), (200, 150)];
    assert_eq!(windows.map(size), [(640, 400), (1280, 1000), (1600, 1200), (200, 150)]);
}
