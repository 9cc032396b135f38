"""llama.cpp behind the `Model` protocol. `process`, `messages` and `speed` do not load it."""
