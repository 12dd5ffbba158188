"""A journey's journal as a file to keep: Markdown, or a page to print."""

from periple_tools.exports.writing import export_journal

__all__ = ["export_journal"]
