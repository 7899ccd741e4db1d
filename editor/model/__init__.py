"""All that is being edited: files, edits, the workspace and verdicts. There is no GUI in it."""
