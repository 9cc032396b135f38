"""From a claim and the sentences that a run was shown, to a verdict and a confidence."""
