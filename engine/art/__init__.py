"""Pictures, lettering and sounds as plain data, with no window."""
