//! The opcodes that branch on a question.

use crate::format::opcode::Op;
use crate::tree::*;
use crate::world::World;

impl<'d> World<'d> {
    pub(super) fn answer(&mut self, at: Node<'d>, op: Op<'d>) -> Option<bool> {
        use Op::*;
        Some(match op {
            IsKnowledgeBooleanSet { variable } => self.read(at, variable)?.boolean,
            IsKnowledgeIntegerInRange { variable, min, max } => {
                (min..=max).contains(&self.read(at, variable)?.integer)
            }
            IsKnowledgeIntegerAbove { variable, value } => self.read(at, variable)?.integer > value,
            IsKnowledgeIntegerEqual { variable, value } => {
                self.read(at, variable)?.integer == value
            }
            IsKnowledgeIntegerLower { variable, value } => self.read(at, variable)?.integer < value,
            IsRandom { chance } => self.state.random(0, 100) < chance.into(),
            IsLocation2D {} => self.view().location()?.layer_3d().is_none(),
            IsInventoryOpen {} => self.state.ui.inventory.open,
            IsScriptEnabled { script } => {
                let script = self.resolve(at, script)?;
                self.view().is_enabled(script)
            }
            IsScriptActive { script } => {
                let script: Script = self.resolve(at, script)?;
                // One without a start never runs, but it is not idle either.
                self.view().is_active(script) || script.entry_point().is_none()
            }
            IsItemEnabled { item } => {
                let item: Item = self.resolve(at, item)?;
                self.get(item).enabled
            }
            IsItemActivity { item, activity } => {
                let item = self.instance_at(at, item)?;
                self.get(item).activity == activity
            }
            IsOnFloorField { item, field } => {
                let (item, field): (_, FloorField) =
                    (self.instance_at(at, item)?, self.resolve(at, field)?);
                *field.data.faces.get(usize::try_from(self.get(item).face).ok()?)? != 0
            }
            IsItemOnPlace { item, place } => {
                let (item, place) = (self.instance_at(at, item)?, self.place(at, place)?);
                self.get(item).position == place.position
            }
            IsItemNearPlace { item, place, distance } => {
                let (item, place) = (self.instance_at(at, item)?, self.place(at, place)?);
                self.get(item).position.distance(place.position) < distance as f32
            }
            IsAnimPlaying { anim } => {
                let anim: Anim = self.resolve(at, anim)?;
                self.get(anim).users > 0
            }
            IsAnimAtTime { anim, ms } => {
                let anim: Anim = self.resolve(at, anim)?;
                !anim.is_timed()
                    || self.get(anim).users == 0
                    || i64::from(self.view().time_reached(anim)) >= ms.into()
            }
            IsAnimScriptItemReached { step } => {
                let step: AnimScriptItem = self.resolve(at, step)?;
                let script: AnimScript = step.ancestor()?;
                self.get(script).next as usize >= step.ordinal()
            }
            _ => return None,
        })
    }
}
