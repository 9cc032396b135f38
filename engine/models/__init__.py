"""Model files: the catalogue, the shelf of installed ones, and how they get there."""
