//! The numerical methods that learners share. They know nothing of text.

pub mod dual;
pub mod lbfgs;
