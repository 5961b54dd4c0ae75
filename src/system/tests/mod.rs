//! Real files: failing disks, other programs at the ledger, and pack folders.

mod failures;
mod other_programs;
mod pack_folders;
