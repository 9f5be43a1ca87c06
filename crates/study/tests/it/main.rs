//! Tests of `skidpad-study`.
