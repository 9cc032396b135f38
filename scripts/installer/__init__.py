"""The bootstrap and a bundle's installer. Nothing is installed yet: standard library only."""
