//! A picture of a scene and its paths.

use super::scenes::{KINDS, Room};
use wayfarer_core::pathfinding::{Optimization, Path, Point};
use wayfarer_core::typed::for_xml;

/// The size that a scene is fitted into, and the room around it, in the picture's pixels.
const VIEW: [f64; 2] = [960.0, 640.0];
const MARGIN: f64 = 24.0;
const HEADER: f64 = 36.0;

/// In the order of [`KINDS`].
const KIND_COLOURS: [&str; 4] = ["#3d9a50", "#3f7fd0", "#c4463c", "#b98a1e"];
const PATH_COLOURS: [&str; 6] = ["#1b1b3a", "#8338c8", "#007a7a", "#d6247f", "#d95f02", "#1647b8"];

/// The scene's line, which makes the name unique and keeps the files in order, then its name.
pub fn file_name(line: usize, room: &Room) -> String {
    let name: String = room.name.chars().take(40).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(format!("{line:04}"), |stem, word| stem + "-" + word) + ".svg"
}

/// Places the scene's pixels in the picture.
struct View {
    low: Point,
    scale: f64,
    size: [f64; 2],
}

impl View {
    /// Shows the display, the polygons and the paths, but not a key's far target.
    fn new(room: &Room, paths: &[Path]) -> Self {
        let mut points: Vec<Point> = room.polygons.iter().flat_map(|p| p.points.clone()).collect();
        points.extend(room.display.iter().flat_map(|&size| [Point::new(0, 0), size.into()]));
        for (query, path) in room.queries.iter().zip(paths) {
            let shown = if query.optimization == Optimization::Straight { 1 } else { usize::MAX };
            points.extend(path.points.iter().chain([&query.end]).take(shown));
        }
        let span = |axis: fn(&Point) -> i32| {
            let low = points.iter().map(axis).min().unwrap_or(0);
            (low, f64::from((points.iter().map(axis).max().unwrap_or(0) - low).max(1)))
        };
        let ((left, width), (top, height)) = (span(|p| p.x), span(|p| p.y));
        let scale = (VIEW[0] / width).min(VIEW[1] / height);
        Self { low: Point::new(left, top), scale, size: [VIEW[0], (height * scale).ceil()] }
    }

    fn place(&self, point: Point) -> [f64; 2] {
        let offset = [point.x - self.low.x, point.y - self.low.y];
        offset.map(|length| ((MARGIN + f64::from(length) * self.scale) * 10.0).round() / 10.0)
    }

    fn list(&self, points: &[Point]) -> String {
        let pairs = points.iter().map(|&point| self.place(point)).map(|[x, y]| format!("{x},{y}"));
        pairs.collect::<Vec<_>>().join(" ")
    }
}

pub fn draw(room: &Room, paths: &[Path]) -> String {
    let view = View::new(room, paths);
    let [width, height] = view.size.map(|length| length + 2.0 * MARGIN);
    let (total, name) = (height + HEADER, for_xml(&room.name));
    let mut parts = vec![format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{total}" viewBox="0 0 {width} {total}" font-family="sans-serif" font-size="13" stroke-linejoin="round">
<title>{name}</title>
<rect width="{width}" height="{total}" fill="#f1f1f1"/>
<g transform="translate(0 {HEADER})">"##
    )];
    if let Some([width, height]) = room.display {
        let corners = [[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]];
        let points = view.list(&corners.map(Point::from));
        parts.push(format!(r##"<polygon points="{points}" fill="#fff" stroke="#999"/>"##));
    }
    for polygon in &room.polygons {
        let (points, colour) = (view.list(&polygon.points), KIND_COLOURS[polygon.kind as usize]);
        parts.push(format!(r#"<polygon points="{points}" {}/>"#, shading(colour)));
    }
    for (number, (query, path)) in room.queries.iter().zip(paths).enumerate() {
        let straight = query.optimization == Optimization::Straight;
        parts.push(walk(&view, number, path, query.end, straight));
    }
    parts.extend(["</g>".into(), header(&name, width), "</svg>\n".into()]);
    parts.join("\n")
}

fn shading(colour: &str) -> String {
    format!(
        r#"fill="{colour}" fill-opacity="0.2" fill-rule="evenodd" stroke="{colour}" stroke-width="1.5""#
    )
}

/// A numbered dot at the start, a ring at the end, and a cross on a target that was not reached.
fn walk(view: &View, number: usize, path: &Path, target: Point, straight: bool) -> String {
    let colour = PATH_COLOURS[number % PATH_COLOURS.len()];
    let (start, end) = (path.points[0], path.points[path.points.len() - 1]);
    let ([x, y], [end_x, end_y]) = (view.place(start), view.place(end));
    let (points, outcome) = (view.list(&path.points), path.outcome.name());
    let dashes = if straight { r#" stroke-dasharray="8 4""# } else { "" };
    let missed = if end == target || straight {
        String::new()
    } else {
        let [x, y] = view.place(target);
        format!(
            r#"<path d="M{end_x},{end_y} L{x},{y}" stroke-width="1" stroke-dasharray="1 4"/><path d="M{x},{y} m-4,-4 l8,8 m0,-8 l-8,8"/>"#
        )
    };
    let (length, baseline) = (path.length(), y + 3.5);
    format!(
        r##"<g fill="none" stroke="{colour}" stroke-width="2"><title>query {number}: {outcome}, length {length:.1}</title>
<polyline points="{points}"{dashes}/>{missed}
<circle cx="{end_x}" cy="{end_y}" r="4" fill="#fff"/><circle cx="{x}" cy="{y}" r="7" fill="{colour}"/>
<text x="{x}" y="{baseline:.1}" fill="#fff" stroke="none" font-size="10" text-anchor="middle">{number}</text></g>"##
    )
}

/// The scene's name and the key to the colours, over any path that runs out of the view.
fn header(name: &str, width: f64) -> String {
    let mut parts = vec![format!(
        r##"<rect width="{width}" height="{HEADER}" fill="#fff"/><text x="{MARGIN}" y="23" font-weight="bold">{name}</text>"##
    )];
    for (index, ((kind, _), colour)) in KINDS.iter().zip(KIND_COLOURS).enumerate() {
        let x = width - 110.0 * (KINDS.len() - index) as f64;
        let (label, shading) = (x + 20.0, shading(colour));
        parts.push(format!(
            r#"<rect x="{x}" y="11" width="14" height="14" {shading}/><text x="{label}" y="23">{kind}</text>"#
        ));
    }
    parts.join("\n")
}
