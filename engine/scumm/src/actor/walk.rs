//! Walking: a route through the boxes is a row of straight legs, each taken in steps.

use super::facing::{self, EAST, NORTH, SOUTH, WEST};
use super::geometry::{self, Gate};
use super::motion::{IN_LEG, LAST, NEW, TURNING};
use super::{Actor, Cue, Stage};
use crate::resource::{Class, Point, Version};
use serde::{Deserialize, Serialize};

/// 1 in the fixed-point numbers of a velocity.
const ONE: i64 = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    pub target_facing: u16,
    speed: [u16; 2],
    destination: Option<Point>,
    destination_box: u8,
    final_angle: Option<i32>,
    /// The box into which the leg leads.
    route_box: u8,
    leg: Leg,
    /// Version 4 falls back on it when no box is in reach.
    last_snap: Point,
}

impl Walk {
    pub fn reset(&mut self, facing: i32) {
        self.target_facing = facing.rem_euclid(360) as u16;
        self.speed = [8, 2];
        self.last_snap = Point::default();
    }

    pub fn end_in(&mut self, walk_box: u8) {
        self.destination = None;
        self.destination_box = walk_box;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Leg {
    origin: Point,
    end: Point,
    velocity: [i32; 2],
    fractions: [u16; 2],
}

impl Leg {
    fn new(origin: Point, end: Point, speed: [u16; 2]) -> Self {
        let (dx, dy) = (i64::from(end.x - origin.x), i64::from(end.y - origin.y));
        let [speed_x, speed_y] = speed.map(i64::from);
        let mut vy = ONE * speed_y * dy.signum();
        let mut vx = if dy == 0 { ONE * speed_y * dx } else { vy * dx / dy };
        if (vx / ONE).abs() > speed_x {
            vx = ONE * speed_x * dx.signum();
            vy = vx * dy / dx;
        }
        let velocity = [vx, vy].map(|it| it.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Self { origin, end, velocity, fractions: [0; 2] }
    }

    fn heading(&self) -> i32 {
        let [vx, vy] = self.velocity;
        match 3 * (self.end.y - self.origin.y).abs() > (self.end.x - self.origin.x).abs() {
            true if vy > 0 => SOUTH,
            true => NORTH,
            false if vx > 0 => EAST,
            false => WEST,
        }
    }

    /// The position after a step, or `None` if the leg is behind it already.
    fn step(&mut self, position: Point, scale: [u8; 2]) -> Option<Point> {
        let [position, origin, end] =
            [position, self.origin, self.end].map(|it| [it.x, it.y].map(i64::from));
        let beyond =
            |axis: usize, at: i64| (at - origin[axis]).abs() - (end[axis] - origin[axis]).abs();
        if beyond(0, position[0]) >= 0 && beyond(1, position[1]) >= 0 {
            return None;
        }
        let [x, y] = [0, 1].map(|axis| {
            let exact = position[axis] * ONE
                + i64::from(self.fractions[axis])
                + i64::from(self.velocity[axis] >> 8) * i64::from(scale[axis]);
            self.fractions[axis] = exact as u16;
            (if beyond(axis, exact >> 16) > 0 { end[axis] } else { exact >> 16 }) as i32
        });
        Some(Point::new(x, y))
    }
}

impl Actor {
    /// Where it is, the end of its leg and its goal. The legs between are found as it walks.
    pub fn way_ahead(&self) -> Vec<Point> {
        let leg_end = (self.motion & IN_LEG != 0).then_some(self.walk.leg.end);
        [Some(self.position), leg_end, self.walk.destination].into_iter().flatten().collect()
    }

    /// The nearest point at which it can stand.
    pub fn snap(&mut self, stage: Stage, target: Point) -> Point {
        self.snap_to_box(stage, target.wrapped()).0
    }

    pub(super) fn snap_to_box(&mut self, stage: Stage, target: Point) -> (Point, u8) {
        let no_box = stage.version().no_box();
        if self.ignores_boxes {
            return (target, no_box);
        }
        match stage.boxes.snap(target, self.has_class(stage, Class::Player)) {
            Some((point, walk_box)) => {
                self.walk.last_snap = point;
                (point, walk_box)
            }
            None if stage.version() == Version::V4 => (self.walk.last_snap, no_box),
            None => (target, no_box),
        }
    }

    pub fn set_speed(&mut self, stage: Stage, x: i32, y: i32) {
        let speed = [x as u16, y as u16];
        if std::mem::replace(&mut self.walk.speed, speed) != speed && self.motion != 0 {
            self.begin_leg(stage, self.walk.leg.end);
        }
    }

    /// Sets out for a point, where it is to turn to `angle`.
    pub fn walk_to(&mut self, stage: Stage, target: Point, angle: Option<i32>) {
        let mut target = target.wrapped();
        if stage.version() > Version::V4 {
            target = self.snap(stage, target);
        }
        if !self.is_in(stage) {
            self.position = target;
            if let Some(angle) = angle.filter(|_| !self.ignores_turns) {
                self.facing = angle.rem_euclid(360);
            }
            return;
        }
        let mut target_box = self.walk.destination_box;
        if self.ignores_boxes {
            target_box = stage.version().no_box();
            self.walk_box = target_box;
        } else {
            if !stage.boxes.contains(target_box.into(), target) {
                (target, target_box) = self.snap_to_box(stage, target);
            }
            let is_same = self.walk.destination == Some(target) && self.walk.final_angle == angle;
            if self.motion != 0 && is_same {
                return;
            }
        }
        if self.position == target {
            if let Some(angle) = angle.filter(|&angle| angle != self.facing) {
                self.turn(angle);
            }
            return;
        }
        self.walk.destination = Some(target);
        self.walk.destination_box = target_box;
        self.walk.final_angle = angle;
        self.walk.route_box = self.walk_box;
        self.motion = self.motion & IN_LEG | NEW;
    }

    /// One frame of walking or turning.
    pub fn walk(&mut self, stage: Stage) {
        if self.motion & NEW != 0 {
            self.motion &= !NEW;
            return self.plan(stage);
        }
        if self.motion == 0 || (self.motion & IN_LEG != 0 && self.step(stage)) {
            return;
        }
        if self.motion & LAST != 0 {
            self.arrive(stage);
        } else if self.motion & TURNING != 0 {
            match facing::next(self, stage, self.walk.target_facing.into(), None) {
                same if same == self.facing => self.motion = 0,
                next => self.face(stage, next),
            }
        } else {
            self.set_box(stage, self.walk.route_box);
            self.motion = 0;
            self.plan(stage);
        }
    }

    fn arrive(&mut self, stage: Stage) {
        self.motion = 0;
        self.set_box(stage, self.walk.destination_box);
        self.start_animation(stage, self.animations.stand);
        let target = i32::from(self.walk.target_facing);
        if let Some(angle) = self.walk.final_angle.filter(|&angle| angle != target) {
            self.turn(angle);
        }
    }

    /// Begins the next leg.
    fn plan(&mut self, stage: Stage) {
        let destination = self.walk.destination.unwrap_or(self.position);
        let last_box = self.walk.destination_box;
        if self.walk_box == stage.version().no_box() {
            self.set_box(stage, last_box);
            self.walk.route_box = last_box;
        }
        // A stored matrix may lead in a circle.
        let mut tries = 0..=stage.boxes.len();
        while self.walk_box != last_box {
            let next = tries.next().and(stage.boxes.next(self.walk_box.into(), last_box.into()));
            let Some(next) = next else {
                self.walk.destination_box = self.walk_box;
                self.motion |= LAST;
                return;
            };
            self.walk.route_box = next;
            let goal = (next == last_box).then_some(destination);
            let Some(gate) = self.way_into(stage, next, goal) else { break };
            if self.begin_leg(stage, gate) {
                return;
            }
            self.set_box(stage, next);
        }
        self.motion |= LAST;
        self.begin_leg(stage, destination);
    }

    /// The point at which to enter the next box; `None` if it can go straight for the goal.
    fn way_into(&self, stage: Stage, next: u8, goal: Option<Point>) -> Option<Point> {
        let (from, next) = (stage.boxes.get(self.walk_box.into())?, stage.boxes.get(next.into())?);
        match Gate::between(from, next) {
            Some(gate) => gate.crossing(self.position, goal),
            None => Some(geometry::nearest(next, self.position).0),
        }
    }

    /// Takes the first step too. Returns whether there are more to take.
    fn begin_leg(&mut self, stage: Stage, end: Point) -> bool {
        if self.position == end {
            return false;
        }
        self.walk.leg = Leg::new(self.position, end, self.walk.speed);
        self.walk.target_facing = self.walk.leg.heading() as u16;
        self.step(stage)
    }

    /// Returns whether the leg goes on.
    fn step(&mut self, stage: Stage) -> bool {
        self.redraw = true;
        let velocity = Some(self.walk.leg.velocity);
        let facing = facing::next(self, stage, self.walk.target_facing.into(), velocity);
        let is_starting = self.motion & IN_LEG == 0 && self.animation != self.animations.walk;
        if facing != self.facing || is_starting {
            if self.walk_script == 0 {
                self.face(stage, facing);
                self.start_animation(stage, self.animations.walk);
            } else {
                self.cues.push(Cue::WalkScript { script: self.walk_script, facing });
            }
        }
        let route_box = self.walk.route_box;
        if route_box != self.walk_box && stage.boxes.contains(route_box.into(), self.position) {
            self.set_box(stage, route_box);
        }
        let stepped = self.walk.leg.step(self.position, [self.scale_x, self.scale_y]);
        self.position = stepped.unwrap_or(self.position);
        let goes_on = stepped.is_some_and(|position| position != self.walk.leg.end);
        self.motion = if goes_on { self.motion | IN_LEG } else { self.motion & !IN_LEG };
        goes_on
    }
}
