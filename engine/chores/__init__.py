"""Builds, downloads and checks of files, each in a process of its own."""
