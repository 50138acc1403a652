//! A report as text, JSON, Markdown, a page or JUnit XML. Each form escapes the user's text in its own way.

mod html;
mod json;
mod junit;
mod markdown;
mod text;
