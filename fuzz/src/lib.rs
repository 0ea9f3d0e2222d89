//! What the fuzz targets share.

pub mod imports;
pub mod json;
