//! Sharing a training with helpers on other threads, without shared memory.
//!
//! Each worker competes over its own run of the rows, and then moves its own part of the units.
//! The result has the same bits for any number of workers, because a row's winners depend on
//! no other row, tallies add up exactly, and a unit's move depends on the whole tally alone.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::batch::{self, Part, Successors};
use super::competition::Share;
use super::messages::{Adaptation, Competed, Message, Order};
use super::tally::{FixedPoint, Tally};
use super::totals::Totals;
use super::{Assignment, Lattice, Map, Params, Update, schedule};
use crate::math::Matrix;
use crate::math::search::Wanted;
use crate::math::task::{pause, ranges};

/// Rows travel in messages of at most this many cells.
const CELLS_PER_MESSAGE: usize = 1 << 17;

/// How many of `cores` threads are worth giving to a training on `data`, its own included.
///
/// Each must have about a fifth of a second's work, to repay its start, and each adds its
/// messages to every epoch. The costs are rough nanoseconds.
pub fn useful_workers(data: &Matrix, params: &Params, cores: usize) -> usize {
    let (rows, cols) = params.grid_or_estimate(data.rows());
    let (units, width) = (rows as f64 * cols as f64, data.cols() as f64);
    let epochs: usize =
        schedule::phases(params.epochs, units.min(1e4) as usize, data.rows().max(1)).iter().sum();
    let epoch = data.rows() as f64 * (100.0 + width) + units * units * (1.0 + width / 100.0);
    let messages = 3e5 + 16.0 * units * width;
    let useful = (epoch * epochs as f64 / 2e8).min((epoch / messages).sqrt()) as usize;
    if params.update == Update::Online { 1 } else { useful.min(cores).max(1) }
}

/// A training's line to its [`Helper`](super::Helper)s. It knows nothing of threads: orders
/// leave through a function, and replies come back through [`Crew::deliver`].
///
/// Clones are the same crew. It serves one training at a time. The default has no helpers.
#[derive(Clone, Default)]
pub struct Crew(Rc<Mail>);

#[derive(Default)]
struct Mail {
    post: RefCell<Option<Box<Post>>>,
    /// Each helper's reply, until it is read.
    replies: RefCell<Vec<Option<Vec<u8>>>>,
    awaited: Cell<Option<usize>>,
}

type Post = dyn Fn(usize, &[u8]);

impl Crew {
    /// Takes on `helpers`, once, for the trainings that have not yet made a step. `post` must
    /// pass each order to the helper of that index, and keep them in order.
    pub fn hire(&self, helpers: usize, post: impl Fn(usize, &[u8]) + 'static) {
        self.0.post.replace(Some(Box::new(post)));
        self.0.replies.replace(vec![None; helpers]);
    }

    /// Takes what a helper answered.
    pub fn deliver(&self, helper: usize, reply: Vec<u8>) {
        if !reply.is_empty() {
            self.0.replies.borrow_mut()[helper] = Some(reply);
        }
    }

    /// Whether the training can do nothing until a reply is delivered.
    pub fn is_waiting(&self) -> bool {
        self.0.awaited.get().is_some_and(|helper| self.0.replies.borrow()[helper].is_none())
    }

    /// The helpers that get rows: every worker needs at least one.
    pub(super) fn team(&self, rows: usize) -> Team {
        Team { crew: self.clone(), rows, workers: (self.0.replies.borrow().len() + 1).min(rows) }
    }
}

/// A crew at work on one table. Worker 0 is the training itself.
pub(super) struct Team {
    crew: Crew,
    rows: usize,
    workers: usize,
}

impl Team {
    pub fn rows_of(&self, worker: usize) -> Range<usize> {
        let start = |worker| (self.rows as u64 * worker as u64 / self.workers as u64) as usize;
        start(worker)..start(worker + 1)
    }

    fn send(&self, worker: usize, order: &[u8]) {
        if let Some(post) = &*self.crew.0.post.borrow() {
            post(worker - 1, order);
        }
    }

    fn broadcast(&self, order: impl FnOnce() -> Order<'static>) {
        if self.workers > 1 {
            let order = order().encode();
            (1..self.workers).for_each(|worker| self.send(worker, &order));
        }
    }

    async fn reply<Reply: Message>(&self, worker: usize) -> Reply {
        let mail = &self.crew.0;
        pause().await;
        loop {
            let reply = mail.replies.borrow_mut()[worker - 1].take();
            mail.awaited.set(reply.is_none().then_some(worker - 1));
            match reply {
                Some(reply) => return Reply::decode(&reply),
                None => pause().await,
            }
        }
    }

    /// Gives each helper its rows.
    pub async fn deal(&self, data: &Matrix) {
        for worker in 1..self.workers {
            let (rows, cols) = (self.rows_of(worker), data.cols());
            self.send(worker, &Order::Begin { rows: rows.len(), cols }.encode());
            let cells = data.cells_of(rows);
            for piece in ranges(cells.len(), CELLS_PER_MESSAGE) {
                self.send(worker, &Order::Rows(cells[piece].to_vec()).encode());
                pause().await;
            }
        }
    }

    /// Tells the helpers what their rows compete for, and how they are tallied.
    pub fn brief(&self, lattice: &Lattice, fixed: &FixedPoint) {
        let (grid, shape, torus) =
            ((lattice.rows(), lattice.cols()), lattice.shape(), lattice.is_torus());
        self.broadcast(|| Order::Plan { grid, shape, torus, fixed: fixed.clone() });
    }

    /// The competition over all rows: the tally of all shares, and an assignment that is empty
    /// unless wanted `row_by_row`.
    pub async fn compete<'a>(
        &self,
        own: &'a mut Share,
        prototypes: &Matrix,
        wanted: Wanted,
        row_by_row: bool,
    ) -> (Cow<'a, Tally>, Assignment) {
        self.broadcast(|| Order::Compete {
            prototypes: prototypes.values().to_vec(),
            wanted,
            row_by_row,
        });
        own.compete(prototypes, wanted).await;
        let mut tally = Cow::Borrowed(&own.tally);
        let mut assignment =
            if row_by_row { own.assignment(prototypes).await } else { Assignment::default() };
        for worker in 1..self.workers {
            let mut theirs: Competed = self.reply(worker).await;
            theirs.tally.to_mut().add(&tally);
            tally = theirs.tally;
            assignment.best.extend(theirs.best);
            assignment.second.extend(theirs.second);
            assignment.squared_distance.extend(theirs.squared_distance);
        }
        (tally, assignment)
    }

    /// The batch update of the last competition's map.
    pub async fn adapt(
        &self,
        Map { lattice, prototypes }: &Map,
        totals: &mut Totals,
        adaptation: &Adaptation<'_>,
        spare: Option<Matrix>,
    ) -> Successors {
        let part = |index| Part { index, of: self.workers };
        for worker in 1..self.workers {
            self.send(worker, &Order::Adapt(adaptation.clone(), part(worker)).encode());
        }
        let mut next = batch::adapt(lattice, prototypes, totals, adaptation, part(0), spare).await;
        for worker in 1..self.workers {
            next.add(&self.reply(worker).await);
        }
        next
    }
}
