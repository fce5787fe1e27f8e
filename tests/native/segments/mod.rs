//! Tests of segments, profiles and polish.

mod a_count_is_wards_method;
mod any_map_is_cut;
mod groups_are_found;
mod measure;
mod no_false_gaps;
mod polish_mends_topology;
mod profiles_read_plainly;
mod tables;
