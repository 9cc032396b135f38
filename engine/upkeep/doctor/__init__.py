"""Looks the machine and the stored data over, and names a remedy for each problem."""
