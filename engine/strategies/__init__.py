"""The ways to answer or to check. Each is a small composition over the one loop."""
