//! Speciation (§3.3), which protects a new structure while its weights catch up.

use super::{Dice, Genome, Member, compatibility};

const THRESHOLD: f32 = 3.0;
const LEAST_THRESHOLD: f32 = 0.1;

pub struct Species {
    pub id: u32,
    /// Indices into the generation that is being born.
    pub members: Vec<usize>,
    /// The best fitness that it has had, and the generations since that rose.
    pub record: f64,
    pub stagnant_for: u32,
    representative: Representative,
}

#[derive(Clone, Copy)]
enum Representative {
    Parent(usize),
    Founder(usize),
}

/// The living species, oldest first.
pub struct Speciation {
    pub species: Vec<Species>,
    threshold: f32,
    founded: u32,
}

impl Speciation {
    pub fn new() -> Self {
        Self { species: vec![], threshold: THRESHOLD, founded: 0 }
    }

    /// Empties each species, and has a random past member stand for it. With a `target` count,
    /// also moves the threshold toward it.
    pub fn start_generation(&mut self, target: Option<usize>, dice: &mut Dice) {
        for species in &mut self.species {
            let member = species.members[dice.below(species.members.len())];
            species.representative = Representative::Parent(member);
            species.members.clear();
        }
        match target.map(|target| self.species.len().cmp(&target)) {
            Some(std::cmp::Ordering::Greater) => self.threshold *= 1.15,
            Some(std::cmp::Ordering::Less) => {
                self.threshold = (self.threshold * 0.87).max(LEAST_THRESHOLD);
            }
            _ => {}
        }
    }

    /// Puts a child in its parent's species, `home`, or else the first compatible one, or else a
    /// new one.
    pub fn place(&mut self, child: usize, home: usize, children: &[Member], parents: &[Member]) {
        let genome = &children[child].genome;
        let fits = |species: &Species| {
            let other: &Genome = match species.representative {
                Representative::Parent(index) => &parents[index].genome,
                Representative::Founder(index) => &children[index].genome,
            };
            // The difference in size is a quick lower bound.
            (genome.links.len().abs_diff(other.links.len()) as f32) < self.threshold
                && compatibility(genome, other) < self.threshold
        };
        let at_home = self.species.get(home).is_some_and(fits);
        match at_home.then_some(home).or_else(|| self.species.iter().position(fits)) {
            Some(index) => self.species[index].members.push(child),
            None => {
                self.species.push(Species {
                    id: self.founded,
                    members: vec![child],
                    record: f64::NEG_INFINITY,
                    stagnant_for: 0,
                    representative: Representative::Founder(child),
                });
                self.founded += 1;
            }
        }
    }

    /// Drops the species that no child joined.
    pub fn end_generation(&mut self) {
        self.species.retain(|species| !species.members.is_empty());
    }
}
