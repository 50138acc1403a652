//! A report as text, JSON, Markdown or JUnit XML. Each form escapes the user's text in its own way.

mod json;
mod junit;
mod markdown;
mod text;
