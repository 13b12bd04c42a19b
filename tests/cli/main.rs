//! Tests of the program as users run it, against closed forms and brute force.

mod exact;
mod figures;
mod harness;
mod input;
mod run;
mod straight;
