//! Reads one line of a scenes file. An error names the field, such as `queries[2].start`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use wayfarer_core::pathfinding::{
    MAX_COORDINATE, Optimization, Point, Polygon, PolygonKind, Scene,
};
use wayfarer_core::typed;

/// In the order of SCI's type codes.
pub const KINDS: [(&str, PolygonKind); 4] = [
    ("total", PolygonKind::Total),
    ("near-point", PolygonKind::NearPoint),
    ("barred", PolygonKind::Barred),
    ("contained", PolygonKind::Contained),
];

pub struct Room {
    pub name: String,
    pub display: Option<[i32; 2]>,
    pub polygons: Vec<Polygon>,
    pub scene: Scene,
    pub queries: Vec<Query>,
}

pub struct Query {
    pub start: Point,
    pub end: Point,
    pub optimization: Optimization,
}

pub fn parse(line: &str) -> Result<Room> {
    // Joining files puts a byte order mark at the start of a later line.
    let value: Value =
        serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let hint = if error.is_eof() { "; a scene must be all on one line" } else { "" };
            anyhow!("column {}: not valid JSON: {cause}{hint}", error.column())
        })?;
    let root = Field { value: &value, parent: None };
    root.check_names(&["name", "width", "height", "polygons", "queries"])?;
    let display = match (root.optional("width"), root.optional("height")) {
        (None, None) => None,
        _ => Some([root.get("width")?.integer(1, 32767)?, root.get("height")?.integer(1, 32767)?]),
    };
    let polygons = root.get("polygons")?.list(polygon)?;
    let queries = root.get("queries")?.list(query)?;
    let scene = match display {
        Some([width, height]) => Scene::with_display(&polygons, width as u32, height as u32),
        None => Scene::new(&polygons),
    }?;
    let name = match &value["name"] {
        Value::Null => String::new(),
        Value::String(name) => name.clone(),
        other => other.to_string(),
    };
    Ok(Room { name, display, polygons, scene, queries })
}

fn polygon(field: Field) -> Result<Polygon> {
    field.check_names(&["type", "points"])?;
    let kind = field.get("type")?;
    let name =
        kind.value.as_str().unwrap_or_default().trim().to_lowercase().replace(['_', ' '], "-");
    let by_code = kind.value.as_u64().and_then(|code| KINDS.get(usize::try_from(code).ok()?));
    let Some(&(_, kind)) = by_code.or(KINDS.iter().find(|(known, _)| *known == name)) else {
        let hint = typed::suggestion(&name, KINDS.map(|(known, _)| known));
        bail!("{}{hint}", kind.expected("total, near-point, barred or contained"));
    };
    Ok(Polygon::new(kind, field.get("points")?.list(point)?))
}

fn query(field: Field) -> Result<Query> {
    field.check_names(&["start", "end", "optimization"])?;
    let level = field.optional("optimization").map_or(Ok(1), |level| level.integer(0, 2))?;
    Ok(Query {
        start: point(field.get("start")?)?,
        end: point(field.get("end")?)?,
        optimization: Optimization::from_level(level as u32),
    })
}

fn point(field: Field) -> Result<Point> {
    ensure!(field.value.as_array().is_some_and(|pair| pair.len() == 2), field.expected("[x, y]"));
    let pair = field.list(|number| number.integer(-MAX_COORDINATE, MAX_COORDINATE))?;
    Ok(Point::new(pair[0], pair[1]))
}

/// A value that knows the way to it.
#[derive(Clone, Copy)]
struct Field<'a> {
    value: &'a Value,
    parent: Option<(&'a Field<'a>, Step)>,
}

#[derive(Clone, Copy)]
enum Step {
    Name(&'static str),
    Index(usize),
}

impl Field<'_> {
    fn place(&self) -> String {
        match self.parent {
            None => "the scene".into(),
            Some((Field { parent: None, .. }, Step::Name(name))) => name.into(),
            Some((parent, Step::Name(name))) => format!("{}.{name}", parent.place()),
            Some((parent, Step::Index(index))) => format!("{}[{index}]", parent.place()),
        }
    }

    fn expected(&self, what: &str) -> String {
        let text = self.value.to_string();
        let shown = &text[..text.floor_char_boundary(40)];
        let more = if shown.len() < text.len() { "..." } else { "" };
        format!("{} is {shown}{more}, but must be {what}", self.place())
    }

    /// Other fields are allowed, but not one that looks like a missing field misspelt.
    fn check_names(&self, known: &[&str]) -> Result<()> {
        let object = self.value.as_object().with_context(|| self.expected("an object"))?;
        let missing = || known.iter().filter(|name| !object.contains_key(**name));
        for key in object.keys().filter(|key| !known.contains(&key.as_str())) {
            let hint = typed::suggestion(key, missing());
            ensure!(hint.is_empty(), "{} has the unknown field `{key}`{hint}", self.place());
        }
        Ok(())
    }

    fn optional(&self, name: &'static str) -> Option<Field<'_>> {
        let value = self.value.get(name).filter(|value| !value.is_null())?;
        Some(Field { value, parent: Some((self, Step::Name(name))) })
    }

    fn get(&self, name: &'static str) -> Result<Field<'_>> {
        self.optional(name).with_context(|| format!("{} has no `{name}`", self.place()))
    }

    fn list<T>(&self, item: impl Fn(Field) -> Result<T>) -> Result<Vec<T>> {
        let values = self.value.as_array().with_context(|| self.expected("a list"))?;
        let field = |(index, value)| Field { value, parent: Some((self, Step::Index(index))) };
        values.iter().enumerate().map(field).map(item).collect()
    }

    /// Some programs write 100 as `100.0`, which is taken too.
    fn integer(&self, least: i32, most: i32) -> Result<i32> {
        let fits = |n: &f64| n.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(n);
        let number = self.value.as_f64().filter(fits).map(|number| number as i32);
        number.with_context(|| self.expected(&format!("a whole number from {least} to {most}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfarer_core::pathfinding::StartPolicy;

    const LINE: &str = r#"{"width":320,"height":190,"polygons":[{"type":"barred","points":[[100,60],[200,60],[200,120]]}],"queries":[{"start":[50,80],"end":[250,80],"optimization":1}]}"#;

    #[test]
    fn a_mistake_is_named_with_its_field() {
        for (right, wrong, message) in [
            (
                "barred",
                "bared",
                "polygons[0].type is \"bared\", but must be total, near-point, barred or contained; did you mean `barred`?",
            ),
            ("[200,60]", "[200]", "polygons[0].points[1] is [200], but must be [x, y]"),
            (
                "[50,80]",
                "[50,80.5]",
                "queries[0].start[1] is 80.5, but must be a whole number from -1000000 to 1000000",
            ),
            (":1}", ":3}", "queries[0].optimization is 3, but must be a whole number from 0 to 2"),
            (
                "optimization",
                "optimisation",
                "queries[0] has the unknown field `optimisation`; did you mean `optimization`?",
            ),
            ("\"height\":190,", "", "the scene has no `height`"),
            ("320,", "320", "column 13: not valid JSON: expected `,` or `}`"),
            (LINE, "[1]", "the scene is [1], but must be an object"),
            (
                LINE,
                "{",
                "column 1: not valid JSON: EOF while parsing an object; a scene must be all on one line",
            ),
        ] {
            assert_eq!(parse(&LINE.replace(right, wrong)).err().unwrap().to_string(), message);
        }
    }

    #[test]
    fn other_spellings_mean_the_same() {
        let polygons = parse(LINE).unwrap().polygons;
        for (usual, other) in [("\"barred\"", "2"), ("barred", "Barred"), ("100", "100.0")] {
            assert_eq!(parse(&LINE.replace(usual, other)).unwrap().polygons, polygons);
        }
    }

    #[test]
    fn a_line_with_any_byte_changed_is_refused_or_answered() {
        let mut counts = [0; 2];
        for at in 0..LINE.len() {
            for other in ["", "0", "-", "99999", "e9", "]", "\"", "é"] {
                let room = parse(&[&LINE[..at], other, &LINE[at + 1..]].concat());
                counts[usize::from(room.is_ok())] += 1;
                let Ok(Room { scene, queries, .. }) = room else { continue };
                for Query { start, end, optimization } in queries {
                    scene.find_path(start, end, optimization, StartPolicy::Leave).unwrap();
                }
            }
        }
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }
}
