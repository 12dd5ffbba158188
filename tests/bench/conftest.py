import pytest

from periple_bench import timing


@pytest.fixture(autouse=True)
def brief_samples(monkeypatch):
    """These tests check what is reported, never how fast."""
    monkeypatch.setattr(timing, "SAMPLE_SECONDS", 1e-4)
    monkeypatch.setattr(timing, "ROUNDS", 2)
