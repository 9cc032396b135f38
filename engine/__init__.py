"""The model and the ReAct loop. Knows no Qt and prints nothing."""

__all__: list[str] = []
