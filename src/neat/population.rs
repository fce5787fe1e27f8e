//! Generations of genomes, born and judged one at a time.

use super::mutation::mutate;
use super::reproduction::{Birth, outranks, plan};
use super::species::Speciation;
use super::{Dice, GENES, Genome, Innovations, Settings, cross};

/// A genome and how it was judged.
#[derive(Clone, Debug, Default)]
pub struct Member {
    /// Its genes.
    pub genome: Genome,
    /// Finite; higher is better.
    pub fitness: f64,
}

/// A population that keeps its exact size and never loses its best genome.
///
/// All but [`advance`](Self::advance) is meant for a complete generation.
pub struct Population {
    inputs: u16,
    outputs: u16,
    settings: Settings,
    members: Vec<Member>,
    parents: Vec<Member>,
    /// The plan for this generation; empty for the first.
    births: Vec<Birth>,
    born: usize,
    speciation: Speciation,
    innovations: Innovations,
    dice: Dice,
}

impl Population {
    /// A population of `size` genomes, none of them born yet.
    pub fn new(inputs: u16, outputs: u16, size: usize, settings: Settings, seed: u32) -> Self {
        Self {
            inputs,
            outputs,
            settings,
            members: vec![Member::default(); size],
            parents: vec![Member::default(); size],
            births: vec![],
            born: 0,
            speciation: Speciation::new(),
            innovations: Innovations::new(inputs, outputs),
            dice: Dice::new(seed),
        }
    }

    /// Makes one genome, has `judge` give its fitness, and says whether that completed a
    /// generation. The next call then starts another. An unchanged copy keeps its fitness.
    pub fn advance(&mut self, judge: &mut dyn FnMut(&Genome) -> f64) -> bool {
        if self.born == self.members.len() {
            self.start_generation();
        }
        let most_links = GENES.most as usize / self.members.len();
        let birth = self.births.get(self.born).copied();
        let Member { genome, fitness } = &mut self.members[self.born];
        match birth {
            None => *genome = Genome::minimal(self.inputs, self.outputs, &mut self.dice),
            Some(Birth { parent, mate, is_copy, .. }) => {
                genome.copy(&self.parents[parent].genome);
                if let Some(mate) = mate {
                    cross(genome, &self.parents[mate].genome, &mut self.dice);
                }
                if !is_copy {
                    mutate(
                        genome,
                        &self.settings,
                        most_links,
                        &mut self.innovations,
                        &mut self.dice,
                    );
                }
            }
        }
        let copied = birth.filter(|birth| birth.is_copy);
        *fitness = copied.map_or_else(|| judge(genome), |birth| self.parents[birth.parent].fitness);
        let home = birth.map_or(0, |birth| birth.species);
        self.speciation.place(self.born, home, &self.members, &self.parents);
        self.born += 1;
        let complete = self.born == self.members.len();
        if complete {
            self.speciation.end_generation();
        }
        complete
    }

    fn start_generation(&mut self) {
        let champion = self.best_index();
        plan(
            &mut self.births,
            &self.members,
            champion,
            &mut self.speciation.species,
            self.settings.baseline,
            &mut self.dice,
        );
        self.speciation.start_generation(self.settings.species, &mut self.dice);
        self.innovations.start_generation();
        std::mem::swap(&mut self.members, &mut self.parents);
        self.born = 0;
    }

    fn best_index(&self) -> usize {
        let better = |best, next| if outranks(&self.members, next, best) { next } else { best };
        (1..self.members.len()).fold(0, better)
    }

    /// The fittest member; of equals, the smallest.
    pub fn champion(&self) -> &Member {
        &self.members[self.best_index()]
    }

    /// The members.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// One member, to tune its weights or judge it again.
    pub fn member_mut(&mut self, index: usize) -> &mut Member {
        &mut self.members[index]
    }

    /// The index of the better of two members drawn at random.
    pub fn tournament(&mut self) -> usize {
        let [a, b] = [(); 2].map(|()| self.dice.below(self.members.len()));
        if outranks(&self.members, b, a) { b } else { a }
    }

    /// Each species' id and size, oldest first.
    pub fn species(&self) -> impl Iterator<Item = (u32, u32)> {
        self.speciation.species.iter().map(|species| (species.id, species.members.len() as u32))
    }

    /// Forgets each species' best fitness, which means nothing once the judge has changed.
    pub fn forget_records(&mut self) {
        self.speciation.species.iter_mut().for_each(|species| species.record = f64::NEG_INFINITY);
    }
}
