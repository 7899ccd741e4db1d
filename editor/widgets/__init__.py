"""What the editor's panels are made of: its look, and forms."""
