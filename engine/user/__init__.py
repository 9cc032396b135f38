"""The user's settings and log, and how a failure is told."""
