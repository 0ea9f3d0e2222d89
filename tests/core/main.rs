//! Tests of the pure core through its public interface. None needs a database.

mod vectors;
