//! Tests of som.
