//! What the evidence proves about a save.
