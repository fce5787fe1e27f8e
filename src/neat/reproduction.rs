//! Who breeds, and how much: fitness sharing (§3.3) and selection (§4.1).

use super::species::Species;
use super::{Dice, Member};

/// A species that has not improved for this many generations has no offspring…
const STAGNATION: u32 = 15;
/// …unless it is among this many best, so that the population never dies out.
const PROTECTED_SPECIES: usize = 2;
/// A species with more members than this has its champion copied unchanged.
const CHAMPION_SPECIES_SIZE: usize = 5;
const MUTATION_ALONE: f32 = 0.25;
const INTERSPECIES_MATING: f32 = 0.001;

/// How one child is to be made.
#[derive(Clone, Copy)]
pub struct Birth {
    /// The only or the fitter parent.
    pub parent: usize,
    pub mate: Option<usize>,
    /// Whether the child is the parent unchanged.
    pub is_copy: bool,
    /// The index of the species that it is born to.
    pub species: usize,
}

/// Whether member `a` ranks above `b`: fitter, or as fit and smaller.
pub fn outranks(members: &[Member], a: usize, b: usize) -> bool {
    let (a, b) = (&members[a], &members[b]);
    a.fitness > b.fitness || (a.fitness == b.fitness && a.genome.links.len() < b.genome.links.len())
}

/// Plans one birth for each member. The first is a copy of the `champion`.
pub fn plan(
    births: &mut Vec<Birth>,
    members: &[Member],
    champion: usize,
    all: &mut [Species],
    baseline: f32,
    dice: &mut Dice,
) {
    all.iter_mut().for_each(|species| review(species, members));
    let home = all.iter().position(|species| species.members.contains(&champion)).unwrap_or(0);
    let copy = |parent, species| Birth { parent, mate: None, is_copy: true, species };
    births.clear();
    births.push(copy(champion, home));
    for (index, share) in cumulative_shares(members, all, baseline).into_iter().enumerate() {
        let species = &all[index];
        let end = 1 + (share * (members.len() - 1) as f64).round() as usize;
        if index != home && species.members.len() > CHAMPION_SPECIES_SIZE && births.len() < end {
            births.push(copy(species.members[0], index));
        }
        while births.len() < end {
            births.push(pair(members, all, index, dice));
        }
    }
}

/// The best fifth of a species breeds.
fn breeders(species: &Species) -> usize {
    species.members.len() / 5 + 1
}

/// Moves a species' breeders to the front, best first, and notes whether it has improved.
fn review(species: &mut Species, members: &[Member]) {
    // An insertion sort that keeps only the front in order.
    let front = breeders(species);
    let ranked = &mut species.members;
    for next in 1..ranked.len() {
        let (mut at, mut above) = (next, next.min(front));
        while above > 0 && outranks(members, ranked[at], ranked[above - 1]) {
            ranked.swap(at, above - 1);
            (at, above) = (above - 1, above - 1);
        }
    }
    let best = members[ranked[0]].fitness;
    species.stagnant_for = if best > species.record { 0 } else { species.stagnant_for + 1 };
    species.record = species.record.max(best);
}

/// The running total, up to 1, of each species' share of the offspring. Sharing divides a fitness
/// by the species' size, so a share follows the species' mean, measured from the `baseline`.
fn cumulative_shares(members: &[Member], all: &[Species], baseline: f32) -> Vec<f64> {
    let mut fitnesses: Vec<f64> = members.iter().map(|member| member.fitness).collect();
    let rank = (baseline * (members.len() - 1) as f32) as usize;
    let zero = *fitnesses.select_nth_unstable_by(rank, f64::total_cmp).1;
    let best = |index: usize| members[all[index].members[0]].fitness;
    let breeds = |index: usize| {
        let ahead = |&other: &usize| (best(other), index) > (best(index), other);
        all[index].stagnant_for < STAGNATION
            || (0..all.len()).filter(ahead).nth(PROTECTED_SPECIES - 1).is_none()
    };
    let mut total = 0.0;
    let mut totals = Vec::with_capacity(all.len());
    for (index, species) in all.iter().enumerate() {
        if breeds(index) {
            let sum: f64 =
                species.members.iter().map(|&at| (members[at].fitness - zero).max(0.0)).sum();
            // The floor shares the offspring evenly when all genomes are equally fit.
            total += (sum / species.members.len() as f64).max(f64::MIN_POSITIVE);
        }
        totals.push(total);
    }
    totals.iter_mut().for_each(|running| *running /= total);
    totals
}

fn pair(members: &[Member], all: &[Species], species: usize, dice: &mut Dice) -> Birth {
    let draw = |from: &Species, dice: &mut Dice| from.members[dice.below(breeders(from))];
    let first = draw(&all[species], dice);
    let (mut parent, mut mate) = (first, None);
    if !dice.chance(MUTATION_ALONE) {
        let other = if dice.chance(INTERSPECIES_MATING) { dice.below(all.len()) } else { species };
        let second = draw(&all[other], dice);
        let swap = outranks(members, second, first);
        (parent, mate) = if swap { (second, Some(first)) } else { (first, Some(second)) };
    }
    Birth { parent, mate, is_copy: false, species }
}
