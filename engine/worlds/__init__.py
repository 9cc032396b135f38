"""The loop in worlds other than a wiki."""
