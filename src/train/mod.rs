//! Fitting the assets.
