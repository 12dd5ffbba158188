"""The `periple` command."""
