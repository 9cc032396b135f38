"""The libraries that a user has: finding, opening, verifying and removing them."""
