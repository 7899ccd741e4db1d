"""The parts of the editor's window."""
