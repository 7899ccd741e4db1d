"""The tools of each canvas: objects that turn a press and a drag into changes to a board model. There is no GUI."""
