//! The `cupful` command.
