"""A crowd of up to 100,000 bodies, to watch the core work."""

from periple_app.crowd.screen import CrowdScreen

__all__ = ["CrowdScreen"]
