//! Custom versions from C++.
