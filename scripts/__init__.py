"""The command line, and the bootstrap that installs it."""

__all__: list[str] = []
