"""Slow work on libraries, models and bundles, each piece in a process of its own."""
