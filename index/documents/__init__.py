"""A user's file as paragraphs, whatever its format."""
