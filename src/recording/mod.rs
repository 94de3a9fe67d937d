//! What a program did, write by write.
