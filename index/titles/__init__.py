"""Finds pages by title: exactly, by name, or by a near miss."""
