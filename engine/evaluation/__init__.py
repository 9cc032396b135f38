"""Scoring strategies on questions and claims whose answers are known."""
