//! The pipeline against independent truth: worked examples, dense references and brute force.

mod support;

mod graphs;
mod languages;
mod rankers;
mod selectors;
mod sentences;
