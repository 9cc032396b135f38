"""Answers and verdicts as they are kept and handed over: JSON, reports and the history."""
