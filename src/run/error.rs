//! Why a run, a model or a link is refused.

use thiserror::Error;

use crate::limits::OverLimit;
use crate::{kmeans, neat_clu, segments, som, table};

/// A value, or the sentence that says why there is none.
pub type Result<T> = std::result::Result<T, Error>;

/// One clear sentence for the user.
#[derive(Debug, Error)]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum Error {
    #[error("There is no setting called '{0}'.")]
    UnknownSetting(String),
    #[error("The setting {name} must be {expected}, not {value}.")]
    Setting { name: &'static str, value: String, expected: &'static str },
    #[error("The {method} method does not use {name}: leave it out, or choose {users}.")]
    UnusedSetting { name: &'static str, method: &'static str, users: String },
    #[error("{rows} rows are too few to hold some out: turn off polish and the held-out share.")]
    TooFewToHoldOut { rows: usize },
    #[error("The experiment needs at least {least} rows, and this table has {rows}.")]
    TooFewForExperiment { rows: usize, least: usize },
    #[error("The table has other rows than it had when it was labelled: train or apply again.")]
    TableChanged,
    #[error("The run has not finished yet.")]
    Unfinished,
    #[error("The fitness can change only while a network is evolving.")]
    NotEvolving,
    #[error("Only a map has units and segments.")]
    NotAMap,
    #[error("There are {names} names for {clusters} clusters: give one name each at most.")]
    TooManyNames { names: usize, clusters: usize },
    #[error("This is not a Hexloom model file.")]
    NotAModel,
    #[error("This model file is damaged: {0}.")]
    DamagedModel(String),
    #[error("This link is damaged, perhaps cut short when it was copied: ask for it again.")]
    DamagedLink,
    #[error(
        "This {kind} has format version {found}, but this Hexloom reads up to version {known}: update Hexloom."
    )]
    NewerVersion { kind: &'static str, found: u64, known: u64 },
    #[error(transparent)]
    Limit(#[from] OverLimit),
    #[error(transparent)]
    Table(#[from] table::Error),
    #[error(transparent)]
    Map(#[from] som::Error),
    #[error(transparent)]
    Segments(#[from] segments::Error),
    #[error(transparent)]
    Evolution(#[from] neat_clu::Error),
    #[error(transparent)]
    KMeans(#[from] kmeans::Error),
}
