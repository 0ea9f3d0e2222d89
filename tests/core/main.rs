//! Tests of the pure core through its public interface. None needs a database.

mod audit;
mod automation;
mod backgammon;
mod boards;
mod clock;
mod cube;
mod fairness;
mod generator;
mod icelandic;
mod ids;
mod lifecycle;
mod literal;
mod long_nardy;
mod notation;
mod reference;
mod resignation;
mod svg;
mod table;
mod vectors;
mod whole_matches;
