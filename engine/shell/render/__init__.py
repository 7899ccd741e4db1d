"""Drawing on the stage: the Painter, shapes, particles and motion."""
