"""The Qt window. Holds no logic that the command line also needs."""

__all__: list[str] = []
