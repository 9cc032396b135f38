"""The view in which a question is asked, followed and answered."""
