"""The runs that the window has made, kept on disk."""
