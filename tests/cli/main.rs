//! Tests of the program as users run it, against closed forms and brute force.

mod circular;
mod classify;
mod curved;
mod custom;
mod custom_general;
mod custom_play;
mod custom_zones;
mod discrete;
mod exact;
mod faults;
mod figures;
mod grid;
mod harness;
mod input;
mod library;
mod manual;
mod mesh;
mod play;
mod released;
mod run;
mod saved;
mod schema;
mod straight;
mod sweep;
mod three_states;
