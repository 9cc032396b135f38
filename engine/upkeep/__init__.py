"""Bundles, doctor, and the window's background jobs."""
