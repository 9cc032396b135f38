"""What this machine has and lacks.

Standard library only: the bootstrap and a bundle's installer use it before anything is installed.
"""
