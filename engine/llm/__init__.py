"""llama.cpp behind the `Model` protocol. Only `process` runs in the application itself."""
