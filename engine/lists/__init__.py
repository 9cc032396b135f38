"""The files of questions and claims that users bring."""
