"""Scoring strategies on questions whose answers are known."""
