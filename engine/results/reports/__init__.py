"""The verdicts of a check as a file to keep or to send."""
