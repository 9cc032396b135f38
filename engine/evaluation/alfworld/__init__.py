"""ALFWorld's household games, played by the loop that answers questions."""
