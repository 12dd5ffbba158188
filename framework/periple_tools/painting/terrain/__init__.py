"""Grounds, water, walls and roofs."""
