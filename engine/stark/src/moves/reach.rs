//! What the pointer can reach from where the player stands: hotspots, and points of the floor.

use super::key::position_of;
use super::survey::Survey;
use super::watch::Spot;
use crate::format::xrc::action;
use crate::scene::SCENE_SIZE;
use crate::ui::Intent;
use crate::world::{Hotspot, Place, View};
use glam::{IVec2, Vec2, Vec3};

/// The actions that clicks can start on a hotspot, given that it can be reached.
pub fn actions<'d: 's, 's>(view: View<'d, 's>, hotspot: Hotspot<'d>) -> Vec<i32> {
    let carried = view.possessions();
    let can_start = |&wanted: &i32| {
        let held = carried.iter().map(|item| item.index).find(|index| i32::from(*index) == wanted);
        if hotspot.item.is_inventory() {
            return held.is_some() || [action::LOOK, action::TALK].contains(&wanted);
        }
        match view.intent(hotspot, held) {
            Intent::Act(action) | Intent::Apply(action) => action == wanted,
            Intent::OpenMenu => [action::USE, action::LOOK, action::TALK].contains(&wanted),
            Intent::Nothing => false,
        }
    };
    view.runnable_actions(hotspot).into_iter().filter(can_start).collect()
}

/// Points of the open floor that between them show its shape and all that scripts test of it.
fn landmarks(survey: &Survey, view: View) -> Vec<Vec3> {
    let Some((ground, edges)) = view.ground().filter(|_| view.player().is_some()) else {
        return Vec::new();
    };
    let faces =
        (0..ground.floor.face_count()).filter(|face| ground.floor.is_face_open(edges, *face));
    let faces: Vec<_> = faces
        .filter_map(|face| Some((ground.floor.centre(face)?, ground.floor.corners(face)?)))
        .collect();
    let near = survey.spots(view).filter_map(|spot| match spot {
        Spot::Near(at, distance) => Some((position_of(view, at)?, distance as f32 * 0.75)),
        _ => None,
    });
    let around = near.flat_map(|(at, radius)| {
        [Vec3::ZERO, Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y].map(|way| at + way * radius)
    });
    let corners =
        faces.iter().flat_map(|(centre, corners)| corners.map(|corner| centre.lerp(corner, 0.9)));
    around.chain(faces.iter().map(|face| face.0)).chain(corners).collect()
}

/// The pixel of the scene that is nearest to a point of the world.
fn pixel_near(view: View, point: Vec3) -> Option<IVec2> {
    Some(view.project(point)?.round().as_ivec2().clamp(IVec2::ZERO, SCENE_SIZE - 1))
}

/// Where a click on a pixel sends the player, in figures that are short to write.
fn destination(view: View, pixel: IVec2) -> Option<Place> {
    let goal = view.walk_goal(pixel)?.truncate();
    view.on_floor((goal * 10.0).round() / 10.0).or_else(|| view.on_floor(goal))
}

/// A point that a click can send the player to in each other part of the floor that scripts
/// tell apart, with the tests that hold there.
pub fn zones(survey: &Survey, view: View) -> Vec<(Vec<bool>, Vec2)> {
    let (own, mut found) = (survey.spots_under_player(view), Vec::<(Vec<bool>, Vec2)>::new());
    if own.is_empty() {
        return found;
    }
    for pixel in landmarks(survey, view).into_iter().filter_map(|point| pixel_near(view, point)) {
        let Some(place) = destination(view, pixel) else { continue };
        let spots = survey.spots_at(view, place);
        if spots != own
            && found.iter().all(|(known, _)| *known != spots)
            && view.hotspot_at(pixel, None).is_none()
        {
            found.push((spots, place.position.truncate()));
        }
    }
    found
}

/// The furthest point in a direction of the screen that a click can send the player to, among
/// those that scripts cannot tell from where she stands.
pub fn furthest(survey: &Survey, view: View, direction: IVec2) -> Option<Vec2> {
    let own = survey.spots_under_player(view);
    let mut pixels: Vec<_> =
        landmarks(survey, view).into_iter().filter_map(|point| pixel_near(view, point)).collect();
    pixels.sort_by_key(|pixel| -pixel.dot(direction));
    pixels.into_iter().find_map(|pixel| {
        let place =
            destination(view, pixel).filter(|place| survey.spots_at(view, *place) == own)?;
        view.hotspot_at(pixel, None).is_none().then(|| place.position.truncate())
    })
}
