"""The modder's tools: start, check, explain, translate and pack a mod."""
