//! The OpenAPI document: current, fit for client generators, and changed only by addition.

mod additions;
mod breaks;
mod document;
mod generator_rules;
mod served;
