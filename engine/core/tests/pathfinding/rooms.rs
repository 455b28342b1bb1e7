//! The rooms of 18 Sierra games, with answers that three other programs agreed on.

use super::brute::xy;
use super::properties::{Query, Room};
use serde::Deserialize;
use wayfarer_core::pathfinding::{Optimization, Point, Polygon, PolygonKind, StartPolicy};

#[derive(Deserialize)]
struct Line {
    name: String,
    width: u32,
    height: u32,
    polygons: Vec<Shape>,
    queries: Vec<Answered>,
}

#[derive(Deserialize)]
struct Shape {
    r#type: String,
    points: Vec<[i32; 2]>,
}

#[derive(Debug, Deserialize)]
struct Answered {
    start: [i32; 2],
    end: [i32; 2],
    optimization: u32,
    path: Vec<[i32; 2]>,
    length: f64,
    exact: bool,
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn every_answer_is_legal_and_every_exact_one_agrees() {
    let folder = option_env!("WAYFARER_TEST_DATA").unwrap_or_default();
    let text = std::fs::read_to_string(format!("{folder}/pathfinding/sierra-rooms.jsonl")).unwrap();
    let mut count = 0;
    for line in text.lines().map(|line| serde_json::from_str::<Line>(line).unwrap()) {
        let polygons = line.polygons.into_iter().map(|shape| {
            let kind = match shape.r#type.as_str() {
                "total" => PolygonKind::Total,
                "near-point" => PolygonKind::NearPoint,
                "barred" => PolygonKind::Barred,
                _ => PolygonKind::Contained,
            };
            Polygon::new(kind, shape.points)
        });
        let room = Room { polygons: polygons.collect(), size: [line.width, line.height] };
        let scene = room.scene();
        for asked in line.queries {
            let query = Query {
                ends: [asked.start, asked.end].map(Point::from),
                optimization: Optimization::from_level(asked.optimization),
                policy: StartPolicy::Leave,
            };
            let path = query.ask(&scene);
            let agrees = path.points.last() == asked.path.last().map(|&p| Point::from(p)).as_ref()
                && (path.length() - asked.length).abs() <= 0.01;
            assert!(agrees || !asked.exact, "{}: {path:?} for {asked:?}", line.name);

            let rules = room.rules(query);
            let is_settled = |end: Point| rules.settle(xy(end)).0 == Some(xy(end));
            let mut route: Vec<_> = path.points.iter().copied().map(xy).collect();
            if path.points.last() == Some(&query.ends[1]) && !is_settled(query.ends[1]) {
                route.pop();
            }
            let route = &route[usize::from(!is_settled(query.ends[0]))..];
            assert!(rules.allows(route), "{}: {path:?} for {asked:?}", line.name);
            count += 1;
        }
    }
    assert_eq!(count, 10_103);
}
