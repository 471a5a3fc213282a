//! The pipeline against independent truth: worked examples, dense references and brute force.

mod support;

mod generate;
mod graphs;
mod languages;
mod manifold;
mod rankers;
mod selectors;
mod sentences;
