"""The door: triples, command lines and files become names, edits and rules."""
