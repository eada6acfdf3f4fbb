//! Recovering damaged saves.
