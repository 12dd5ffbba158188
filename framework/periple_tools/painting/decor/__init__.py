"""Plants, stones, and things that people made."""
