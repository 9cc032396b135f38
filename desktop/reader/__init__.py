"""The view that shows an article."""
