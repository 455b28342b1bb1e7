//! Tells which blocks, topics and commands of two builds are the same, by what they say and do.

use crate::outline::{Act, Role};
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use wayfarer_core::hash;

/// The likeness of two acts that do not differ.
const SAME: usize = 100;
/// From this likeness on, two acts are one that has been edited.
const AKIN: usize = 50;
/// Only the start of a long block is compared.
const MOST_ACTS: usize = 32;
/// Where more than this many siblings or commands have changed at once, the rest count as new.
const MOST_CHANGED: usize = 512;

fn likeness(old: &Act, new: &Act) -> usize {
    match old.role {
        _ if (old.role, old.subject) != (new.role, new.subject) => 0,
        _ if (old.detail, old.words) == (new.detail, new.words) => SAME,
        Role::Line => {
            let shared = (old.words & new.words).count_ones();
            let all = (old.words | new.words).count_ones().max(1);
            (10 + 85 * shared / all) as usize
        }
        _ => 80,
    }
}

/// A hash that is equal for equal content.
pub fn signature(acts: &[Act]) -> u64 {
    acts.iter().fold(0, |sum, act| {
        hash::mix(hash::mix(sum, u64::from(act.subject) << 16 | u64::from(act.detail)), act.words)
    })
}

pub fn has_deed(acts: &[Act]) -> bool {
    acts.iter().any(|act| act.role == Role::Deed)
}

/// `None` if one block cannot be an edit of the other. Mere talk may be reworded wholly.
fn block_likeness(old: &[Act], new: &[Act]) -> Option<usize> {
    let is_talk = !has_deed(old) && !has_deed(new);
    let [old, new] = [old, new].map(|acts| &acts[..acts.len().min(MOST_ACTS)]);
    let best = |act, among: &[Act]| among.iter().map(|it| likeness(act, it)).max().unwrap_or(0);
    let is_kin = old.iter().any(|act| act.role != Role::Test && best(act, new) >= AKIN);
    let scores = old.iter().map(|act| best(act, new)).chain(new.iter().map(|act| best(act, old)));
    (is_kin || is_talk).then(|| scores.sum::<usize>() * SAME / (old.len() + new.len()).max(1))
}

/// For each old one, the position of the new one that it has become.
pub type Partners = Vec<Option<usize>>;

/// Pairs those that have no partner yet: the most alike first, and among those the nearest.
fn pair_rest(
    partners: &mut Partners,
    new_count: usize,
    score: impl Fn(usize, usize) -> Option<usize>,
) {
    let mut is_taken = vec![false; new_count];
    partners.iter().flatten().for_each(|&new| is_taken[new] = true);
    let free: Vec<_> = (0..new_count).filter(|&new| !is_taken[new]).take(MOST_CHANGED).collect();
    let mut candidates = Vec::new();
    for old in (0..partners.len()).filter(|&old| partners[old].is_none()).take(MOST_CHANGED) {
        let rank = |&new: &usize| Some((Reverse(score(old, new)?), old.abs_diff(new), old, new));
        candidates.extend(free.iter().filter_map(rank));
    }
    candidates.sort_unstable();
    for (_, _, old, new) in candidates {
        if partners[old].is_none() && !is_taken[new] {
            partners[old] = Some(new);
            is_taken[new] = true;
        }
    }
}

/// Pairs siblings that have one name.
pub fn pair_blocks(old: &[Vec<Act>], new: &[Vec<Act>]) -> Partners {
    let mut twins = BTreeMap::<u64, VecDeque<usize>>::new();
    for (at, acts) in new.iter().enumerate() {
        twins.entry(signature(acts)).or_default().push_back(at);
    }
    let mut partners: Partners =
        old.iter().map(|acts| twins.get_mut(&signature(acts))?.pop_front()).collect();
    pair_rest(&mut partners, new.len(), |from, to| block_likeness(&old[from], &new[to]));
    partners
}

/// Pairs the commands of two versions of a script, like a diff that also finds what has moved.
pub fn pair_commands(old: &[Act], new: &[Act]) -> Partners {
    let mut partners = unchanged(old, new);
    // A line that is wholly reworded is known only by standing between the same neighbours.
    let fixed = partners.clone();
    let stays = |from: usize, to: usize| {
        let before = fixed[..from].iter().rev().flatten().next();
        let after = fixed[from..].iter().flatten().next();
        before.is_none_or(|&it| it < to) && after.is_none_or(|&it| to < it)
    };
    pair_rest(&mut partners, new.len(), |from, to| match likeness(&old[from], &new[to]) {
        0 => None,
        score if stays(from, to) => Some(score + 1),
        score => (score >= AKIN).then_some(score),
    });
    partners
}

/// The longest run of commands that both versions have in the same order.
fn unchanged(old: &[Act], new: &[Act]) -> Partners {
    let is_same = |(old, new): &(&Act, &Act)| likeness(old, new) == SAME;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let mut partners = vec![None; old.len()];
    (0..head).for_each(|at| partners[at] = Some(at));
    (1..=tail).for_each(|back| partners[old.len() - back] = Some(new.len() - back));

    let [old, new] = [old, new].map(|it| &it[head..(it.len() - tail).min(head + MOST_CHANGED)]);
    let mut lengths = vec![vec![0_u16; new.len() + 1]; old.len() + 1];
    for from in (0..old.len()).rev() {
        for to in (0..new.len()).rev() {
            lengths[from][to] = match is_same(&(&old[from], &new[to])) {
                true => lengths[from + 1][to + 1] + 1,
                false => lengths[from + 1][to].max(lengths[from][to + 1]),
            };
        }
    }
    let (mut from, mut to) = (0, 0);
    while from < old.len() && to < new.len() {
        if is_same(&(&old[from], &new[to])) {
            partners[head + from] = Some(head + to);
            from += 1;
            to += 1;
        } else if lengths[from + 1][to] >= lengths[from][to + 1] {
            from += 1;
        } else {
            to += 1;
        }
    }
    partners
}
