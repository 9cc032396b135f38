"""What bootstrap.py does. It runs before anything is installed: standard library only."""
