"""The files of rankers and entailers, and how they are made from safetensors."""
