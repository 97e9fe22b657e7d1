//! Matches and regression suites for any GTP engine.
