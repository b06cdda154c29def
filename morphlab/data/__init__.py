"""What is read from disk, knowing no model: tables, forms, frames and corpora."""
