"""From what was read to a frozen target: edits, completion, validation and lowering."""
