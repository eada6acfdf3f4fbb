//! Game Pass stores.
