"""Writing and reading tree files, as docs/format.md specifies them."""
