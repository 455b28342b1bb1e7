//! The calls on polygons: walks among them, the containment test, and merging.

use super::{Call, Step};
use crate::exceptions::Remedy;
use crate::vm::{Heap, Selector, Value};
use wayfarer_core::pathfinding::{Optimization, Point, Polygon, PolygonKind, Scene, StartPolicy};

/// The picture's size, whose outermost pixels are the border that obstacles join.
pub(super) const DISPLAY: Point = Point::new(320, 190);
/// Both coordinates of the pair that ends a list of points.
const END_OF_POINTS: i16 = 0x7777;
const POINT_BYTES: usize = 4;
/// Sierra's rooms have fewer than 100. A search can take time in the cube of their number.
const MAX_VERTICES: usize = 1024;

/// `AvoidPath(x, y, polygon)`, or `AvoidPath(x, y, targetX, targetY, list, count, [level])`.
pub fn avoid_path(call: &mut Call) -> Step {
    let args = call.args;
    let point = |first| Point::new(args.signed(first).into(), args.signed(first + 1).into());
    match args.count() {
        3 => Step::answer(polygon(call, args.value(2)).is_some_and(|p| p.contains(point(0)))),
        6 | 7 => {
            let level = args.get(6).map_or(1, Value::unsigned);
            let points = walk(call, [point(0), point(2)], Optimization::from_level(level.into()));
            Step::answer(new_point_list(call.heap, &points))
        }
        _ => Step::answer(0),
    }
}

/// `MergePoly(points, list, count)`. Sierra's unites the outline with each polygon that it crosses.
/// The pathfinder takes crossing outlines as they are, so a copy forbids the same area.
pub fn merge_poly(call: &mut Call) -> Step {
    let outline = points(call.heap, call.args.value(0)).take(MAX_VERTICES);
    let outline: Vec<Point> =
        outline.take_while(|point| point.x != i32::from(END_OF_POINTS)).collect();
    Step::answer(new_point_list(call.heap, &outline))
}

fn walk(call: &mut Call, [start, target]: [Point; 2], optimization: Optimization) -> Vec<Point> {
    let (mut polygons, mut vertices) = (Vec::new(), 0);
    for member in call.heap.values(call.args.value(4)) {
        let Some(polygon) = polygon(call, member) else { continue };
        vertices += polygon.points.len();
        if vertices > MAX_VERTICES {
            call.fault(format_args!("the polygons have more than {MAX_VERTICES} vertices"));
            break;
        }
        polygons.push(polygon);
    }
    // Neither step can fail with so few vertices, and coordinates of 16 bits.
    Scene::with_display(&polygons, DISPLAY.x.unsigned_abs(), DISPLAY.y.unsigned_abs())
        .and_then(|scene| {
            scene.find_path_with_rescue(start, target, optimization, StartPolicy::Leave)
        })
        .map_or_else(|_| vec![start; 2], |path| path.points)
}

/// `None` for what is no polygon, has no points or has lost them.
fn polygon(call: &Call, object: Value) -> Option<Polygon> {
    let heap = &*call.heap;
    let kind = match heap.signed(object, Selector::Type) {
        0 => PolygonKind::Total,
        1 => PolygonKind::NearPoint,
        3 => PolygonKind::Contained,
        _ => PolygonKind::Barred,
    };
    let address = heap.get(object, Selector::Points);
    let claimed = heap.get(object, Selector::Size).unsigned();
    let corrected =
        call.data.library.exceptions.at(heap.room_number()).find_map(|remedy| match *remedy {
            Remedy::ShortPolygon { claims, has } if claims == claimed => Some(has),
            _ => None,
        });
    let size = usize::from(corrected.unwrap_or(claimed));
    let is_valid = size > 0 && !heap.is_freed(address) && size * POINT_BYTES <= heap.room(address);
    is_valid.then(|| Polygon::new(kind, points(heap, address).take(size)))
}

/// A polygon's corners, as far as its memory holds them.
pub fn outline(heap: &Heap, polygon: Value) -> impl Iterator<Item = Point> {
    let size = heap.unsigned(polygon, Selector::Size);
    points(heap, heap.get(polygon, Selector::Points)).take(size.into())
}

/// The pairs of words from an address to the end of its block.
fn points(heap: &Heap, address: Value) -> impl Iterator<Item = Point> {
    let word = move |offset: usize| heap.word(address.moved(offset as i32)).signed().into();
    (0..heap.room(address) / POINT_BYTES)
        .map(move |index| Point::new(word(index * POINT_BYTES), word(index * POINT_BYTES + 2)))
}

fn new_point_list(heap: &mut Heap, points: &[Point]) -> Value {
    let words = points.iter().flat_map(|point| [point.x as i16, point.y as i16]);
    heap.allocate_words(&words.chain([END_OF_POINTS; 2]).collect::<Vec<_>>())
}
