//! Real clients' conversations, and GNU Go as the referee of our rules.

#[path = "../common/mod.rs"]
mod common;
mod conversations;
mod gnu_go;
