"""Questions about several targets, or about a target and files: diff, check and requires."""
