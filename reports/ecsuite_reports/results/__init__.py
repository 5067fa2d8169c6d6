"""Result files, as docs/results.md describes them."""
