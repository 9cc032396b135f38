"""The ways to answer a question. Each is a small composition over the one loop."""
