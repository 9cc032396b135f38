"""The ReAct loop, its steps and protocols. It knows no wiki, and no model in particular."""
