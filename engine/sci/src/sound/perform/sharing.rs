//! How the songs that play at once share a device's channels and voices.

use crate::sound::format::song::Channel;
use std::ops::RangeInclusive;

/// The holder of each of a device's channels.
pub type Map = [Option<Claim>; 16];

/// A channel of a song that wants to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub song: u32,
    pub channel: Channel,
    pub is_bed: bool,
}

impl Claim {
    pub fn is(&self, song: u32, channel: u8) -> bool {
        (self.song, self.channel.number) == (song, channel)
    }

    fn is_fixed(&self) -> bool {
        self.channel.is_fixed || self.is_bed
    }

    fn is_essential(&self) -> bool {
        self.channel.rank == 0
    }
}

pub struct Capacity {
    pub channels: RangeInclusive<usize>,
    pub voices: u8,
    /// A bed's channel that lacks voices is left out, and evicts nobody.
    pub beds_yield: bool,
}

/// Every channel keeps its own number.
pub fn by_number(claims: &[Claim]) -> Map {
    std::array::from_fn(|at| claims.iter().find(|it| usize::from(it.channel.number) == at).copied())
}

/// `claims` are in the order of the playlist. Channels of the `old` map stay where they can.
pub fn share(claims: &[Claim], capacity: &Capacity, old: &Map) -> Map {
    let mut plan = Plan { map: Map::default(), capacity, claims };
    for song in claims.chunk_by(|a, b| a.song == b.song) {
        let before_song = plan.map;
        for claim in song.iter().filter(|claim| !claim.channel.is_direct) {
            if claim.is_bed && capacity.beds_yield && !plan.has_voices_for(claim) {
                continue;
            }
            let before_claim = plan.map;
            if plan.place(*claim).is_some() {
                continue;
            }
            plan.map = before_claim;
            if claim.is_essential() {
                plan.map = before_song;
                break;
            }
        }
    }
    let chosen = std::mem::take(&mut plan.map);
    plan.settle(&chosen, old);
    plan.map
}

struct Plan<'a> {
    map: Map,
    capacity: &'a Capacity,
    claims: &'a [Claim],
}

impl Plan<'_> {
    fn place(&mut self, claim: Claim) -> Option<()> {
        let own = usize::from(claim.channel.number);
        let number = match self.map[own] {
            _ if !claim.is_fixed() => self.make_room(&claim)?,
            None => own,
            Some(holder) if holder.is_fixed() => {
                (claim.is_essential() && !holder.is_essential()).then_some(own)?
            }
            Some(_) => {
                let free = self.make_room(&claim)?;
                self.map.swap(own, free);
                own
            }
        };
        self.map[number] = None;
        while !self.has_voices_for(&claim) {
            self.evict_for(&claim)?;
        }
        self.map[number] = Some(claim);
        Some(())
    }

    fn has_voices_for(&self, claim: &Claim) -> bool {
        let all = self.map.iter().flatten().chain([claim]);
        all.map(|claim| u32::from(claim.channel.voices)).sum::<u32>() <= self.capacity.voices.into()
    }

    fn highest_free(&self) -> Option<usize> {
        self.capacity.channels.clone().rfind(|&number| self.map[number].is_none())
    }

    fn make_room(&mut self, claim: &Claim) -> Option<usize> {
        while self.highest_free().is_none() {
            self.evict_for(claim)?;
        }
        self.highest_free()
    }

    fn evict_for(&mut self, claim: &Claim) -> Option<()> {
        let songs_after = |song| self.claims.iter().rev().position(|other| other.song == song);
        let holders = (0..).zip(self.map).filter_map(|(number, holder)| Some((number, holder?)));
        let (number, _): (usize, _) = holders
            .filter(|(_, holder)| claim.is_essential() && !holder.is_essential())
            .min_by_key(|(_, holder)| (songs_after(holder.song), holder.channel.rank))?;
        self.map[number] = None;
        Some(())
    }

    /// Gives the chosen channels their real numbers.
    fn settle(&mut self, chosen: &Map, old: &Map) {
        self.map = chosen.map(|claim| claim.filter(Claim::is_fixed));
        let mut homeless = Vec::new();
        for claim in chosen.iter().flatten().filter(|claim| !claim.is_fixed()) {
            let was =
                |it: &Option<Claim>| it.is_some_and(|it| it.is(claim.song, claim.channel.number));
            match old.iter().position(was).filter(|&number| self.map[number].is_none()) {
                Some(number) => self.map[number] = Some(*claim),
                None => homeless.push(*claim),
            }
        }
        for claim in homeless.into_iter().rev() {
            if let Some(number) = self.highest_free() {
                self.map[number] = Some(claim);
            }
        }
    }
}
