//! Long computations that hand control back at short intervals.
//!
//! An `async fn` serves as a coroutine here: it reads as the plain loop that it is, and calls
//! [`pause`] after each bounded piece of work. Nothing waits on a clock or a thread.

use std::future::poll_fn;
use std::ops::Range;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Multiply-adds, or work of that size, between two pauses: a few milliseconds.
const WORK_PER_PIECE: usize = 1 << 23;

/// A computation under way.
pub struct Task<Output>(Pin<Box<dyn Future<Output = Output>>>);

impl<Output> Task<Output> {
    /// Holds `work` without starting it.
    pub fn new(work: impl Future<Output = Output> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Runs to the next pause, or to the end, after which the task must be dropped.
    pub fn step(&mut self) -> Poll<Output> {
        self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()))
    }
}

/// Runs `work` to its end, through every pause.
pub fn complete<Output>(work: impl Future<Output = Output>) -> Output {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}

/// Ends the current [`Task::step`].
pub fn pause() -> impl Future<Output = ()> {
    let mut paused = false;
    poll_fn(
        move |_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
}

/// Cuts `count` items, each of about `cost` multiply-adds, into pieces to pause between.
pub fn pieces(count: usize, cost: usize) -> impl Iterator<Item = Range<usize>> {
    ranges(count, (WORK_PER_PIECE / cost.max(1)).max(1))
}

/// Cuts `0..count` into ranges of `size`; the last may be shorter.
pub fn ranges(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// Pauses once enough work of uneven size has added up.
#[derive(Default)]
pub struct Pace(usize);

impl Pace {
    /// Notes that about `cost` multiply-adds were done.
    pub async fn spend(&mut self, cost: usize) {
        self.0 += cost;
        if self.0 >= WORK_PER_PIECE {
            self.0 = 0;
            pause().await;
        }
    }
}
