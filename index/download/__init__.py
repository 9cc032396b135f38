"""Finds, fetches and builds a Wikimedia dump."""
