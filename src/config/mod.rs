//! Text in, checked rules out: keys, house-rule files, strategies and tables.

pub(crate) mod assignment;
pub(crate) mod file;
pub(crate) mod goal;
pub(crate) mod house_rules;
pub(crate) mod numbers;
pub(crate) mod sheet;
pub(crate) mod stacking_log;
mod strategies;
mod tables;
pub(crate) mod templates;
pub(crate) mod variant_config;
pub(crate) mod vary;
