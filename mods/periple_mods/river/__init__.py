"""River travel: an example of an action in code."""
