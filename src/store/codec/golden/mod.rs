//! Bytes that must be written and read for ever. Those of format 1 were made by 0.1.0's encoder. Add; never edit.

mod events;
mod samples;
mod snapshots;
