"""The game's own drawing and sound, for the editor, which never shares a process with them."""
